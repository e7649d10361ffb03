#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "cli/call_flags.hpp"
#include "cli/commands.hpp"
#include "cli/help.hpp"
#include "cli/output.hpp"
#include "cli/word_candidates.hpp"
#include "rest/error.hpp"
#include "text/parse.hpp"
#include "text/shell.hpp"
#include "text/suggest.hpp"
#include "text/unicode.hpp"

namespace rest::cli {
namespace {

using namespace std::string_view_literals;

constexpr auto scripts = std::to_array<ShippedFile>({
#include "completions.inc"
});

Words words_from(const Names& names) { return {names.begin(), names.end()}; }

Names shell_names() {
  Names names(scripts.size());
  std::ranges::transform(scripts, names.begin(), &ShippedFile::name);
  return names;
}

/// Works out what may come next on a command line. With no candidates, the shell offers files.
class Completer {
 public:
  explicit Completer(Words line) : begun_(std::move(line.back())) {
    line.pop_back();
    before_.assign(line.begin() + (line.empty() ? 0 : 1), line.end());
    open_party();
  }

  [[nodiscard]] std::string answer() const {
    std::string lines;
    std::set<std::string> seen;
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
    for (const std::string& word : candidates()) {
      const bool begins = std::ranges::equal(std::string_view(word).substr(0, begun_.size()),
                                             begun_, {}, lower, lower);
      if (begins && word == printable(word) && seen.insert(word).second) {
        lines += word + "\n";
      }
    }
    return lines;
  }

 private:
  /// What cannot be read just offers less.
  void open_party() {
    try {
      Words complete = before_;
      complete.emplace_back("");  // The value of a flag that is still waiting for one.
      const PartyOptions options = find_party_options(complete);
      if (options.rules) {
        systems_.push_back(std::make_shared<const Rules>(load_rules(*options.rules)));
      }
      if (!options.piped()) {
        Campaign campaign = open_campaign(read_party_source(options), options);
        systems_ = {campaign.rules};
        party_ = std::move(campaign.party);
      }
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): see above.
    }
    for (const std::string_view name : systems_.empty() ? shipped_systems() : Names()) {
      systems_.push_back(std::make_shared<const Rules>(load_rules(name)));
    }
  }

  [[nodiscard]] Words procedures() const {
    Words names;
    for (const auto& rules : systems_) {
      for (const Procedure& procedure : rules->procedures) {
        names.push_back(procedure.id.text);
        std::ranges::transform(procedure.aliases, std::back_inserter(names), &Id::text);
      }
    }
    return names;
  }

  [[nodiscard]] Words candidates() const {
    if (before_.empty() || before_ == Words{"help"}) {
      Words names = procedures();
      std::ranges::transform(commands(), std::back_inserter(names),
                             [](const Command& each) { return std::string(each.name); });
      return names;
    }
    const std::string& name = before_.front();
    const std::string procedure_key =
        fold(name == "odds" && before_.size() > 1 ? before_[1] : name);
    const auto having = std::ranges::find_if(
        systems_, [&](const auto& each) { return each->find_procedure(procedure_key) != nullptr; });
    const Rules& rules = having != systems_.end() ? **having : *systems_.front();
    const Procedure* const procedure = rules.find_procedure(procedure_key);
    if (const auto for_flags = flag_candidates(rules, procedure)) {
      return *for_flags;
    }
    if (procedure != nullptr || name == "edit" || name == "init") {
      return word_candidates(rules, party_, procedure, begun_);
    }
    if (name == "rules") {
      const Names after =
          before_.back() == "schema" ? Names{"party", "rules", "result"} : shipped_systems();
      return words_from(before_.size() == 1 ? Names(rules_actions.begin(), rules_actions.end())
                                            : after);
    }
    if (name == "completion") {
      return words_from(shell_names());
    }
    return name == "odds" ? procedures() : Words();
  }

  [[nodiscard]] Flags flags_here(const Rules& rules, const Procedure* procedure) const {
    const auto command = std::ranges::find(commands(), before_.front(), &Command::name);
    Flags flags = flags_of([&](Words arguments) {
      return command != commands().end() ? command->run(std::move(arguments))
                                         : run_procedure(before_.front(), std::move(arguments));
    });
    if (procedure != nullptr) {
      std::vector<std::optional<std::string>> unused;
      const Flags inputs = input_flags(rules, unused);
      const std::vector<bool> used = survey(rules, {procedure, 1}).inputs;
      for (std::size_t index = 0; index < inputs.size(); ++index) {
        if (index == 0 || used[index - 1]) {
          flags.push_back(inputs[index]);
        }
      }
    }
    return flags;
  }

  /// Nothing unless a flag or its value is being typed.
  [[nodiscard]] std::optional<Words> flag_candidates(const Rules& rules,
                                                     const Procedure* procedure) const {
    const bool in_flag = begun_.starts_with('-');
    const std::string lead = in_flag ? begun_.substr(0, begun_.find('=') + 1) : "";
    const std::string_view asked =
        in_flag ? std::string_view(begun_).substr(0, begun_.find('=')) : before_.back();
    Words names;
    for (const Flag& flag : flags_here(rules, procedure)) {
      const Names spellings = split(flag.names, ',');
      names.emplace_back(spellings.back());
      if (!flag.value_name.empty() && in_flag != lead.empty() &&
          std::ranges::count(spellings, asked) > 0) {
        Words values =
            values_of(spellings.back(), rules, std::string_view(begun_).substr(lead.size()));
        std::ranges::for_each(values, [&](std::string& value) { value.insert(0, lead); });
        return values;
      }
    }
    return in_flag ? std::optional(names) : std::nullopt;
  }

  [[nodiscard]] Words values_of(std::string_view flag, const Rules& rules,
                                std::string_view begun) const {
    if (flag == "--only") {
      return name_candidates(party_, begun);
    }
    if (flag == "--rules" || flag == "--dice") {
      return words_from(flag == "--rules" ? shipped_systems() : Names{"min", "max"});
    }
    const auto input = find_key(rules.inputs, fold(flag));
    return input ? words_from(names_of(rules.inputs[*input].choices)) : Words();
  }

  std::string begun_;
  /// The words between the program's name and that one.
  Words before_;
  /// The party's, or else all that are shipped.
  std::vector<std::shared_ptr<const Rules>> systems_;
  Party party_;
};

}  // namespace

int run_completion(Words arguments) {
  bool help = false;
  std::optional<std::string> line;
  const Flags flags{{"--line", "TEXT",
                     "Print what may complete this command line. The scripts call this.", &line},
                    help_flag(help)};
  const Words words = parse_arguments(std::move(arguments), "completion", flags);
  expect_at_most(1, words, "completion");
  const auto* const script =
      std::ranges::find(scripts, words.empty() ? "" : words.front(), &ShippedFile::name);
  if (help) {
    print(command_help(
        "rest completion bash|zsh|fish",
        "Prints a script that completes procedures, flags, character names and activities.",
        {"source <(rest completion bash)", "source <(rest completion zsh)",
         "rest completion fish | source"},
        flags));
  } else if (line) {
    print(Completer(split_shell_line(*line)).answer());
  } else if (script != scripts.end()) {
    print(script->text);
  } else {
    throw Error(Fault::usage, "say which shell: " + list_of(shell_names()));
  }
  return 0;
}

}  // namespace rest::cli

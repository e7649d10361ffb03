#include <algorithm>
#include <array>

#include "arguments.hpp"
#include "console.hpp"
#include "line_editor.hpp"

namespace rest::cli {
namespace {

using namespace std::string_view_literals;

constexpr auto scripts = std::to_array<ShippedFile>({
#include "completions.inc"
});

Words as_words(const Names& names) { return {names.begin(), names.end()}; }

Words value_candidates(const Completions& offered, std::string_view flag, std::string_view typed) {
  if (flag == "--only" || flag == "--except") {
    return offered.characters(typed);
  }
  if (flag == "--rules" || flag == "--dice") {
    return as_words(flag == "--rules" ? shipped_systems() : Names{"min", "max"});
  }
  const std::vector<InputSummary> inputs = offered.inputs();
  const auto input = std::ranges::find(inputs, flag, &InputSummary::flag);
  return input != inputs.end() ? input->choices : Words();
}

/// Nothing unless a flag or its value is being typed.
std::optional<Words> flag_candidates(const Command& command, const Completions& offered,
                                     std::string_view previous, std::string_view typed) {
  const std::vector<InputSummary> inputs = offered.inputs();
  std::vector<Option> options = command.options;
  std::ranges::transform(inputs, std::back_inserter(options), as_option);

  const bool in_flag = typed.starts_with('-');
  // The "--season=" of "--season=wi".
  const std::string_view joined = in_flag ? typed.substr(0, typed.find('=') + 1) : "";
  if (in_flag && joined.empty()) {
    return as_words(names_in(options));
  }
  const std::string_view flag = in_flag ? joined.substr(0, joined.size() - 1) : previous;
  for (const Option& option : options) {
    if (!option.value_name.empty() && !flag.empty() &&
        (flag == option.name || flag == option.short_name)) {
      Words values = value_candidates(offered, option.name, typed.substr(joined.size()));
      std::ranges::for_each(values, [&](std::string& value) { value.insert(0, joined); });
      return values;
    }
  }
  return std::nullopt;
}

/// `before` is the words between the program's name and the one being typed. With no candidates,
/// the shell offers files.
Words candidates(Words before, std::string_view typed) {
  if (before.empty() || (before == Words{"help"} && !typed.starts_with('-'))) {
    Words names = Completions({}, "").procedures();
    std::ranges::copy(as_words(names_in(commands())), std::back_inserter(names));
    return names;
  }
  const std::string previous = before.back();
  // A flag may still be waiting for its value.
  before.emplace_back("");
  const Arguments arguments(before);
  const Completions offered(arguments.target(), arguments.procedure());
  if (auto for_flag = flag_candidates(arguments.command(), offered, previous, typed)) {
    return *for_flag;
  }
  switch (arguments.command().operands) {
    case Operands::procedure:
      return arguments.procedure().empty() ? offered.procedures() : offered.words(typed);
    case Operands::words:
      return offered.words(typed);
    case Operands::rules_action:
      if (previous == "schema") {
        return as_words(names_in(schemas()));
      }
      return as_words(arguments.words().size() == 1 ? names_in(rules_actions())
                                                    : shipped_systems());
    case Operands::shell:
      return as_words(names_in(scripts));
    case Operands::other:
      break;
  }
  return {};
}

/// The candidates for the last word that begin as it does, in any case, one to a line.
std::string complete(const Words& line) {
  const std::string& typed = line.back();
  std::string lines;
  const auto first = line.begin() + (line.size() > 1 ? 1 : 0);
  for (const std::string& word : matching(candidates({first, line.end() - 1}, typed), typed)) {
    lines += word + "\n";
  }
  return lines;
}

}  // namespace

int run_completion(Arguments& arguments) {
  const Words& words = arguments.words();
  const auto* const script =
      std::ranges::find(scripts, words.empty() ? "" : words.front(), &ShippedFile::name);
  if (const auto line = arguments.value("--line")) {
    print(complete(split_shell_line(*line)));
  } else if (script != scripts.end()) {
    print(script->text);
  } else {
    throw Error(Fault::usage, "say which shell: " + list_of(names_in(scripts)));
  }
  return 0;
}

}  // namespace rest::cli

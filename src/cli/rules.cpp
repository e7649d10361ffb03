#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "cli/campaign.hpp"
#include "cli/commands.hpp"
#include "cli/help.hpp"
#include "cli/output.hpp"
#include "platform/terminal.hpp"
#include "report/page.hpp"
#include "report/wording.hpp"
#include "rest/error.hpp"
#include "rest/store.hpp"
#include "rules/naming.hpp"
#include "text/json_write.hpp"
#include "text/suggest.hpp"
#include "text/unicode.hpp"

namespace rest::cli {
namespace {

using namespace std::string_view_literals;

constexpr auto schemas = std::to_array<ShippedFile>({
#include "schemas.inc"
});

/// Which of the names the first word is. Anything else is a usage error.
std::size_t pick(const Words& words, std::string_view what, const Names& names) {
  if (words.empty()) {
    throw Error(Fault::usage, fmt::format("say which {}: {}", what, list_of(names)));
  }
  const auto found = std::ranges::find(names, fold(words.front()), fold);
  if (found == names.end()) {
    throw Error(Fault::usage, fmt::format("unknown {} {}{}", what, quote(words.front()),
                                          suggest(words.front(), names)));
  }
  return static_cast<std::size_t>(found - names.begin());
}

void print_one_of(std::span<const ShippedFile> files, const Words& words, std::string_view what) {
  expect_at_most(1, words, "rules");
  Names names(files.size());
  std::ranges::transform(files, names.begin(), &ShippedFile::name);
  print(files[pick(words, what, names)].text);
}

/// The rules that --rules names, or else the party's.
Rules rules_meant(const PartyOptions& options) {
  if (options.rules) {
    return load_rules(*options.rules);
  }
  if (!options.party && options.missing()) {
    throw Error(Fault::usage,
                fmt::format("say which rules: {}, or a rule file", list_of(shipped_systems())))
        .at({options.path().string()});
  }
  return load_party_rules(PartyFile(read_party_source(options)), options);
}

void list(const Words& words, const PartyOptions& /*options*/) {
  expect_at_most(0, words, "rules");
  report::Page page(output_style());
  for (const std::string_view name : shipped_systems()) {
    const Rules rules = load_rules(name);
    page.line(fmt::format("{}: {}", page.paint(report::Ink::strong, name),
                          list_of(names_of(rules.procedures), "and")));
    page.wrap(rules.text, 2, 2);
  }
  print(page.take());
}

void show(const Words& words, const PartyOptions& options) {
  expect_at_most(1, words, "rules");
  const bool terminal = platform::is_terminal(platform::Stream::output);
  print(handout(words.empty() ? rules_meant(options) : load_rules(words.front()),
                terminal ? std::optional(output_style()) : std::nullopt));
}

std::string verdict(const Rules& rules) {
  return fmt::format("{}: no mistakes. It has {}.\n", printable(rules.name),
                     list_of(names_of(rules.procedures), "and"));
}

void check(const Words& words, const PartyOptions& options) {
  std::string verdicts = words.empty() ? verdict(rules_meant(options)) : "";
  std::string mistakes;
  for (const std::string& name : words) {
    try {
      verdicts += verdict(name == "-" ? compile_rules(read_source(name)) : load_rules(name));
    } catch (const Error& error) {
      report::extend(mistakes, "\n", error.what());
    }
  }
  if (!mistakes.empty()) {
    throw Error(Fault::invalid_file, mistakes);
  }
  print(verdicts);
}

void start_new(const Words& words, const PartyOptions& options) {
  expect_at_most(2, words, "rules");
  // Either may come first: the file is the word that is neither a system nor there already.
  std::optional<std::string> system = options.rules;
  std::string file = "house.json";
  for (const std::string& word : words) {
    const bool is_system = find_shipped(word) != nullptr ||
                           (words.size() == 2 && !system && std::filesystem::exists(word));
    (is_system ? system.emplace() : file) = word;
  }
  const PartyOptions extended{{options.party, system}};
  const Rules rules = rules_meant(extended);
  const std::filesystem::path path(file);
  const std::string from_here =
      system || find_shipped(rules.name) != nullptr
          ? rules.name
          : (PartyFile(read_party_source(options)).rules_folder(options.path()) / rules.name)
                .string();
  const Receipt receipt = Store(path).create_without_history(
      fmt::format(R"({{
  "format": {},
  "extends": {},
  "title": "House rules",
  "values": {{}},
  "steps": {{}},
  "activities": {{}}
}}
)",
                  format_version, json::string(rules_name_in(path.parent_path(), from_here))));
  print_or_take_back(
      fmt::format(
          "Wrote {0}, which extends {1}. Put only your differences in it.\n"
          "  See what there is to change:  {2}\n"
          "  Check your changes:           {3}\n"
          "  Have the party use them:      {4}\n",
          printable(file), printable(rules.name),
          format_command(
              {"rules", {"export", find_shipped(rules.name) != nullptr ? rules.name : "NAME"}}, {}),
          format_command({"rules", {"check", file}}, {}),
          format_command({"edit"}, {options.party, file})),
      receipt);
}

void export_file(const Words& words, const PartyOptions& /*options*/) {
  print_one_of(shipped_files(), words, "system");
}

void schema(const Words& words, const PartyOptions& /*options*/) {
  print_one_of(schemas, words, "schema");
}

constexpr std::array actions{list, show, check, start_new, export_file, schema};
static_assert(actions.size() == rules_actions.size());

}  // namespace

int run_rules(Words arguments) {
  PartyOptions options;
  bool help = false;
  Flags flags;
  options.add_flags(flags);
  flags.push_back(help_flag(help));
  const Words words = parse_arguments(std::move(arguments), "rules", flags);
  if (help) {
    print(
        command_help("rest rules list|show|check|new|export|schema [ARGUMENT...]",
                     "Works with rule files. show, check and new take a system's name or a file, "
                     "and otherwise mean the party's rules.",
                     {"rest rules list                  the shipped systems",
                      "rest rules show > handout.md     a handout for players, with its rulings",
                      "rest rules new house.json        start house rules that extend the party's",
                      "rest rules check house.json      report every mistake",
                      "rest rules export base           print a shipped file whole",
                      "rest rules schema party          a JSON Schema: party, rules or result"},
                     flags));
    return 0;
  }
  const std::size_t action = pick(words, "action", {rules_actions.begin(), rules_actions.end()});
  actions.at(action)({words.begin() + 1, words.end()}, options);
  return 0;
}

}  // namespace rest::cli

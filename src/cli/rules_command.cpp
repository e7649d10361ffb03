#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "arguments.hpp"
#include "console.hpp"
#include "rest/terminal.hpp"

namespace rest::cli {
namespace {

/// The entry that the first word names. Anything else is a usage error.
template <class Entry>
const Entry& pick(std::span<const Entry> table, const Words& words, std::string_view what) {
  const Names names = names_in(table);
  if (words.empty()) {
    throw Error(Fault::usage, fmt::format("say which {}: {}", what, list_of(names)));
  }
  const auto found = std::ranges::find(names, fold(words.front()), fold);
  if (found == names.end()) {
    throw Error(Fault::usage, fmt::format("unknown {} {}{}", what, quote(words.front()),
                                          suggest(words.front(), names)));
  }
  return table[static_cast<std::size_t>(found - names.begin())];
}

void show_handout(const CommandTarget& target, const Words& words) {
  const bool terminal = platform::is_terminal(platform::Stream::output);
  print(handout(words.empty() ? load_target_rules(target) : load_rules(words.front()),
                output_style(terminal ? Format::terminal : Format::markdown)));
}

}  // namespace

std::span<const ShippedFile> schemas() {
  using namespace std::string_view_literals;
  static constexpr auto files = std::to_array<ShippedFile>({
#include "schemas.inc"
  });
  return files;
}

std::span<const RulesAction> rules_actions() {
  static constexpr auto actions = std::to_array<RulesAction>({
      {"list", 0, [](auto&, auto&) { print(text_systems(output_style())); }},
      {"show", 1, show_handout},
      {"check", any_number, [](auto& target, auto& words) { print(check_rules(target, words)); }},
      {"new", 2,
       [](auto& target, auto& words) { create_house_rules(standard_console(), target, words); }},
      {"export", 1, [](auto&, auto& words) { print(pick(shipped_files(), words, "system").text); }},
      {"schema", 1, [](auto&, auto& words) { print(pick(schemas(), words, "schema").text); }},
  });
  return actions;
}

int run_rules(Arguments& arguments) {
  const Words& words = arguments.words();
  const RulesAction& action = pick(rules_actions(), words, "action");
  if (action.most_words != any_number) {
    arguments.refuse_words_beyond(action.most_words + 1);
  }
  action.run(arguments.target(), {words.begin() + 1, words.end()});
  return 0;
}

}  // namespace rest::cli

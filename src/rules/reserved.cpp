#include "rules/reserved.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <string_view>

#include <fmt/format.h>

#include "model/fields.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

// All folded.
constexpr auto commands =
    std::to_array<std::string_view>({"status", "edit", "undo", "log", "init", "import", "rules",
                                     "batch", "odds", "completion", "help"});
constexpr auto flags = std::to_array<std::string_view>(
    {"party", "rules", "save", "dryrun", "json", "markdown", "days", "only", "encounter", "seed",
     "rolls", "dice", "ask", "moredice", "hours", "trials", "threads", "help", "version"});
/// Keys of a sheet, and words, that are not fields.
constexpr auto other_words = std::to_array<std::string_view>({"notes", "rolls", "stressful"});

bool lists(std::span<const std::string_view> names, const Id& id) {
  return std::ranges::find(names, id.key) != names.end();
}

/// Commands and flags are matched by the shell and the option parser, which know only ASCII.
bool is_plain_word(std::string_view text) {
  const auto letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
  return !text.empty() && letter(text.front()) && std::ranges::all_of(text, [&](char c) {
    return letter(c) || (c >= '0' && c <= '9') || c == '-' || c == '_' || c == ' ';
  });
}

}  // namespace

void check_not_reserved(const Id& id, Location where, Reserved reserved, Diagnostics& diagnostics) {
  const auto report = [&](std::string_view cause) {
    diagnostics.add(where, fmt::format("{} {}; choose another name", quote(id.text), cause));
  };
  if (reserved == Reserved::commands || reserved == Reserved::flags) {
    if (reserved == Reserved::commands ? lists(commands, id) : lists(flags, id)) {
      report(reserved == Reserved::commands ? "is a built-in command" : "is a built-in flag");
    } else if (!is_plain_word(id.text)) {
      report("is typed on the command line, so it needs the letters a to z, digits and hyphens");
    }
  } else if (reserved != Reserved::nothing) {
    const bool own = reserved == Reserved::fields;
    const FieldSpec* const field = own ? find_field<Character>(id.key) : find_field<Party>(id.key);
    if ((field != nullptr && !field->has(field_flag::lenient)) || lists(other_words, id)) {
      report(own ? "is a built-in field of a character" : "is a built-in field of the party");
    } else if (id.text.find_first_of(":=.,+\"") != std::string::npos || id.text.starts_with('-')) {
      report("has a mark that words use for something else");
    }
  }
}

}  // namespace rest

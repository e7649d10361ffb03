#include <filesystem>
#include <optional>
#include <string>
#include <system_error>

#include "rest/app.hpp"
#include "rest/campaign.hpp"

namespace rest {
namespace {

bool has_usable_rules(const std::filesystem::path& party) try {
  // A pipe cannot be read a second time.
  std::error_code ignored;
  return is_regular_file(party, ignored) && open_campaign({party.string()}).rules != nullptr;
} catch (const Error&) {
  return false;
}

/// Whether the error blames a party that was last changed outside `rest`, or is gone, and the
/// history has the state before that.
bool undo_would_help(const Error& error, const std::string& party) try {
  const FilePosition* const position = error.position();
  const Remedy* const remedy = error.remedy();
  if (position == nullptr || position->file != party ||
      (remedy != nullptr && remedy->command.name != "init")) {
    return false;
  }
  const std::optional<HistoryStep> step = Store(party).current();
  std::error_code ignored;
  return step && step->parent &&
         (step->origin != HistoryStep::Origin::command || !std::filesystem::exists(party, ignored));
} catch (const Error&) {
  return false;
}

}  // namespace

std::string explain_error(const Error& error, CommandTarget target) {
  const std::string party = target.file();
  // Under other rules, a party may be at fault that is not broken.
  if (undo_would_help(error, party) && !(target.rules && has_usable_rules(party))) {
    return format_error(error.with_remedy("To bring back the party as it was before", {"undo"}),
                        target);
  }
  const Remedy* const remedy = error.remedy();
  // An edit saves, and would switch the party to rules that were only being tried.
  if (remedy != nullptr && remedy->command.name == "edit" && has_usable_rules(party)) {
    target.rules.reset();
  }
  return format_error(error, target);
}

}  // namespace rest

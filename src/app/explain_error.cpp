#include <filesystem>
#include <optional>
#include <string>
#include <system_error>

#include "app/campaign.hpp"
#include "rest/app.hpp"

namespace rest {
namespace {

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
  const auto opens_under_own_rules = [&] { return app::try_open_campaign({party}).has_value(); };
  // A party that fails only under --rules is not broken, so undo would not help.
  if (undo_would_help(error, party) && !(target.rules && opens_under_own_rules())) {
    return format_error(error.with_remedy("To bring back the party as it was before", {"undo"}),
                        target);
  }
  const Remedy* const remedy = error.remedy();
  // An edit saves, and would switch the party to rules that were only being tried.
  if (remedy != nullptr && remedy->command.name == "edit" && opens_under_own_rules()) {
    target.rules.reset();
  }
  return format_error(error, target);
}

}  // namespace rest

#include <filesystem>
#include <string>
#include <system_error>

#include "rest/app.hpp"

namespace rest {
namespace {

bool has_usable_rules(const std::filesystem::path& party) try {
  // A pipe cannot be read a second time.
  if (std::error_code ignored; !is_regular_file(party, ignored)) {
    return false;
  }
  const PartyFile file(read_source(party));
  const auto name = file.rules_name();
  if (name) {
    static_cast<void>(file.read(load_rules(name->text(), file.rules_folder(party))));
  }
  return name.has_value();
} catch (const Error&) {
  return false;
}

}  // namespace

std::string explain_error(const Error& error, CommandTarget target) {
  const std::string party = target.party.value_or("party.json");
  const Remedy* const remedy = error.remedy();
  // An edit saves, and would switch the party to rules that were only being tried.
  if (remedy != nullptr && remedy->command.name == "edit" && has_usable_rules(party)) {
    target.rules.reset();
  }
  return format_error(error, target);
}

}  // namespace rest

#include "rest/import.hpp"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "app/campaign.hpp"
#include "app/console.hpp"

namespace rest {
namespace {

std::string describe_imports(const Party& party, const std::vector<Imported>& imported) {
  std::string report;
  for (const Imported& entry : imported) {
    report += fmt::format("{} {}{}.\n", entry.refreshed ? "Refreshed" : "Added",
                          printable(party.characters[entry.who].id.text),
                          entry.refreshed && entry.changes.empty() ? ": nothing changed" : "");
    for (const std::string& change : entry.changes) {
      report += fmt::format("  {}\n", change);
    }
    for (const std::string& remark : entry.remarks) {
      report += fmt::format("  {}\n", remark);
    }
  }
  return report;
}

}  // namespace

void import_party(const Console& console, const CommandTarget& target, const Words& files,
                  bool save) {
  std::vector<ExternalSheet> sheets;
  for (const std::string& file : files) {
    sheets.push_back(read_external_sheet(read_source(file, limits::import_bytes)));
  }
  std::optional<Store> store;
  if (save) {
    store.emplace(target.file());
  }
  // A mount says little about the edition.
  const auto has_class = [](const ExternalSheet& sheet) { return !sheet.classes.empty(); };
  const auto first = std::ranges::find_if(sheets, has_class);
  const std::string_view edition = (first == sheets.end() ? sheets.front() : *first).system;
  const bool is_new = app::party_is_missing(target);
  const PartyFile file = is_new ? PartyFile::blank(edition) : app::read_party_file(target);
  CommandTarget with_rules = target;
  std::string report;
  if (!target.rules && (is_new || !file.rules_name())) {
    with_rules.rules = edition;
    if (std::ranges::any_of(sheets, [&](const ExternalSheet& sheet) {
          return has_class(sheet) && sheet.system != edition;
        })) {
      report = fmt::format(
          "The characters are of two editions. The party takes the first one's, {}; --rules "
          "changes "
          "it.\n",
          edition);
    }
  }
  const Campaign campaign = app::read_campaign(file, with_rules);
  Party after = campaign.party;
  after.rules = campaign.new_rules_name.value_or(after.rules);
  report += describe_imports(after, import_sheets(*campaign.rules, after, sheets));
  const std::string text = file.with_party(campaign.party_json(after));

  if (save && (is_new || text != file.source().text)) {
    const SaveNote note{format_command({"import", files}, {.rules = target.rules}), after.day,
                        report};
    const Receipt receipt =
        is_new ? store->create(text, note) : store->save(file.source().text, text, note);
    app::announce_change(console, store, receipt, text);
  } else {
    store.reset();
    console.print(text);
  }
  if (save) {
    report += fmt::format("Saved {}.\n", printable(target.file()));
  } else if (console.interactive) {
    report += fmt::format("Not saved. To keep it: {}\n",
                          format_command({"import", files, {"--save"}}, target));
  }
  console.tell(report);
}

}  // namespace rest

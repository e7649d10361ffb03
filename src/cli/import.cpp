#include "rest/import.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include "cli/campaign.hpp"
#include "cli/commands.hpp"
#include "cli/help.hpp"
#include "cli/output.hpp"
#include "cli/prompt.hpp"
#include "rest/error.hpp"
#include "rest/store.hpp"
#include "text/unicode.hpp"

namespace rest::cli {
namespace {

struct Merged {
  /// Nothing if there was no party yet.
  std::optional<std::string> before;
  std::string after;
  int day = 0;
  std::string report;
  /// Nothing unless the file was written.
  std::optional<Receipt> receipt;
};

std::string report_of(const Party& party, const std::vector<Imported>& imported) {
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

Merged merge(const std::vector<Actor>& actors, PartyOptions options) {
  Merged merged;
  const std::string_view edition = actors.front().system;
  const bool known = !options.missing();
  const PartyFile file = known ? PartyFile(read_party_source(options)) : PartyFile::blank(edition);
  if (known) {
    merged.before = file.source().text;
  }
  if (!options.rules && !(known && file.rules_name())) {
    options.rules = edition;
    if (std::ranges::count(actors, edition, &Actor::system) < std::ssize(actors)) {
      merged.report = fmt::format(
          "The actors are of two editions. The party takes the first one's, {}; --rules changes "
          "it.\n",
          edition);
    }
  }
  const Rules rules = load_party_rules(file, options);
  const Party before = file.read(rules);
  Party after = before;
  after.rules = options.rules_to_keep(file).value_or(before.rules);
  const std::vector<Imported> imported = import_actors(rules, after, actors);
  merged.report += report_of(after, imported);
  merged.after = file.with_party(file.party_json(rules, before, after));
  merged.day = after.day;
  return merged;
}

Merged merge_and_save(const std::vector<Actor>& actors, const PartyOptions& options,
                      std::string command) {
  Store store(options.path());
  Merged merged = merge(actors, options);
  if (!merged.before) {
    merged.receipt = store.create(merged.after, {std::move(command), merged.day, merged.report});
  } else if (merged.before != merged.after) {
    merged.receipt =
        store.save(*merged.before, merged.after, {std::move(command), merged.day, merged.report});
  }
  for (const std::string& warning : store.warnings()) {
    merged.report += warning + "\n";
  }
  merged.report += fmt::format("Saved {}.\n", printable(options.path().string()));
  return merged;
}

}  // namespace

int run_import(Words arguments) {
  PartyOptions options;
  bool save = false;
  bool help = false;
  Flags flags;
  options.add_flags(flags);
  flags.push_back({"-s,--save", "", "Write the party to its file as well.", &save});
  flags.push_back(help_flag(help));
  const Words files = parse_arguments(std::move(arguments), "import", flags);
  if (help) {
    print(command_help(
        "rest import FILE... [FLAG...]",
        "Builds or refreshes a party from Foundry VTT actor exports, and prints it. A "
        "refreshed character keeps their counters, routine and notes.",
        {"rest import fvtt-Actor-*.json --save", "rest import ann.json | rest long -p -"}, flags));
    return 0;
  }
  if (files.empty()) {
    throw Error(Fault::usage,
                "name the files that Foundry's Export Data wrote: rest import FILE...");
  }
  if (save && options.piped()) {
    throw Error(Fault::usage,
                "a piped party has no file to --save to; redirect the output instead");
  }

  std::vector<Actor> actors;
  for (const std::string& file : files) {
    actors.push_back(read_actor(read_source(file, limits::import_bytes)));
  }
  const Merged merged =
      save ? merge_and_save(actors, options,
                            format_command({"import", files}, {.rules = options.rules}))
           : merge(actors, options);
  merged.receipt ? print_or_take_back(merged.after, *merged.receipt) : print(merged.after);
  tell(merged.report);
  if (!save && at_terminal()) {
    tell(fmt::format("Not saved. To keep it: {}\n",
                     format_command({"import", files, {"--save"}}, options)));
  }
  return 0;
}

}  // namespace rest::cli

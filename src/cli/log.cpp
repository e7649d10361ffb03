#include <algorithm>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include "cli/campaign.hpp"
#include "cli/commands.hpp"
#include "cli/help.hpp"
#include "cli/output.hpp"
#include "platform/clock.hpp"
#include "rest/error.hpp"
#include "rest/store.hpp"
#include "text/parse.hpp"
#include "text/unicode.hpp"

namespace rest::cli {
namespace {

std::string list_saves(const PartyOptions& options) {
  const SaveLog log = Store(options.path()).log();
  std::string out =
      log.saves.empty() ? "There are no saves yet.\n" : " Save  When                Day  Command\n";
  for (const Save& save : log.saves) {
    out += fmt::format("{:5}  {}  {:5}  {}\n", save.number, platform::local_time(save.time),
                       save.note.day, printable(save.note.command));
  }
  if (log.damaged > 0) {
    out += fmt::format("Damaged lines of the history, left out: {}.\n", log.damaged);
  }
  return out;
}

std::string show_save(const PartyOptions& options, std::string_view typed) {
  const std::optional<int> number = parse_whole(typed);
  if (!number || *number < 1) {
    throw Error(Fault::usage,
                fmt::format("{} is not the number of a save; rest log lists them", quote(typed)));
  }
  const std::optional<Save> save = Store(options.path()).find(*number);
  if (!save) {
    throw Error(Fault::usage, fmt::format("there is no save {}; rest log lists them", *number));
  }
  std::string out = fmt::format("Save {}, made at {}: {}\n\n", save->number,
                                platform::local_time(save->time), printable(save->note.command));
  // The history is a file like any other, and may have come from anywhere.
  for (std::string_view report = save->note.report; !report.empty();) {
    const std::string_view line = report.substr(0, report.find('\n'));
    out += printable(line) + "\n";
    report.remove_prefix(std::min(line.size() + 1, report.size()));
  }
  return out;
}

}  // namespace

int run_log(Words arguments) {
  PartyOptions options;
  bool help = false;
  const Flags flags{options.file_flag(), help_flag(help)};
  const Words words = parse_arguments(std::move(arguments), "log", flags);
  expect_at_most(1, words, "log");
  if (help) {
    print(command_help("rest log [N] [FLAG...]",
                       "Lists the saves, oldest first, or prints the report of save N again.",
                       {"rest log", "rest log 12"}, flags));
    return 0;
  }
  print(words.empty() ? list_saves(options) : show_save(options, words.front()));
  return 0;
}

}  // namespace rest::cli

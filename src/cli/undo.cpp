#include <optional>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/help.hpp"
#include "cli/keeper.hpp"
#include "cli/output.hpp"
#include "rest/app.hpp"
#include "text/parse.hpp"
#include "text/unicode.hpp"

namespace rest::cli {
namespace {

std::size_t read_steps(const Words& words, std::string_view command) {
  expect_at_most(1, words, command);
  const std::optional<int> count = words.empty() ? 1 : parse_whole(words.front());
  if (!count || *count < 1) {
    throw Error(Fault::usage, fmt::format("{} takes a number of steps from 1 up, not {}", command,
                                          quote(words.front())));
  }
  return static_cast<std::size_t>(*count);
}

/// Runs `go` under the lock, then says what it did and which command reverses that.
template <class Go>
void travel(const PartyOptions& options, std::string_view verb, const CommandLine& reverse, Go go) {
  std::optional<Store> store(std::in_place, options.path());
  const Travel done = go(*store);
  close_store(store);
  std::string out;
  for (const HistoryStep& step : done.steps) {
    out += fmt::format("{} {}\n", verb, describe_step(step));
  }
  if (!done.receipt.after) {
    out += fmt::format("At this step there is no {}.\n", printable(options.path().string()));
  }
  print_or_take_back(out + fmt::format("To reverse this: {}\n", format_command(reverse, options)),
                     done.receipt);
}

}  // namespace

int run_undo(Words arguments) {
  PartyOptions options;
  bool help = false;
  const Flags flags{options.file_flag(), help_flag(help)};
  const Words words = parse_arguments(std::move(arguments), "undo", flags);
  if (help) {
    print(command_help(
        "rest undo [N] [FLAG...]",
        "Goes back one step, or N, byte for byte. A hand edit and an emptied or deleted file are "
        "steps like a save. Nothing is lost: rest redo goes forward again.",
        {"rest undo", "rest undo 3 --party north.json"}, flags));
    return 0;
  }
  const std::size_t count = read_steps(words, "undo");
  travel(options, "Undid", {"redo", words}, [&](Store& store) { return store.undo(count); });
  return 0;
}

int run_redo(Words arguments) {
  PartyOptions options;
  std::optional<std::string> step;
  bool help = false;
  const Flags flags{
      options.file_flag(),
      {"--step", "N", "Bring back the party of any step in rest log, as a new step.", &step},
      help_flag(help)};
  const Words words = parse_arguments(std::move(arguments), "redo", flags);
  if (help) {
    print(command_help("rest redo [N] [FLAG...]",
                       "Goes forward one step, or N, after rest undo. If the party has changed "
                       "since then, --step still brings back what was undone.",
                       {"rest redo", "rest redo --step 12"}, flags));
  } else if (step) {
    expect_at_most(0, words, "redo");
    const std::size_t number = read_step_number(*step);
    const std::string command =
        format_command({"redo", {}, {"--step", std::to_string(number)}}, {});
    travel(options, "Brought back", {"undo"},
           [&](Store& store) { return store.restore(number, command); });
  } else {
    const std::size_t count = read_steps(words, "redo");
    travel(options, "Redid", {"undo", words}, [&](Store& store) { return store.redo(count); });
  }
  return 0;
}

}  // namespace rest::cli

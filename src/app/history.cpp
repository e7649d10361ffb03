#include <optional>
#include <string>

#include <fmt/format.h>

#include "app/console.hpp"
#include "app/journal.hpp"
#include "platform/clock.hpp"
#include "text/parse.hpp"

namespace rest {
namespace {

/// Runs `move` under the lock, then says what it did and which command reverses that.
template <class Move>
void move_in_history(const Console& console, const CommandTarget& target, std::string_view verb,
                     const CommandLine& reverse, Move move) {
  std::optional<Store> store(std::in_place, target.file());
  const auto moved = move(*store);
  std::string out;
  for (const HistoryStep& step : moved.steps) {
    out += fmt::format("{} step {}, of {}: {}\n", verb, step.number,
                       platform::local_time(step.time), printable(app::what_happened(step)));
  }
  if (!moved.receipt.after) {
    out += fmt::format("At this step there is no {}.\n", printable(target.file()));
  }
  out += fmt::format("To reverse this: {}\n", format_command(reverse, target));
  app::announce_change(console, store, moved.receipt, out);
}

Words count_words(std::size_t count) { return count == 1 ? Words() : Words{std::to_string(count)}; }

}  // namespace

void undo_steps(const Console& console, const CommandTarget& target, std::size_t count) {
  move_in_history(console, target, "Undid", {"redo", count_words(count)},
                  [&](Store& store) { return store.undo(count); });
}

void redo_steps(const Console& console, const CommandTarget& target, std::size_t count) {
  move_in_history(console, target, "Redid", {"undo", count_words(count)},
                  [&](Store& store) { return store.redo(count); });
}

void restore_step(const Console& console, const CommandTarget& target, std::size_t number) {
  const std::string command = format_command({"redo", {}, {"--step", std::to_string(number)}}, {});
  move_in_history(console, target, "Brought back", {"undo"},
                  [&](Store& store) { return store.restore(number, command); });
}

std::size_t read_step_number(std::string_view typed) {
  const std::optional<int> number = parse_whole(typed);
  if (!number || *number < 0) {
    throw Error(Fault::usage, fmt::format("{} is not the number of a step", quote(typed)))
        .with_remedy("To list the steps", {"log"});
  }
  return static_cast<std::size_t>(*number);
}

}  // namespace rest

#include <algorithm>
#include <optional>
#include <string>

#include <fmt/format.h>

#include "app/console.hpp"
#include "platform/clock.hpp"
#include "text/parse.hpp"

namespace rest {
namespace {

std::string what_happened(const HistoryStep& step) {
  // clang-format off
  switch (step.origin) {
    case HistoryStep::Origin::command: break;
    case HistoryStep::Origin::found:   return "(the file as it was found)";
    case HistoryStep::Origin::edited:  return "(the file was edited or overwritten)";
    case HistoryStep::Origin::emptied: return "(the file was emptied)";
    case HistoryStep::Origin::deleted: return "(the file was deleted)";
  }
  // clang-format on
  return printable(step.note.command);
}

/// Runs `move` under the lock, then says what it did and which command reverses that.
template <class Move>
void move_in_history(const Console& console, const CommandTarget& target, std::string_view verb,
                     const CommandLine& reverse, Move move) {
  std::optional<Store> store(std::in_place, target.file());
  const auto moved = move(*store);
  std::string out;
  for (const HistoryStep& step : moved.steps) {
    out += fmt::format("{} step {}, of {}: {}\n", verb, step.number,
                       platform::local_time(step.time), what_happened(step));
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

std::string text_step(const HistoryStep& step) {
  std::string out =
      fmt::format("Step {}, of {}: {}\n{}", step.number, platform::local_time(step.time),
                  what_happened(step), step.note.report.empty() ? "" : "\n");
  // The history is a file like any other, and may have come from anywhere.
  for (std::string_view report = step.note.report; !report.empty();) {
    const std::string_view line = report.substr(0, report.find('\n'));
    out += printable(line) + "\n";
    report.remove_prefix(std::min(line.size() + 1, report.size()));
  }
  return out;
}

std::string text_log(const StepLog& log, const CommandTarget& target) {
  const bool only_found =
      log.entries.size() == 1 && log.entries.front().step.origin != HistoryStep::Origin::command;
  std::string out = "There are no saves yet.\n";
  if (!log.entries.empty() && !only_found) {
    out = " Step  When                Day  Command\n";
    for (const auto& [step, undone] : log.entries) {
      out += fmt::format("{:5}  {}  {:>5}  {}{}\n", step.number, platform::local_time(step.time),
                         step.note.day ? std::to_string(*step.note.day) : "",
                         undone ? "[undone] " : "", what_happened(step));
    }
  }
  if (std::ranges::any_of(log.entries, &StepLog::Entry::undone)) {
    out += fmt::format("To bring back step N: {}\n",
                       format_command({"redo", {}, {"--step", "N"}}, target));
  }
  if (log.damaged > 0) {
    out += fmt::format("The history is damaged: {} of its lines cannot be read.\n", log.damaged);
  }
  return out;
}

}  // namespace rest

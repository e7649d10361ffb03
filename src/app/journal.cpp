// `rest note` and `rest log`.

#include "app/journal.hpp"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "app/console.hpp"
#include "platform/clock.hpp"
#include "report/document.hpp"
#include "rest/campaign.hpp"
#include "rest/party_file.hpp"
#include "text/json_write.hpp"
#include "text/parse.hpp"

namespace rest {

std::string app::what_happened(const HistoryStep& step) {
  // clang-format off
  switch (step.origin) {
    case HistoryStep::Origin::command: break;
    case HistoryStep::Origin::found:   return "(the file as it was found)";
    case HistoryStep::Origin::edited:  return "(the file was edited or overwritten)";
    case HistoryStep::Origin::emptied: return "(the file was emptied)";
    case HistoryStep::Origin::deleted: return "(the file was deleted)";
  }
  // clang-format on
  return step.note.text.empty() ? step.note.command : "Note: " + step.note.text;
}

namespace {

const std::string& report_of(const HistoryStep& step, bool verbose) {
  return verbose && !step.note.verbose_report.empty() ? step.note.verbose_report : step.note.report;
}

std::string described(const StepLog::Entry& entry) {
  return (entry.undone ? "[undone] " : "") + app::what_happened(entry.step);
}

std::string step_table(const StepLog& log) {
  std::string out = " Step  When                Day  Command\n";
  for (const StepLog::Entry& entry : log.entries) {
    const HistoryStep& step = entry.step;
    out += fmt::format("{:5}  {}  {:>5}  {}\n", step.number, platform::local_time(step.time),
                       step.note.day ? std::to_string(*step.note.day) : "",
                       printable(described(entry)));
  }
  return out;
}

/// What stands of the campaign, by the party's days.
report::Document steps_by_day(const StepLog& log) {
  report::Document document{report::Heading{"Journal", 2}};
  for (const auto& [step, undone] : log.entries) {
    if (!undone && step.origin == HistoryStep::Origin::command) {
      document.emplace_back(
          report::Row{step.note.day ? fmt::format("Day {}", *step.note.day) : "",
                      step.note.text.empty() ? report::code(step.note.command) : step.note.text});
    }
  }
  return document;
}

report::Document steps_with_reports(const StepLog& log, bool verbose) {
  report::Document document;
  for (const StepLog::Entry& entry : log.entries) {
    const HistoryStep& step = entry.step;
    document.insert(document.end(), {report::Gap{},
                                     report::Heading{fmt::format("Step {}, of {}: {}", step.number,
                                                                 platform::local_time(step.time),
                                                                 described(entry))},
                                     report::Gap{}});
    if (const std::string& text = report_of(step, verbose); !text.empty()) {
      document.emplace_back(report::Verbatim{text});
    }
  }
  return document;
}

std::string json_log(const StepLog& log, bool verbose) {
  std::string out =
      fmt::format(R"({{"format":{},"damaged":{},"steps":[)", format_version, log.damaged);
  for (const char* joint = ""; const auto& [step, undone] : log.entries) {
    out += fmt::format("{}\n  {{\"step\":{},\"time\":{},\"undone\":{}", std::exchange(joint, ","),
                       step.number, step.time.time_since_epoch().count(), undone);
    out += step.note.day ? fmt::format(R"(,"day":{})", *step.note.day) : "";
    const auto add = [&](std::string_view key, std::string_view text) {
      out += text.empty() ? "" : fmt::format(R"(,"{}":{})", key, json::string(text));
    };
    add("origin", origin_names.at(static_cast<std::size_t>(step.origin)));
    add("command", step.note.command);
    add("note", step.note.text);
    add("report", report_of(step, verbose));
    out += '}';
  }
  return out + "\n]}\n";
}

}  // namespace

StepRange read_step_range(std::string_view typed) {
  const std::size_t dots = typed.find("..");
  const std::string_view first = typed.substr(0, dots);
  const std::string_view last = dots == std::string_view::npos ? first : typed.substr(dots + 2);
  StepRange range;
  try {
    range.first = first.empty() && typed.size() > 1 ? range.first : read_step_number(first);
    range.last = last.empty() ? range.last : read_step_number(last);
  } catch (const Error&) {
    throw Error(Fault::usage, fmt::format("{} is not the number of a step, or a range such as 3..7",
                                          quote(typed)))
        .with_remedy("To list the steps", {"log"});
  }
  return range;
}

void add_note(const Console& console, const CommandTarget& target, std::string_view text) {
  if (trim(text).empty()) {
    throw Error(Fault::usage, "say what to note")
        .with_remedy("For example", {"note", {"We spared the goblin chief"}});
  }
  std::optional<Store> store(std::in_place, target.file());
  const Campaign campaign = open_campaign(target);
  const std::string& bytes = campaign.file.source().text;
  const int day = campaign.party.day;
  const Receipt receipt = store->save(
      bytes, bytes, {.command = "rest note", .day = day, .text = std::string(trim(text))});
  app::announce_change(console, store, receipt,
                       fmt::format("Noted for day {}. To take it back: {}\n", day,
                                   format_command({"undo"}, target)));
}

std::string read_journal(const CommandTarget& target, const LogOptions& options) {
  return read_journal(Store(target.file()), target, options);
}

std::string read_journal(const Store& store, const CommandTarget& target,
                         const LogOptions& options) {
  const std::optional<StepRange> range =
      options.verbose ? options.range.value_or(StepRange()) : options.range;
  const StepLog log = store.log(range);
  if (log.entries.empty() && options.range) {
    throw Error(Fault::usage, fmt::format("there is no step {}{}",
                                          range->first == range->last ? std::to_string(range->first)
                                                                      : "in that range",
                                          log.damaged > 0 ? "; the history is damaged" : ""))
        .with_remedy("To list the steps", {"log"});
  }
  if (options.json) {
    return json_log(log, options.verbose);
  }
  const bool only_found =
      log.entries.size() == 1 && log.entries.front().step.origin != HistoryStep::Origin::command;
  std::string out;
  if (log.entries.empty() || (only_found && !range)) {
    out = "There are no saves yet.\n";
  } else if (range) {
    out = render(steps_with_reports(log, options.verbose), options.style);
  } else if (options.style.format == Format::markdown) {
    out = render(steps_by_day(log), options.style);
  } else {
    out = step_table(log);
    if (std::ranges::any_of(log.entries, &StepLog::Entry::undone)) {
      out += fmt::format("To bring back step N: {}\n",
                         format_command({"redo", {}, {"--step", "N"}}, target));
    }
  }
  if (log.damaged > 0) {
    out += fmt::format("The history is damaged: {} of its lines cannot be read.\n", log.damaged);
  }
  return out;
}

}  // namespace rest

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "report/casualties.hpp"
#include "report/outlook.hpp"
#include "report/party_table.hpp"
#include "report/story.hpp"
#include "report/trek.hpp"
#include "report/unread.hpp"
#include "rest/report.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace report {
namespace {

constexpr std::string_view edits_title = "Beforehand";

/// "day 13", or "days 13-42".
std::string days_of(const Result& result) {
  const int first = result.plan.party.day + 1;
  const int last = result.after.day;
  return last > first ? fmt::format("days {}-{}", first, last) : fmt::format("day {}", last);
}

/// The inputs that the procedure reads, leaving out those that are off.
std::string setting_of(const Plan& plan) {
  const Survey read = survey(*plan.rules, {plan.request.procedure, 1});
  std::string text;
  for (Index index = 0; index < size_of(plan.inputs); ++index) {
    const Parameter& input = plan.rules->inputs[index];
    const auto value = plan.inputs[index];
    const bool off = value == 0 && input.preset && parse_value(input, *input.preset) == 0 &&
                     (input.kind == Parameter::Kind::number || input.kind == Parameter::Kind::flag);
    if (read.inputs[index] && value && !off) {
      extend(text, ", ", input_words(input, *value));
    }
  }
  return text;
}

std::string dice_of(const Result& result) {
  const Request& request = result.plan.request;
  if (result.journal.faces.empty() || request.rolls) {
    return "";
  }
  if (request.extreme) {
    return request.extreme == Extreme::lowest ? "lowest dice" : "highest dice";
  }
  return fmt::format("seed {}", request.seed);
}

void write_heading(Page& page, const Wording& wording, const Result& result) {
  const Plan& plan = result.plan;
  std::string title = printable(result.after.name);
  extend(title, ": ", spoken(plan.request.procedure->id.text));
  page.heading(fmt::format("{} ({}), {}", title, printable(plan.rules->name), days_of(result)));

  std::string facts = plan.minutes > 0 ? duration(plan.minutes) : "";
  extend(facts, ", ", setting_of(plan));
  if (!plan.request.only.empty()) {
    extend(facts, "; ", "only " + Wording(wording.rules(), wording.party(), 0).names(plan.members));
  }
  extend(facts, "; ", dice_of(result));
  if (!facts.empty()) {
    page.wrap(capitalized(facts));
  }
}

void write_rest(Page& page, const Result& result) {
  const Plan& plan = result.plan;
  const Wording wording(*plan.rules, result.after, plan.members.size());
  write_heading(page, wording, result);
  page.gap();
  write_casualties(page, wording, result);
  page.gap();
  const std::span events(result.journal.events);
  if (plan.request.days == 1) {
    write_story(page, wording, result.journal, events, edits_title, told_by_table(events));
  } else {
    write_story(page, wording, result.journal, events.first(plan.prologue.events.size()),
                edits_title);
    write_notable_days(page, wording, result);
    write_totals(page, wording, result);
  }
  page.gap();
  write_changes_table(page, wording, plan.party);
  page.gap();
  const Wording survivors(*plan.rules, result.after);
  write_reminders(page, survivors, plan.request.procedure->days > 0 ? "Tomorrow" : "Remember",
                  plan.inputs);
  write_hints(page, result);
  write_supplies(page, survivors, "Supplies left:");
}

}  // namespace
}  // namespace report

std::string text_report(const Result& result, Style style) {
  report::Page page(style);
  if (result.plan.request.procedure != nullptr) {
    report::write_rest(page, result);
  } else {
    const bool only_notes = std::ranges::all_of(result.journal.events, [](const Event& event) {
      return std::holds_alternative<event::Note>(event.what);
    });
    const report::Wording wording(*result.plan.rules, result.after);
    report::write_story(page, wording, result.journal, result.journal.events,
                        only_notes ? "Nothing changed" : "Changed");
    page.gap();
    report::write_casualties(page, wording, result);
    if (page.empty()) {
      page.line("Nothing changed.");
    }
  }
  report::write_doubtful_keys(page, result.plan.party);
  return page.take();
}

std::string text_events(const Rules& rules, const Party& party, const Journal& journal,
                        std::size_t first, Style style) {
  report::Page page(style);
  report::write_story(page, {rules, party}, journal, std::span(journal.events).subspan(first),
                      report::edits_title);
  return page.take();
}

}  // namespace rest

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "report/parts.hpp"
#include "report/timeline.hpp"
#include "rest/report.hpp"

namespace rest {
namespace report {
namespace {

/// A shipped system goes by the name that is typed for it, and a rule file by its own title. An
/// inherited title would hide that house rules are in force.
std::string_view system_name(const BoundRules& rules) {
  const bool titled = find_shipped(rules.name) == nullptr && rules.has_own_title;
  return titled ? rules.title : rules.name;
}

/// "day 13", or "days 13-42".
std::string days_of(const Result& result) {
  const int first = result.plan.party.day + 1;
  const int last = result.after.day;
  return last > first ? fmt::format("days {}-{}", first, last) : fmt::format("day {}", last);
}

/// The inputs that the procedure reads, leaving out those that are off.
std::string setting_of(const Plan& plan) {
  const RuleUsage read = rule_usage(*plan.rules, {plan.request.procedure, 1});
  std::string text;
  for (Index index = 0; index < size_of(plan.inputs); ++index) {
    const Parameter& input = plan.rules->inputs[index];
    const auto value = plan.inputs[index];
    const bool off = value == 0 && input.preset && parse_value(input, *input.preset) == 0 &&
                     (input.kind == Parameter::Kind::number || input.kind == Parameter::Kind::flag);
    if (read.has(RuleUsage::Topic::input, index) && value && !off) {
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

Document rest_document(const Result& result) {
  const Plan& plan = result.plan;
  const Wording wording(*plan.rules, result.after, plan.members.size());
  std::string title = result.after.name;
  extend(title, ": ", id_words(plan.request.procedure->id.text));
  std::string facts = plan.minutes > 0 ? duration(plan.minutes) : "";
  extend(facts, ", ", setting_of(plan));
  if (!plan.request.only.empty()) {
    extend(facts, "; ", "only " + Wording(*plan.rules, result.after, 0).names(plan.members));
  }
  extend(facts, "; ", dice_of(result));

  Document document{
      Heading{fmt::format("{} ({}), {}", title, system_name(*plan.rules), days_of(result)), 2},
      Line{capitalized(facts)}, Gap{}};
  add_casualties(document, wording, result);
  document.emplace_back(Gap{});
  const std::span events(result.journal.events);
  if (plan.request.days == 1) {
    add_timeline(document, wording, result.journal, events, fully_shown_by_table(events));
  } else {
    add_timeline(document, wording, result.journal, events.first(plan.prologue.events.size()));
    add_notable_days(document, wording, result);
    add_totals(document, wording, result);
  }
  add_changes_table(document, wording, plan.party);
  const Wording survivors(*plan.rules, result.after);
  add_reminders(document, survivors, plan.request.procedure->days > 0 ? "Tomorrow" : "Remember",
                plan.inputs);
  add_hints(document, result);
  add_supplies(document, survivors, "Supplies left:");
  return document;
}

Document edit_document(const Result& result) {
  const bool only_notes = std::ranges::all_of(result.journal.events, [](const Event& event) {
    return std::holds_alternative<event::Note>(event.what);
  });
  const Wording wording(*result.plan.rules, result.after);
  Document document;
  add_timeline(document, wording, result.journal, result.journal.events, {},
               only_notes ? "Nothing changed" : "Changed");
  document.push_back(document.empty() ? Element(Line{"Nothing changed."}) : Gap{});
  add_casualties(document, wording, result);
  return document;
}

Document status_document(const BoundRules& rules, const Party& party) {
  std::string setting;
  for (Index index = 0; index < size_of(party.setting); ++index) {
    if (const auto value = party.setting[index]) {
      extend(setting, ", ", input_words(rules.inputs[index], *value));
    }
  }
  const std::string title = party.name.empty() ? "The party" : party.name;
  Document document{
      Heading{fmt::format("{} ({}), day {}", title, system_name(rules), party.day), 2},
      Line{capitalized(setting)}};
  const Wording wording(rules, party);
  add_status_table(document, wording);
  add_resources(document, wording);
  add_reminders(document, wording, "Remember");
  add_supplies(document, wording, "Supplies:");
  add_doubtful_keys(document, party);
  add_own_keys(document, party);
  return document;
}

}  // namespace
}  // namespace report

std::string text_report(const Result& result, Style style) {
  report::Document document = result.plan.request.procedure != nullptr
                                  ? report::rest_document(result)
                                  : report::edit_document(result);
  add_doubtful_keys(document, result.plan.party);
  return render(document, style);
}

std::string text_status(const BoundRules& rules, const Party& party, Style style) {
  return render(report::status_document(rules, party), style);
}

}  // namespace rest

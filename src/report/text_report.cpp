#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "report/parts.hpp"
#include "report/remarks.hpp"
#include "report/timeline.hpp"
#include "rest/report.hpp"
#include "rest/store.hpp"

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

/// The inputs that the procedure reads. Those at the rules' default are only for a verbose report.
std::string setting_of(const Plan& plan, Detail detail) {
  const RuleUsage read = rule_usage(*plan.rules, plan.request.procedures());
  const bool usual_length = std::ranges::all_of(plan.request.stages, [](const Stage& stage) {
    const Procedure& procedure = *stage.procedure;
    const Formula& usual = procedure.usual_hours ? *procedure.usual_hours : procedure.fewest_hours;
    return usual.op == Op::number && stage.minutes == usual.number;
  });
  const bool all = detail == Detail::verbose;
  std::string text = plan.minutes() > 0 && (all || !usual_length) ? duration(plan.minutes()) : "";
  for (Index index = 0; index < size_of(plan.inputs); ++index) {
    const Parameter& input = plan.rules->inputs[index];
    const auto value = plan.inputs[index];
    const bool usual = input.preset && parse_value(input, *input.preset) == value;
    if (read.has(RuleUsage::Topic::input, index) && value &&
        (!usual || (all && input.kind == Parameter::Kind::choice))) {
      extend(text, ", ", input_words(input, *value));
    }
  }
  return text;
}

std::string dice_of(const Request& request) {
  if (request.extreme) {
    return request.extreme == Extreme::lowest ? "lowest dice" : "highest dice";
  }
  return request.rolls ? "" : fmt::format("seed {}", request.seed);
}

Heading title_of(const Result& result, const Summary& summary, Detail detail) {
  const Plan& plan = result.plan;
  std::string title = result.after.name;
  std::string procedures;
  for (const Stage& stage : plan.request.stages) {
    extend(procedures, " + ", id_words(stage.procedure->id.text));
  }
  extend(title, ": ", procedures);
  const bool shipped = find_shipped(plan.rules->name) != nullptr;
  std::string facts(shipped && detail != Detail::verbose ? "" : system_name(*plan.rules));
  extend(facts, "; ", setting_of(plan, detail));
  extend(facts, "; ", summary.rolled_dice() ? dice_of(plan.request) : "");
  return {fmt::format("{}, {}{}", title, days_of(result), facts.empty() ? "" : " (" + facts + ")"),
          2};
}

Summary summary_of(const Result& result) {
  Summary summary = result.summary ? *result.summary : Summary();
  const std::size_t known = result.summary ? result.plan.prologue.events.size() : 0;
  summary.add(result.plan, result.after, result.journal,
              std::span(result.journal.events).subspan(known));
  return summary;
}

void add_headlines(Document& document, const std::vector<Row>& rows) {
  for (const Row& row : rows) {
    Text whole = row.label;
    extend(whole, ": ", row.text);
    const bool ended = whole.plain().ends_with('.') || whole.plain().ends_with('!');
    document.emplace_back(Line{Text("!", Role::warning) + " " + whole + (ended ? "" : ".")});
  }
}

/// Those who were at 0 hit points all through, and so never dropped.
std::vector<Row> still_down(const Result& result, const Wording& wording) {
  Remarks remarks;
  for (const Index who : result.plan.members) {
    const Character& now = result.after.characters[who];
    if (now.hp == 0 && !now.dead() && result.plan.party.characters[who].hp == 0) {
      remarks.add(who, {"still at 0 hit points", Role::bad});
    }
  }
  return remarks.take_rows(wording);
}

/// The edits, or what follows the last step, in one line.
void add_aside(Document& document, const Wording& wording, const Journal& journal,
               std::span<const Event> events, const std::string& label) {
  Document rows;
  add_timeline(rows, wording, journal, events, Detail::usual);
  Text text;
  for (const Element& element : rows) {
    if (const auto* const row = std::get_if<Row>(&element)) {
      Text whole = row->label;
      extend(whole, ": ", row->text);
      add_clause(text, whole);
    }
  }
  if (!text.empty()) {
    document.emplace_back(Line{Text(label, Role::faint) + " " + text});
  }
}

void add_story(Document& document, const Wording& wording, const Story& story) {
  document.emplace_back(Line{capitalized(story.party)});
  Table lines{{{""}}};
  for (const auto& [who, text] : story.characters) {
    if (!text.empty()) {
      lines.add_row({Text(wording.name(who), Role::row_name)});
      lines.remarks.push_back(text);
    }
  }
  document.push_back(lines.remarks.empty() ? Element(Gap{}) : std::move(lines));
}

void add_each_day(Document& document, const Wording& wording, const Result& result) {
  for (std::span events(result.journal.events); !events.empty();) {
    const int day = events.front().day;
    const auto today =
        std::span(events.begin(), std::ranges::upper_bound(events, day, {}, &Event::day));
    if (day > 0 && result.plan.request.days > 1) {
      document.insert(document.end(),
                      {Gap{}, Heading{fmt::format("Day {}", calendar_day(result.plan, day)), 2}});
    }
    add_timeline(document, wording, result.journal, today, Detail::verbose);
    events = events.subspan(today.size());
  }
}

Document rest_document(const Result& result, Detail detail) {
  const Plan& plan = result.plan;
  const Journal& journal = result.journal;
  const Wording wording(*plan.rules, result.after, plan.members.size());
  const bool many_days = plan.request.days > 1;
  const std::span edits = std::span(journal.events).first(plan.prologue.events.size());
  std::span steps = std::span(journal.events).subspan(edits.size());
  while (!steps.empty() && steps.back().scene.step == nullptr) {
    steps = steps.first(steps.size() - 1);
  }
  const Summary summary = summary_of(result);
  const Story story = many_days ? summary.tell(wording) : tell_night(steps, journal, wording);
  std::vector<Reminder> reminders;
  std::vector<Reminder> warnings;
  for (Reminder& reminder : all_reminders(wording, plan.inputs)) {
    if ((reminder.who == the_party || std::ranges::binary_search(plan.members, reminder.who)) &&
        (reminder.prominence != Prominence::verbose || detail == Detail::verbose)) {
      (reminder.prominence == Prominence::headline ? warnings : reminders)
          .push_back(std::move(reminder));
    }
  }

  Document document{title_of(result, summary, detail), Gap{}};
  for (const std::vector<Row>& rows :
       {story.encounters, summary.casualties(wording, many_days), still_down(result, wording),
        story.headlines, reminder_rows(warnings, wording)}) {
    add_headlines(document, rows);
  }
  document.emplace_back(Gap{});
  if (detail == Detail::verbose) {
    add_each_day(document, wording, result);
  } else {
    add_aside(document, wording, journal, edits, "(Beforehand)");
  }
  if (detail == Detail::usual) {
    add_story(document, wording, story);
    add_aside(document, wording, journal,
              std::span(journal.events).subspan(edits.size() + steps.size()), "(Afterwards)");
  }
  add_changes_table(document, wording, plan, reminders, detail);
  add_party_tracks(document, wording, plan.party);
  add_supplies_used(document, wording, summary, many_days);
  add_hints(document, result);
  return document;
}

Document edit_document(const Result& result) {
  const bool only_notes = std::ranges::all_of(result.journal.events, [](const Event& event) {
    return std::holds_alternative<event::Note>(event.what);
  });
  const Wording wording(*result.plan.rules, result.after);
  Document document;
  add_timeline(document, wording, result.journal, result.journal.events, Detail::verbose,
               only_notes ? "Nothing changed" : "Changed");
  document.push_back(document.empty() ? Element(Line{"Nothing changed."}) : Gap{});
  add_headlines(document, summary_of(result).casualties(wording, false));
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
  add_section(document, "Remember", reminder_rows(all_reminders(wording), wording));
  add_supplies(document, wording);
  add_doubtful_keys(document, party);
  add_own_keys(document, party);
  return document;
}

}  // namespace
}  // namespace report

std::string text_report(const Result& result, Style style, Detail detail) {
  report::Document document = !result.plan.request.stages.empty()
                                  ? report::rest_document(result, detail)
                                  : report::edit_document(result);
  add_doubtful_keys(document, result.plan.party);
  return render(document, style);
}

SaveNote save_note(const Result& result, std::string command) {
  const bool in_full = !result.plan.request.stages.empty() && !is_long_trek(result.plan);
  return {.command = std::move(command),
          .day = result.after.day,
          .report = text_report(result),
          .verbose_report = in_full ? text_report(result, {}, Detail::verbose) : ""};
}

std::string text_status(const BoundRules& rules, const Party& party, Style style) {
  return render(report::status_document(rules, party), style);
}

}  // namespace rest

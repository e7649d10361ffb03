#include "report/timeline.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "report/rolls.hpp"
#include "text/parse.hpp"

namespace rest::report {
namespace {

/// Hit dice of all sizes share a column of the table.
TableColumns::value_type column_of(FieldRef ref) {
  return {ref.field, ref.field == Field::track ? ref.index : 0};
}

std::string title_of(const Event& event, std::string_view edits_title) {
  const Step* step = event.scene.step;
  if (step == nullptr) {
    return std::string(event.day == 0 ? edits_title : "Afterwards");
  }
  return step->title.empty() ? capitalized(id_words(step->id.text)) : std::string(step->title);
}

}  // namespace

TableColumns fully_shown_by_table(std::span<const Event> events) {
  TableColumns in_table;
  std::map<TableColumns::value_type, const Step*> first_steps;
  for (const Event& event : events) {
    const auto* change = std::get_if<event::Change>(&event.what);
    const Field field = change != nullptr ? change->ref.field : Field::day;
    if (event.day > 0 &&
        (field == Field::track || field == Field::dice_left || field == Field::temp_hp)) {
      const auto [first, added] = first_steps.try_emplace(column_of(change->ref), event.scene.step);
      if (added) {
        in_table.insert(first->first);
      } else if (first->second != event.scene.step) {
        in_table.erase(first->first);
      }
    }
  }
  return in_table;
}

void TurnRows::add(Turn turn) {
  const Scene& scene = turn.front().scene;
  if (scene.activity != nullptr) {
    add_activity(turn);
  } else if (scene.step == nullptr) {
    add_edits(turn);
  } else if (scene.step->kind == Step::Kind::watch) {
    add_watch(turn);
  } else {
    flush_encounter_dice();
    add_step(turn);
  }
}

void TurnRows::write(Document& document, std::string heading) {
  flush_encounter_dice();
  std::exchange(rows_, GroupedRows(*wording_)).write(document, std::move(heading));
}

Text TurnRows::outcome(Turn turn, Index subject) const {
  return format_turn(turn, subject, *journal_, *wording_);
}

void TurnRows::add_edits(Turn turn) {
  for (const Event& edit : turn) {
    const auto* change = std::get_if<event::Change>(&edit.what);
    if (const auto* roster = std::get_if<event::Roster>(&edit.what)) {
      rows_.add_row("", journal_->texts[roster->name] +
                            (roster->joins ? " joins the party." : " leaves the party."));
    } else if (change != nullptr && change->ref.field == Field::day) {
      // The days that a rest takes are in the report's title.
      if (edit.day == 0) {
        rows_.add_row("", capitalized(wording_->transition(*change)));
      }
    } else if (change != nullptr) {
      rows_.add_remark(edit.who, wording_->transition(*change));
    } else if (edit.who != the_party) {
      rows_.add_remark(edit.who, outcome({&edit, 1}, edit.who));
    } else {
      rows_.add_row("", capitalized(outcome({&edit, 1}, the_party)));
    }
  }
}

void TurnRows::add_activity(Turn turn) {
  const Event& first = turn.front();
  const Index actor = first.scene.actor == the_party ? first.who : first.scene.actor;
  std::string label = rule_name(first.scene);
  const Text result = outcome(turn, actor);
  if (const auto* began = std::get_if<event::Began>(&first.what)) {
    // A note may begin by repeating them.
    const std::string& arguments = journal_->texts[began->arguments];
    extend(label, " ", result.plain().starts_with(arguments + ",") ? "" : arguments);
  }
  if (has_dice(turn)) {
    rows_.add_row(wording_->name(actor) + ", " + label, result);
  } else {
    rows_.add_remark(actor, result.empty() ? label : label + " (" + result + ")");
  }
}

void TurnRows::add_step(Turn turn) {
  const Index actor = turn.front().scene.actor;
  if (actor == the_party) {
    rows_.add_row("", capitalized(outcome(turn, the_party)));
  } else if (has_dice(turn)) {
    rows_.add_row(wording_->name(actor) + ", " + rule_name(turn.front().scene),
                  outcome(turn, actor));
  } else {
    for (const Event& event : turn) {
      if (const auto* change = std::get_if<event::Change>(&event.what)) {
        add_figure(*change);
      } else {
        rows_.add_remark(actor, outcome({&event, 1}, actor));
      }
    }
  }
}

void TurnRows::add_figure(const event::Change& change) {
  const FieldRef ref = change.ref;
  const std::string label = wording_->label(ref);
  if (ref.field == Field::condition) {
    rows_.add_remark(ref.owner, wording_->transition(change));
  } else if (ref.field == Field::resource_left) {
    rows_.add_figure("Resources", ref.owner, amount(change) + " " + label);
  } else if (ref.field == Field::item_count) {
    const int by = change.to - change.from.value_or(0);
    rows_.add_count(by < 0 ? "Used" : "Gained", label, std::abs(by));
  } else {
    const bool dice = ref.field == Field::dice_left;
    const std::string topic = dice ? "Hit dice" : capitalized(label);
    const std::string figure = amount(change) + (dice ? fmt::format("d{}", ref.index) : "");
    rows_.add_figure(ref.field == Field::hp ? "Hit points" : topic, ref.owner, figure,
                     in_table_.contains(column_of(ref)));
  }
}

void TurnRows::add_watch(Turn turn) {
  const Event& first = turn.front();
  if (first.who == the_party && std::holds_alternative<event::Roll>(first.what)) {
    for (const Event& event : turn) {
      const auto faces = std::get<event::Roll>(event.what).dice.of(journal_->faces);
      encounter_dice_.insert(encounter_dice_.end(), faces.begin(), faces.end());
    }
    return;
  }
  flush_encounter_dice();
  if (const auto* rota = std::get_if<event::Rota>(&first.what)) {
    add_rota(*rota);
  } else if (const auto* encounter = std::get_if<event::Encounter>(&first.what)) {
    add_encounter(*encounter);
  } else if (first.who == the_party) {
    rows_.add_row("", capitalized(outcome(turn, the_party)));
  } else {
    rows_.add_row(wording_->name(first.who), outcome(turn, first.who));
  }
}

void TurnRows::add_rota(const event::Rota& rota) {
  const auto shifts = rota.shifts.of(journal_->shifts);
  if (std::ranges::all_of(shifts, [](const Shift& shift) { return !shift.who; })) {
    rows_.add_row("", {"Nobody keeps watch: the night is unguarded.", Role::warning});
    return;
  }
  Text text;
  for (const Shift& shift : shifts) {
    extend(text, ", ", shift.who ? wording_->name(*shift.who) : Text("unguarded", Role::warning));
    text += fmt::format(" {}-{}", format_time(shift.from), format_time(shift.to));
  }
  rows_.add_row("Watch, by hour", text);
}

void TurnRows::add_encounter(const event::Encounter& encounter) {
  const auto surprised = encounter.surprised.of(journal_->characters);
  std::string label = "Encounter";
  if (encounter.minute) {
    label += " at hour " + format_time(*encounter.minute);
  }
  std::string text = encounter.watcher ? wording_->name(*encounter.watcher) + " is on watch" : "";
  extend(text, "; ", surprised.empty() ? "nobody" : wording_->names(surprised));
  const bool several = surprised.size() > 1 && !wording_->is_everyone(surprised);
  text += several ? " are surprised" : " is surprised";
  rows_.add_row({label, Role::bad}, text);
}

void TurnRows::flush_encounter_dice() {
  if (!encounter_dice_.empty()) {
    rows_.add_row("Encounter dice", format_faces(encounter_dice_));
    encounter_dice_.clear();
  }
}

void add_timeline(Document& document, const Wording& wording, const Journal& journal,
                  std::span<const Event> events, TableColumns in_table,
                  std::string_view edits_title) {
  TurnRows rows(journal, wording, std::move(in_table));
  std::string title;
  while (!events.empty()) {
    const Turn turn = take_turn(events);
    if (std::string next = title_of(turn.front(), edits_title); next != title) {
      rows.write(document, std::exchange(title, std::move(next)));
    }
    rows.add(turn);
  }
  rows.write(document, title);
}

}  // namespace rest::report

// What the GM says happened at an encounter.

#include <map>
#include <tuple>

#include "engine/interpreter.hpp"
#include "request/edits.hpp"
#include "rules/walk.hpp"

namespace rest {

Mask Interpreter::take_fight(const Scope& scope, const Mask& active) {
  const Request& request = plan_->request;
  Mask described = active & (fights_done_ < static_cast<int>(request.fights.size()));
  for_each_distinct(fights_done_, described, [&](int fight, const Mask& lanes) {
    apply_fight(request.fights[static_cast<Index>(fight)], scope, lanes);
  });
  fights_done_ = fights_done_ + described.as_value();
  if (described.none() && request.ask_about_fights && context_.chooser != nullptr) {
    apply_fight(context_.chooser->fight(state().party(), *context_.journal), scope, active);
    return active;
  }
  return described;
}

Mask Interpreter::take_remaining_fights(const Scope& scope, const Mask& active) {
  // House rules may add a watch to a procedure that has such a step. The fights are then its.
  if (watch_step(rules(), *situation_.stage->procedure) != nullptr) {
    return {};
  }
  const int described = static_cast<int>(plan_->request.fights.size());
  Mask any = active & (fights_done_ < described);
  for (Mask left = any; left.any(); left = left & (fights_done_ < described)) {
    count_up(NightlyRef::Kind::encounters, take_fight(scope, left));
  }
  return any;
}

/// The GM may have run fights that no die here gave. Their words apply at the night's end.
void Interpreter::take_reported_fights(const Step& step, const Scope& scope, const Mask& active) {
  const Request& request = plan_->request;
  // Over several rests these are asked about too, or a replay would take the answers out of turn.
  const bool asks = request.ask_about_fights && (request.days > 1 || request.stages.size() > 1);
  if (!step.watch.reported || (request.fights.empty() && !asks)) {
    return;
  }
  Value fought = state().get(NightlyRef{the_party, NightlyRef::Kind::encounters});
  for (Mask fighting = active; fighting.any(); fought = fought + 1) {
    fighting = fighting & (fought < evaluator_.evaluate(*step.watch.reported, scope, fighting));
    fighting = fighting.any() ? take_fight(scope, fighting) : fighting;
  }
}

void Interpreter::apply_fight(const Fight& fight, const Scope& scope, const Mask& active) {
  held_by_all_.clear();
  if (recorder_) {
    const std::size_t first = context_.journal->events.size();
    clock_.store();
    apply_edits(rules(), state().edit_party(), fight.edits, *context_.journal);
    recorder_->adopt_events(first, scope);
    evaluator_.forget_counts();
  } else if (context_.dice != nullptr) {
    Journal unread;
    apply_edits(rules(), state().edit_party(), fight.edits, unread);
    evaluator_.forget_counts();
  } else if (!fight.edits.empty()) {
    apply_edits_in_each_lane(fight.edits, active);
  }
  for (const Edit& edit : fight.edits) {
    update_clock(edit, active);
  }
  if (fight.stressful) {
    count_up(NightlyRef::Kind::stressful_encounters, active);
  }
}

void Interpreter::update_clock(const Edit& edit, const Mask& active) {
  const auto* const number = std::get_if<Edit::Number>(&edit.what);
  if (number == nullptr) {
    return;
  }
  if (number->field == Field::item_count) {
    reserve_spoiled_items(rules(), state().edit_party());
    clock_.read_items(edit.who);
  } else if (number->field == Field::condition && number->value > 0) {
    if (const auto entry = find_key(sheet(edit.who).conditions, number->id.key)) {
      clock_.start({edit.who, Field::condition, *entry}, number->lasts, active);
    }
  }
}

/// Edits work on a party, so each lane in turn is copied into one, and its changes are gathered.
/// They must change only numbers that the party has.
void Interpreter::apply_edits_in_each_lane(std::span<const Edit> edits, const Mask& active) {
  Party party = state().party();
  Journal journal;
  std::map<FieldRef, std::vector<int>> changed;
  for (std::size_t lane = 0; lane < lane_count(); ++lane) {
    if (!active[lane]) {
      continue;
    }
    state().copy_lane(lane, party);
    apply_edits(rules(), party, edits, journal);
    for (const Event& event : journal.events) {
      if (const auto* const change = std::get_if<event::Change>(&event.what)) {
        const auto [entry, is_new] = changed.try_emplace(change->ref);
        if (is_new) {
          const SharedLanes before = state().get(change->ref).lanes();
          entry->second.assign(before.data(), before.data() + lane_count());
        }
        entry->second[lane] = change->to;
        set(party, change->ref, change->from.value_or(0));
      }
    }
    journal = {};
  }
  for (const auto& each : changed) {
    state().set(each.first, Value::generate([&](std::size_t lane) { return each.second[lane]; }));
  }
}

void Interpreter::count_up(NightlyRef::Kind counter, const Mask& active) {
  if (active.any()) {
    const NightlyRef ref{the_party, counter};
    state().set(ref, state().get(ref) + active.as_value());
  }
}

}  // namespace rest

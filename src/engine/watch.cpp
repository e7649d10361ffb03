// The rota and the night's encounters.

#include "engine/interpreter.hpp"
#include "engine/rota.hpp"

namespace rest {

void Interpreter::run_watch(const Step& step) {
  Turn turn{.scene = {.step = &step}};
  const Scope scope{.rule = &step, .turn = &turn};
  const Mask active = pass_when(step.block, scope, all_lanes());
  lay_out_rota(evaluator_, step, active);
  if (active.none()) {
    return;
  }
  if (recorder_ && step.watch.rota) {
    record_rota(step, scope);
  }
  if (step.watch.encounter) {
    check_for_encounters(step, scope, active);
  }
  take_reported_fights(step, scope, active);
}

void Interpreter::check_for_encounters(const Step& step, const Scope& scope, const Mask& active) {
  const Watch& watch = step.watch;
  WatcherTurns turns;
  if (!watch.every && !watch.at) {
    check_for_encounter(step, scope, 0, std::nullopt, turns, active);
    return;
  }
  const Formula& time = watch.every ? *watch.every : *watch.at;
  const Mask timed = evaluator_.given(time, scope, active);
  if (timed.none()) {
    return;
  }
  Value clock = evaluator_.evaluate(time, scope, timed);
  if (watch.at) {
    check_for_encounter(step, scope, clock, clock, turns, timed);
    return;
  }
  clock = max(clock, 0);
  for (Mask due = timed & (clock > 0) & (clock <= situation_.minutes); due.any();
       due = due & (clock <= situation_.minutes)) {
    // The check is at the end of a stretch, and so falls to whoever watched its last minute.
    check_for_encounter(step, scope, clock - 1, clock, turns, due);
    clock = saturating_add(clock, max(evaluator_.evaluate(time, scope, due), 0));
  }
}

void Interpreter::check_for_encounter(const Step& step, Scope scope, const Value& minute,
                                      const std::optional<Value>& shown, WatcherTurns& turns,
                                      const Mask& active) {
  count_work();
  Mask guarded;
  const std::vector<const Choice*> watchers = watch_choices(situation_, step);
  for (const Choice* const watcher : watchers) {
    guarded = guarded | evaluator_.covers(*watcher, minute);
  }
  const LocalRows rows(*scope.turn);
  scope.minute = &minute;
  scope.guarded = &guarded;
  const Mask met = pass_when(step.watch.encounter, std::nullopt, scope, active);
  if (met.none()) {
    return;
  }
  count_up(NightlyRef::Kind::encounters, met);
  if (recorder_) {
    record_encounter(step, scope, shown);
  }
  for (const Choice* const watcher :
       step.block.check ? std::span(watchers) : std::span<const Choice* const>()) {
    if (const Mask watching = met & evaluator_.covers(*watcher, minute); watching.any()) {
      Scope own = scope.about(watcher->who);
      own.rule = watcher->activity;
      own.turn = &turns.try_emplace(watcher->who, Turn{{&step, watcher->activity, watcher->who}})
                      .first->second;
      own.turn->rows = scope.turn->rows;
      run_check(step.block, own, watching);
    }
  }
  run_effects(step.block.effects, scope, met);
  // An encounter that nobody has described is stressful.
  count_up(NightlyRef::Kind::stressful_encounters, met - take_fight(scope, met));
}

void Interpreter::record_rota(const Step& step, const Scope& scope) {
  std::vector<Shift>& shifts = recorder_->journal().shifts;
  const Index first = size_of(shifts);
  int guarded_until = 0;
  for (const Choice* const choice : watch_choices(situation_, step)) {
    const int start =
        state().get(evaluator_.of_choice(NightlyRef::Kind::shift_start, *choice)).single();
    const int end =
        state().get(evaluator_.of_choice(NightlyRef::Kind::shift_end, *choice)).single();
    if (start < end) {
      shifts.push_back({choice->who, start, end});
      guarded_until = end;
    }
  }
  if (guarded_until < situation_.minutes) {
    shifts.push_back({std::nullopt, guarded_until, situation_.minutes});
  }
  recorder_->add(scope, the_party, event::Rota{Slice<Shift>::since(first, shifts)});
}

void Interpreter::record_encounter(const Step& step, const Scope& scope,
                                   const std::optional<Value>& shown) {
  event::Encounter encounter{.minute = shown ? std::optional(shown->single()) : std::nullopt};
  for (const Choice* const choice : watch_choices(situation_, step)) {
    if (evaluator_.covers(*choice, *scope.minute).any()) {
      encounter.watcher = choice->who;
    }
  }
  std::vector<Index>& characters = recorder_->journal().characters;
  const Index first = size_of(characters);
  for (const Index who : plan_->members) {
    const Mask alive = evaluator_.alive(who);
    const Mask surprised = step.watch.surprised
                               ? evaluator_.test(*step.watch.surprised, scope.about(who), alive)
                               : alive - *scope.guarded;
    if (surprised.any()) {
      characters.push_back(who);
    }
  }
  encounter.surprised = Slice<Index>::since(first, characters);
  recorder_->add(scope, the_party, encounter);
}

}  // namespace rest

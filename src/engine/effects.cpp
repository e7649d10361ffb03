// For whom, and how often, an effect happens.

#include <utility>

#include "engine/interpreter.hpp"

namespace rest {

void Interpreter::run_effects(std::span<const Effect> effects, const Scope& scope,
                              const Mask& active) {
  if (active.none()) {
    return;
  }
  for (const Effect& effect : effects) {
    switch (effect.on) {
      case Effect::On::self:
        run_for_each(effect, scope, active);
        break;
      case Effect::On::all:
        run_on_all(effect, scope, active);
        break;
      case Effect::On::random:
        run_on_one_at_random(effect, scope, active);
        break;
      case Effect::On::argument:
        for (const Argument& named : scope.choice->arguments[effect.on_argument]) {
          run_on(static_cast<Index>(named.number), effect, scope, active);
        }
        break;
    }
  }
}

void Interpreter::run_on_all(const Effect& effect, const Scope& scope, const Mask& active) {
  const auto* const give = std::get_if<Effect::Give>(&effect.verb);
  if (give != nullptr && !give->lasts && !effect.when && !effect.each && !effect.times) {
    Mask& held = held_by_all_[give->condition];
    if ((active - held).none()) {
      return;
    }
    held = held | active;
  }
  for (const Index who : plan_->members) {
    run_on(who, effect, scope, active);
  }
}

/// The GM rolls a die with a face for each who may be picked, in file order.
void Interpreter::run_on_one_at_random(const Effect& effect, const Scope& scope,
                                       const Mask& active) {
  std::vector<Mask> eligible;
  Value count;
  for (const Index who : plan_->members) {
    count_work();
    eligible.push_back(
        evaluator_.test(effect.among, scope.about(who), active & evaluator_.alive(who)));
    count = count + eligible.back().as_value();
  }
  Value pick = 1;
  if (const Mask has_choice = count > 1; has_choice.any()) {
    pick = select(has_choice, dice_.roll(*scope.turn, the_party, max(count, 1), has_choice), 1);
    if (recorder_) {
      recorder_->roll(scope.about(the_party));
    }
  }
  for (Index position = 0; position < size_of(eligible); ++position) {
    pick = pick - eligible[position].as_value();
    if (const Mask picked = eligible[position] & equal(pick, 0); picked.any()) {
      run_on(plan_->members[position], effect, scope, picked);
    }
  }
}

void Interpreter::run_on(Index who, const Effect& effect, const Scope& scope, const Mask& active) {
  const LocalRows rows(*scope.turn);
  run_for_each(effect, scope.about(who), active & evaluator_.alive(who));
}

void Interpreter::run_for_each(const Effect& effect, const Scope& scope, const Mask& active) {
  if (!effect.each) {
    run_repeats(effect, scope, active);
    return;
  }
  evaluator_.for_each_in(*effect.each, scope, effect.smallest_first, [&](const Scope& each) {
    const LocalRows rows(*scope.turn);
    run_repeats(effect, each, active);
  });
}

void Interpreter::run_repeats(const Effect& effect, const Scope& scope, const Mask& active) {
  if (!effect.times || active.none()) {
    run_once(effect, scope, active);
    return;
  }
  const Value times = amount_of(*effect.times, scope, active);
  evaluator_.fail({.kind = Failure::Kind::repeats, .formula = &*effect.times}, scope,
                  active & (times > limits::repeats));
  Scope repeat = scope;
  for (repeat.attempt = 1; (active & (repeat.attempt <= times)).any(); ++repeat.attempt) {
    const LocalRows rows(*scope.turn);
    run_once(effect, repeat, active & (repeat.attempt <= times));
  }
}

void Interpreter::run_once(const Effect& effect, const Scope& scope, const Mask& active) {
  count_work();
  if (const Mask doing = pass_when(effect.when, effect.otherwise, scope, active); doing.any()) {
    const std::size_t first_event = recorder_ ? context_.journal->events.size() : 0;
    add_into(effect, apply_verb(effect, scope, doing), scope, doing);
    if (recorder_ && effect.feature) {
      recorder_->credit_events(first_event, rules().features[*effect.feature], scope.who);
    }
  }
}

void Interpreter::add_into(const Effect& effect, const Value& amount, const Scope& scope,
                           const Mask& active) {
  if (effect.into) {
    change_slot(Verb::raise, evaluator_.scratch(*effect.into, scope.who), amount, scope, active);
  }
}

}  // namespace rest

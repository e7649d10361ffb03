// Nights, steps, activities and checks.

#include <algorithm>

#include <fmt/format.h>

#include "engine/bonus.hpp"
#include "engine/interpreter.hpp"
#include "engine/rota.hpp"
#include "engine/write_set.hpp"
#include "rest/error.hpp"

namespace rest {
namespace {

/// Whether a choice that is turned away stops counting for `chose` and `tasks`. One that has no
/// condition of its own counts even when its argument or a lack of training rules it out.
bool can_be_dropped(const Block& step, const Block& own) {
  return step.when || !step.needs.empty() || !own.needs.empty() || own.uses;
}

}  // namespace

Situation situation_of(const Plan& plan, const Party& party) {
  Situation situation(*plan.rules, party, plan.inputs);
  situation.request = &plan.request;
  situation.minutes = plan.minutes;
  situation.set_choices(plan.request.choices);
  return situation;
}

Interpreter::Interpreter(const Plan& plan, const RunContext& context)
    : plan_(&plan),
      context_(context),
      situation_(situation_of(plan, plan.party)),
      dice_(situation_, context.dice, context.first_trial, context.journal),
      evaluator_(situation_, plan.party, &dice_) {
  if (context.journal != nullptr) {
    recorder_.emplace(*context.journal);
  }
}

void Interpreter::play_night() {
  if (plan_->request.procedure == nullptr) {
    return;
  }
  dice_.set_day(plan_->party.day + (nights_played_ * plan_->days_in_a_night));
  ++nights_played_;
  work_tonight_ = 0;
  held_by_all_.clear();
  evaluator_.begin_night();
  plan_rota(evaluator_);
  if (recorder_) {
    recorder_->begin_day(nights_played_);
    if (plan_->writes->has_numeric_details) {
      plan_rota(evaluator_at_dusk_.emplace(situation_, party_at_dusk_.emplace(state().party())));
    }
  }
  for (const Index step : plan_->request.procedure->steps) {
    run_step(rules().steps[step]);
  }
  if (plan_->request.only.empty()) {
    Turn after_the_steps;
    change_slot(Verb::raise, Place{nobody, Part::day}, plan_->days_in_a_night,
                {.turn = &after_the_steps}, all_lanes());
  }
}

void Interpreter::run_step(const Step& step) {
  const auto run_for = [&](Index who) {
    Turn turn{.scene = {&step, nullptr, who}};
    const Scope scope{.rule = &step, .who = who, .turn = &turn};
    const Mask able =
        pass_requirements(requirements_of(step.block, scope), scope, evaluator_.alive(who));
    run_body(step.block, scope, pass_when(step.block, scope, able));
  };
  switch (step.kind) {
    case Step::Kind::each:
      std::ranges::for_each(plan_->members, run_for);
      break;
    case Step::Kind::party:
      run_for(nobody);
      break;
    case Step::Kind::activities:
      std::ranges::for_each(plan_->members, [&](Index who) { run_activities(step, who); });
      break;
    case Step::Kind::watch:
      run_watch(step);
      break;
  }
}

void Interpreter::run_activities(const Step& step, Index who) {
  const auto own = situation_.choices_of(who);
  for (auto choice = own.begin(); choice != own.end(); ++choice) {
    const Activity* const activity = (*choice)->activity;
    if (&rules().steps[activity->step] == &step || step.includes == activity->step) {
      const auto earlier = std::ranges::count(own.begin(), choice, activity, &Choice::activity);
      run_activity(step, **choice, static_cast<Index>(earlier));
    }
  }
}

void Interpreter::run_activity(const Step& step, const Choice& choice, Index occurrence) {
  const Mask alive = evaluator_.alive(choice.who);
  if (alive.none()) {
    return;
  }
  Turn turn{.scene = {&step, choice.activity, choice.who}, .occurrence = occurrence};
  const Scope scope{.rule = choice.activity, .who = choice.who, .choice = &choice, .turn = &turn};
  if (recorder_) {
    recorder_->say<event::Began>(scope, choice.typed);
  }
  const Block& own_step = rules().steps[choice.activity->step].block;
  const Mask able =
      pass_requirements(requirements_of(rules(), choice), scope, pass_when(own_step, scope, alive));
  if (const Mask dropped = alive - able;
      dropped.any() && can_be_dropped(own_step, choice.block())) {
    state().set(evaluator_.of_choice(NightlyRef::Kind::dropped, choice), dropped.as_value());
  }
  run_body(choice.block(), scope, pass_when(choice.block(), scope, able));
}

Mask Interpreter::pass_requirements(const Requirements& requirements, const Scope& scope,
                                    Mask active) {
  for (const Requirement& requirement : requirements) {
    if (active.none()) {
      break;
    }
    active = meets(evaluator_, requirement, active);
    if (recorder_ && active.none()) {
      recorder_->say<event::Skipped>(scope, "needs " + describe(evaluator_, requirement));
    }
  }
  return active;
}

Mask Interpreter::pass_when(const Block& block, const Scope& scope, const Mask& active) {
  Mask passing = decide(block.when, scope, active);
  // A step is passed over in silence, but a player is told why not.
  if (recorder_ && active.any() && passing.none() && (block.otherwise || scope.choice != nullptr)) {
    recorder_->say<event::Skipped>(scope, block.otherwise
                                              ? evaluator_.fill_in(*block.otherwise, scope)
                                              : "it cannot be done this time");
  }
  return passing;
}

void Interpreter::run_body(const Block& block, const Scope& scope, const Mask& active) {
  if (active.none()) {
    return;
  }
  if (block.uses) {
    spend_at_once(sources_of({&*block.uses, 1}, scope), 1, scope, active);
  }
  run_effects(block.effects, scope, active);
  if (block.check) {
    run_check(block, scope, active);
  }
}

void Interpreter::run_check(const Block& block, const Scope& scope, const Mask& active) {
  const Check& check = *block.check;
  const Value times =
      check.times ? min(evaluator_.evaluate(*check.times, scope, active), limits::dice_in_a_roll)
                  : 1;
  const Mask rolled = can_attempt(evaluator_, check, scope, active) & (times > 0);
  Mask passing = rolled;
  Value total;
  Scope checking = scope;
  for (Mask rolling = rolled; rolling.any(); rolling = passing & (times > checking.attempt++)) {
    const Value latest = roll_check(check, checking, rolling, passing);
    total = checking.attempt == 1 ? latest : select(rolling, latest, total);
  }
  checking.total = &total;
  run_effects(block.success, checking, passing);
  run_effects(block.failure, checking, rolled - passing);
}

Value Interpreter::roll_check(const Check& check, const Scope& scope, const Mask& active,
                              Mask& passing) {
  constexpr int d20 = 20;
  count_work();
  // All that can fail comes before the die, so that nobody rolls in vain.
  const CheckBonus bonus = check_bonus(evaluator_, check, scope, active, context_.journal);
  const Value dc = check.dc ? evaluator_.evaluate(*check.dc, scope, active) : -Value::largest;
  const Mask higher = bonus.advantage - bonus.disadvantage;
  const Mask lower = bonus.disadvantage - bonus.advantage;
  Value face = dice_.roll(*scope.turn, scope.who, d20, active);
  if (const Mask twice = higher | lower; twice.any()) {
    const Value other = dice_.roll(*scope.turn, scope.who, d20, twice);
    face = select(higher, max(face, other), select(lower, min(face, other), face));
  }
  Value total = face + min(bonus.amount, Value::largest - d20);
  passing = passing - (active & (total < dc));
  if (recorder_) {
    const Edge unless_higher = lower.any() ? Edge::disadvantage : Edge::none;
    recorder_->add(
        scope, scope.who,
        event::Check{recorder_->take_faces(), bonus.modifiers, bonus.skill, total.single(),
                     check.dc ? std::optional(dc.single()) : std::nullopt, check.save,
                     higher.any() ? Edge::advantage : unless_higher});
  }
  return total;
}

Mask Interpreter::decide(const std::optional<Formula>& test, const Scope& scope,
                         const Mask& active) {
  Mask holds = evaluator_.test(test, scope, active);
  if (recorder_ && test && test->rolls) {
    recorder_->roll(scope);
  }
  return holds;
}

Value Interpreter::amount_of(const Formula& formula, const Scope& scope, const Mask& active) {
  Value amount = evaluator_.evaluate(formula, scope, active);
  if (recorder_ && formula.rolls) {
    recorder_->roll(scope, amount.single(),
                    roll_modifiers(evaluator_, formula, scope, *context_.journal));
  }
  return amount;
}

void Interpreter::count_work() {
  if (++work_tonight_ > limits::effects_in_a_night) {
    throw Error(
        Fault::refused,
        fmt::format("one night of these rules for this party takes more than the limit of {} "
                    "effects and checks; rest fewer characters at a time, with --only",
                    limits::effects_in_a_night));
  }
}

}  // namespace rest

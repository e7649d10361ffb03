// Nights, steps and activities.

#include <algorithm>

#include <fmt/format.h>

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

/// How many of the day's earlier procedures have this step too.
std::uint64_t earlier_turns_of(Index step, const Request& request, const Stage& stage) {
  return static_cast<std::uint64_t>(
      std::count_if(request.stages.data(), &stage, [&](const Stage& earlier) {
        return std::ranges::count(earlier.procedure->steps, step) > 0;
      }));
}

}  // namespace

Situation situation_of(const Plan& plan, const Party& party) {
  Situation situation(*plan.rules, party, plan.inputs);
  situation.request = &plan.request;
  return situation;
}

Interpreter::Interpreter(const Plan& plan, const RunContext& context)
    : plan_(&plan),
      context_(context),
      situation_(situation_of(plan, plan.party)),
      dice_(situation_, context.dice, context.first_trial, context.journal),
      recorder_(context.journal != nullptr ? std::optional(Recorder(*context.journal))
                                           : std::nullopt),
      evaluator_(situation_, plan.party, &dice_, recorder_ ? &*recorder_ : nullptr),
      clock_(evaluator_, recorder_ ? &*recorder_ : nullptr) {}

void Interpreter::play_night() {
  int day = plan_->party.day + (nights_played_ * plan_->days_in_a_night());
  ++nights_played_;
  if (recorder_) {
    recorder_->begin_day(nights_played_);
  }
  for (Index stage = 0; stage < size_of(plan_->request.stages); ++stage) {
    writes_ = plan_->writes[stage].get();
    dice_.set_day(day);
    play_stage(plan_->request.stages[stage]);
    day += plan_->request.only.empty() ? plan_->request.stages[stage].days : 0;
  }
}

void Interpreter::play_stage(const Stage& stage) {
  if (situation_.stage != &stage) {
    situation_.set_stage(stage);
  }
  work_tonight_ = 0;
  held_by_all_.clear();
  evaluator_.begin_night();
  const Passage passage(*stage.procedure, stage.minutes);
  clock_.begin_rest(passage);
  plan_rota(evaluator_);
  if (recorder_ && writes_->reads_dusk) {
    plan_rota(evaluator_at_dusk_.emplace(situation_, party_at_dusk_.emplace(state().party())));
  }
  for (const Index step : stage.procedure->steps) {
    if (context_.chooser != nullptr) {
      context_.chooser->begin_step(state().party());
    }
    dice_.set_repeat(earlier_turns_of(step, plan_->request, stage));
    run_step(rules().steps[step]);
  }
  clock_.end_rest(passage);
  if (recorder_) {
    clock_.store();
  }
  if (writes_->has_dawn) {
    run_dawns(passage.days);
  }
  Turn after_the_steps;
  if (plan_->request.only.empty()) {
    change_slot(Verb::raise, FieldRef{the_party, Field::day}, stage.days,
                {.turn = &after_the_steps}, all_lanes());
  }
  limit_hit_points({.turn = &after_the_steps});
}

void Interpreter::run_step(const Step& step) {
  const auto run_for = [&](Index who) {
    Turn turn{.scene = {&step, nullptr, who}};
    const Scope scope{.rule = &step, .who = who, .turn = &turn};
    const Mask able =
        pass_requirements(requirements_of(step.block, scope), scope, evaluator_.alive(who));
    const Mask active = pass_when(step.block, scope, able);
    run_body(step.block, scope,
             step.kind == Step::Kind::fights ? take_remaining_fights(scope, active) : active);
  };
  switch (step.kind) {
    case Step::Kind::each:
      std::ranges::for_each(plan_->members, run_for);
      break;
    case Step::Kind::party:
    case Step::Kind::fights:
      run_for(the_party);
      break;
    case Step::Kind::activities:
      std::ranges::for_each(plan_->members, [&](Index who) { run_activities(step, who); });
      break;
    case Step::Kind::watch:
      run_watch(step);
      break;
  }
}

void Interpreter::run_dawns(int count) {
  for (Index who = 0; who < size_of(state().party().characters); ++who) {
    Turn turn{.scene = {&dawn_step(), nullptr, who}};
    const Scope scope{.rule = &dawn_step(), .who = who, .turn = &turn};
    const Mask living = clock_.runs_for(who);
    for (int day = 0; day < count && living.any(); ++day) {
      count_work();
      recharge_pools(Period::dawn, scope, living);
    }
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

Mask Interpreter::pass_when(const std::optional<Formula>& when,
                            const std::optional<TextTemplate>& otherwise, const Scope& scope,
                            const Mask& active) {
  if (!when) {
    return active;
  }
  Mask passing = evaluator_.test(*when, scope, active);
  if (recorder_ && when->rolls) {
    recorder_->roll(scope);
  }
  if (recorder_ && otherwise && active.any() && passing.none()) {
    recorder_->say<event::Skipped>(scope, evaluator_.fill_in(*otherwise, scope),
                                   otherwise->prominence);
  }
  return passing;
}

Mask Interpreter::pass_when(const Block& block, const Scope& scope, const Mask& active) {
  Mask passing = pass_when(block.when, block.otherwise, scope, active);
  // A step is passed over in silence, but a player is told why not.
  if (recorder_ && scope.choice != nullptr && !block.otherwise && active.any() && passing.none()) {
    recorder_->say<event::Skipped>(scope, "it cannot be done this time");
  }
  return passing;
}

Mask Interpreter::run_body(const Block& block, const Scope& scope, const Mask& active) {
  if (active.none()) {
    return active;
  }
  if (block.uses) {
    spend_at_once(sources_of({&*block.uses, 1}, scope), 1, scope, active);
  }
  run_effects(block.effects, scope, active);
  Mask succeeded = block.check ? run_check(block, scope, active) : active;
  run_effects(block.additions, scope, active);
  return succeeded;
}

std::string Interpreter::say(const TextTemplate& text, const Scope& scope, const Mask& active) {
  if (recorder_ && active.any()) {
    std::string filled = evaluator_.fill_in(text, scope);
    recorder_->roll(scope);
    return filled;
  }
  // Its dice are rolled all the same, so that those after them fall as they would in a report.
  for (const TextTemplate::Piece& piece : text.pieces) {
    if (piece.then && piece.then->rolls && active.any()) {
      evaluator_.evaluate(*piece.then, scope, active);
    }
  }
  return "";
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

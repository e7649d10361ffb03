// Rolling a check of any kind, and following its result.

#include "engine/bonus.hpp"
#include "engine/interpreter.hpp"

namespace rest {
namespace {

/// The position of the result that a roll comes to.
Value result_of(Evaluator& evaluator, const CheckKind& kind, const Scope& scope,
                const Mask& active) {
  const int last = static_cast<int>(kind.results.size()) - 1;
  Value result;
  Mask undecided = active;
  for (const CheckKind::Result& each : std::span(kind.results).first(kind.results.size() - 1)) {
    undecided = undecided - evaluator.test(each.when, scope, undecided);
    result = result + undecided.as_value();
  }
  if (kind.shift) {
    const Value shift = max(min(evaluator.evaluate(*kind.shift, scope, active), last), -last);
    result = max(min(result - shift, last), 0);
  }
  return result;
}

}  // namespace

Mask Interpreter::run_check(const Block& block, const Scope& scope, const Mask& active) {
  const Check& check = *block.check;
  const auto worst_success = static_cast<int>(rules().check_kinds[check.kind].worst_success);
  const Value times =
      check.times ? min(amount_of(*check.times, scope, active), limits::repeats) : 1;
  const Mask able = can_attempt(evaluator_, check, scope, active);
  // Where there is no roll to fail, the check succeeds.
  CheckOutcome outcome{.result = worst_success};
  Mask passing = able;
  Scope rolling_scope = scope;
  for (int attempt = 1; (passing & (times > attempt - 1)).any(); ++attempt) {
    const Mask rolling = passing & (times > attempt - 1);
    rolling_scope.attempt = check.times ? attempt : scope.attempt;
    CheckOutcome latest = roll_check(check, rolling_scope, rolling);
    passing = passing - (rolling & (latest.result > worst_success));
    outcome = check.times ? latest.within(rolling, outcome) : std::move(latest);
  }
  Scope following = scope;
  following.check = &outcome.roll;
  for (const Branch& branch : block.branches) {
    const Mask taken = (static_cast<int>(branch.first) <= outcome.result) &
                       (outcome.result <= static_cast<int>(branch.last));
    run_effects(branch.effects, following, able & taken);
  }
  return passing;
}

Interpreter::CheckOutcome Interpreter::CheckOutcome::within(const Mask& lanes,
                                                            const CheckOutcome& other) const {
  const auto pick = [&](Value CheckRoll::* number) {
    return select(lanes, roll.*number, other.roll.*number);
  };
  return {{pick(&CheckRoll::bonus), pick(&CheckRoll::dc), pick(&CheckRoll::score),
           pick(&CheckRoll::natural), pick(&CheckRoll::total)},
          select(lanes, result, other.result)};
}

Interpreter::CheckOutcome Interpreter::roll_check(const Check& check, Scope scope,
                                                  const Mask& active) {
  const CheckKind& kind = rules().check_kinds[check.kind];
  count_work();
  // All that can fail comes before the die, so that nobody rolls in vain.
  const CheckBonus bonus = check_bonus(evaluator_, check, scope, active, context_.journal);
  if (recorder_) {
    recorder_->roll(scope);  // Of dice in the adjustments.
  }
  CheckOutcome outcome{
      {bonus.amount, check.dc ? amount_of(*check.dc, scope, active) : 0, bonus.score}};
  const CheckRoll& roll = outcome.roll;
  scope.check = &roll;

  const Mask helped = bonus.advantage - bonus.disadvantage;
  const Mask hindered = bonus.disadvantage - bonus.advantage;
  const bool judged = check.dc || !kind.reads_dc;
  const auto roll_once = [&](CheckOutcome& into, const Mask& lanes) {
    Scope own = scope;
    own.check = &into.roll;
    own.faces = kind.reads_faces ? &into.roll.faces : nullptr;
    into.roll.natural = evaluator_.evaluate(kind.roll, own, lanes);
    into.roll.total =
        evaluator_.add(into.roll.natural, kind.reads_total ? bonus.amount : 0, own, lanes);
    into.result =
        judged ? result_of(evaluator_, kind, own, lanes) : static_cast<int>(kind.worst_success);
  };
  CheckOutcome second = outcome;
  roll_once(outcome, active);
  Mask kept_second;
  if (const Mask twice = helped | hindered; twice.any()) {
    roll_once(second, twice);
    const Mask nearer = kind.low_is_better ? second.roll.natural < roll.natural
                                           : second.roll.natural > roll.natural;
    const Mask better =
        (second.result < outcome.result) | (equal(second.result, outcome.result) & nearer);
    kept_second = (helped & better) | (hindered - better);
    outcome = second.within(kept_second, outcome);
  }

  if (recorder_) {
    event::Check event{.dice = recorder_->take_faces(),
                       .modifiers = bonus.modifiers,
                       .skill = bonus.skill,
                       .kind = &kind,
                       .natural = roll.natural.single(),
                       .total = roll.total.single(),
                       .save = check.save,
                       .edge = helped.any() ? Edge::advantage : Edge::none,
                       .kept_second = kept_second.any()};
    event.edge = hindered.any() ? Edge::disadvantage : event.edge;
    if (judged) {
      event.result = static_cast<std::uint8_t>(outcome.result.single());
      event.success = *event.result <= kind.worst_success;
      const std::optional<int> dc = check.dc ? std::optional(roll.dc.single()) : std::nullopt;
      event.dc = kind.target ? evaluator_.try_evaluate(*kind.target, scope) : dc;
    }
    recorder_->add(scope, scope.who, event);
  }
  return outcome;
}

}  // namespace rest

// The verb "spend".

#include <algorithm>

#include <fmt/format.h>

#include "engine/interpreter.hpp"

namespace rest {

void Interpreter::spend(const Effect& effect, const Scope& scope, const Mask& active) {
  const auto& spend = std::get<Effect::Spend>(effect.verb);
  if (spend.sources.empty()) {
    spend_hit_dice(effect, scope, active);
    return;
  }
  const Value count = amount_of(spend.count, scope, active);
  const std::vector<Supply> sources = sources_of(spend.sources, scope);
  if (spend.then.empty() && !spend.only_while) {
    add_into(effect, spend_at_once(sources, count, scope, active), scope, active);
  } else {
    spend_one_by_one(effect, sources, count, scope, active);
  }
}

std::vector<Interpreter::Supply> Interpreter::sources_of(std::span<const Formula> named,
                                                         const Scope& scope) {
  std::vector<Supply> sources;
  for (const Formula& source : named) {
    if (source.reference.kind == Reference::Kind::scratch) {
      sources.push_back({evaluator_.scratch(source.reference.index, scope.who)});
      continue;
    }
    for (const FieldRef ref : evaluator_.supplies(source, scope)) {
      sources.push_back(supply_at(ref));
    }
  }
  return sources;
}

Interpreter::Supply Interpreter::supply_at(FieldRef ref) {
  const std::optional<int> die = ref.field == Field::item_count
                                     ? state().party().items_of(ref.owner)[ref.index].die
                                     : std::nullopt;
  return {ref, die.value_or(0), die.has_value()};
}

Value Interpreter::left_in(const Supply& source, const Scope& scope) {
  const auto* const ref = std::get_if<FieldRef>(&source.slot);
  return ref != nullptr ? evaluator_.available(*ref, scope.who) : max(state().get(source.slot), 0);
}

Value Interpreter::take(const Supply& source, const Value& count, const Scope& scope,
                        const Mask& active) {
  const Value left = left_in(source, scope);
  if (!source.by_usage_die) {
    return change_slot(Verb::lower, source.slot, min(left, count), scope, active);
  }
  const Mask using_it = active & (left > 0) & (count > 0);
  const FieldRef item = std::get<FieldRef>(source.slot);
  const auto rule =
      find_key(rules().items, state().party().items_of(item.owner)[item.index].id.key);
  if (const auto drops_on = rule ? rules().items[*rule].drops_on : std::nullopt) {
    return roll_usage_die(item, *drops_on, count, scope, using_it);
  }
  if (recorder_ && using_it.any()) {
    recorder_->say<event::Note>(
        scope, fmt::format("roll the d{} usage die for what was used", source.sides));
  }
  return select(using_it, count, 0);
}

Value Interpreter::spend_at_once(std::span<const Supply> sources, const Value& count,
                                 const Scope& scope, const Mask& active) {
  const Value wanted = max(count, 0);
  Value taken;
  for (const Supply& source : sources) {
    taken = taken + take(source, wanted - taken, scope, active);
  }
  return taken;
}

Value Interpreter::spend_one_by_one(const Effect& effect, std::span<const Supply> sources,
                                    const Value& count, Scope scope, Mask active) {
  const auto& spend = std::get<Effect::Spend>(effect.verb);
  // What follows a spending may refill its source, so the count has a limit.
  const Value wanted = min(count, limits::dice_in_a_roll);
  Value spent;
  for (const Supply& source : sources) {
    scope.die = spend.sources.empty() ? source.sides : scope.die;
    for (Mask spending = active & (left_in(source, scope) > 0); spending.any();
         spending = spending & (left_in(source, scope) > 0)) {
      count_work();
      const Mask going_on = wants_another(spend, spent, wanted, scope, spending);
      active = active - (spending - going_on);
      spending = going_on;
      const Value taken = take(source, 1, scope, spending);
      spent = spent + taken;
      add_into(effect, taken, scope, spending);
      const LocalRows rows(*scope.turn);
      run_effects(spend.then, scope, spending);
    }
  }
  return spent;
}

Mask Interpreter::wants_another(const Effect::Spend& spend, const Value& spent, const Value& count,
                                const Scope& scope, const Mask& active) {
  const bool counted_out =
      spend.dice_argument && !scope.choice->arguments[*spend.dice_argument].empty();
  const Mask useful = evaluator_.test(spend.only_while, scope, active);
  Mask advised = useful & (spent < count);
  if (!counted_out) {
    advised = evaluator_.test(spend.worth, scope, advised);
  }
  // Dice that were counted out, and a first that is worth it, need no asking.
  const bool agreed = advised.any() && (counted_out || spent.is(0));
  if (context_.chooser == nullptr || !plan_->request.offer_hit_dice || !spend.dice_argument ||
      useful.none() || agreed) {
    return advised;
  }
  return Mask(context_.chooser->spend_hit_die(
      {scope.who, scope.choice->activity, scope.die, evaluator_.maximum(scope).single(),
       advised.any(), counted_out},
      state().party(), *context_.journal));
}

void Interpreter::spend_hit_dice(const Effect& effect, const Scope& scope, const Mask& active) {
  const auto& spend = std::get<Effect::Spend>(effect.verb);
  Argument asked{.number = Argument::until_full};
  if (spend.dice_argument && !scope.choice->arguments[*spend.dice_argument].empty()) {
    asked = scope.choice->arguments[*spend.dice_argument].front();
  }
  std::vector<Supply> sources;
  for (const HitDice& pool : sheet(scope.who).hit_dice) {
    if (asked.sides == 0 || asked.sides == pool.sides) {
      sources.push_back(
          {FieldRef{scope.who, Field::dice_left, static_cast<Index>(pool.sides)}, pool.sides});
    }
  }
  if (effect.smallest_first) {
    std::ranges::reverse(sources);
  }
  Value count = asked.number == Argument::until_full ? Value::largest : asked.number;
  if (sheet(scope.who).hit_dice.empty()) {
    // A sheet without hit dice is an error only for one who would have spent some.
    count = evaluator_.hit_dice(Field::dice_max, scope,
                                evaluator_.test(spend.only_while, scope, active));
  } else if (!spend.dice_argument) {
    count = amount_of(spend.count, scope, active);
  }
  const Value spent = spend_one_by_one(effect, sources, count, scope, active);
  if (recorder_ && spend.dice_argument && spent.is(0)) {
    const auto pool = std::ranges::find_if(
        sources, [&](const Supply& source) { return !left_in(source, scope).is(0); });
    Scope with_die = scope;
    with_die.die = pool != sources.end() ? pool->sides : scope.die;
    const std::string_view if_useful =
        pool == sources.end() ? "no hit dice left" : "not worth a hit die";
    const bool useful =
        !spend.only_while || evaluator_.try_evaluate(*spend.only_while, with_die) != 0;
    const bool expected = !useful && scope.choice->origin != Choice::Origin::by_name;
    recorder_->say<event::Skipped>(scope, std::string(useful ? if_useful : "nothing to gain"),
                                   expected ? Prominence::verbose : Prominence::usual);
  }
}

}  // namespace rest

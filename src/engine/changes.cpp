// Raising, lowering and setting numbers within their limits.

#include "engine/interpreter.hpp"
#include "engine/write_set.hpp"
#include "model/fields.hpp"

namespace rest {
namespace {

constexpr int smallest_usage_die = 4;
constexpr int largest_usage_die = 12;

}  // namespace

Value Interpreter::apply_change(const Effect::Change& change, const Scope& scope,
                                const Mask& active) {
  const Reference& target = change.target;
  if (target.kind == Reference::Kind::fact) {
    const Value amount = amount_of(change.amount, scope, active);
    return target.fact == Fact::hit_dice ? change_hit_dice(change.verb, amount, scope, active)
                                         : change_damage(change.verb, amount, scope, active);
  }
  const std::optional<Slot> slot = slot_of(target, scope);
  if (!slot) {
    return 0;
  }
  Value amount = amount_of(change.amount, scope, active);
  if (target.field == Field::item_count && change.verb == Verb::lower) {
    if (const Supply item = supply_at(std::get<FieldRef>(*slot)); item.by_usage_die) {
      return take(item, amount, scope, active);
    }
  }
  if (target.field == Field::item_die && target.kind != Reference::Kind::argument &&
      change.verb != Verb::lower) {
    // An item that was used up comes back, and its first size is a d4.
    FieldRef count = std::get<FieldRef>(*slot);
    count.field = Field::item_count;
    const Mask returning = active & equal(state().get(count), 0) & (amount > 0);
    change_slot(Verb::raise, count, 1, scope, returning);
    change_slot(Verb::set, *slot, smallest_usage_die, scope, returning);
    amount = change.verb == Verb::raise ? amount - returning.as_value() : amount;
  }
  if (target.field == Field::item_die && change.verb != Verb::set) {
    // A usage die grows and shrinks by sizes, which are two sides apart.
    amount = evaluator_.add(amount, amount, scope, active);
  }
  Value size = change_slot(change.verb, *slot, amount, scope, active, change.amount.rolls);
  if (target.field == Field::max_hp || target.field == Field::resource_max) {
    // What is left may now be more than its maximum.
    FieldRef left = std::get<FieldRef>(*slot);
    left.field = target.field == Field::max_hp ? Field::hp : Field::resource_left;
    change_slot(Verb::set, left, state().get(left), scope, active);
  }
  return size;
}

/// Nothing where there is no such number to change, so that no dice are rolled for it.
std::optional<Slot> Interpreter::slot_of(const Reference& target, const Scope& scope) {
  using Kind = Reference::Kind;
  if (target.kind == Kind::scratch) {
    return writes_->scratch[target.index] || rules().scratch[target.index].min < 0
               ? std::optional<Slot>(evaluator_.scratch(target.index, scope.who))
               : std::nullopt;
  }
  if (target.kind == Kind::argument) {
    const std::optional<FieldRef> ref = evaluator_.argument_ref(target, scope);
    return ref && state().find(*ref) ? std::optional<Slot>(*ref) : std::nullopt;
  }
  if (target.kind == Kind::resource || target.kind == Kind::pool) {
    return evaluator_.pool_ref(target, scope);
  }
  if (target.kind == Kind::sheet) {
    const bool gms_own = target.field == Field::track &&
                         sheet(scope.who).keeps_as_own(rules().tracks[target.index].id.key);
    return gms_own ? std::nullopt : std::optional<Slot>(target.on_sheet(scope.who));
  }
  const Index owner = target.kind == Kind::stock ? the_party : scope.who;
  const FieldRef ref{
      owner, target.field,
      *find_key(state().party().items_of(owner), rules().items[target.index].id.key)};
  return state().find(ref) ? std::optional<Slot>(ref) : std::nullopt;
}

/// Rolls for each of `count` in turn, and gives how many there were before the item ran out.
Value Interpreter::roll_usage_die(FieldRef item, int drops_on, const Value& count,
                                  const Scope& scope, const Mask& active) {
  const FieldRef die{item.owner, Field::item_die, item.index};
  Value used;
  for (Mask rolling = active & (count > 0); rolling.any();
       rolling = rolling & (used < count) & (state().get(item) > 0)) {
    count_work();
    const Value sides = state().get(die);
    const Mask drops = rolling & (evaluator_.roll(1, sides, scope, rolling) <= drops_on);
    if (recorder_) {
      recorder_->roll(scope);
    }
    const Mask steps_down = drops & (sides > smallest_usage_die);
    change_slot(Verb::set, die, sides - 2, scope, steps_down);
    change_slot(Verb::lower, item, 1, scope, drops - steps_down);
    used = used + rolling.as_value();
  }
  return used;
}

/// Hit points above `max_hp` last only while the maximum allows them. It is asked as it will be
/// when the party is next read, without this rest's flags and scratch numbers.
void Interpreter::limit_hit_points(const Scope& scope) {
  for (Index who = 0; who < size_of(state().party().characters); ++who) {
    const FieldRef hp{who, Field::hp};
    const Value on_sheet = state().get(FieldRef{who, Field::max_hp});
    const Mask above = state().get(hp) > on_sheet;
    if (above.none()) {
      continue;
    }
    const Situation between_rests(rules(), state().party());
    Evaluator later(between_rests);
    later.state().copy_varying(state());
    Value most;
    const Mask failed = later.attempt([&] { most = later.maximum({.who = who}, above); }).lanes();
    change_slot(Verb::lower, hp, state().get(hp) - select(failed, on_sheet, max(most, on_sheet)),
                scope, above);
  }
}

/// Largest first.
Value Interpreter::change_hit_dice(Verb verb, const Value& amount, const Scope& scope,
                                   const Mask& active) {
  std::ignore = evaluator_.hit_dice(Field::dice_max, scope, active);  // Fails if there are none.
  const Value wanted = max(amount, 0);
  Value done;
  for (const HitDice& pool : plan_->party.characters[scope.who].hit_dice) {
    const FieldRef left{scope.who, Field::dice_left, static_cast<Index>(pool.sides)};
    done = done + change_slot(verb, left, wanted - done, scope, active);
  }
  return done;
}

/// Sets all of it, or takes each point off whichever ability has the most.
Value Interpreter::change_damage(Verb verb, const Value& amount, const Scope& scope,
                                 const Mask& active) {
  const Index ability_count = size_of(rules().abilities);
  PerAbility<Value> damage(ability_count);
  for (Index ability = 0; ability < ability_count; ++ability) {
    damage[ability] =
        verb == Verb::set ? amount : state().get(FieldRef{scope.who, Field::damage, ability});
  }
  for (int points = 0; verb == Verb::lower; ++points) {
    Value worst;
    for (const Value& each : damage) {
      worst = max(worst, each);
    }
    Mask healing = active & (amount > points) & (worst > 0);
    if (healing.none()) {
      break;
    }
    count_work();
    for (Value& each : damage) {
      const Mask here = healing & equal(each, worst);
      each = each - here.as_value();
      healing = healing - here;
    }
  }
  Value done;
  for (Index ability = 0; ability < ability_count; ++ability) {
    done = done + change_slot(Verb::set, FieldRef{scope.who, Field::damage, ability},
                              damage[ability], scope, active);
  }
  return done;
}

Value Interpreter::recharge_pools(Period period, const Scope& scope, const Mask& active) {
  Value restored;
  for (Index index = 0; index < size_of(sheet(scope.who).resources); ++index) {
    const std::optional<Refill> refill = sheet(scope.who).resources[index].refill_at(period);
    if (!refill) {
      continue;
    }
    const FieldRef left{scope.who, Field::resource_left, index};
    if (refill->kind == Refill::Kind::empty) {
      change_slot(Verb::set, left, 0, scope, active);
      continue;
    }
    const Value most = upper_limit(left, scope, active);
    const Mask spent = active & (state().get(left) < most);
    if (spent.none()) {
      continue;
    }
    const auto [count, sides, plus] = refill->amount;
    const Value amount = refill->kind == Refill::Kind::all
                             ? most
                             : evaluator_.roll(count, sides, scope, spent) + plus;
    if (recorder_ && count > 0) {
      std::vector<Modifier>& modifiers = recorder_->journal().modifiers;
      const Index first = size_of(modifiers);
      if (plus != 0) {
        modifiers.push_back({plus});
      }
      recorder_->roll(scope, amount.single(), Slice<Modifier>::since(first, modifiers));
    }
    restored =
        saturating_add(restored, change_slot(Verb::raise, left, amount, scope, spent, count > 0));
  }
  return restored;
}

Value Interpreter::change_slot(Verb verb, const Slot& slot, const Value& amount, const Scope& scope,
                               const Mask& active, bool rolled) {
  if (active.none() || (verb != Verb::set && amount.high() <= 0)) {
    return 0;
  }
  const Value before = state().get(slot);
  if (verb == Verb::set && amount.is(0) && before.is(0)) {
    return 0;
  }
  Value size;
  Value after;
  if (verb == Verb::set) {
    after = select(active, max(min(amount, upper_limit(slot, scope, active)), lower_limit(slot)),
                   before);
    size = max(after, before) - min(after, before);
  } else {
    // A number that is already past a limit stays where it is.
    const Value room = verb == Verb::raise ? upper_limit(slot, scope, active) - before
                                           : before - lower_limit(slot);
    size = select(active, max(min(amount, room), 0), 0);
    after = verb == Verb::raise ? before + size : before - size;
  }
  if (size.is(0)) {
    return 0;
  }
  state().set(slot, after);
  const auto* const ref = std::get_if<FieldRef>(&slot);
  if (ref != nullptr && ref->field == Field::item_count) {
    clock_.recount(*ref);
  }
  if (ref != nullptr && recorder_) {
    recorder_->add(
        scope, ref->owner,
        event::Change{*ref, before.single(), after.single(), rolled && recorder_->just_rolled()});
  }
  return size;
}

int Interpreter::lower_limit(const Slot& slot) const {
  const auto* const ref = std::get_if<FieldRef>(&slot);
  if (ref == nullptr) {
    return rules().scratch[std::get<NightlyRef>(slot).index].min;
  }
  if (is_track(ref->field)) {
    return rules().track(ref->field, ref->index).min;
  }
  return ref->field == Field::item_die ? smallest_usage_die : spec_of(ref->field).min;
}

Value Interpreter::upper_limit(const Slot& slot, const Scope& scope, const Mask& active) {
  const auto* const ref = std::get_if<FieldRef>(&slot);
  if (ref == nullptr) {
    // So that the distance between its limits is a number too.
    return Value::largest + lower_limit(slot);
  }
  switch (ref->field) {
    case Field::hp:
      return evaluator_.maximum(scope, active);
    case Field::track:
    case Field::shared_track:
      return evaluator_.track_maximum(*ref, scope, active);
    case Field::item_die:
      return largest_usage_die;
    default:
      const FieldSpec& spec = spec_of(ref->field);
      return spec.maximum ? state().get(FieldRef{ref->owner, *spec.maximum, ref->index}) : spec.max;
  }
}

}  // namespace rest

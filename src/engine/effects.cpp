// Effects, and what each verb but "spend" does.

#include <utility>

#include "engine/interpreter.hpp"
#include "engine/write_set.hpp"

namespace rest {

void Interpreter::run_effects(std::span<const Effect> effects, const Scope& scope,
                              const Mask& active) {
  if (active.none()) {
    return;
  }
  for (const Effect& effect : effects) {
    switch (effect.on) {
      case Effect::On::self:
        run_effect(effect, scope, active);
        break;
      case Effect::On::all:
        run_on_all(effect, scope, active);
        break;
      case Effect::On::argument:
        for (const Argument& named : scope.choice->arguments[effect.on_argument]) {
          const auto who = static_cast<Index>(named.number);
          run_effect(effect, scope.about(who), active & evaluator_.alive(who));
        }
        break;
    }
  }
}

void Interpreter::run_on_all(const Effect& effect, const Scope& scope, const Mask& active) {
  if (const auto* const give = std::get_if<Effect::Give>(&effect.verb);
      give != nullptr && !effect.when) {
    Mask& held = held_by_all_[give->condition];
    if ((active - held).none()) {
      return;
    }
    held = held | active;
  }
  for (const Index who : plan_->members) {
    run_effect(effect, scope.about(who), active & evaluator_.alive(who));
  }
}

void Interpreter::run_effect(const Effect& effect, const Scope& scope, const Mask& active) {
  count_work();
  const Mask doing = decide(effect.when, scope, active);
  if (doing.none()) {
    return;
  }
  const Value done =
      std::visit([&](const auto& verb) { return this->apply(verb, scope, doing); }, effect.verb);
  if (effect.into) {
    change_slot(Verb::raise, evaluator_.scratch(*effect.into, scope.who), done, scope, doing);
  }
}

Value Interpreter::apply(const Effect::Change& change, const Scope& scope, const Mask& active) {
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
  if (target.part == Part::item_die && change.verb != Verb::set) {
    // A usage die grows and shrinks by sizes, which are two sides apart.
    amount = evaluator_.add(amount, amount, scope, active);
  }
  Value size = change_slot(change.verb, *slot, amount, scope, active);
  if (target.part == Part::max_hp) {
    const Place hp{scope.who, Part::hp};
    change_slot(Verb::set, hp, state().get(hp), scope, active);
  }
  return size;
}

/// No formula reads a list, so only a journalled run keeps them.
Value Interpreter::apply(const Effect::SetList& list, const Scope& scope, const Mask& /*active*/) {
  if (!recorder_) {
    return 0;
  }
  std::vector<std::string> names;
  for (const Argument& item : scope.choice->arguments[list.argument]) {
    const auto place = locate_item(plan_->party, scope.choice->who, item.id);
    names.push_back(place ? plan_->party.items_of(place->owner)[place->index].id.text
                          : item.id.text);
  }
  if (names != sheet(scope.who).lists[list.list]) {
    std::vector<std::string> before =
        std::exchange(state().edit_party().characters[scope.who].lists[list.list], names);
    std::vector<Rewriting>& rewritings = recorder_->journal().rewritings;
    rewritings.push_back(
        {rules().lists[list.list].id.text, std::move(before), std::move(names), true});
    recorder_->add(scope, scope.who, event::Rewrite{size_of(rewritings) - 1});
  }
  return 0;
}

Value Interpreter::apply(const Effect::Give& give, const Scope& scope, const Mask& active) {
  const Index entry =
      *find_key(sheet(scope.who).conditions, rules().conditions[give.condition].id.key);
  Value given = change_slot(Verb::raise, Place{scope.who, Part::condition, entry}, 1, scope,
                            active & evaluator_.alive(scope.who));
  if (recorder_ && given.is(1)) {
    const Index giver = scope.turn->scene.actor;
    Condition& condition = state().edit_party().characters[scope.who].conditions[entry];
    condition.from = giver == nobody || giver == scope.who ? "" : sheet(giver).id.text;
    condition.detail = (evaluator_at_dusk_ ? *evaluator_at_dusk_ : evaluator_)
                           .fill_in_leniently(give.detail, scope);
  }
  return given;
}

Value Interpreter::apply(const Effect::Remove& remove, const Scope& scope, const Mask& active) {
  Value removed;
  for (const Index condition : remove.conditions) {
    if (const auto entry =
            find_key(sheet(scope.who).conditions, rules().conditions[condition].id.key)) {
      removed = removed + change_slot(Verb::lower, Place{scope.who, Part::condition, *entry}, 1,
                                      scope, active);
    }
  }
  if (!removed.is(0)) {
    held_by_all_.clear();
  }
  return removed;
}

Value Interpreter::apply(const Effect::Recharge& recharge, const Scope& scope, const Mask& active) {
  Value restored;
  for (Index index = 0; index < size_of(sheet(scope.who).resources); ++index) {
    const Resource& resource = sheet(scope.who).resources[index];
    const Place left{scope.who, Part::resource_left, index};
    const Mask spent =
        resource.recharge <= recharge.period ? active & (state().get(left) < resource.max) : Mask();
    if (spent.none()) {
      continue;
    }
    const DiceRoll regain = resource.regain.value_or(DiceRoll{.plus = resource.max});
    const Value amount = evaluator_.roll(regain.count, regain.sides, scope, spent) + regain.plus;
    if (recorder_ && regain.count > 0) {
      std::vector<Modifier>& modifiers = recorder_->journal().modifiers;
      const Index first = size_of(modifiers);
      if (regain.plus != 0) {
        modifiers.push_back({regain.plus});
      }
      recorder_->roll(scope, amount.single(), Slice<Modifier>::since(first, modifiers));
    }
    restored = saturating_add(restored, change_slot(Verb::raise, left, amount, scope, spent));
  }
  return restored;
}

Value Interpreter::apply(const Effect::Note& note, const Scope& scope, const Mask& /*active*/) {
  if (recorder_) {
    recorder_->say<event::Note>(scope, evaluator_.fill_in(note.text, scope));
  }
  return 0;
}

}  // namespace rest

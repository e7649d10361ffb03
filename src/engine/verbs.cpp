// What each verb does. A verb without an overload here does not compile.

#include <algorithm>
#include <utility>

#include "engine/interpreter.hpp"

namespace rest {

/// Each gives how much it changed or spent, which is 0 in inactive lanes.
struct Interpreter::Verbs {
  Interpreter& run;
  const Effect& effect;
  const Scope& scope;
  const Mask& active;

  Value operator()(const Effect::Change& change) const {
    return run.apply_change(change, scope, active);
  }

  /// It adds to `into` itself, as it goes.
  Value operator()(const Effect::Spend& /*spend*/) const {
    run.spend(effect, scope, active);
    return 0;
  }

  /// No formula reads a list, so only a journalled run keeps them.
  Value operator()(const Effect::SetList& list) const {
    if (!run.recorder_) {
      return 0;
    }
    std::vector<std::string> names;
    for (const Argument& item : scope.choice->arguments[list.argument]) {
      const auto ref = locate_item(run.plan_->party, scope.choice->who, item.id);
      names.push_back(ref ? run.plan_->party.items_of(ref->owner)[ref->index].id.text
                          : item.id.text);
    }
    if (names != run.sheet(scope.who).lists[list.list]) {
      std::vector<std::string> before =
          std::exchange(run.state().edit_party().characters[scope.who].lists[list.list], names);
      std::vector<Rewriting>& rewritings = run.recorder_->journal().rewritings;
      rewritings.push_back(
          {run.rules().lists[list.list].id.text, std::move(before), std::move(names), true});
      run.recorder_->add(scope, scope.who, event::Rewrite{size_of(rewritings) - 1});
    }
    return 0;
  }

  Value operator()(const Effect::Give& give) const {
    const Index entry =
        *find_key(run.sheet(scope.who).conditions, run.rules().conditions[give.condition].id.key);
    const FieldRef held{scope.who, Field::condition, entry};
    // One who has it with no end gains nothing from having it again.
    const Mask gaining = (active & run.evaluator_.alive(scope.who)) -
                         (Mask(run.state().get(held)) - run.clock_.is_timed(held));
    std::optional<Value> count;
    if (give.lasts_count && gaining.any()) {
      count = run.amount_of(*give.lasts_count, scope, gaining);
    }
    run.clock_.start(held, give.lasts, gaining, count);
    std::string detail;
    if (give.detail_at_dusk && run.recorder_ && gaining.any()) {
      detail = run.evaluator_at_dusk_->fill_in_leniently(give.detail, scope);
    } else {
      detail = run.say(give.detail, scope, gaining);
    }
    if (run.recorder_ && gaining.any()) {
      const Index giver = scope.turn->scene.actor;
      Condition& condition = run.state().edit_party().characters[scope.who].conditions[entry];
      condition.from = giver == the_party || giver == scope.who ? "" : run.sheet(giver).id.text;
      condition.detail = std::move(detail);
    }
    return run.change_slot(Verb::raise, held, 1, scope, gaining);
  }

  Value operator()(const Effect::Remove& remove) const {
    Value removed;
    for (const Index condition : remove.conditions) {
      if (const auto entry =
              find_key(run.sheet(scope.who).conditions, run.rules().conditions[condition].id.key)) {
        removed =
            removed + run.change_slot(Verb::lower, FieldRef{scope.who, Field::condition, *entry}, 1,
                                      scope, active);
      }
    }
    if (!removed.is(0)) {
      run.held_by_all_.clear();
    }
    return removed;
  }

  Value operator()(const Effect::Recharge& recharge) const {
    run.clock_.complete(recharge.period, scope, active);
    return run.recharge_pools(recharge.period, scope, active);
  }

  Value operator()(const Effect::Note& note) const {
    std::string text = run.say(note.text, scope, active);
    if (run.recorder_) {
      run.recorder_->say<event::Note>(scope, std::move(text), note.text.prominence);
    }
    return 0;
  }

  Value operator()(const Effect::RollTable& roll) const {
    const LookupTable& table = run.rules().tables[roll.table];
    if (++run.table_depth_ > limits::table_depth) {
      run.evaluator_.fail({.kind = Failure::Kind::table_depth, .formula = &table.key}, scope,
                          active);
    }
    const Value picked = run.evaluator_.pick_row(roll.table, scope, active);
    for_each_distinct(picked, active - equal(picked, no_row), [&](int number, const Mask& lanes) {
      const LookupTable::Row& row = table.rows[static_cast<Index>(number)];
      if (const auto& own = row.cells.front(); run.recorder_ && own && own->op == Op::word) {
        run.recorder_->say<event::Note>(scope, own->id.text);
      }
      run.run_effects(row.effects, scope, lanes);
    });
    --run.table_depth_;
    return 0;
  }

  Value operator()(const Effect::RollInput& roll) const {
    const Parameter& input = run.rules().inputs[roll.input];
    if (run.situation_.inputs[roll.input]) {
      return 0;
    }
    const Value rolled = run.amount_of(roll.value, scope, active);
    Value value = max(min(rolled, input.max), input.min);
    if (roll.value.type == Type::word) {
      run.evaluator_.fail({.kind = Failure::Kind::not_given, .formula = &roll.value}, scope,
                          equal(rolled, no_word));
      for_each_distinct(rolled, active, [&](int word, const Mask& lanes) {
        value = select(lanes,
                       static_cast<int>(*find_key(input.choices, run.evaluator_.word(word)->key)),
                       value);
      });
    }
    run.state().set(NightlyRef{the_party, NightlyRef::Kind::input, roll.input}, value);
    run.state().set(NightlyRef{the_party, NightlyRef::Kind::input_is_rolled, roll.input}, 1);
    if (run.recorder_ && (roll.value.type == Type::word || roll.value.op == Op::name)) {
      run.recorder_->say<event::Note>(scope, format_value(input, value.single()));
    }
    return 0;
  }

  /// Gives 1 where it is done and its check, if any, succeeds.
  Value operator()(const Block& block) const {
    return run
        .run_body(block, scope, run.pass_requirements(requirements_of(block, scope), scope, active))
        .as_value();
  }
};

Value Interpreter::apply_verb(const Effect& effect, const Scope& scope, const Mask& active) {
  return std::visit(Verbs{*this, effect, scope, active}, effect.verb);
}

}  // namespace rest

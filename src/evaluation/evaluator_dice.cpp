// Dice, and tables.

#include <algorithm>

#include "evaluation/evaluator.hpp"

namespace rest {
namespace {

/// The row that has a number, or else the nearest.
int nearest_row(const LookupTable& table, int number) {
  const auto row = std::ranges::lower_bound(table.rows, number, {}, &LookupTable::Row::most);
  return static_cast<int>(std::min(row, table.rows.end() - 1) - table.rows.begin());
}

}  // namespace

Value Evaluator::roll_formula(const Formula& formula, const Scope& scope, const Mask& active) {
  Value count = evaluate(formula.operands[0], scope, active);
  const Value sides = evaluate(formula.operands[1], scope, active);
  const Value least = formula.op == Op::hits ? evaluate(formula.operands[2], scope, active) : 0;
  if (!scope.rolls()) {
    return count;
  }
  if (count.low() < 0 || count.high() > limits::dice_in_a_roll || sides.low() < 1 ||
      sides.high() > limits::number) {
    const Mask impossible =
        (count < 0) | (count > limits::dice_in_a_roll) | (sides < 1) | (sides > limits::number);
    fail({.kind = Failure::Kind::dice, .formula = &formula}, scope, active & impossible);
  }
  const auto combine = [&](const Value& so_far, const Value& face, bool first) {
    switch (formula.op) {
      case Op::hits:
        return so_far + (least <= face).as_value();
      case Op::highest:
        return max(so_far, face);
      case Op::lowest:
        return first ? face : min(so_far, face);
      default:
        return so_far + face;
    }
  };
  return roll_each(count, max(sides, 1), scope,
                   caught_ != nullptr ? active - caught_->lanes() : active, combine);
}

Value Evaluator::roll(const Value& count, const Value& sides, const Scope& scope,
                      const Mask& active) {
  return roll_each(count, sides, scope, active,
                   [](const Value& sum, const Value& face, bool /*first*/) { return sum + face; });
}

template <class Combine>
Value Evaluator::roll_each(const Value& count, const Value& sides, const Scope& scope,
                           const Mask& active, Combine combine) {
  Value result;
  for (int rolled = 0;; ++rolled) {
    const Mask rolling = active & (count > rolled);
    if (rolling.none()) {
      return result;
    }
    const Value face = dice_->roll(*scope.turn, scope.who, sides, rolling);
    if (scope.faces != nullptr) {
      scope.faces->push_back(select(rolling, face, 0));
    }
    const Value next = combine(result, face, rolled == 0);
    result = rolled < count.low() ? next : select(rolling, next, result);
  }
}

Value Evaluator::dice_showing(const Formula& face, const Scope& scope, const Mask& active) {
  const Value wanted = evaluate(face, scope, active);
  Value count;
  for (const Value& shown : scope.check->faces) {
    count = count + (equal(shown, wanted) & (shown > 0)).as_value();
  }
  return count;
}

Value Evaluator::pick_row(Index index, const Scope& scope, const Mask& active) {
  const LookupTable& table = rules_->tables[index];
  Scope rolling = scope;
  rolling.only_tables = false;
  const bool recorded = recorder_ != nullptr && table.key.rolls;
  if (recorded) {
    recorder_->roll(scope);  // Dice that came before it in a formula are not the table's.
  }
  Value row;
  if (table.key.type == Type::word) {
    row = per_word(table.key, rolling, active,
                   [&](const Id& word, const Mask& /*lanes*/) {
                     const auto found = std::ranges::find(
                         table.rows, word, [&](const auto& each) { return words_[each.least]; });
                     return Value(found == table.rows.end()
                                      ? 0
                                      : static_cast<int>(found - table.rows.begin()) + 1);
                   }) -
          1;
  } else {
    const Value key = evaluate(table.key, rolling, active);
    row = key.is_uniform()
              ? nearest_row(table, key.single())
              : Value::generate([&](std::size_t lane) { return nearest_row(table, key[lane]); });
    if (!table.key.rolls) {
      row = select((key < table.rows.front().least) | (key > table.rows.back().most), no_row, row);
    } else if (recorded) {
      recorder_->roll(scope, key.single(), {}, &table);
    }
  }
  if (table.key.rolls) {
    Value& kept = scope.turn->rows.try_emplace(index, not_rolled).first->second;
    kept = select(active, row, kept);
  }
  return row;
}

Value Evaluator::table_cell(const Formula& formula, const Scope& scope, const Mask& active) {
  const Index index = formula.reference.index;
  const LookupTable& table = rules_->tables[index];
  Value row;
  if (!table.key.rolls) {
    row = pick_row(index, scope, active);
  } else if (scope.turn == nullptr) {
    return fail({.kind = Failure::Kind::not_rolled_yet, .formula = &formula}, scope, active);
  } else {
    const Value& kept = scope.turn->rows.try_emplace(index, not_rolled).first->second;
    if (const Mask unrolled = active & equal(kept, not_rolled); unrolled.any()) {
      pick_row(index, scope, unrolled);
    }
    row = kept;
  }
  Value result;
  for_each_distinct(row, active, [&](int number, const Mask& lanes) {
    static const std::optional<Formula> gap;
    const auto& cell =
        number == no_row ? gap
                         : table.rows[static_cast<Index>(number)].cells[*formula.reference.detail];
    result =
        select(lanes, cell ? evaluate(*cell, scope, lanes) : absent(formula, scope, lanes), result);
  });
  return result;
}

}  // namespace rest

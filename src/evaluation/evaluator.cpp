// Operators, words and failures.

#include "evaluation/evaluator.hpp"

#include <algorithm>

#include "text/parse.hpp"

namespace rest {
namespace {

Value truth(bool holds) { return holds ? 1 : 0; }

}  // namespace

void Evaluator::begin_night() {
  state_.begin_night();
  forget_counts();
}

Value Evaluator::evaluate(const Formula& formula, const Scope& scope, const Mask& active) {
  switch (formula.op) {
    case Op::number:
    case Op::word:
      return formula.number;
    case Op::name:
    case Op::has:
      return name(formula, scope, active);
    case Op::equal:
    case Op::not_equal:
      if (formula.operands[0].type == Type::word) {
        return compare_words(formula, scope, active);
      }
      [[fallthrough]];
    case Op::add:
    case Op::subtract:
    case Op::multiply:
    case Op::divide:
    case Op::less:
    case Op::less_equal:
    case Op::greater:
    case Op::greater_equal:
    case Op::min:
    case Op::max:
      return arithmetic(formula, scope, active);
    case Op::logical_and:
    case Op::logical_or:
    case Op::if_else:
      return conditional(formula, scope, active);
    case Op::coalesce:
      return coalesce(formula, scope, active);
    case Op::given:
      return given(formula.operands[0], scope, active).as_value();
    case Op::roll:
    case Op::hits:
    case Op::highest:
    case Op::lowest:
      return roll_formula(formula, scope, active);
    case Op::showing:
      return dice_showing(formula.operands[0], scope, active);
    case Op::count:
    case Op::sum:
      return over_party(formula, scope, active);
    case Op::sum_each:
      return sum_each(formula, scope, active);
    case Op::actor:
      return evaluate(formula.operands[0], scope.about(scope.actor()), active);
    case Op::levels:
      return sheet(scope.who).levels_in(formula.operands[0].id);
    case Op::chose:
      return sum_over_choices(scope.who, [&](const Choice& choice) {
        const bool meant =
            choice.activity == &rules_->activities[static_cast<Index>(formula.number)];
        return meant ? stands(choice).as_value() : 0;
      });
    case Op::is_class:
      return truth(sheet(scope.who).is_of_class(formula.operands.back().id));
    case Op::have:
    case Op::carried:
    case Op::proficient:
      return question(formula, scope, active);
  }
  return 0;
}

Mask Evaluator::test(const Formula& formula, const Scope& scope, const Mask& active) {
  return active.none() ? Mask() : active & Mask(evaluate(formula, scope, active));
}

Mask Evaluator::test(const std::optional<Formula>& formula, const Scope& scope,
                     const Mask& active) {
  return formula ? test(*formula, scope, active) : active;
}

Value Evaluator::arithmetic(const Formula& formula, const Scope& scope, const Mask& active) {
  const Formula& second = formula.operands[1];
  const Value left = evaluate(formula.operands[0], scope, active);
  Value result = calculate(
      formula.op, left, second.op == Op::number ? second.number : evaluate(second, scope, active));
  if (result.low() == not_a_number) {
    result = checked(result, &formula, scope, active);
  }
  return result;
}

Value Evaluator::add(const Value& left, const Value& right, const Scope& scope,
                     const Mask& active) {
  return checked(left + right, nullptr, scope, active);
}

Value Evaluator::checked(const Value& result, const Formula* formula, const Scope& scope,
                         const Mask& active) {
  if (result.low() != not_a_number) {
    return result;
  }
  const Mask invalid(result.is_uniform() ? 1 : Value::generate([&](std::size_t lane) {
    return result[lane] == not_a_number ? 1 : 0;
  }));
  return select(invalid, fail({.formula = formula}, scope, active & invalid), result);
}

/// `and`, `or` and `if`, which evaluate an operand only in the lanes that need it.
Value Evaluator::conditional(const Formula& formula, const Scope& scope, const Mask& active) {
  const auto& operands = formula.operands;
  const Mask holds = test(operands[0], scope, active);
  if (!scope.rolls() && operands[0].rolls) {
    return 0;  // `given` cannot tell which operand the dice would lead to.
  }
  if (formula.op == Op::logical_and) {
    return test(operands[1], scope, holds).as_value();
  }
  const Mask fails = active - holds;
  if (formula.op == Op::logical_or) {
    return (holds | test(operands[1], scope, fails)).as_value();
  }
  if (holds.none() || fails.none()) {
    return evaluate(operands[holds.none() ? 2 : 1], scope, active);
  }
  const Value then = evaluate(operands[1], scope, holds);
  return select(holds, then, evaluate(operands[2], scope, fails));
}

Value Evaluator::coalesce(const Formula& formula, const Scope& scope, const Mask& active) {
  const Formula& first = formula.operands[0];
  // No dice are rolled for a number that is sure to have no value.
  Mask present = first.rolls && first.type != Type::word ? given(first, scope, active) : active;
  Value value;
  if (present.any()) {
    const Failures failures = attempt([&] { value = evaluate(first, scope, present); });
    fail(failures.last, scope, failures.invalid);
    present = present - (first.type == Type::word ? equal(value, no_word) : failures.absent);
  }
  const Mask lacking = active - present;
  return lacking.any() ? select(present, value, evaluate(formula.operands[1], scope, lacking))
                       : value;
}

Mask Evaluator::given(const Formula& formula, const Scope& scope, const Mask& active) {
  Scope without_dice = scope;
  without_dice.only_tables = true;
  Value value;
  const Mask absent = attempt([&] { value = evaluate(formula, without_dice, active); }).absent;
  return active - (formula.type == Type::word ? equal(value, no_word) : absent);
}

Value Evaluator::fail(const Failure& failure, const Scope& scope, const Mask& active) {
  if (active.none()) {
    return 0;
  }
  if (caught_ == nullptr) {
    throw_failure(failure, *situation_, *scope.rule);
  }
  // A lane that has failed goes on with zeros, and what comes of those is no further failure.
  if (const Mask fresh = active - caught_->lanes(); fresh.any()) {
    Mask& lanes = failure.is_absence() ? caught_->absent : caught_->invalid;
    lanes = lanes | fresh;
    caught_->last = failure;
  }
  return 0;
}

Value Evaluator::compare_words(const Formula& formula, const Scope& scope, const Mask& active) {
  const Value same =
      per_word(formula.operands[0], scope, active, [&](const Id& left, const Mask& lanes) {
        return per_word(formula.operands[1], scope, lanes,
                        [&](const Id& right, const Mask&) { return truth(left == right); });
      });
  return formula.op == Op::equal ? same : 1 - same;
}

/// `have`, `carried` and `proficient`.
Value Evaluator::question(const Formula& formula, const Scope& scope, const Mask& active) {
  const Formula& subject = formula.operands[0];
  return per_word(subject, scope, active, [&](const Id& named, const Mask&) {
    if (formula.op == Op::proficient) {
      return truth(
          std::ranges::count(sheet(scope.who).proficiencies, rules_->training_id(named.text)) > 0);
    }
    const auto held = [&](const Id& item) {
      return formula.op == Op::have ? total_of(supplies(scope.who, item), scope.who)
                                    : carried(scope.who, item);
    };
    return subject.op == Op::word ? held(named) : held(rules_->item_id(named.text));
  });
}

std::optional<int> Evaluator::try_evaluate(const Formula& formula, const Scope& scope) {
  return formula.rolls ? std::nullopt : try_compute([&] { return evaluate(formula, scope); });
}

Id Evaluator::word_of(const Formula& formula, const Scope& scope) {
  const Id* const found = word(evaluate(formula, scope).single());
  return found != nullptr ? *found : Id();
}

Id Evaluator::item_of(const Formula& formula, const Scope& scope) {
  return formula.op == Op::word ? formula.id : rules_->item_id(word_of(formula, scope).text);
}

std::string Evaluator::fill_in(const TextTemplate& sentence, const Scope& scope) {
  constexpr std::string_view plural = "(s)";
  constexpr int one_hour = 60;
  std::string text;
  bool singular = false;
  for (const TextTemplate::Piece& piece : sentence.pieces) {
    std::string_view words = piece.words;
    for (auto at = words.find(plural); at != std::string_view::npos; at = words.find(plural)) {
      text.append(words.substr(0, at)).append(singular ? "" : "s");
      words.remove_prefix(at + plural.size());
    }
    text.append(words);
    if (piece.then && piece.then->type == Type::word) {
      text += word_of(*piece.then, scope).text;
    } else if (piece.then) {
      int number = 0;
      const Failures failures = attempt([&] { number = evaluate(*piece.then, scope).single(); });
      if (failures.lanes().any()) {
        number = fail(failures.last, scope, all_lanes()).single();
      }
      const bool time = piece.then->type == Type::time;
      text += time ? format_time(number) : std::to_string(number);
      singular = number == (time ? one_hour : 1);
    }
  }
  return text;
}

std::string Evaluator::fill_in_leniently(const TextTemplate& sentence, const Scope& scope) {
  std::string text;
  attempt([&] { text = fill_in(sentence, scope); });
  return text;
}

}  // namespace rest

#include "party/scores.hpp"

#include <cstdlib>
#include <tuple>

#include "formula/arithmetic.hpp"
#include "text/parse.hpp"

namespace rest {
namespace {

/// Nothing for a formula that needs more than the score.
std::optional<int> value_at(const Rules& rules, const Formula& formula, int score) {
  const auto operand = [&](std::size_t index) {
    return value_at(rules, formula.operands[index], score);
  };
  if (formula.op == Op::number) {
    return formula.number;
  }
  if (formula.op == Op::name && formula.reference.kind == Reference::Kind::value) {
    const Index named = formula.reference.index;
    return named == rules.score ? score : value_at(rules, rules.values[named].formula, score);
  }
  if (formula.op == Op::choose) {
    const auto condition = operand(0);
    return condition ? operand(*condition != 0 ? 1 : 2) : std::nullopt;
  }
  std::optional<int> result = formula.operands.size() < 2 ? std::nullopt : operand(0);
  for (std::size_t index = 1; result && index < formula.operands.size(); ++index) {
    const auto right = operand(index);
    if (!right || !fits(calculate(formula.op, *result, *right))) {
      return std::nullopt;
    }
    result = static_cast<int>(calculate(formula.op, *result, *right));
  }
  return result;
}

}  // namespace

bool is_signed(std::string_view number) {
  number = trim(number);
  return number.starts_with('+') || number.starts_with('-') || number.starts_with("\u2212");
}

std::optional<int> modifier_for_score(const Rules& rules, int score) {
  return value_at(rules, rules.values[rules.modifier].formula, score);
}

std::optional<int> score_for_modifier(const Rules& rules, std::string_view modifier) {
  constexpr int highest = 30;
  constexpr int average = 10;
  const auto oddness = [](int score) {
    return std::tuple(score == 0, score % 2, std::abs(score - average));
  };
  const auto wanted = parse_whole(modifier);
  std::optional<int> best;
  for (int score = 0; wanted && score <= highest; ++score) {
    if (modifier_for_score(rules, score) == wanted && (!best || oddness(score) < oddness(*best))) {
      best = score;
    }
  }
  return best;
}

}  // namespace rest

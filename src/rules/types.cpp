#include "rules/types.hpp"

#include <array>
#include <string_view>
#include <utility>

#include <fmt/format.h>

#include "text/unicode.hpp"

namespace rest {
namespace {

bool is_zero(const Formula& formula) { return formula.op == Op::number && formula.number == 0; }

bool has_unit(Type type) { return type == Type::time || type == Type::days; }

/// The type that two operands must share.
Type shared_type(const Formula& left, const Formula& right) {
  const Type type = is_zero(left) && has_unit(right.type) ? right.type : left.type;
  expect_type(right, type);
  return type;
}

Type shared_amount(const Formula& left, const Formula& right) {
  if (left.type == Type::word) {
    expect_type(left, Type::number);
  }
  return shared_type(left, right);
}

Type scaled_type(Op op, const Formula& left, const Formula& right) {
  if (op == Op::divide && has_unit(right.type)) {
    expect_type(left, right.type);
    return Type::number;
  }
  const bool swapped = has_unit(right.type);
  const Formula& scaled = swapped ? right : left;
  expect_type(swapped ? left : right, Type::number);
  return shared_amount(scaled, scaled);
}

}  // namespace

void expect_type(const Formula& formula, Type wanted) {
  static constexpr std::array<std::string_view, 4> names{"a number", "a time such as 2h",
                                                         "a number of days such as 7d", "a word"};
  if (formula.type != wanted && (!has_unit(wanted) || !is_zero(formula))) {
    fail_at(formula.where, fmt::format("{} is {}, and {} is needed here", quote(formula.text),
                                       names.at(static_cast<std::size_t>(formula.type)),
                                       names.at(static_cast<std::size_t>(wanted))));
  }
}

Type result_type(const Formula& formula) {
  const auto& operands = formula.operands;
  const auto all_are = [&](Type type) {
    for (const Formula& operand : operands) {
      expect_type(operand, type);
    }
  };
  switch (formula.op) {
    case Op::add:
    case Op::subtract:
    case Op::min:
    case Op::max:
      return shared_amount(operands[0], operands[1]);
    case Op::multiply:
    case Op::divide:
      return scaled_type(formula.op, operands[0], operands[1]);
    case Op::coalesce:
      return shared_type(operands[0], operands[1]);
    case Op::if_else:
      expect_type(operands[0], Type::number);
      return shared_type(operands[1], operands[2]);
    case Op::actor:
      return operands[0].type;
    case Op::sum:
    case Op::sum_each:
      return shared_amount(operands.back(), operands.back());
    case Op::less:
    case Op::less_equal:
    case Op::greater:
    case Op::greater_equal:
      shared_amount(operands[0], operands[1]);
      break;
    case Op::equal:
    case Op::not_equal:
      shared_type(operands[0], operands[1]);
      break;
    case Op::logical_and:
    case Op::logical_or:
    case Op::roll:
    case Op::hits:
    case Op::highest:
    case Op::lowest:
    case Op::showing:
    case Op::count:
      all_are(Type::number);
      break;
    case Op::given:
      break;
    default:
      all_are(Type::word);
  }
  return Type::number;
}

void expect_allowed(const Formula& formula, Uses uses, Uses allowed) {
  static constexpr auto reasons = std::to_array<std::pair<Uses, std::string_view>>({
      {Uses::dice, "rolls dice, and none may be rolled here"},
      {Uses::ability,
       "has a meaning only in the values 'score' and 'modifier'; use con, con_mod and the like"},
      {Uses::die, "has a meaning only while hit dice are being spent"},
      {Uses::attempt, "has a meaning only in a check, or under 'times'"},
      {Uses::total, "has a meaning only once a check is rolled, as in 'success' or 'failure'"},
      {Uses::bonus, "has a meaning only in 'checks', or once a check is rolled"},
      {Uses::watch, "has a meaning only at an encounter"},
      {Uses::pool, "has a meaning only under 'each', or in sum('POOLS', ...)"},
      {Uses::actor, "has a meaning only in an activity, or a step for \"each\""},
      {Uses::character,
       "is about one character, and this is about the party; use count(...), or a step for "
       "\"each\""},
  });
  for (const auto& [use, reason] : reasons) {
    if (includes(without(uses, allowed), use)) {
      fail_at(formula.where, fmt::format("{} {}", quote(formula.text), reason));
    }
  }
}

}  // namespace rest

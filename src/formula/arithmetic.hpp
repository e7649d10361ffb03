#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include "formula/formula.hpp"

namespace rest {

/// Rounds down, where C++ rounds toward zero: a score of 7 has the modifier -2.
[[nodiscard]] constexpr std::int64_t divide_down(std::int64_t left, std::int64_t right) {
  const bool inexact_and_negative = left % right != 0 && (left < 0) != (right < 0);
  return (left / right) - (inexact_and_negative ? 1 : 0);
}

/// The result of an overflow or a division by zero. Every real number of a formula is above it.
inline constexpr int not_a_number = std::numeric_limits<int>::min();

/// Applies an arithmetic operator or a comparison.
[[nodiscard]] constexpr int calculate(Op op, int left, int right) {
  const auto narrow = [](std::int64_t wide) {
    return wide > not_a_number && wide <= std::numeric_limits<int>::max() ? static_cast<int>(wide)
                                                                          : not_a_number;
  };
  const std::int64_t wide = left;
  // clang-format off
  switch (op) {
    case Op::add:           return narrow(wide + right);
    case Op::subtract:      return narrow(wide - right);
    case Op::multiply:      return narrow(wide * right);
    case Op::divide:        return right == 0 ? not_a_number : narrow(divide_down(left, right));
    case Op::less:          return left < right ? 1 : 0;
    case Op::less_equal:    return left <= right ? 1 : 0;
    case Op::greater:       return left > right ? 1 : 0;
    case Op::greater_equal: return left >= right ? 1 : 0;
    case Op::equal:         return left == right ? 1 : 0;
    case Op::not_equal:     return left != right ? 1 : 0;
    case Op::min:           return std::min(left, right);
    case Op::max:           return std::max(left, right);
    default:                return not_a_number;
  }
  // clang-format on
}

}  // namespace rest

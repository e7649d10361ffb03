#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include "rest/formula.hpp"

namespace rest {

/// Rounds down, where C++ rounds toward zero: a score of 7 has the modifier -2.
[[nodiscard]] constexpr std::int64_t divide_down(std::int64_t left, std::int64_t right) {
  const bool inexact_and_negative = left % right != 0 && (left < 0) != (right < 0);
  return (left / right) - (inexact_and_negative ? 1 : 0);
}

/// Whether a result is a number that a formula may give.
[[nodiscard]] constexpr bool fits(std::int64_t result) {
  constexpr std::int64_t most = std::numeric_limits<int>::max();
  return result >= -most && result <= most;
}

/// An operator from `Op::add` to `Op::max`, on two numbers that fit. After a division by zero or
/// an overflow the result does not fit.
[[nodiscard]] constexpr std::int64_t calculate(Op op, std::int64_t left, std::int64_t right) {
  constexpr std::int64_t no_number = std::numeric_limits<std::int64_t>::max();
  // clang-format off
  switch (op) {
    case Op::add:           return left + right;
    case Op::subtract:      return left - right;
    case Op::multiply:      return left * right;
    case Op::divide:        return right == 0 ? no_number : divide_down(left, right);
    case Op::less:          return left < right ? 1 : 0;
    case Op::less_equal:    return left <= right ? 1 : 0;
    case Op::greater:       return left > right ? 1 : 0;
    case Op::greater_equal: return left >= right ? 1 : 0;
    case Op::equal:         return left == right ? 1 : 0;
    case Op::not_equal:     return left != right ? 1 : 0;
    case Op::min:           return std::min(left, right);
    case Op::max:           return std::max(left, right);
    default:                return no_number;
  }
  // clang-format on
}

}  // namespace rest

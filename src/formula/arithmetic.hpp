#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>

#include "rest/formula.hpp"

namespace rest {

/// Rounds down, where C++ rounds toward zero: a score of 7 has the modifier -2.
[[nodiscard]] constexpr std::int64_t divide_down(std::int64_t left, std::int64_t right) {
  const bool inexact_and_negative = left % right != 0 && (left < 0) != (right < 0);
  return (left / right) - (inexact_and_negative ? 1 : 0);
}

/// An operator from `Op::add` to `Op::max`. Nothing for a division by zero or an overflow.
[[nodiscard]] constexpr std::optional<int> calculate(Op op, std::int64_t left, std::int64_t right) {
  const auto checked = [](std::int64_t result) {
    constexpr std::int64_t most = std::numeric_limits<int>::max();
    return result >= -most && result <= most ? std::optional(static_cast<int>(result))
                                             : std::nullopt;
  };
  // clang-format off
  switch (op) {
    case Op::add:           return checked(left + right);
    case Op::subtract:      return checked(left - right);
    case Op::multiply:      return checked(left * right);
    case Op::divide:        return right == 0 ? std::nullopt : checked(divide_down(left, right));
    case Op::less:          return left < right;
    case Op::less_equal:    return left <= right;
    case Op::greater:       return left > right;
    case Op::greater_equal: return left >= right;
    case Op::equal:         return left == right;
    case Op::not_equal:     return left != right;
    case Op::min:           return static_cast<int>(std::min(left, right));
    case Op::max:           return static_cast<int>(std::max(left, right));
    default:                return std::nullopt;
  }
  // clang-format on
}

}  // namespace rest

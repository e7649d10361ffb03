#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "formula/arithmetic.hpp"

namespace rest {

/// `(scale * x + offset) / divisor`, kept from `low` to `high`. Any chain of arithmetic between one
/// changing number and constants comes to this, so a modifier costs one node and not six.
struct Ramp {
  int scale = 1;
  int offset = 0;
  int divisor = 1;
  int low = 0;
  int high = 0;

  [[nodiscard]] int at(int x) const {
    const std::int64_t line = (std::int64_t{scale} * x) + offset;
    return static_cast<int>(
        std::clamp<std::int64_t>(divisor == 1 ? line : divide_down(line, divisor), low, high));
  }

  /// This, then an operator with a constant on its right, or on its left if `constant_first`.
  /// Nothing if that is no ramp, or if it could overflow, which must still be an error.
  [[nodiscard]] std::optional<Ramp> then(Op op, int constant, bool constant_first) const;
};

}  // namespace rest

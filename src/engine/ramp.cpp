#include "engine/ramp.hpp"

namespace rest {
namespace {

std::optional<Ramp> ramp(std::int64_t scale, std::int64_t offset, std::int64_t divisor,
                         std::int64_t one_end, std::int64_t other_end) {
  if (!fits(scale) || !fits(offset) || !fits(divisor) || !fits(one_end) || !fits(other_end)) {
    return std::nullopt;
  }
  return Ramp{static_cast<int>(scale), static_cast<int>(offset), static_cast<int>(divisor),
              static_cast<int>(std::min(one_end, other_end)),
              static_cast<int>(std::max(one_end, other_end))};
}

}  // namespace

std::optional<Ramp> Ramp::then(Op op, int constant, bool constant_first) const {
  const std::int64_t k = constant;
  const auto with_ends = [&](std::int64_t new_scale, std::int64_t new_offset,
                             std::int64_t new_divisor) {
    const auto end = [&](int old) {
      return constant_first ? calculate(op, k, old) : calculate(op, old, k);
    };
    return ramp(new_scale, new_offset, new_divisor, end(low), end(high));
  };
  switch (op) {
    case Op::add:
      return with_ends(scale, offset + (k * divisor), divisor);
    case Op::subtract:
      // Negating what was rounded down rounds up, which the divisor less one puts right.
      return constant_first
                 ? with_ends(-std::int64_t{scale}, (k * divisor) - offset + divisor - 1, divisor)
                 : with_ends(scale, offset - (k * divisor), divisor);
    case Op::multiply:
      return divisor == 1 ? with_ends(scale * k, offset * k, 1) : std::nullopt;
    case Op::divide:
      return k > 0 && !constant_first ? with_ends(scale, offset, divisor * k) : std::nullopt;
    case Op::min:
    case Op::max:
      return with_ends(scale, offset, divisor);
    default:
      return std::nullopt;
  }
}

}  // namespace rest

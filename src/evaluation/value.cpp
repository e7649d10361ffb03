#include "evaluation/value.hpp"

#include <algorithm>
#include <optional>

namespace rest {
namespace {

/// A range that holds every result of the operator, or nothing if some lane may have no result.
std::optional<Range> bounds_of(Op op, const Value& left, const Value& right) {
  if (op == Op::equal || op == Op::not_equal) {
    const bool apart = left.high() < right.low() || right.high() < left.low();
    const int if_apart = op == Op::equal ? 0 : 1;
    return apart ? Range{if_apart, if_apart} : Range{0, 1};
  }
  if (op == Op::divide && right.low() <= 0 && right.high() >= 0) {
    return std::nullopt;
  }
  // Every other operator is monotonic in each operand, so its extremes are at the corners.
  const auto [low, high] = std::minmax(
      {calculate(op, left.low(), right.low()), calculate(op, left.low(), right.high()),
       calculate(op, left.high(), right.low()), calculate(op, left.high(), right.high())});
  return low == not_a_number ? std::nullopt : std::optional(Range{low, high});
}

/// Whether the operator gives back its left operand.
bool keeps_left(Op op, const Value& left, const Value& right) {
  return ((op == Op::add || op == Op::subtract) && right.is(0)) ||
         ((op == Op::multiply || op == Op::divide) && right.is(1)) ||
         (op == Op::min && left.high() <= right.low()) ||
         (op == Op::max && left.low() >= right.high());
}

}  // namespace

Value calculate_varying(Op op, const Value& left, const Value& right) {
  if (keeps_left(op, left, right)) {
    return left;
  }
  if (op != Op::subtract && op != Op::divide && keeps_left(op, right, left)) {
    return right;
  }
  const std::optional<Range> bounds = bounds_of(op, left, right);
  if (!bounds) {
    return Value::generate(
        [&](std::size_t lane) { return calculate(op, left[lane], right[lane]); });
  }
  if (bounds->low == bounds->high) {
    return bounds->low;
  }
  SharedLanes result = SharedLanes::allocate();
  Lanes spare;
  const Range range = calculate_lanes(op, left.lanes(spare), right.lanes(spare), *result);
  return {std::move(result), range};
}

Value select_varying(const Mask& mask, const Value& inside, const Value& outside) {
  if (inside.is_uniform() && outside.is(inside.single())) {
    return inside;
  }
  SharedLanes result = SharedLanes::allocate();
  Lanes spare;
  Lanes other_spare;
  const Range range = select_lanes(mask.as_value().lanes(spare), inside.lanes(spare),
                                   outside.lanes(other_spare), *result);
  return {std::move(result), range};
}

}  // namespace rest

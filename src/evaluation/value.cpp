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

/// Whether the operator gives back `kept`, as its left operand.
bool gives_back(Op op, const Value& kept, const Value& other) {
  return ((op == Op::add || op == Op::subtract) && other.is(0)) ||
         ((op == Op::multiply || op == Op::divide) && other.is(1)) ||
         (op == Op::min && kept.high() <= other.low()) ||
         (op == Op::max && kept.low() >= other.high());
}

/// The operator that gives the same with its operands the other way round, if there is one.
std::optional<Op> with_operands_swapped(Op op) {
  // clang-format off
  switch (op) {
    case Op::subtract:
    case Op::divide:        return std::nullopt;
    case Op::less:          return Op::greater;
    case Op::less_equal:    return Op::greater_equal;
    case Op::greater:       return Op::less;
    case Op::greater_equal: return Op::less_equal;
    default:                return op;
  }
  // clang-format on
}

}  // namespace

SharedLanes Value::lanes() const {
  if (!is_uniform()) {
    return lanes_;
  }
  SharedLanes filled = SharedLanes::allocate();
  fill_lanes(single(), filled.data());
  return filled;
}

Value calculate_varying(Op op, const Value& left, const Value& right) {
  if (gives_back(op, left, right)) {
    return left;
  }
  if (op != Op::subtract && op != Op::divide && gives_back(op, right, left)) {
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
  const std::optional<Op> swapped = left.is_uniform() ? with_operands_swapped(op) : std::nullopt;
  return Value::written_by([&](int* result) {
    if (swapped) {
      return calculate_lanes(*swapped, right.lanes().data(), left.single(), result);
    }
    return right.is_uniform()
               ? calculate_lanes(op, left.lanes().data(), right.single(), result)
               : calculate_lanes(op, left.lanes().data(), right.lanes().data(), result);
  });
}

Value Mask::nonzero_lanes(const Value& value) {
  return value.low() >= 0 && value.high() <= 1 ? value : calculate_varying(Op::not_equal, value, 0);
}

Value select_varying(const Mask& mask, const Value& inside, const Value& outside) {
  if (inside.is_uniform() && outside.is(inside.single())) {
    return inside;
  }
  if (inside.is_uniform() && outside.is(0)) {
    return mask.as_value() * inside;
  }
  return Value::written_by([&](int* result) {
    const SharedLanes bits = mask.as_value().lanes();
    return outside.is_uniform()
               ? select_lanes(bits.data(), inside.lanes().data(), outside.single(), result)
               : select_lanes(bits.data(), inside.lanes().data(), outside.lanes().data(), result);
  });
}

}  // namespace rest

#pragma once

// The numbers that the engine computes with.
//
// The engine plays `lane_count()` trials at once, one in each lane. A `Value` is either
// uniform, when it is a single integer for all lanes, or varying. It always knows its exact least
// and greatest lane, and is uniform whenever those are equal. So work that is the same in all
// trials is done once, and a single rest, in which nothing varies, never touches a lane.
//
// Values are immutable and cheap to copy. A varying one must stay on the thread that made it.

#include <algorithm>
#include <cstddef>
#include <limits>
#include <span>
#include <utility>
#include <variant>

#include "evaluation/lanes.hpp"
#include "formula/arithmetic.hpp"
#include "formula/formula.hpp"

namespace rest {

class Value {
 public:
  static constexpr int largest = std::numeric_limits<int>::max();

  Value() = default;
  Value(int number) : range_{number, number} {}

  /// From a function that writes new lanes, and returns their range.
  template <class Write>
  [[nodiscard]] static Value written_by(Write write) {
    SharedLanes lanes = SharedLanes::allocate();
    Value value;
    value.range_ = write(lanes.data());
    value.lanes_ = value.is_uniform() ? SharedLanes() : std::move(lanes);
    return value;
  }
  /// A value whose lane `n` is `of_lane(n)`. This is the slow, general way to make one.
  template <class OfLane>
  [[nodiscard]] static Value generate(OfLane of_lane) {
    return written_by([&](int* result) {
      const std::span lanes(result, lane_count());
      std::ranges::generate(lanes,
                            [&, lane = std::size_t{0}]() mutable { return of_lane(lane++); });
      const auto [low, high] = std::ranges::minmax(lanes);
      return Range{low, high};
    });
  }

  [[nodiscard]] bool is_uniform() const { return range_.low == range_.high; }
  [[nodiscard]] bool is(int number) const { return is_uniform() && low() == number; }
  [[nodiscard]] int low() const { return range_.low; }
  [[nodiscard]] int high() const { return range_.high; }
  /// The integer that a uniform value is.
  [[nodiscard]] int single() const { return range_.low; }
  [[nodiscard]] int operator[](std::size_t lane) const {
    return is_uniform() ? low() : lanes_.data()[lane];
  }
  /// All its lanes, which are filled in afresh for a uniform value.
  [[nodiscard]] SharedLanes lanes() const;

 private:
  SharedLanes lanes_;
  Range range_;
};

[[nodiscard]] Value calculate_varying(Op op, const Value& left, const Value& right);

/// Applies an arithmetic operator or a comparison in each lane. A lane that overflows or divides by
/// zero gets `not_a_number`.
[[nodiscard]] inline Value calculate(Op op, const Value& left, const Value& right) {
  return left.is_uniform() && right.is_uniform() ? calculate(op, left.single(), right.single())
                                                 : calculate_varying(op, left, right);
}

/// The same for an operator that is known when compiling, which leaves little to inline.
template <Op Which>
[[nodiscard]] inline Value calculate(const Value& left, const Value& right) {
  if (left.is_uniform() && right.is_uniform()) {
    return calculate(Which, left.single(), right.single());
  }
  return calculate_varying(Which, left, right);
}

/// The lanes for which something holds. A branch is taken by running its body under a mask.
class Mask {
 public:
  Mask() = default;
  explicit Mask(bool holds) : bits_(holds ? 1 : 0) {}
  /// The lanes in which the value is not 0.
  explicit Mask(const Value& value)
      : bits_(value.is_uniform() ? Value(value.single() != 0 ? 1 : 0) : nonzero_lanes(value)) {}
  /// From a value that is 0 or 1 in every lane.
  [[nodiscard]] static Mask of_bits(Value bits) { return {std::move(bits), {}}; }

  [[nodiscard]] bool any() const { return bits_.high() != 0; }
  [[nodiscard]] bool all() const { return bits_.low() != 0; }
  [[nodiscard]] bool none() const { return !any(); }
  [[nodiscard]] bool operator[](std::size_t lane) const { return bits_[lane] != 0; }
  /// 1 in its lanes, and 0 in the others.
  [[nodiscard]] const Value& as_value() const { return bits_; }

 private:
  Mask(Value bits, std::monostate /*are_bits*/) : bits_(std::move(bits)) {}
  static Value nonzero_lanes(const Value& value);

  Value bits_;
};

inline Mask all_lanes() { return Mask(true); }

// The caller of these makes sure that the result fits.
inline Value operator+(const Value& left, const Value& right) {
  return calculate<Op::add>(left, right);
}
inline Value operator-(const Value& left, const Value& right) {
  return calculate<Op::subtract>(left, right);
}
inline Value operator*(const Value& left, const Value& right) {
  return calculate<Op::multiply>(left, right);
}
inline Value operator/(const Value& left, const Value& right) {
  return calculate<Op::divide>(left, right);
}
inline Value min(const Value& left, const Value& right) { return calculate<Op::min>(left, right); }
inline Value max(const Value& left, const Value& right) { return calculate<Op::max>(left, right); }

/// For numbers from 0 up. It stops at `Value::largest`.
inline Value saturating_add(const Value& left, const Value& right) {
  return left + min(right, Value::largest - left);
}

inline Mask operator<(const Value& left, const Value& right) {
  return Mask::of_bits(calculate<Op::less>(left, right));
}
inline Mask operator<=(const Value& left, const Value& right) {
  return Mask::of_bits(calculate<Op::less_equal>(left, right));
}
inline Mask operator>(const Value& left, const Value& right) { return right < left; }
inline Mask equal(const Value& left, const Value& right) {
  return Mask::of_bits(calculate<Op::equal>(left, right));
}

inline Mask operator&(const Mask& left, const Mask& right) {
  if (left.all() || right.none()) {
    return right;
  }
  return right.all() || left.none()
             ? left
             : Mask::of_bits(calculate_varying(Op::min, left.as_value(), right.as_value()));
}
inline Mask operator|(const Mask& left, const Mask& right) {
  if (left.none() || right.all()) {
    return right;
  }
  return right.none() || left.all()
             ? left
             : Mask::of_bits(calculate_varying(Op::max, left.as_value(), right.as_value()));
}
/// The lanes of `left` that are not in `right`.
inline Mask operator-(const Mask& left, const Mask& right) {
  if (right.none() || left.none()) {
    return left;
  }
  return right.all()
             ? Mask()
             : Mask::of_bits(calculate_varying(Op::greater, left.as_value(), right.as_value()));
}
inline Mask operator~(const Mask& mask) { return all_lanes() - mask; }

[[nodiscard]] Value select_varying(const Mask& mask, const Value& inside, const Value& outside);

/// `inside` in the lanes of the mask, and `outside` in the others.
[[nodiscard]] inline Value select(const Mask& mask, const Value& inside, const Value& outside) {
  if (mask.as_value().is_uniform()) {
    return mask.any() ? inside : outside;
  }
  return select_varying(mask, inside, outside);
}

/// Calls `visit(number, lanes)` for each number that the value has among the active lanes.
template <class Visit>
void for_each_distinct(const Value& value, Mask active, Visit visit) {
  for (std::size_t lane = 0; active.any(); ++lane) {
    if (active[lane]) {
      const Mask same = active & equal(value, value[lane]);
      visit(value[lane], same);
      active = active - same;
    }
  }
}

}  // namespace rest

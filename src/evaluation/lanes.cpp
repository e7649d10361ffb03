#include "evaluation/lanes.hpp"

#include <algorithm>
#include <deque>
#include <limits>

#include "dice/seeded_face.hpp"

// Where the toolchain can, a function is compiled for each width of vector, and the loader picks.
#ifdef REST_TARGET_CLONES
#define REST_VECTORISED [[gnu::target_clones(REST_TARGET_CLONES)]]
#else
#define REST_VECTORISED
#endif

namespace rest {
namespace {

/// It must be inlined to be compiled for its caller's width of vector.
template <class OfLane>
[[gnu::always_inline]] inline Range write_lanes(Lanes& __restrict result, OfLane of_lane) {
  int low = std::numeric_limits<int>::max();
  int high = std::numeric_limits<int>::min();
  for (std::size_t lane = 0; lane < lane_count; ++lane) {
    const int number = of_lane(lane);
    result[lane] = number;
    low = std::min(low, number);
    high = std::max(high, number);
  }
  return {low, high};
}

/// Processors have vector division only for floating point, which is exact enough for 32 bits.
int divide_down_in_lane(int left, int right) {
  const int quotient = static_cast<int>(static_cast<double>(left) / right);
  return quotient -
         (static_cast<int>(quotient * right != left) & static_cast<int>((left ^ right) < 0));
}

}  // namespace

struct SharedLanes::Pool {
  std::deque<Block> blocks;
  Block* first_free = nullptr;
};

SharedLanes::Pool& SharedLanes::pool() {
  thread_local Pool pool;
  return pool;
}

SharedLanes SharedLanes::allocate() {
  Pool& own = pool();
  SharedLanes lanes;
  lanes.block_ = own.first_free != nullptr
                     ? std::exchange(own.first_free, own.first_free->next_free)
                     : &own.blocks.emplace_back();
  lanes.block_->references = 1;
  return lanes;
}

void SharedLanes::recycle(Block* block) noexcept {
  block->next_free = std::exchange(pool().first_free, block);
}

Range range_of(const Lanes& lanes) {
  const auto [low, high] = std::ranges::minmax(lanes);
  return {low, high};
}

REST_VECTORISED const Lanes& fill_lanes(Lanes& lanes, int number) {
  for (int& lane : lanes) {
    lane = number;
  }
  return lanes;
}

REST_VECTORISED Range calculate_lanes(Op op, const Lanes& left, const Lanes& right, Lanes& result) {
  using Lane = std::size_t;
  // clang-format off
  switch (op) {
    case Op::add:           return write_lanes(result, [&](Lane n) { return left[n] + right[n]; });
    case Op::subtract:      return write_lanes(result, [&](Lane n) { return left[n] - right[n]; });
    case Op::multiply:      return write_lanes(result, [&](Lane n) { return left[n] * right[n]; });
    case Op::divide:        return write_lanes(result, [&](Lane n) { return divide_down_in_lane(left[n], right[n]); });
    case Op::less:          return write_lanes(result, [&](Lane n) { return left[n] < right[n] ? 1 : 0; });
    case Op::less_equal:    return write_lanes(result, [&](Lane n) { return left[n] <= right[n] ? 1 : 0; });
    case Op::greater:       return write_lanes(result, [&](Lane n) { return left[n] > right[n] ? 1 : 0; });
    case Op::greater_equal: return write_lanes(result, [&](Lane n) { return left[n] >= right[n] ? 1 : 0; });
    case Op::equal:         return write_lanes(result, [&](Lane n) { return left[n] == right[n] ? 1 : 0; });
    case Op::not_equal:     return write_lanes(result, [&](Lane n) { return left[n] != right[n] ? 1 : 0; });
    case Op::min:           return write_lanes(result, [&](Lane n) { return std::min(int{left[n]}, int{right[n]}); });
    default:                return write_lanes(result, [&](Lane n) { return std::max(int{left[n]}, int{right[n]}); });
  }
  // clang-format on
}

REST_VECTORISED Range select_lanes(const Lanes& mask, const Lanes& inside, const Lanes& outside,
                                   Lanes& result) {
  return write_lanes(result, [&](std::size_t lane) {
    const int ones = -mask[lane];
    return (inside[lane] & ones) | (outside[lane] & ~ones);
  });
}

REST_VECTORISED Range roll_lanes(const TrialKeys& trials, std::uint64_t first_key,
                                 const Lanes& offsets, const Lanes& sides, Lanes& result) {
  const auto key_of = [&](std::size_t lane) {
    return mix(trials[lane], first_key + static_cast<std::uint32_t>(offsets[lane]));
  };
  const Range range = write_lanes(
      result, [&](std::size_t lane) { return first_draw_face(key_of(lane), sides[lane]); });
  return range.low > 0 ? range : write_lanes(result, [&](std::size_t lane) {
    return seeded_face(key_of(lane), sides[lane]);
  });
}

}  // namespace rest

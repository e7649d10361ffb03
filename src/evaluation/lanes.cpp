#include "evaluation/lanes.hpp"

#include <algorithm>
#include <functional>
#include <limits>
#include <memory>

#include "dice/seeded_face.hpp"

// Where the toolchain can, a function is compiled for each width of vector, and the loader picks.
// What it calls must be inlined, to be compiled for that width too.
#ifdef REST_TARGET_CLONES
#define REST_VECTORISED [[gnu::target_clones(REST_TARGET_CLONES), gnu::flatten]]
#else
#define REST_VECTORISED
#endif

namespace rest {
namespace {

LanePool*& current_pool() {
  thread_local LanePool* pool = nullptr;
  return pool;
}

/// An operand is lanes, or one number for all of them.
int at(const int* lanes, std::size_t lane) { return lanes[lane]; }
int at(int number, std::size_t /*lane*/) { return number; }

template <class OfLane>
Range write_lanes(int* __restrict result, OfLane of_lane) {
  int low = std::numeric_limits<int>::max();
  int high = std::numeric_limits<int>::min();
  // Rounding tells the compiler that no lanes are left over.
  const std::size_t count = lane_count() / fewest_lanes * fewest_lanes;
  for (std::size_t lane = 0; lane < count; ++lane) {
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

template <class Right>
Range calculate_each(Op op, const int* left, Right right, int* result) {
  const auto with = [&](auto function) {
    return write_lanes(result, [=](std::size_t lane) {
      return static_cast<int>(function(left[lane], at(right, lane)));
    });
  };
  // clang-format off
  switch (op) {
    case Op::add:           return with(std::plus());
    case Op::subtract:      return with(std::minus());
    case Op::multiply:      return with(std::multiplies());
    case Op::divide:        return with([](int a, int b) { return divide_down_in_lane(a, b); });
    case Op::less:          return with(std::less());
    case Op::less_equal:    return with(std::less_equal());
    case Op::greater:       return with(std::greater());
    case Op::greater_equal: return with(std::greater_equal());
    case Op::equal:         return with(std::equal_to());
    case Op::not_equal:     return with(std::not_equal_to());
    case Op::min:           return with([](int a, int b) { return std::min(a, b); });
    default:                return with([](int a, int b) { return std::max(a, b); });
  }
  // clang-format on
}

template <class Outside>
Range select_each(const int* mask, const int* inside, Outside outside, int* result) {
  return write_lanes(result, [=](std::size_t lane) {
    const int ones = -mask[lane];
    return (inside[lane] & ones) | (at(outside, lane) & ~ones);
  });
}

template <class Operand>
Range roll_each(const std::uint64_t* trials, std::uint64_t key, Operand offsets, Operand sides,
                int* result) {
  const auto key_of = [=](std::size_t lane) {
    return mix(trials[lane], key + static_cast<std::uint32_t>(at(offsets, lane)));
  };
  const Range range = write_lanes(
      result, [=](std::size_t lane) { return first_draw_face(key_of(lane), at(sides, lane)); });
  return range.low > 0 ? range : write_lanes(result, [=](std::size_t lane) {
    return seeded_face(key_of(lane), at(sides, lane));
  });
}

}  // namespace

LanePool::LanePool(std::size_t lanes) : lanes_(lanes) { current_pool() = this; }

LanePool::~LanePool() { current_pool() = nullptr; }

std::size_t lane_count() { return current_pool()->lanes_; }

SharedLanes SharedLanes::allocate() {
  constexpr std::size_t cache_line = 64;
  LanePool& pool = *current_pool();
  SharedLanes shared;
  if (pool.first_free_ != nullptr) {
    shared.block_ = std::exchange(pool.first_free_, pool.first_free_->next_free);
  } else {
    LanePool::Block& block = pool.blocks_.emplace_back(
        LanePool::Block{std::vector<int>(pool.lanes_ + (cache_line / sizeof(int)))});
    void* start = block.storage.data();
    std::size_t space = block.storage.size() * sizeof(int);
    block.lanes =
        static_cast<int*>(std::align(cache_line, pool.lanes_ * sizeof(int), start, space));
    shared.block_ = &block;
  }
  shared.block_->references = 1;
  return shared;
}

void SharedLanes::release(LanePool::Block* block) noexcept {
  if (--block->references == 0) {
    block->next_free = std::exchange(current_pool()->first_free_, block);
  }
}

REST_VECTORISED Range calculate_lanes(Op op, const int* left, const int* right, int* result) {
  return calculate_each(op, left, right, result);
}

REST_VECTORISED Range calculate_lanes(Op op, const int* left, int right, int* result) {
  return calculate_each(op, left, right, result);
}

REST_VECTORISED Range select_lanes(const int* mask, const int* inside, const int* outside,
                                   int* result) {
  return select_each(mask, inside, outside, result);
}

REST_VECTORISED Range select_lanes(const int* mask, const int* inside, int outside, int* result) {
  return select_each(mask, inside, outside, result);
}

REST_VECTORISED Range fill_lanes(int number, int* result) {
  return write_lanes(result, [=](std::size_t /*lane*/) { return number; });
}

REST_VECTORISED Range roll_lanes(const std::uint64_t* trials, std::uint64_t key, int sides,
                                 int* result) {
  return roll_each(trials, key, 0, sides, result);
}

REST_VECTORISED Range roll_lanes(const std::uint64_t* trials, std::uint64_t key, const int* offsets,
                                 const int* sides, int* result) {
  return roll_each(trials, key, offsets, sides, result);
}

}  // namespace rest

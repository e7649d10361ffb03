#pragma once

// Storage for one integer in each of many trials, and the loops over it that compilers vectorise.

#include <cstddef>
#include <cstdint>
#include <deque>
#include <utility>
#include <vector>

#include "formula/formula.hpp"

namespace rest {

/// Any count of lanes is a multiple of this, which fills the widest vector.
inline constexpr std::size_t fewest_lanes = 16;
/// Enough to hide the cost of walking the rules, and few enough to stay in the processor's cache.
inline constexpr std::size_t most_lanes = 2048;

struct Range {
  int low = 0;
  int high = 0;
};

/// Where a thread's lanes come from. One must exist, and outlive them, while any value varies.
class LanePool {
 public:
  explicit LanePool(std::size_t lanes);
  LanePool(const LanePool&) = delete;
  LanePool& operator=(const LanePool&) = delete;
  LanePool(LanePool&&) = delete;
  LanePool& operator=(LanePool&&) = delete;
  ~LanePool();

 private:
  friend class SharedLanes;
  friend std::size_t lane_count();

  struct Block {
    std::vector<int> storage;
    /// The part of `storage` that starts on a cache line.
    int* lanes = nullptr;
    int references = 0;
    Block* next_free = nullptr;
  };

  std::size_t lanes_;
  std::deque<Block> blocks_;
  Block* first_free_ = nullptr;
};

/// How many trials this thread plays at once.
[[nodiscard]] std::size_t lane_count();

/// A counted reference to lanes from this thread's pool, or to none.
class SharedLanes {
 public:
  /// The lanes hold anything until they are written.
  [[nodiscard]] static SharedLanes allocate();

  SharedLanes() = default;
  SharedLanes(const SharedLanes& other) : block_(other.block_) {
    if (block_ != nullptr) {
      ++block_->references;
    }
  }
  SharedLanes(SharedLanes&& other) noexcept : block_(std::exchange(other.block_, nullptr)) {}
  SharedLanes& operator=(SharedLanes other) noexcept {
    std::swap(block_, other.block_);
    return *this;
  }
  ~SharedLanes() {
    if (block_ != nullptr) {
      release(block_);
    }
  }

  [[nodiscard]] int* data() const { return block_->lanes; }

 private:
  static void release(LanePool::Block* block) noexcept;

  LanePool::Block* block_ = nullptr;
};

// Each pointer is to `lane_count()` integers. Each function returns the range of `result`, which is
// not one of its operands.

/// The caller has made sure that no lane overflows or divides by zero.
Range calculate_lanes(Op op, const int* left, const int* right, int* result);
Range calculate_lanes(Op op, const int* left, int right, int* result);
Range select_lanes(const int* mask, const int* inside, const int* outside, int* result);
Range select_lanes(const int* mask, const int* inside, int outside, int* result);
Range fill_lanes(int number, int* result);

/// `seeded_face` in each trial, for the die whose key is `key`, plus that lane of any `offsets`.
Range roll_lanes(const std::uint64_t* trials, std::uint64_t key, int sides, int* result);
Range roll_lanes(const std::uint64_t* trials, std::uint64_t key, const int* offsets,
                 const int* sides, int* result);

}  // namespace rest

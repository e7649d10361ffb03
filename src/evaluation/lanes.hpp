#pragma once

// Storage for one integer in each of many trials, and the loops over it that compilers vectorise.

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "formula/formula.hpp"

namespace rest {

/// Enough to hide the cost of walking the rules, and few enough to stay in the processor's cache.
inline constexpr std::size_t lane_count = 512;

struct alignas(64) Lanes : std::array<int, lane_count> {};

struct Range {
  int low = 0;
  int high = 0;
};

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
    if (block_ != nullptr && --block_->references == 0) {
      recycle(block_);
    }
  }

  [[nodiscard]] Lanes& operator*() const { return block_->lanes; }

 private:
  struct Block {
    Lanes lanes;
    int references = 0;
    Block* next_free = nullptr;
  };
  struct Pool;

  static Pool& pool();
  static void recycle(Block* block) noexcept;

  Block* block_ = nullptr;
};

// Each of these that writes `result` returns its range. `result` is not one of the operands.

[[nodiscard]] Range range_of(const Lanes& lanes);
const Lanes& fill_lanes(Lanes& lanes, int number);
/// The caller has made sure that no lane overflows or divides by zero.
Range calculate_lanes(Op op, const Lanes& left, const Lanes& right, Lanes& result);
Range select_lanes(const Lanes& mask, const Lanes& inside, const Lanes& outside, Lanes& result);

using TrialKeys = std::array<std::uint64_t, lane_count>;

/// `seeded_face` in each lane, for the die whose key is `first_key` plus that lane of `offsets`.
Range roll_lanes(const TrialKeys& trials, std::uint64_t first_key, const Lanes& offsets,
                 const Lanes& sides, Lanes& result);

}  // namespace rest

#pragma once

// From a die's key to its face, by Lemire's multiply and shift. A generator starts afresh for each
// die, so that no roll depends on another.

#include <cstdint>

#include <pcg_random.hpp>

#include "rest/dice.hpp"

namespace rest {

[[nodiscard]] inline int seeded_face(std::uint64_t key, int sides) {
  pcg32_fast generator(key);
  const auto range = static_cast<std::uint32_t>(sides);
  // The few draws below this would bias the result.
  const std::uint32_t threshold = (0U - range) % range;
  std::uint64_t scaled = 0;
  do {
    scaled = std::uint64_t{generator()} * range;
  } while (static_cast<std::uint32_t>(scaled) < threshold);
  return static_cast<int>(scaled >> 32U) + 1;
}

/// The same without a loop or a division, or 0 in the rare case that may need a second draw.
[[nodiscard]] inline int first_draw_face(std::uint64_t key, int sides) {
  const auto range = static_cast<std::uint32_t>(sides);
  const std::uint64_t scaled = std::uint64_t{pcg32_fast(key)()} * range;
  return static_cast<std::uint32_t>(scaled) < range ? 0 : static_cast<int>(scaled >> 32U) + 1;
}

}  // namespace rest

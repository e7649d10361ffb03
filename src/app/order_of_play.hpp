#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "rest/engine.hpp"

namespace rest::app {

/// When the choices of a day must be made.
struct OrderOfPlay {
  /// How many steps can be played before the players choose. Nothing if they never need to.
  std::optional<std::size_t> steps_before_choosing;
  /// The activities that those steps do or read of, which are settled first.
  std::vector<const Activity*> opening;
};

/// False for what all do unasked, and in only one way.
[[nodiscard]] bool leaves_a_choice(const Activity& activity);

[[nodiscard]] OrderOfPlay order_of_play(const Plan& plan);

}  // namespace rest::app

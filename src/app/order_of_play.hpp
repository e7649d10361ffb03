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
  /// What the rules have someone do, unasked, in those steps.
  std::vector<const Activity*> opening;
};

[[nodiscard]] OrderOfPlay order_of_play(const Plan& plan);

}  // namespace rest::app

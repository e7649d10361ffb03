#pragma once

#include "rest/odds.hpp"

namespace rest {

/// Gives the plan's party an entry for death, and for each condition that a fight may bring.
void reserve_conditions(Plan& plan);

/// False if a fight may change more than numbers, so that trials cannot be played side by side.
[[nodiscard]] bool fights_fit_lanes(const Plan& plan);

/// With nothing counted yet: hit points, tracks, conditions, the stock and all else that the plan
/// can change.
[[nodiscard]] Odds blank_odds(const Plan& plan);

}  // namespace rest

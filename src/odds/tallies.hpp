#pragma once

#include "rest/odds.hpp"

namespace rest {

/// Gives the plan's party an entry for death, and for each condition that a fight may bring.
void reserve_conditions(Plan& plan);

/// With nothing counted yet: hit points, tracks, conditions, the stock and all else that the plan
/// can change.
[[nodiscard]] Odds blank_odds(const Plan& plan);

}  // namespace rest

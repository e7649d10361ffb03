#pragma once

#include "rest/engine.hpp"

namespace rest {

/// Makes a fight's edits to the party that the state stands for, and brings the state up to date.
void apply_fight(const Plan& plan, State& state, const Fight& fight, Journal& journal);

}  // namespace rest

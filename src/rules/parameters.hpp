#pragma once

#include "rest/rules.hpp"
#include "rules/mistakes.hpp"
#include "rules/outline.hpp"

namespace rest {

void read_input(const Outline& outline, Parameter& input, Mistakes& mistakes);

/// Reads all but its `needs`, which are formulas and must wait for the other declarations.
void read_argument(const Outline& outline, Parameter& argument, const Rules& rules,
                   Mistakes& mistakes);

}  // namespace rest

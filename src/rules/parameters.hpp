#pragma once

#include "rest/rules.hpp"
#include "rules/mistakes.hpp"
#include "rules/outline.hpp"

namespace rest {

void read_input(const Outline& outline, Parameter& input, Rules& rules, Mistakes& mistakes);

/// Reads an input's `default_with`, which must wait for the other inputs.
void read_dependent_defaults(const Outline& outline, Parameter& input, const Rules& rules);

/// Reads all but its `needs`, which are formulas and must wait for the other declarations.
void read_argument(const Outline& outline, Parameter& argument, Rules& rules, Mistakes& mistakes);

}  // namespace rest

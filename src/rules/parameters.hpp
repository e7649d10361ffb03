#pragma once

#include "rest/rules.hpp"
#include "rules/diagnostics.hpp"
#include "rules/merged_json.hpp"

namespace rest {

void read_input(const MergedJson& node, Parameter& input, Rules& rules, Diagnostics& diagnostics);

/// Reads an input's `default_with`, which must wait for the other inputs.
void read_dependent_defaults(const MergedJson& node, Parameter& input, const Rules& rules);

/// Reads all but its `needs`, which are formulas and must wait for the other declarations.
void read_argument(const MergedJson& node, Parameter& argument, Rules& rules,
                   Diagnostics& diagnostics);

}  // namespace rest

#pragma once

#include "rules/bound_rules.hpp"
#include "rules/diagnostics.hpp"
#include "rules/merged_json.hpp"

namespace rest {

void read_input(const MergedJson& node, Parameter& input, BoundRules& rules,
                Diagnostics& diagnostics);

void read_word_track(const MergedJson& node, Parameter& track, BoundRules& rules,
                     Diagnostics& diagnostics);

/// Reads an input's `default_with`, which must wait for the other inputs.
void read_dependent_defaults(const MergedJson& node, Parameter& input, const BoundRules& rules);

/// Reads all but its `needs`, which are formulas and must wait for the other declarations.
void read_argument(const MergedJson& node, Parameter& argument, BoundRules& rules,
                   Diagnostics& diagnostics);

}  // namespace rest

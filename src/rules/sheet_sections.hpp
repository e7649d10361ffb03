#pragma once

#include "rules/binder.hpp"
#include "rules/bound_rules.hpp"
#include "rules/diagnostics.hpp"
#include "rules/merged_json.hpp"

namespace rest {

/// Reads the sections that say what a sheet can hold: abilities, skills, classes, items and tracks.
void read_sheet_sections(const MergedJson& root, BoundRules& rules, Diagnostics& diagnostics);

/// Reads each track's `max` that is a formula, which must wait for the other declarations.
void read_track_limits(const MergedJson& root, BoundRules& rules, Binder& binder,
                       Diagnostics& diagnostics);

}  // namespace rest

#pragma once

#include "rules/bound_rules.hpp"
#include "rules/diagnostics.hpp"
#include "rules/merged_json.hpp"

namespace rest {

/// Fills in `rules`, whose `files` are already there, from their merged JSON.
void read_rules(const MergedJson& root, BoundRules& rules, Diagnostics& diagnostics);

}  // namespace rest

#pragma once

#include "rest/rules.hpp"
#include "rules/diagnostics.hpp"
#include "rules/merged_json.hpp"

namespace rest {

/// Fills in `rules`, whose `files` are already there, from their merged JSON.
void read_rules(const MergedJson& root, Rules& rules, Diagnostics& diagnostics);

}  // namespace rest

#pragma once

#include "rules/block_reader.hpp"
#include "rules/bound_rules.hpp"
#include "rules/diagnostics.hpp"
#include "rules/merged_json.hpp"

namespace rest {

/// Reads the procedures, and puts into them each step that says which it comes after or before.
void read_procedures(const MergedJson& root, BoundRules& rules, BlockReader& reader,
                     Diagnostics& diagnostics);

}  // namespace rest

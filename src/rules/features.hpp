#pragma once

#include "rules/block_reader.hpp"

namespace rest {

/// Before any formula is bound: a feature's `from`, and its `values`, which go to the values that
/// they change.
void declare_feature(const MergedJson& node, Index feature, BoundRules& rules,
                     Diagnostics& diagnostics);

/// Once steps and activities are read: adds a feature's block, adjustments and locks to those.
void apply_feature(const MergedJson& node, Index feature, BlockReader& reader);

}  // namespace rest

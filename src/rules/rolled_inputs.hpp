#pragma once

#include "rules/block_reader.hpp"

namespace rest {

/// Once the procedures are read: gives each input whose default is a roll a step, at the start of
/// every procedure that reads it.
void add_rolled_inputs(const MergedJson& root, BlockReader& reader);

}  // namespace rest

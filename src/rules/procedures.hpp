#pragma once

#include "rest/rules.hpp"
#include "rules/block_reader.hpp"
#include "rules/mistakes.hpp"
#include "rules/outline.hpp"

namespace rest {

/// Reads the procedures, and puts into them each step that says which it comes after or before.
void read_procedures(const Outline& root, Rules& rules, BlockReader& reader, Mistakes& mistakes);

}  // namespace rest

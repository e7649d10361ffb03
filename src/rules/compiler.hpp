#pragma once

#include "rest/rules.hpp"
#include "rules/mistakes.hpp"
#include "rules/outline.hpp"

namespace rest {

/// Fills in `rules`, whose `files` are already there, from their merged outline.
void compile_outline(const Outline& root, Rules& rules, Mistakes& mistakes);

}  // namespace rest

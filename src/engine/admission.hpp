#pragma once

#include "evaluation/situation.hpp"
#include "rest/request.hpp"

namespace rest {

/// Settles which choices will be tried. What was asked by name and is forbidden throws
/// `Fault::refused`, as does a procedure that is; the rest of what is forbidden is dropped with a
/// remark. What the rules have done unasked is added. The situation adopts the outcome.
void admit(Situation& situation, Stage& stage);

}  // namespace rest

#pragma once

#include "request/roster.hpp"
#include "rest/request.hpp"
#include "rest/rules.hpp"

namespace rest {

/// Adds the routine of each character for whom the request names no activity, and a remark for
/// each routine that it sets aside.
void add_routines(const Rules& rules, const Roster& roster, Request& request);

/// Throws `Fault::usage` unless each word of a routine that is being edited could be followed.
void check_routine(const Rules& rules, const Roster& roster, const Edit& edit);

/// Writes out in full each name in a routine that is being edited, which may be only a beginning.
void complete_names(const Rules& rules, const Roster& roster, Edit& edit);

}  // namespace rest

#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "request/roster.hpp"
#include "rest/request.hpp"
#include "rules/bound_rules.hpp"

namespace rest {

/// Adds each character's routine to the stage. Naming a task sets the routine aside, with a remark,
/// and naming only free activities replaces only its free ones.
void add_routines(const BoundRules& rules, const Roster& roster, const Request& request,
                  Stage& stage);

/// Throws `Fault::usage` unless each word of a routine that is being edited could be followed.
void check_routine(const BoundRules& rules, const Roster& roster, const Edit& edit);

/// Writes out in full each name in a routine that is being edited, which may be only a prefix.
void complete_names(const BoundRules& rules, const Roster& roster, Edit& edit);

/// What a name becomes: another, an empty one to drop it, or nothing to leave it as it is.
using NameChange = std::function<std::optional<std::string>(std::string_view name)>;

/// A word of a routine, with each argument that names a character changed. Nothing if it loses
/// all the names of one parameter, since the activity would then apply to someone else.
[[nodiscard]] std::optional<std::string> change_names(const BoundRules& rules,
                                                      std::string_view word,
                                                      const NameChange& change);

}  // namespace rest

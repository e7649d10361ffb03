#pragma once

#include "request/roster.hpp"
#include "request/word.hpp"
#include "rest/request.hpp"
#include "rules/bound_rules.hpp"
#include "text/suggest.hpp"

namespace rest {

/// The activity that a word names, whichever procedure it is in.
[[nodiscard]] const Activity* find_activity(const BoundRules& rules, const Word& word);

/// Whether any of the procedures offers it.
[[nodiscard]] bool is_offered(const Activity& activity,
                              std::span<const Procedure* const> procedures);
[[nodiscard]] Names offered_activities(const BoundRules& rules,
                                       std::span<const Procedure* const> procedures);

/// Reads an activity's option and arguments. What cannot be read throws `Fault::usage`, except
/// that a routine may name someone who is not in the party, whose index is then -1.
[[nodiscard]] Choice read_choice(const BoundRules& rules, const Roster& roster,
                                 const Activity& activity, const Word& word, Index who,
                                 Choice::Origin origin);

/// Whether a parameter takes all the arguments that remain, and not just the next.
[[nodiscard]] bool takes_the_rest(const Activity& activity, const Parameter& parameter);

}  // namespace rest

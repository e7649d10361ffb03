#pragma once

#include <string_view>
#include <vector>

#include "request/roster.hpp"
#include "rest/request.hpp"
#include "rules/bound_rules.hpp"

namespace rest {

/// Reads all of a call but its words and encounters: inputs, hours, days, who takes part, the dice.
void read_options(const BoundRules& rules, const Roster& roster, const Call& call,
                  Request& request);

/// "14,3" as faces. `given_by` names the flag or word in a message.
[[nodiscard]] std::vector<int> read_faces(std::string_view list, std::string_view given_by);

}  // namespace rest

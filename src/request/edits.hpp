#pragma once

#include <span>
#include <string>
#include <vector>

#include "rest/events.hpp"
#include "rest/party.hpp"
#include "rest/request.hpp"
#include "rules/bound_rules.hpp"

namespace rest {

/// What `=`, `+=` and `-=` do to a list.
void change_list(std::vector<std::string>& list, Edit::Op op,
                 const std::vector<std::string>& values);

/// Removes those who leave, and adds those who join, with nothing but a name.
void change_roster(const BoundRules& rules, Party& party, const Request& request, Journal& journal);

/// Makes the edits, then brings each number within its limits. One that was set outside them
/// throws `Fault::usage`.
void apply_edits(const BoundRules& rules, Party& party, std::span<const Edit> edits,
                 Journal& journal);

}  // namespace rest

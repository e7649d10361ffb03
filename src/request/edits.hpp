#pragma once

#include <span>
#include <string>
#include <vector>

#include "rest/events.hpp"
#include "rest/party.hpp"
#include "rest/request.hpp"
#include "rules/bound_rules.hpp"

namespace rest {

/// Whether edits also give what the rules grant. In the midst of a rest, no pool can be added.
enum class Granting : bool { no, yes };

/// Adds an event, unless nothing changed.
void record_rewrite(Journal& journal, Index who, Rewriting rewriting);

/// What `=`, `+=` and `-=` do to a list.
void change_list(std::vector<std::string>& list, Edit::Op op,
                 const std::vector<std::string>& values);

/// Removes those who leave, and adds those who join, with nothing but a name.
void change_roster(const BoundRules& rules, Party& party, const Request& request, Journal& journal);

/// Makes the edits, then brings each number within its limits. One that was set outside them
/// throws `Fault::usage`.
void apply_edits(const BoundRules& rules, Party& party, std::span<const Edit> edits,
                 Journal& journal, Granting granting = Granting::no);

}  // namespace rest

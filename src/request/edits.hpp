#pragma once

#include <span>

#include "rest/events.hpp"
#include "rest/party.hpp"
#include "rest/request.hpp"
#include "rest/rules.hpp"

namespace rest {

/// Those who leave go, and those who join come, with nothing but a name.
void change_roster(const Rules& rules, Party& party, const Request& request, Journal& journal);

/// Makes the edits, then brings each number within its limits. One that was set outside them
/// throws `Fault::usage`.
void apply_edits(const Rules& rules, Party& party, std::span<const Edit> edits, Journal& journal);

}  // namespace rest

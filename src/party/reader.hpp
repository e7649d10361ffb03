#pragma once

#include "rest/party.hpp"
#include "rest/rules.hpp"
#include "text/json.hpp"

namespace rest {

/// Checks the keys and the format, which can be done before the rules are known.
void check_party_outline(json::Value party);

[[nodiscard]] Party read_party(json::Value party, const Rules& rules);

}  // namespace rest

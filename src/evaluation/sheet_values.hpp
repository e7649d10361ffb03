#pragma once

// What the rules make of one sheet, between rests.

#include <optional>

#include "rest/party.hpp"
#include "rules/bound_rules.hpp"

namespace rest {

/// The most hit points that a character can have just now.
[[nodiscard]] int current_maximum(const BoundRules& rules, const Party& party, Index who);
/// The most that a track can rise to.
[[nodiscard]] int current_maximum(const BoundRules& rules, const Party& party, FieldRef track);

/// The modifier of a character who has nothing but this score, if the rules can tell.
[[nodiscard]] std::optional<int> modifier_for_score(const BoundRules& rules, int score);

}  // namespace rest

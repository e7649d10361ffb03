#pragma once

// What the rules make of one sheet, between rests.

#include <functional>
#include <optional>
#include <span>

#include "rest/party.hpp"
#include "rules/bound_rules.hpp"

namespace rest {

/// The most hit points that a character can have just now.
[[nodiscard]] int current_maximum(const BoundRules& rules, const Party& party, Index who);
/// The most that a track can rise to.
[[nodiscard]] int current_maximum(const BoundRules& rules, const Party& party, FieldRef track);

/// The first of the scores whose modifier suits, for a character who has nothing but that score.
[[nodiscard]] std::optional<int> find_score(const BoundRules& rules, std::span<const int> scores,
                                            const std::function<bool(int)>& suits);

}  // namespace rest

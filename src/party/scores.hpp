#pragma once

#include <optional>
#include <string_view>

#include "rest/rules.hpp"

/// Sheets give an ability as a score, or with a sign as a modifier. The rules relate the two.
namespace rest {

/// Whether a number is written with a sign: "+3" or "-1".
[[nodiscard]] bool is_signed(std::string_view number);

/// Nothing if the rules' modifier depends on more than the score.
[[nodiscard]] std::optional<int> modifier_for_score(const Rules& rules, int score);

/// The most ordinary score, from 0 to 30, that has this modifier; nothing if none has.
[[nodiscard]] std::optional<int> score_for_modifier(const Rules& rules, std::string_view modifier);

}  // namespace rest

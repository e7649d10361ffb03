#pragma once

#include <optional>
#include <string_view>

#include "evaluation/sheet_values.hpp"
#include "rest/rules.hpp"

/// Sheets give an ability as a score, or with a sign as a modifier. The rules relate the two.
namespace rest {

/// Whether a number is written with a sign: "+3" or "-1".
[[nodiscard]] bool is_signed(std::string_view number);

/// The most ordinary score, from 0 to 30, that has this modifier; nothing if none has.
[[nodiscard]] std::optional<int> score_for_modifier(const Rules& rules, std::string_view modifier);

}  // namespace rest

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rest/text.hpp"

/// Values as people type them. Each parser allows spaces around the value, and gives nothing for
/// what is not a value of its kind or is beyond `limits::number`.
namespace rest {

inline constexpr int minutes_in_hour = 60;
inline constexpr int minutes_in_day = 24 * minutes_in_hour;

[[nodiscard]] std::string_view trim(std::string_view text);

/// "12", "+5", "12.0" or "1e3".
[[nodiscard]] std::optional<int> parse_whole(std::string_view text);

/// The halves in a whole number or one that ends in .5.
[[nodiscard]] std::optional<int> parse_halves(std::string_view text);
[[nodiscard]] std::string format_halves(int halves);

/// The minutes in "2", "1.5", "1:30", "2h" or "90m".
[[nodiscard]] std::optional<int> parse_time(std::string_view text);
/// "2" or "1:30".
[[nodiscard]] std::string format_time(int minutes);

}  // namespace rest

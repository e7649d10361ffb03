#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <string_view>

#include "rest/party.hpp"

/// Dice and periods as they are written on a sheet. Each parser gives nothing for anything else.
namespace rest {

/// The sides of "d8", "1d8" or "8".
[[nodiscard]] std::optional<int> parse_die(std::string_view text);

/// "2d6+1", "d4" or "3".
[[nodiscard]] std::optional<DiceRoll> parse_dice_roll(std::string_view text);
[[nodiscard]] std::string format_dice_roll(const DiceRoll& roll);

/// "d8", "5d10" or "5d10+3d6".
[[nodiscard]] std::optional<WrittenHitDice> parse_hit_dice(std::string_view text);

/// Gives a character whose sheet names only the size of their hit die one for each level.
void match_hit_dice_to_level(Character& character);

/// The names, joined by "/".
[[nodiscard]] std::string joined_names(const std::vector<ClassLevels>& classes);
[[nodiscard]] int total_levels(const std::vector<ClassLevels>& classes);

[[nodiscard]] std::optional<Period> parse_period(std::string_view text);

/// "4h", "1h30m", "10 minutes", "7d", or the name of a rest.
[[nodiscard]] std::optional<Duration> parse_duration(std::string_view text);
inline constexpr std::string_view duration_forms =
    "a time such as 4h, 10m or 7d, or short, long or extended for until that rest";

/// "for 4h", or "until a long rest".
[[nodiscard]] std::string span_in_words(const Duration& duration);

/// The types of member that a word and a report give as one text.
template <class T>
concept WrittenAsText = std::same_as<T, std::string> || std::same_as<T, Recharge> ||
                        std::same_as<T, std::optional<DiceRoll>>;

/// Empty for what is absent.
[[nodiscard]] std::string to_text(const std::optional<DiceRoll>& roll);
[[nodiscard]] std::string to_text(const std::optional<Duration>& duration);
[[nodiscard]] std::string to_text(Period period);
[[nodiscard]] inline std::string to_text(const std::string& text) { return text; }

}  // namespace rest

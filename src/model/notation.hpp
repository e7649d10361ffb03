#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rest/party.hpp"

/// Dice and periods as they are written on a sheet. Each parser gives nothing for anything else.
namespace rest {

/// The sides of "d8", "1d8" or "8".
[[nodiscard]] std::optional<int> parse_die(std::string_view text);

/// "2d6+1", "d4" or "3".
[[nodiscard]] std::optional<DiceRoll> parse_dice_roll(std::string_view text);
[[nodiscard]] std::string format_dice_roll(const DiceRoll& roll);

struct WrittenHitDice {
  /// Largest first, none spent.
  std::vector<HitDice> dice;
  /// Only a size was given, and `dice` has one of it.
  bool follow_level = false;
};

/// "d8", "5d10" or "5d10+3d6".
[[nodiscard]] std::optional<WrittenHitDice> parse_hit_dice(std::string_view text);

/// Gives a character whose sheet names only the size of their hit die one for each level.
void match_hit_dice_to_level(Character& character);

[[nodiscard]] std::optional<Period> parse_period(std::string_view text);

}  // namespace rest

#pragma once

#include <compare>
#include <cstdint>
#include <optional>

#include "rest/id.hpp"
#include "rest/party.hpp"

namespace rest {

/// A kind of number in a party. The comments say what `Place::index` counts.
enum class Part : std::uint8_t {
  day,
  hp,
  max_hp,
  temp_hp,
  level,
  proficiency_bonus,
  track,          // in `tracks`
  half_points,    // the ability
  damage,         // the ability
  save,           // the ability
  skill,          // in `skills`
  dice_left,      // the die's sides
  dice_max,       // the die's sides
  resource_left,  // in `resources`
  resource_max,   // in `resources`
  item_count,     // in `gear` or `stock`, as are the next three
  item_notches,
  item_improved,  // 0 or 1
  item_die,       // its sides
  condition,      // in `conditions`; 0 or 1
};

/// The address of one number in a party. Edits, rules and events all name numbers this way.
struct Place {
  Index owner = nobody;
  Part part = Part::day;
  Index index = 0;

  friend auto operator<=>(const Place&, const Place&) = default;
};

/// Nothing where the sheet does not give the number.
[[nodiscard]] std::optional<int> get(const Party& party, Place place);

void set(Party& party, Place place, int value);

/// Where an item stands among someone's items. One that is missing is added, with a count of 0.
Index item_entry(Party& party, Index owner, const Id& item);

/// Where a condition stands among a character's. One that is missing is added, not held.
Index condition_entry(Character& character, const Id& condition);

}  // namespace rest

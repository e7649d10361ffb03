#pragma once

#include <compare>
#include <optional>
#include <vector>

#include "rest/id.hpp"
#include "rest/party.hpp"

namespace rest {

/// The address of one number in a party. Edits, rules and events all name numbers this way.
struct FieldRef {
  Index owner = the_party;
  Field field = Field::day;
  Index index = 0;

  friend auto operator<=>(const FieldRef&, const FieldRef&) = default;
};

/// Nothing where the sheet does not give the number.
[[nodiscard]] std::optional<int> get(const Party& party, FieldRef ref);

void set(Party& party, FieldRef ref, int value);

/// Every number that a character could have, or the party for `the_party`, in order.
[[nodiscard]] std::vector<FieldRef> refs_of(const Party& party, Index owner);

/// Where an item stands among someone's items. One that is missing is added, with a count of 0.
Index item_entry(Party& party, Index owner, const Id& item);

/// Where a condition stands among a character's. One that is missing is added, not held.
Index condition_entry(Character& character, const Id& condition);

}  // namespace rest

#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "rest/field_ref.hpp"
#include "rules/bound_rules.hpp"

namespace rest {

/// What a character's classes, levels and features give them, with nothing spent.
struct Grants {
  /// Largest first. Empty unless the rules give a die for each of the character's classes.
  std::vector<HitDice> hit_dice;
  /// Each has a maximum above 0, and its name from the rules.
  std::vector<Resource> pools;
  /// The sum of the rules' `first_level_hp` and `level_hp` over those dice.
  std::optional<int> hit_points;
  /// The numbers that the sheet lacks, and without which something above was left out.
  std::set<FieldRef> lacking;
};

/// A formula that divides by zero throws `Fault::invalid_file`.
[[nodiscard]] Grants grants_to(const BoundRules& rules, const Party& party, Index who);

/// A word for each of `Grants::lacking`: "con=N".
[[nodiscard]] std::vector<std::string> lacking_words(const BoundRules& rules, const Party& party,
                                                     Index who);

/// Where a character has a granted pool, under any of its spellings.
[[nodiscard]] std::optional<Index> find_granted(const BoundRules& rules, const Character& character,
                                                const Id& pool);

}  // namespace rest

#include "rest/party.hpp"

#include <algorithm>

namespace rest {

std::optional<Index> find_ability(std::string_view key) {
  for (Index ability = 0; ability < ability_count; ++ability) {
    if (key == ability_names[ability] || key == ability_full_names[ability]) {
      return ability;
    }
  }
  return std::nullopt;
}

bool Character::has(std::string_view condition_key) const {
  return std::ranges::any_of(conditions, [&](const Condition& condition) {
    return condition.held && condition.id.key == condition_key;
  });
}

}  // namespace rest

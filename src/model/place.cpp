#include "rest/place.hpp"

#include <algorithm>
#include <type_traits>

namespace rest {
namespace {

/// The hit dice of one size. A sheet that can be changed gains an empty pool if it has none.
HitDice& pool(Character& character, Index sides) {
  const int size = static_cast<int>(sides);
  auto at = std::ranges::lower_bound(character.hit_dice, size, std::greater(), &HitDice::sides);
  if (at == character.hit_dice.end() || at->sides != size) {
    at = character.hit_dice.insert(at, {.sides = size});
  }
  return *at;
}

const HitDice& pool(const Character& character, Index sides) {
  static constexpr HitDice none;
  const auto at = std::ranges::find(character.hit_dice, static_cast<int>(sides), &HitDice::sides);
  return at == character.hit_dice.end() ? none : *at;
}

/// Calls `use` with the member that a place names, whatever its type.
template <class SomeParty, class Use>
auto visit_member(SomeParty& party, Place place, Use use) {
  const auto sheet = [&]() -> auto& { return party.characters[place.owner]; };
  const auto item = [&]() -> auto& { return party.items_of(place.owner)[place.index]; };
  // clang-format off
  switch (place.part) {
    case Part::day:               break;
    case Part::hp:                return use(sheet().hp);
    case Part::max_hp:            return use(sheet().max_hp);
    case Part::temp_hp:           return use(sheet().temp_hp);
    case Part::level:             return use(sheet().level);
    case Part::proficiency_bonus: return use(sheet().proficiency_bonus);
    case Part::track:             return use(sheet().tracks[place.index]);
    case Part::half_points:       return use(sheet().half_points[place.index]);
    case Part::damage:            return use(sheet().ability_damage[place.index]);
    case Part::save:              return use(sheet().saves[place.index]);
    case Part::skill:             return use(sheet().skills[place.index].total);
    case Part::dice_left:         return use(pool(sheet(), place.index).left);
    case Part::dice_max:          return use(pool(sheet(), place.index).max);
    case Part::resource_left:     return use(sheet().resources[place.index].left);
    case Part::resource_max:      return use(sheet().resources[place.index].max);
    case Part::item_count:        return use(item().count);
    case Part::item_notches:      return use(item().notches);
    case Part::item_improved:     return use(item().improved);
    case Part::item_die:          return use(item().die);
    case Part::condition:         return use(sheet().conditions[place.index].held);
  }
  // clang-format on
  return use(party.day);
}

}  // namespace

std::optional<int> get(const Party& party, Place place) {
  return visit_member(party, place, [](const auto& member) { return std::optional<int>(member); });
}

void set(Party& party, Place place, int value) {
  visit_member(party, place,
               [&]<class Member>(Member& member) { member = static_cast<Member>(value); });
}

Index item_entry(Party& party, Index owner, const Id& item) {
  auto& items = party.items_of(owner);
  // Of several that the rules take for one item, the one that was named comes first.
  const auto named = std::ranges::find_if(items, [&](const Item& other) {
    return other.id == item && fold(other.id.text) == fold(item.text);
  });
  if (named != items.end()) {
    return static_cast<Index>(named - items.begin());
  }
  if (const auto found = find_key(items, item.key)) {
    return *found;
  }
  items.push_back({.id = item});
  return size_of(items) - 1;
}

Index condition_entry(Character& character, const Id& condition) {
  if (const auto found = find_key(character.conditions, condition.key)) {
    return *found;
  }
  character.conditions.push_back({.id = condition, .held = false});
  return size_of(character.conditions) - 1;
}

}  // namespace rest

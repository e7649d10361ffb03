#include "rest/place.hpp"

#include <algorithm>

#include "model/fields.hpp"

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

/// The record of this type that holds a place's number.
template <class Record, class SomeParty>
auto& record_at(SomeParty& party, Place place) {
  if constexpr (std::same_as<Record, Party>) {
    return party;
  } else if constexpr (std::same_as<Record, Character>) {
    return party.characters[place.owner];
  } else if constexpr (std::same_as<Record, Item>) {
    return party.items_of(place.owner)[place.index];
  } else if constexpr (std::same_as<Record, HitDice>) {
    return pool(party.characters[place.owner], place.index);
  } else if constexpr (std::same_as<Record, Skill>) {
    return party.characters[place.owner].skills[place.index];
  } else if constexpr (std::same_as<Record, Resource>) {
    return party.characters[place.owner].resources[place.index];
  } else {
    return party.characters[place.owner].conditions[place.index];
  }
}

/// One number for each ability or track.
template <class T>
concept NumberList = std::ranges::range<T> && StoredNumber<std::ranges::range_value_t<T>>;

/// Calls `use` with the number that a place names, whatever its type.
template <class SomeParty, class Use>
void visit_number(SomeParty& party, Place place, Use use) {
  std::visit(
      [&]<class T, class Record>([[maybe_unused]] T Record::* member) {
        if constexpr (StoredNumber<T>) {
          use(record_at<Record>(party, place).*member);
        } else if constexpr (NumberList<T>) {
          use((record_at<Record>(party, place).*member)[place.index]);
        }
      },
      spec_of(place.part).member);
}

}  // namespace

std::optional<int> get(const Party& party, Place place) {
  std::optional<int> value;
  visit_number(party, place, [&](const auto& number) { value = number; });
  return value;
}

void set(Party& party, Place place, int value) {
  visit_number(party, place, [&]<class T>(T& number) { number = static_cast<T>(value); });
}

std::vector<Place> places_of(const Party& party, Index owner) {
  std::vector<Place> places;
  const auto add = [&]<class Record>(const Record& record, Index index) {
    for (const FieldSpec& field : fields_of<Record>) {
      const auto add_member = [&]<class T>([[maybe_unused]] const T& member) {
        if constexpr (NumberList<T>) {
          for (Index each = 0; each < size_of(member); ++each) {
            places.push_back({owner, *field.part, each});
          }
        } else {
          places.push_back({owner, *field.part, index});
        }
      };
      if (field.part) {
        visit_field(field, add_member, record);
      }
    }
  };
  const auto add_each = [&](const auto& list) {
    for (Index index = 0; index < size_of(list); ++index) {
      add(list[index], index);
    }
  };
  add_each(party.items_of(owner));
  if (owner == nobody) {
    add(party, 0);
  } else {
    const Character& character = party.characters[owner];
    add(character, 0);
    add_each(character.skills);
    add_each(character.resources);
    add_each(character.conditions);
    for (const HitDice& dice : character.hit_dice) {
      add(dice, static_cast<Index>(dice.sides));
    }
  }
  std::ranges::sort(places);
  return places;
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

#include "rest/field_ref.hpp"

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
auto& record_at(SomeParty& party, FieldRef ref) {
  if constexpr (std::same_as<Record, Party>) {
    return party;
  } else if constexpr (std::same_as<Record, Character>) {
    return party.characters[ref.owner];
  } else if constexpr (std::same_as<Record, Item>) {
    return party.items_of(ref.owner)[ref.index];
  } else if constexpr (std::same_as<Record, HitDice>) {
    return pool(party.characters[ref.owner], ref.index);
  } else if constexpr (std::same_as<Record, Skill>) {
    return party.characters[ref.owner].skills[ref.index];
  } else if constexpr (std::same_as<Record, Resource>) {
    return party.characters[ref.owner].resources[ref.index];
  } else {
    return party.characters[ref.owner].conditions[ref.index];
  }
}

/// One number for each ability or track.
template <class T>
concept NumberList = std::ranges::range<T> && StoredNumber<std::ranges::range_value_t<T>>;

/// Calls `use` with the number that a place names, whatever its type.
template <class SomeParty, class Use>
void visit_number(SomeParty& party, FieldRef ref, Use use) {
  std::visit(
      [&]<class T, class Record>([[maybe_unused]] T Record::* member) {
        if constexpr (StoredNumber<T>) {
          use(record_at<Record>(party, ref).*member);
        } else if constexpr (NumberList<T>) {
          use((record_at<Record>(party, ref).*member)[ref.index]);
        }
      },
      spec_of(ref.field).member);
}

}  // namespace

std::optional<int> get(const Party& party, FieldRef ref) {
  std::optional<int> value;
  visit_number(party, ref, [&](const auto& number) { value = number; });
  return value;
}

void set(Party& party, FieldRef ref, int value) {
  visit_number(party, ref, [&]<class T>(T& number) { number = static_cast<T>(value); });
}

std::vector<FieldRef> refs_of(const Party& party, Index owner) {
  std::vector<FieldRef> refs;
  const auto add = [&]<class Record>(const Record& record, Index index) {
    for (const FieldSpec& spec : fields_of<Record>) {
      const auto add_member = [&]<class T>([[maybe_unused]] const T& member) {
        if constexpr (NumberList<T>) {
          for (Index each = 0; each < size_of(member); ++each) {
            refs.push_back({owner, *spec.field, each});
          }
        } else {
          refs.push_back({owner, *spec.field, index});
        }
      };
      if (spec.field) {
        visit_field(spec, add_member, record);
      }
    }
  };
  const auto add_each = [&](const auto& list) {
    for (Index index = 0; index < size_of(list); ++index) {
      add(list[index], index);
    }
  };
  add_each(party.items_of(owner));
  if (owner == the_party) {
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
  std::ranges::sort(refs);
  return refs;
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

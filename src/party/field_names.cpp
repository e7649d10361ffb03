#include <algorithm>
#include <string>

#include "rest/party_file.hpp"
#include "text/parse.hpp"

namespace rest {
namespace {

/// A key of a character's sheet, as their file spells it.
std::string spelt(const Character& character, std::string_view key) {
  if (character.spellings.empty()) {
    return std::string(key);
  }
  const auto found = std::ranges::find(character.spellings, Id(key));
  return found == character.spellings.end() ? std::string(key) : found->text;
}

}  // namespace

std::string field_name(const Rules& rules, const Party& party, Place place) {
  const auto sheet = [&]() -> const Character& { return party.characters[place.owner]; };
  const auto key = [&](std::string_view name) { return spelt(sheet(), name); };
  const auto in = [&](std::string_view parent, std::string_view name) {
    return std::move(key(parent).append(".").append(name));
  };
  const auto item = [&] {
    const std::string& name = party.items_of(place.owner)[place.index].id.text;
    return place.owner == nobody ? "stock." + name : in("gear", name);
  };
  const auto dice = [&] { return in("hit_dice", "d" + std::to_string(place.index)); };
  // clang-format off
  switch (place.part) {
    case Part::day:               break;
    case Part::hp:                return key("hp");
    case Part::max_hp:            return key("max_hp");
    case Part::temp_hp:           return key("temp_hp");
    case Part::level:             return key("level");
    case Part::proficiency_bonus: return key("proficiency_bonus");
    case Part::track:             return key(rules.tracks[place.index].id.text);
    case Part::half_points:       return in("abilities", ability_names[place.index]);
    case Part::damage:            return in("ability_damage", ability_names[place.index]);
    case Part::save:              return in("saves", ability_names[place.index]);
    case Part::skill:             return in("skills", sheet().skills[place.index].id.text);
    case Part::dice_left:         return dice();
    case Part::dice_max:          return dice() + ".max";
    case Part::resource_left:     return in("resources", sheet().resources[place.index].id.text);
    case Part::resource_max:      return in("resources", sheet().resources[place.index].id.text) + ".max";
    case Part::item_count:        return item();
    case Part::item_notches:      return item() + ".notches";
    case Part::item_improved:     return item() + ".improved";
    case Part::item_die:          return item() + ".die";
    case Part::condition:         return in("conditions", sheet().conditions[place.index].id.text);
  }
  // clang-format on
  return "day";
}

std::string field_json(Part part, int value) {
  switch (part) {
    case Part::half_points:
      return format_halves(value);
    case Part::item_improved:
    case Part::condition:
      return value != 0 ? "true" : "false";
    case Part::item_die:
      return "\"d" + std::to_string(value) + "\"";
    default:
      return std::to_string(value);
  }
}

}  // namespace rest

#include "party/reader.hpp"

#include <array>
#include <iterator>
#include <utility>

#include <fmt/format.h>

#include "party/holdings.hpp"
#include "party/keys.hpp"
#include "rest/party_file.hpp"
#include "sheet/notation.hpp"
#include "text/parse.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

enum class PartyKey : std::uint8_t { format, name, rules, day, setting, stock, characters };
constexpr std::array<Key, 7> party_keys{"format",  "name",  "rules",     "day",
                                        "setting", "stock", "characters"};

enum class SheetKey : std::uint8_t {
  name,
  class_name,
  level,
  hp,
  max_hp,
  temp_hp,
  proficiency_bonus,
  hit_dice,
  abilities,
  ability_damage,
  skills,
  saves,
  proficiencies,
  gear,
  resources,
  conditions,
  routine,
};
constexpr std::array<Key, 17> sheet_keys{"name",
                                         "class",
                                         "level",
                                         "hp",
                                         Key("max_hp", "maxhp"),
                                         Key("temp_hp", "temphp"),
                                         Key("proficiency_bonus", "proficiencybonus"),
                                         Key("hit_dice", "hitdice"),
                                         "abilities",
                                         Key("ability_damage", "abilitydamage"),
                                         "skills",
                                         "saves",
                                         "proficiencies",
                                         "gear",
                                         "resources",
                                         "conditions",
                                         "routine"};

/// Calls `use` with each ability in an object, named short or in full, and its value.
template <class Use>
void read_per_ability(json::Value object, Use use) {
  static const std::vector<Key> keys = [] {
    std::vector<Key> both(ability_names.begin(), ability_names.end());
    both.insert(both.end(), ability_full_names.begin(), ability_full_names.end());
    return both;
  }();
  PerAbility<bool> seen{};
  read_known(object, keys, [&](std::size_t key, json::Value member) {
    if (std::exchange(seen[key % ability_count], true)) {
      fail_duplicate(member);
    }
    use(key % ability_count, member);
  });
}

int as_half_points(json::Value value) {
  const auto halves = parse_halves(value.text());
  if (!halves || *halves < 0) {
    json::fail_kind(
        value, fmt::format("a score from 0 to {}, whole or with a half point", limits::number));
  }
  return *halves;
}

class SheetReader {
 public:
  explicit SheetReader(const Rules& rules)
      : rules_(&rules),
        keys_(keys_of(rules.lists, keys_of(rules.tracks, {sheet_keys.begin(), sheet_keys.end()}))) {
  }

  [[nodiscard]] Character read(json::Value sheet) const {
    Character character = new_character(*rules_, "");
    character.where = sheet.where();
    std::array<std::optional<json::Value>, static_cast<std::size_t>(SheetKey::max_hp) + 1> basics;
    read_known(sheet, keys_, [&](std::size_t key, json::Value member) {
      if (key < basics.size()) {
        basics.at(key) = member;
      }
      if (member.key() != keys_[key].name) {
        character.spellings.emplace_back(member.key());
      }
      read_member(key, member, character);
    });
    const auto required = [&](SheetKey key) {
      const auto position = static_cast<std::size_t>(key);
      if (!basics.at(position)) {
        fail_at(sheet.where(),
                fmt::format("{} has no '{}'",
                            key == SheetKey::name ? "this character" : printable(character.id.text),
                            keys_[position].name));
      }
      return *basics.at(position);
    };
    if (const json::Value name = required(SheetKey::name);
        const auto problem = name_problem(character.id)) {
      fail_at(name.where(), *problem);
    }
    const json::Value hp = required(SheetKey::hp);
    character.max_hp = json::as_whole(required(SheetKey::max_hp), 0);
    character.hp = json::as_whole(hp, 0, character.max_hp);
    match_hit_dice_to_level(character);
    return character;
  }

 private:
  void read_member(std::size_t key, json::Value value, Character& character) const {
    if (key < sheet_keys.size()) {
      read_built_in(static_cast<SheetKey>(key), value, character);
    } else if (const std::size_t track = key - sheet_keys.size(); track < character.tracks.size()) {
      character.tracks[track] =
          json::as_whole(value, rules_->tracks[track].min, rules_->tracks[track].max);
    } else {
      character.lists[track - character.tracks.size()] = read_names(value);
    }
  }

  void read_built_in(SheetKey key, json::Value value, Character& character) const {
    switch (key) {
      case SheetKey::name:
        character.id = Id(json::as_text(value));
        break;
      case SheetKey::class_name:
        character.class_name = json::as_text(value);
        break;
      case SheetKey::level:
        character.level = json::as_whole(value, 0);
        break;
      case SheetKey::hp:
      case SheetKey::max_hp:
        break;  // One limits the other, so they wait until both are found.
      case SheetKey::temp_hp:
        character.temp_hp = json::as_whole(value, 0);
        break;
      case SheetKey::proficiency_bonus:
        character.proficiency_bonus = json::as_whole(value, 0);
        break;
      case SheetKey::hit_dice:
        read_hit_dice(value, character);
        break;
      case SheetKey::abilities:
        read_per_ability(value, [&](std::size_t ability, json::Value score) {
          character.half_points[ability] = as_half_points(score);
        });
        break;
      case SheetKey::ability_damage:
        read_per_ability(value, [&](std::size_t ability, json::Value damage) {
          character.ability_damage[ability] = json::as_whole(damage, 0);
        });
        break;
      case SheetKey::saves:
        read_per_ability(value, [&](std::size_t ability, json::Value total) {
          character.saves[ability] = json::as_whole(total);
        });
        break;
      case SheetKey::skills:
        character.skills = read_skills(value, *rules_);
        break;
      case SheetKey::proficiencies:
        for (const std::string& training : read_names(value)) {
          character.proficiencies.push_back(rules_->training_id(training));
        }
        break;
      case SheetKey::gear:
        character.gear = read_items(value, *rules_);
        break;
      case SheetKey::resources:
        character.resources = read_resources(value);
        break;
      case SheetKey::conditions:
        character.conditions = read_conditions(value);
        break;
      case SheetKey::routine:
        character.routines = read_routines(value, *rules_);
        break;
    }
  }

  const Rules* rules_;
  std::vector<Key> keys_;
};

std::vector<Character> read_characters(json::Value array, const Rules& rules) {
  const auto count = static_cast<std::size_t>(std::ranges::distance(json::as_array(array)));
  if (count > limits::characters) {
    fail_at(array.where(),
            fmt::format("these are {} characters, and the limit is {}", count, limits::characters));
  }
  const SheetReader reader(rules);
  std::vector<Character> characters;
  characters.reserve(count);
  for (const json::Value sheet : array) {
    characters.push_back(reader.read(sheet));
  }
  if (const auto repeat = find_repeat(characters)) {
    fail_at((*std::next(array.begin(), *repeat)).find("name").value_or(array).where(),
            fmt::format(
                "two characters are called {}; names must differ in more than case and punctuation",
                quote(characters[*repeat].id.text)));
  }
  return characters;
}

void read_setting(json::Value object, const Rules& rules, Party& party) {
  read_known(object, keys_of(rules.inputs), [&](std::size_t input, json::Value value) {
    party.setting[input] = parse_value(rules.inputs[input], json::as_typed(value));
    if (!party.setting[input]) {
      fail_at(value.where(), fmt::format("{} {}", quote(value.key()),
                                         explain_value(rules.inputs[input], value.text())));
    }
  });
}

}  // namespace

void check_party_outline(json::Value party) {
  if (!party.is(json::Kind::object)) {
    fail_at(party.where(), R"(a party is an object: { "characters": [ ... ] })");
  }
  bool has_characters = false;
  read_known(party, party_keys, [&](std::size_t position, json::Value value) {
    const auto key = static_cast<PartyKey>(position);
    has_characters = has_characters || key == PartyKey::characters;
    if (key == PartyKey::format) {
      json::check_format(value, format_version);
    } else if (key == PartyKey::rules && trim(json::as_text(value)).empty()) {
      json::fail_kind(value, "a system's name or a rule file's path");
    }
  });
  if (!has_characters) {
    fail_at(party.where(),
            party.find("system") && party.find("items")
                ? "this is an exported actor, not a party; make one from it with rest import"
                : "this is not a party: it has no 'characters'");
  }
}

Party read_party(json::Value party, const Rules& rules) {
  Party read{.setting = std::vector<std::optional<int>>(rules.inputs.size())};
  read_known(party, party_keys, [&](std::size_t key, json::Value value) {
    // clang-format off
    switch (static_cast<PartyKey>(key)) {
      case PartyKey::format:     break;
      case PartyKey::name:       read.name = json::as_typed(value); break;
      case PartyKey::rules:      read.rules = json::as_text(value); break;
      case PartyKey::day:        read.day = json::as_whole(value, 0); break;
      case PartyKey::setting:    read_setting(value, rules, read); break;
      case PartyKey::stock:      read.stock = read_items(value, rules); break;
      case PartyKey::characters: read.characters = read_characters(value, rules); break;
    }
    // clang-format on
  });
  return read;
}

}  // namespace rest

#include "party/reader.hpp"

#include <array>
#include <iterator>
#include <utility>

#include <fmt/format.h>

#include "model/notation.hpp"
#include "party/holdings.hpp"
#include "party/keys.hpp"
#include "party/scores.hpp"
#include "rest/party_file.hpp"
#include "text/parse.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

using Scope = UnreadKeys::Scope;

enum class PartyKey : std::uint8_t { format, name, rules, day, setting, stock, characters };
constexpr std::array party_keys{Key("format", Shape::text),     Key("name", Shape::text),
                                Key("rules", Shape::text),      Key("day", Shape::number),
                                Key("setting", Shape::setting), Key("stock", Shape::items),
                                Key("characters", Shape::text)};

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
constexpr std::array sheet_keys{Key("name", Shape::text),
                                Key("class", Shape::text),
                                Key("level", Shape::number),
                                Key("hp", Shape::number),
                                Key("max_hp", "maxhp", Shape::number),
                                Key("temp_hp", "temphp", Shape::number),
                                Key("proficiency_bonus", "proficiencybonus", Shape::number),
                                Key("hit_dice", "hitdice", Shape::dice),
                                Key("abilities", Shape::abilities),
                                Key("ability_damage", "abilitydamage", Shape::abilities),
                                Key("skills", Shape::skills),
                                Key("saves", Shape::abilities),
                                Key("proficiencies", Shape::list),
                                Key("gear", Shape::items),
                                Key("resources", Shape::pools),
                                Key("conditions", Shape::conditions),
                                Key("routine", Shape::routines)};

/// `sheet_keys`, then the rules' tracks, then their lists.
std::vector<Key> all_sheet_keys(const Rules& rules) {
  return keys_of(rules.lists, Shape::list,
                 keys_of(rules.tracks, Shape::number, {sheet_keys.begin(), sheet_keys.end()}));
}

/// Calls `use` with each ability in an object, named short or in full, and its value.
template <class Use>
void read_per_ability(json::Value object, UnreadKeys& unread, Use use) {
  static const std::vector<Key> keys = [] {
    std::vector<Key> both;
    for (const auto& names : {ability_names, ability_full_names}) {
      for (const std::string_view name : names) {
        both.emplace_back(name, Shape::number);
      }
    }
    return both;
  }();
  PerAbility<bool> seen{};
  unread.read(object, Scope::closed, keys, [&](std::size_t key, json::Value member) {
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

/// A number with a sign is a modifier, and stands for a score that has it.
void read_scores(json::Value object, Character& character, UnreadKeys& unread) {
  // Where modifiers are not scores, hardly anyone's best score is this low.
  constexpr int low_score = 5;
  const Rules& rules = unread.rules();
  std::optional<int> best_unsigned;
  read_per_ability(object, unread, [&](std::size_t ability, json::Value value) {
    const bool has_sign = is_signed(value.text());
    const auto score = has_sign ? score_for_modifier(rules, value.text()) : std::nullopt;
    const int halves = score ? 2 * *score : as_half_points(value);
    character.half_points[ability] = halves;
    if (!has_sign) {
      best_unsigned = std::max(best_unsigned.value_or(0), halves / 2);
    } else if (!score) {
      unread.add(value, fmt::format("no score has this modifier, so it is taken as a score of {}",
                                    format_halves(halves)));
    }
  });
  if (best_unsigned && *best_unsigned <= low_score &&
      modifier_for_score(rules, *best_unsigned).value_or(0) < 0) {
    unread.add(object, R"(these are taken as scores; write a modifier with its sign, as "+2")");
  }
}

class SheetReader {
 public:
  SheetReader(std::span<const Key> keys, UnreadKeys& unread)
      : rules_(&unread.rules()), keys_(keys), unread_(&unread) {}

  [[nodiscard]] Character read(json::Value sheet) const {
    Character character = new_character(*rules_, "");
    character.where = sheet.where();
    std::array<std::optional<json::Value>, static_cast<std::size_t>(SheetKey::max_hp) + 1> basics;
    unread_->read(sheet, Scope::outer, keys_, [&](std::size_t key, json::Value member) {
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
    doubt_single_hit_die(sheet, character);
    return character;
  }

 private:
  /// Printed sheets write "1d8" for a die that comes once a level.
  void doubt_single_hit_die(json::Value sheet, const Character& character) const {
    if (character.level <= 1 || character.hit_dice.size() != 1 || character.hit_dice[0].max != 1) {
      return;
    }
    if (const auto dice = sheet.find("hitdice"); dice && dice->is(json::Kind::string)) {
      unread_->add(*dice, fmt::format(R"(this is one die in all; "d{}" is one for each level)",
                                      character.hit_dice[0].sides));
    }
  }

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
        read_hit_dice(value, character, *unread_);
        break;
      case SheetKey::abilities:
        read_scores(value, character, *unread_);
        break;
      case SheetKey::ability_damage:
        read_per_ability(value, *unread_, [&](std::size_t ability, json::Value damage) {
          character.ability_damage[ability] = json::as_whole(damage, 0);
        });
        break;
      case SheetKey::saves:
        read_per_ability(value, *unread_, [&](std::size_t ability, json::Value total) {
          character.saves[ability] = json::as_whole(total);
        });
        break;
      case SheetKey::skills:
        character.skills = read_skills(value, *unread_);
        break;
      case SheetKey::proficiencies:
        character.proficiencies = read_proficiencies(value, *unread_);
        break;
      case SheetKey::gear:
        character.gear = read_items(value, *unread_);
        break;
      case SheetKey::resources:
        character.resources = read_resources(value, *unread_);
        break;
      case SheetKey::conditions:
        character.conditions = read_conditions(value, *unread_);
        break;
      case SheetKey::routine:
        character.routines = read_routines(value, *unread_);
        break;
    }
  }

  const Rules* rules_;
  std::span<const Key> keys_;
  UnreadKeys* unread_;
};

std::vector<Character> read_characters(json::Value array, const SheetReader& reader) {
  const auto count = static_cast<std::size_t>(std::ranges::distance(json::as_array(array)));
  if (count > limits::characters) {
    fail_at(array.where(),
            fmt::format("these are {} characters, and the limit is {}", count, limits::characters));
  }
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

void read_setting(json::Value object, Party& party, UnreadKeys& unread) {
  const Rules& rules = unread.rules();
  const std::vector<Key> keys = keys_of(rules.inputs, Shape::input);
  unread.read(object, Scope::closed, keys, [&](std::size_t input, json::Value value) {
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
  const std::vector<Key> keys = all_sheet_keys(rules);
  UnreadKeys unread(rules, party, party_keys, keys);
  const SheetReader sheets(keys, unread);
  unread.read(party, Scope::outer, party_keys, [&](std::size_t key, json::Value value) {
    // clang-format off
    switch (static_cast<PartyKey>(key)) {
      case PartyKey::format:     break;
      case PartyKey::name:       read.name = json::as_typed(value); break;
      case PartyKey::rules:      read.rules = json::as_text(value); break;
      case PartyKey::day:        read.day = json::as_whole(value, 0); break;
      case PartyKey::setting:    read_setting(value, read, unread); break;
      case PartyKey::stock:      read.stock = read_items(value, unread); break;
      case PartyKey::characters: read.characters = read_characters(value, sheets); break;
    }
    // clang-format on
  });
  read.unread = std::move(unread).take();
  return read;
}

}  // namespace rest

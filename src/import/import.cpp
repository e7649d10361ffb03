#include "rest/import.hpp"

#include <algorithm>
#include <unordered_map>

#include <fmt/format.h>

#include "import/differences.hpp"
#include "import/refresh.hpp"
#include "import/workings.hpp"
#include "rest/error.hpp"
#include "rest/party_file.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

using foundry::Refresh;

void set_hit_points(const Refresh& refresh, bool known_before) {
  const Actor& actor = *refresh.actor;
  Character& character = *refresh.character;
  constexpr std::string_view cause =
      "cannot work out the hit point maximum, which needs a CON score and the hit points of every "
      "class level";
  if (actor.max_hp) {
    character.max_hp = *actor.max_hp;
  } else if (known_before) {
    refresh.remarks->push_back(fmt::format("{}; it stays {}", cause, character.max_hp));
  } else {
    throw Error(Fault::invalid_file,
                fmt::format("{}: {}; finish the sheet in Foundry, or type in a maximum there",
                            printable(actor.file), cause));
  }
  character.hp = std::clamp(actor.hp, 0, character.max_hp);
  if (character.hp != actor.hp) {
    refresh.remarks->push_back(fmt::format("hit points: the export has {} of {}, which becomes {}",
                                           actor.hp, character.max_hp, character.hp));
  }
  character.temp_hp = actor.temp_hp;
}

void set_class(const Actor& actor, Character& character) {
  if (actor.level) {
    character.class_name = actor.class_name;
    character.level = actor.level;
    character.proficiency_bonus = actor.proficiency_bonus;
  }
  if (!actor.hit_dice.empty()) {
    character.hit_dice = actor.hit_dice;
    character.hit_dice_follow_level = false;
  }
}

void set_scores(const Refresh& refresh) {
  const Rules& rules = *refresh.rules;
  const Formula& modifier = rules.values[rules.modifier].formula;
  // Such a score plays the part of a modifier, so a CON of 14 would heal 14 more.
  const bool added_whole = modifier.op == Op::name && modifier.id == rules.values[rules.score].id;
  for (Index ability = 0; ability < ability_count; ++ability) {
    const auto score = refresh.actor->scores.at(ability);
    auto& half_points = refresh.character->half_points.at(ability);
    if (score && !(added_whole && half_points)) {
      half_points = 2 * (added_whole ? std::max(0, foundry::modifier_of(*score)) : *score);
      refresh.character->saves.at(ability) = refresh.actor->saves.at(ability);
    }
  }
  if (added_whole) {
    refresh.remarks->push_back(fmt::format(
        "{} adds a score as it is, so any that the sheet lacked is Foundry's modifier, at least 0",
        printable(rules.name)));
  }
}

/// False if the rules keep no such number.
bool set_track(const Refresh& refresh, std::string_view name, int value) {
  const auto index = find_key(refresh.rules->tracks, fold(name));
  if (!index) {
    return false;
  }
  const Track& track = refresh.rules->tracks[*index];
  const int kept = refresh.character->tracks[*index] = std::clamp(value, track.min, track.max);
  if (kept != value) {
    refresh.remarks->push_back(
        fmt::format("{}: the export has {}, which becomes {}", name, value, kept));
  }
  return true;
}

void set_tracks(const Refresh& refresh) {
  const Actor& actor = *refresh.actor;
  for (const auto& [name, value] : {std::pair{"exhaustion", actor.exhaustion},
                                    std::pair{"max_hp_reduction", actor.max_hp_reduction}}) {
    if (!set_track(refresh, name, value) && value > 0) {
      refresh.remarks->push_back(fmt::format("{} {} is left out: {} does not track it", name, value,
                                             printable(refresh.rules->name)));
    }
  }
  set_track(refresh, "armor_bonus", actor.armor_bonus);
}

void refuse_namesakes(std::span<const Actor> actors) {
  std::unordered_map<std::string, const Actor*> by_name;
  for (const Actor& actor : actors) {
    if (const auto [first, fresh] = by_name.emplace(fold(actor.name), &actor); !fresh) {
      throw Error(Fault::usage, fmt::format("{} and {} are both {}; import only one, or rename one "
                                            "in Foundry",
                                            printable(first->second->file), printable(actor.file),
                                            quote(actor.name)));
    }
  }
}

/// Where each actor stands in the party, once the new ones have joined it.
std::vector<Imported> seat(const Rules& rules, Party& party, std::span<const Actor> actors) {
  std::unordered_map<std::string, Index> seats;
  for (Index who = 0; who < size_of(party.characters); ++who) {
    seats.emplace(party.characters[who].id.key, who);
  }
  std::vector<Imported> imported;
  for (const Actor& actor : actors) {
    const auto [place, joins] = seats.emplace(fold(actor.name), size_of(party.characters));
    if (joins) {
      party.characters.push_back(new_character(rules, actor.name));
    }
    imported.push_back({place->second, !joins, actor.gaps});
  }
  if (party.characters.size() > limits::characters) {
    throw Error(Fault::usage,
                fmt::format("a party can have at most {} characters", limits::characters));
  }
  return imported;
}

}  // namespace

std::vector<Imported> import_actors(const Rules& rules, Party& party,
                                    std::span<const Actor> actors) {
  refuse_namesakes(actors);
  const foundry::Vocabulary vocabulary(rules);
  std::vector<Imported> imported = seat(rules, party, actors);
  for (Index index = 0; index < size_of(actors); ++index) {
    Imported& entry = imported[index];
    Character& character = party.characters[entry.who];
    const Character before = character;
    const Refresh refresh{&rules, &vocabulary, &actors[index], &character, &entry.remarks};
    set_class(actors[index], character);
    set_hit_points(refresh, entry.refreshed);
    set_scores(refresh);
    set_tracks(refresh);
    refresh.skills();
    refresh.proficiencies();
    refresh.resources();
    refresh.gear();
    refresh.conditions();
    if (entry.refreshed) {
      entry.changes = foundry::differences(rules, before, character);
    }
  }
  return imported;
}

}  // namespace rest

#include "import/class_tables.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <utility>

#include <fmt/format.h>

#include "evaluation/grants.hpp"
#include "import/names.hpp"
#include "model/notation.hpp"
#include "rest/party_file.hpp"
#include "text/suggest.hpp"

namespace rest::importer {
namespace {

/// The rules' id for a pool, and a name that a tool has for it besides the rules' own spellings.
constexpr auto pool_names = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"favored-enemy", "hunters-mark"},
    {"lay-on-hands", "lay-on-hands-healing-pool"},
    {"lay-on-hands", "lay-on-hands-pool"},
    {"natural-recovery", "natural-recovery-recover-spell-slots"},
    {"rage", "rage-enter"},
});

bool is_slots(const Resource& pool) {
  return pool.id.key == "pactslots" || pool.id.key.starts_with("spellslots");
}

/// What the rules grant to one with these classes, and with the sheet's scores and features.
std::vector<Resource> granted_pools(const BoundRules& rules, const ExternalSheet& sheet) {
  Party party;
  Character& character = party.characters.emplace_back(new_character(rules, sheet.name));
  character.classes = sheet.classes;
  character.class_name = joined_names(sheet.classes);
  character.level = total_levels(sheet.classes);
  for (Index ability = 0; ability < size_of(ExternalSheet::abilities); ++ability) {
    const auto own = rules.find_ability(ExternalSheet::abilities.at(ability));
    if (const auto score = sheet.scores.at(ability); own && score) {
      character.half_points.at(*own) = 2 * *score;
    }
  }
  for (const ExternalSheet::Trait& trait : sheet.traits) {
    if (const auto feature = listed_feature(rules, trait.name); feature && trait.active) {
      character.features.push_back(*feature);
    }
  }
  return grants_to(rules, party, 0).pools;
}

std::vector<Id> names_of(const BoundRules& rules, const Resource& granted) {
  std::vector<Id> names{granted.id};
  if (const auto rule = find_key(rules.resources, granted.id.key)) {
    const std::vector<Id>& spellings = rules.resources[*rule].spellings;
    names.insert(names.end(), spellings.begin(), spellings.end());
  }
  for (const auto& [id, name] : pool_names) {
    if (id == granted.id.text) {
      names.emplace_back(name);
    }
  }
  return names;
}

/// False if the export lacks the pool.
bool apply_grant(ExternalSheet& sheet, const Resource& granted, const std::vector<Id>& names) {
  constexpr std::array unlimited{99, 999};
  bool found = false;
  for (ExternalSheet::Pool& pool : sheet.pools) {
    Resource& uses = pool.resource;
    if (std::ranges::count(names, uses.id) == 0 &&
        std::ranges::find_first_of(pool.other_names, names) == pool.other_names.end()) {
      continue;
    }
    pool.other_names.push_back(std::exchange(uses.id, granted.id));
    if (!std::exchange(found, true)) {
      pool.other_names.insert(pool.other_names.end(), names.begin(), names.end());
    }
    if (!pool.exact_recharge) {
      uses.recharge = granted.recharge;
    }
    if (std::ranges::count(unlimited, uses.max) > 0) {
      uses.left = uses.max = 0;
    }
  }
  if (!found) {
    sheet.pools.push_back({.resource = granted, .other_names = names, .estimated = true});
  }
  return found;
}

/// Two wands of a kind become "wand" and "wand-2".
void number_namesakes(std::vector<ExternalSheet::Pool>& pools) {
  std::unordered_map<std::string, int> times_seen;
  for (ExternalSheet::Pool& pool : pools) {
    Id& id = pool.resource.id;
    const Id plain = id;
    while (!times_seen.emplace(id.key, 1).second) {
      id = Id(fmt::format("{}-{}", plain.text, ++times_seen[plain.key]));
    }
  }
}

}  // namespace

std::vector<Resource> slots_of(std::string_view system, std::span<const Caster> casters,
                               int pact_level) {
  constexpr int top_level = 20;
  constexpr int spell_levels = 9;
  const auto has_slots = [](const Caster& each) {
    return each.rounds_up || each.levels >= each.divisor;
  };
  const bool alone = std::ranges::count_if(casters, has_slots) == 1;
  int level = 0;
  for (const auto& [levels, divisor, rounds_up] : casters) {
    const bool up = rounds_up || (alone && levels >= divisor);
    level += (levels + (up ? divisor - 1 : 0)) / divisor;
  }
  // Every caster has the slots of a wizard, and of a warlock, of some level.
  ExternalSheet stand_in;
  for (const auto& [name, levels] : {std::pair{"wizard", level}, {"warlock", pact_level}}) {
    if (levels > 0) {
      stand_in.classes.push_back({Id(name), std::min(levels, top_level)});
    }
  }
  const std::vector<Resource> granted = stand_in.classes.empty()
                                            ? std::vector<Resource>()
                                            : granted_pools(load_rules(system), stand_in);
  std::vector<Resource> slots;
  const auto add = [&](const Id& id, Period period) {
    const auto found = find_key(granted, id.key);
    slots.push_back(
        {.id = id, .max = found ? granted[*found].max : 0, .recharge = Recharge(period)});
  };
  for (int spell = 1; spell <= spell_levels; ++spell) {
    add(Id(fmt::format("spell-slots-{}", spell)), Period::long_rest);
  }
  add(Id("pact-slots"), Period::short_rest);
  return slots;
}

std::optional<Id> listed_feature(const BoundRules& rules, std::string_view trait) {
  const auto index = find_key(rules.features, rules.feature_id(trait).key);
  // Sustenance comes with one class, and also from items.
  if (!index || (rules.features[*index].from && trait != sustenance)) {
    return std::nullopt;
  }
  return rules.features[*index].id;
}

void apply_class_tables(ExternalSheet& sheet) {
  const Rules rules = load_rules(sheet.system);
  const std::vector<Resource> granted = granted_pools(rules, sheet);
  Names lacking;
  for (const Resource& pool : granted) {
    if (!is_slots(pool) && !apply_grant(sheet, pool, names_of(rules, pool))) {
      lacking.emplace_back(pool.id.text);
    }
  }
  if (!lacking.empty()) {
    sheet.warnings.push_back(fmt::format(
        "took from the class table what the export does not count: {}", list_of(lacking, "and")));
  }
  number_namesakes(sheet.pools);
}

}  // namespace rest::importer

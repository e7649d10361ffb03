#include <algorithm>

#include <fmt/format.h>

#include "import/class_tables.hpp"
#include "import/foundry/actor.hpp"
#include "text/unicode.hpp"

namespace rest::importer::foundry {
namespace {

std::vector<Resource> slots_by_class(Actor& actor) {
  std::vector<Caster> casters;
  int pact_level = 0;
  for (const Class& taken : actor.classes) {
    const std::string_view kind = taken.progression;
    if (kind == "pact") {
      pact_level += taken.levels;
    } else if (kind == "full" || kind == "third") {
      casters.push_back({taken.levels, kind == "full" ? 1 : 3});
    } else if (kind == "half" || kind == "artificer") {
      casters.push_back({taken.levels, 2, kind == "artificer" || taken.rules_of_2024});
    } else if (!kind.empty() && kind != "none") {
      actor.warn(fmt::format("the spell slots of {} are left out: its progression {} is not known",
                             quote(taken.identifier), quote(kind)));
    }
  }
  if (actor.is_npc() && casters.empty() && pact_level == 0) {
    const JsonField level = actor.root["system.attributes.spell.level"];
    casters.push_back(
        {(level ? level : actor.root["system.details.spellLevel"]).whole().value_or(0)});
  }
  return slots_of(actor.sheet.system, casters, pact_level);
}

}  // namespace

void derive_slots(Actor& actor) {
  std::vector<Resource> all = slots_by_class(actor);
  for (Index spell = 1; spell <= all.size(); ++spell) {
    Resource& slots = all[spell - 1];
    const std::string path =
        spell == all.size() ? "system.spells.pact" : fmt::format("system.spells.spell{}", spell);
    const int stored = actor.root[path]["override"].whole().value_or(slots.max);
    slots.max =
        std::max(0, actor.to_int(actor.after_effects(path + ".override", stored), slots.id.text));
    if (slots.max > 0) {
      const int left = actor.root[path]["value"].whole().value_or(0);
      slots.left = clamp_left(actor.sheet, left, slots.max, slots.id.text);
    }
    actor.sheet.pools.push_back({.resource = std::move(slots)});
  }
}

}  // namespace rest::importer::foundry

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "import/foundry/actor.hpp"
#include "text/unicode.hpp"

namespace rest::importer::foundry {
namespace {

/// For each level of spell, the caster levels at which one more slot is gained; 0 for none.
constexpr auto slots_gained_at = std::to_array<std::array<int, 4>>({
    {1, 1, 2, 3},
    {3, 3, 4},
    {5, 5, 6},
    {7, 8, 9},
    {9, 10, 18},
    {11, 19},
    {13, 20},
    {15},
    {17},
});
constexpr std::array pact_slots_gained_at{1, 2, 11, 17};

int slots_at(int level, const std::array<int, 4>& gained_at) {
  return static_cast<int>(
      std::ranges::count_if(gained_at, [&](int from) { return from > 0 && from <= level; }));
}

/// How many levels of the class make one of a full caster; nothing if it gains no such slots.
std::optional<int> divisor_of(const Class& taken) {
  if (taken.progression == "full") {
    return 1;
  }
  if (taken.progression == "half" || taken.progression == "artificer") {
    return 2;
  }
  return taken.progression == "third" ? std::optional(3) : std::nullopt;
}

int caster_level(const std::vector<Class>& classes) {
  const bool alone =
      std::ranges::count_if(classes, [](const Class& c) { return divisor_of(c).has_value(); }) == 1;
  int level = 0;
  for (const Class& taken : classes) {
    if (const auto divisor = divisor_of(taken)) {
      const bool rounds_up = taken.progression == "artificer" ||
                             (taken.progression == "half" && taken.rules_of_2024) ||
                             (alone && taken.levels >= *divisor);
      level += (taken.levels + (rounds_up ? *divisor - 1 : 0)) / *divisor;
    }
  }
  return level;
}

void add_slots(Actor& actor, std::string_view key, Resource slots) {
  const std::string path = fmt::format("system.spells.{}", key);
  const int stored = actor.root[path]["override"].whole().value_or(slots.max);
  slots.max = actor.to_int(actor.after_effects(path + ".override", stored), slots.id.text);
  if (slots.max > 0) {
    const int left = actor.root[path]["value"].whole().value_or(0);
    slots.left = actor.clamp_left(left, slots.max, slots.id.text);
    actor.sheet.resources.push_back(std::move(slots));
  }
}

}  // namespace

void derive_slots(Actor& actor) {
  int pact_level = 0;
  for (const Class& taken : actor.classes) {
    if (taken.progression == "pact") {
      pact_level += taken.levels;
    } else if (!divisor_of(taken) && !taken.progression.empty() && taken.progression != "none") {
      actor.warn(fmt::format("the spell slots of {} are left out: its progression {} is not known",
                             quote(taken.identifier), quote(taken.progression)));
    }
  }
  const int level = caster_level(actor.classes);
  for (Index spell = 1; spell <= slots_gained_at.size(); ++spell) {
    add_slots(actor, fmt::format("spell{}", spell),
              {.id = Id(fmt::format("spell-slots-{}", spell)),
               .max = slots_at(level, slots_gained_at.at(spell - 1))});
  }
  add_slots(actor, "pact",
            {.id = Id("pact-slots"),
             .max = slots_at(pact_level, pact_slots_gained_at),
             .recharge = Recharge(Period::short_rest)});
}

}  // namespace rest::importer::foundry

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "import/foundry/actor.hpp"
#include "text/parse.hpp"
#include "text/unicode.hpp"

namespace rest::importer::foundry {
namespace {

int extra_hit_dice(Actor& actor, const Class& taken) {
  const std::string_view formula = taken.item["system.hd.additional"].text();
  const auto extra = evaluate(formula, actor.data);
  if (!extra || *extra < 0 || *extra > limits::dice_in_a_roll) {
    actor.warn(fmt::format("cannot work out the extra hit dice of {} from {}",
                           quote(taken.identifier), quote(formula)));
    return 0;
  }
  return static_cast<int>(*extra);
}

/// An NPC with no class has the dice of its hit point formula: "3d10 + 3".
void derive_npc_hit_dice(Actor& actor) {
  const std::string_view formula = actor.root["system.attributes.hp.formula"].text();
  const auto roll = evaluate_roll(formula, actor.data);
  if (!roll) {
    actor.warn(fmt::format("cannot work out the hit dice from {}", quote(formula)));
  } else if (roll->count > 0) {
    add_hit_dice(actor.sheet, roll->sides, roll->count,
                 actor.root["system.attributes.hd.spent"].whole().value_or(0));
  }
}

void derive_hit_dice(Actor& actor) {
  if (actor.is_npc() && actor.classes.empty()) {
    derive_npc_hit_dice(actor);
  }
  for (const Class& taken : actor.classes) {
    if (!taken.die) {
      actor.warn(fmt::format("the class {} has no hit die", quote(taken.identifier)));
      continue;
    }
    const JsonField spent = taken.item["system.hd.spent"];
    add_hit_dice(actor.sheet, *taken.die, taken.levels + extra_hit_dice(actor, taken),
                 (spent ? spent : taken.item["system.hitDiceUsed"]).whole().value_or(0));
  }
  for (const HitDice& pool : actor.sheet.hit_dice) {
    actor.data["attributes.hd.max"] += pool.max;
  }
}

/// What a level gave before the modifier: "max", "avg" or the number rolled.
std::optional<int> gain_of(const JsonField& choice, std::optional<int> die) {
  if (choice.text() == "max") {
    return die;
  }
  if (choice.text() == "avg") {
    return die ? std::optional((*die / 2) + 1) : std::nullopt;
  }
  return choice.whole();
}

/// Nothing unless every level of the class has its hit points.
std::optional<double> class_hit_points(const Class& taken, int modifier) {
  std::map<int, int> gains;
  for (const JsonField& advancement : advancements(taken.item, "HitPoints")) {
    for (const JsonField& choice : advancement["value"].entries()) {
      const int level = parse_whole(choice.key()).value_or(0);
      if (const auto gain = gain_of(choice, taken.die);
          gain && level >= 1 && level <= taken.levels) {
        gains[level] = *gain;
      }
    }
  }
  double total = 0;
  for (const auto& [level, gain] : gains) {
    total += std::max(1, gain + modifier);
  }
  return std::ssize(gains) == taken.levels ? std::optional(total) : std::nullopt;
}

std::optional<double> hit_points_by_level(Actor& actor) {
  const auto constitution = actor.sheet.scores.at(find_ability("con").value_or(0));
  if (!constitution || actor.level == 0) {
    return std::nullopt;
  }
  double total = (actor.bonus("system.attributes.hp.bonuses.level") * actor.level) +
                 actor.bonus("system.attributes.hp.bonuses.overall");
  for (const Class& taken : actor.classes) {
    const auto gained = class_hit_points(taken, modifier_of(*constitution));
    if (!gained) {
      return std::nullopt;
    }
    total += *gained;
  }
  return total;
}

void derive_maximum(Actor& actor, const JsonField& hp) {
  const auto fixed = hp["max"].whole();
  const auto most = fixed ? std::optional<double>(*fixed) : hit_points_by_level(actor);
  if (most && *most >= 1) {
    actor.sheet.max_hp =
        actor.to_int(std::max(1.0, actor.after_effects("system.attributes.hp.max", *most)),
                     "the hit point maximum");
    actor.data["attributes.hp.max"] = *actor.sheet.max_hp;
  }
  constexpr std::string_view temporary_path = "system.attributes.hp.tempmax";
  const int stored = actor.root[temporary_path].whole(-limits::number).value_or(0);
  actor.sheet.max_hp_change =
      actor.to_int(actor.after_effects(temporary_path, stored), temporary_path);
}

}  // namespace

void derive_health(Actor& actor) {
  const JsonField hp = actor.root["system.attributes.hp"];
  const auto current = hp["value"].whole(-limits::number);
  if (!current) {
    fail_at((hp ? hp : actor.root).where(),
            "system.attributes.hp.value is missing; give the actor hit points in Foundry");
  }
  actor.sheet.hp = *current;
  actor.sheet.temp_hp = std::max(0, hp["temp"].whole(-limits::number).value_or(0));
  derive_hit_dice(actor);
  derive_maximum(actor, hp);
}

}  // namespace rest::importer::foundry

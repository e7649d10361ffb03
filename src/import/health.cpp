#include <algorithm>
#include <functional>
#include <map>

#include <fmt/format.h>

#include "import/workings.hpp"
#include "text/parse.hpp"
#include "text/unicode.hpp"

namespace rest::foundry {
namespace {

int extra_hit_dice(Workings& work, const Class& taken) {
  const std::string_view formula = taken.item["system.hd.additional"].text();
  const auto extra = evaluate(formula, work.data);
  if (!extra || *extra < 0 || *extra > limits::dice_in_a_roll) {
    work.gap(fmt::format("cannot work out the extra hit dice of {} from {}",
                         quote(taken.identifier), quote(formula)));
    return 0;
  }
  return static_cast<int>(*extra);
}

void derive_hit_dice(Workings& work) {
  std::map<int, HitDice, std::greater<>> pools;
  for (const Class& taken : work.classes) {
    if (!taken.die) {
      work.gap(fmt::format("the class {} has no hit die", quote(taken.identifier)));
      continue;
    }
    const Field spent = taken.item["system.hd.spent"];
    const int used = (spent ? spent : taken.item["system.hitDiceUsed"]).whole().value_or(0);
    const int most = taken.levels + extra_hit_dice(work, taken);
    HitDice& pool = pools[*taken.die];
    pool.sides = *taken.die;
    pool.max = work.whole(pool.max + most, "the number of hit dice");
    pool.left += work.within(most - used, most, "hit dice");
  }
  for (const auto& [sides, pool] : pools) {
    work.actor.hit_dice.push_back(pool);
    work.data["attributes.hd.max"] += pool.max;
  }
}

/// What a level gave before the modifier: "max", "avg" or the number rolled.
std::optional<int> gain_of(const Field& choice, std::optional<int> die) {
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
  for (const Field& advancement : advancements(taken.item, "HitPoints")) {
    for (const Field& choice : advancement["value"].entries()) {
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

std::optional<double> hit_points_by_level(Workings& work) {
  const auto constitution = work.actor.scores.at(find_ability("con").value_or(0));
  if (!constitution || !work.actor.level) {
    return std::nullopt;
  }
  double total = (work.bonus("system.attributes.hp.bonuses.level") * *work.actor.level) +
                 work.bonus("system.attributes.hp.bonuses.overall");
  for (const Class& taken : work.classes) {
    const auto gained = class_hit_points(taken, modifier_of(*constitution));
    if (!gained) {
      return std::nullopt;
    }
    total += *gained;
  }
  return total;
}

void derive_maximum(Workings& work, const Field& hp) {
  const auto fixed = hp["max"].whole();
  const auto most = fixed ? std::optional<double>(*fixed) : hit_points_by_level(work);
  if (most && *most >= 1) {
    work.actor.max_hp = work.whole(std::max(1.0, work.changed("system.attributes.hp.max", *most)),
                                   "the hit point maximum");
    work.data["attributes.hp.max"] = *work.actor.max_hp;
  }
  constexpr std::string_view passing_path = "system.attributes.hp.tempmax";
  const int stored = work.root[passing_path].whole(-limits::number).value_or(0);
  const int passing = work.whole(work.changed(passing_path, stored), passing_path);
  work.actor.max_hp_reduction = std::max(0, -passing);
  if (passing > 0) {
    work.gap(fmt::format("the temporary +{} to the hit point maximum is left out", passing));
  }
}

}  // namespace

void derive_health(Workings& work) {
  const Field hp = work.root["system.attributes.hp"];
  const auto current = hp["value"].whole(-limits::number);
  if (!current) {
    fail_at((hp ? hp : work.root).where(),
            "system.attributes.hp.value is missing; give the actor hit points in Foundry");
  }
  work.actor.hp = *current;
  work.actor.temp_hp = std::max(0, hp["temp"].whole(-limits::number).value_or(0));
  derive_hit_dice(work);
  derive_maximum(work, hp);
}

}  // namespace rest::foundry

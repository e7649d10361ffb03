#include <algorithm>
#include <functional>
#include <map>

#include <fmt/format.h>

#include "import/workings.hpp"
#include "model/notation.hpp"
#include "text/parse.hpp"

namespace rest::foundry {
namespace {

constexpr int most_levels = limits::dice_in_a_roll;

/// Formulas name nothing longer, and each scale value's path repeats its item's identifier.
constexpr std::size_t longest_identifier = 200;

Class read_class(const Field& item) {
  const Field denomination = item["system.hd.denomination"];
  return {.identifier = identifier_of(item),
          .item = item,
          .levels = item["system.levels"].whole(0, most_levels).value_or(1),
          .die = parse_die((denomination ? denomination : item["system.hitDice"]).text()),
          .progression = item["system.spellcasting.progression"].text(),
          .rules_of_2024 = item["system.source.rules"].text() == "2024"};
}

void read_classes(Workings& work) {
  int level = 0;
  for (const Field& item : work.items) {
    if (item["type"].text() != "class") {
      continue;
    }
    if (Class taken = read_class(item); taken.levels > 0) {
      level += taken.levels;
      work.classes.push_back(std::move(taken));
    }
    if (level > most_levels) {
      fail_at(item.where(),
              fmt::format("the classes have more than {} levels in all", most_levels));
    }
  }
  std::ranges::stable_sort(work.classes, std::greater(), &Class::levels);
  work.data["details.level"] = level;
  if (level == 0) {
    work.gap("there is no class, so the level and hit dice are not known");
  } else {
    work.actor.level = level;
  }
}

/// The entry of a sparse scale that holds at a level.
Field step_at(const Field& scale, int level) {
  Field step;
  int reached = -1;
  for (const Field& entry : scale.entries()) {
    if (const auto from = parse_whole(entry.key()); from && *from <= level && *from > reached) {
      reached = *from;
      step = entry;
    }
  }
  return step;
}

void add_scale_values(Workings& work, const Field& item, int level) {
  const std::string owner = identifier_of(item).substr(0, longest_identifier);
  for (const Field& advancement : advancements(item, "ScaleValue")) {
    const std::string_view identifier = advancement["configuration.identifier"].text();
    const std::string path = fmt::format(
        "scale.{}.{}", owner, identifier.empty() ? slug(advancement["title"].text()) : identifier);
    const Field step = step_at(advancement["configuration.scale"], level);
    if (!step) {
      work.data[path] = 0;
    }
    for (const std::string_view part : {"value", "number", "faces"}) {
      if (const auto number = evaluate(step[part].text(), {}); number && step[part]) {
        work.data[fmt::format("{}.{}", path, part)] = *number;
        if (part == "value") {
          work.data[path] = *number;
        }
      }
    }
  }
}

/// A subclass goes by the levels of its class, and may make a caster of it.
void add_subclass(Workings& work, const Field& item, Class& parent) {
  const std::string_view progression = item["system.spellcasting.progression"].text();
  if (!progression.empty() && progression != "none") {
    parent.progression = progression;
  }
  work.data[fmt::format("subclasses.{}.levels", identifier_of(item))] = parent.levels;
  add_scale_values(work, item, parent.levels);
}

void add_roll_data(Workings& work) {
  std::map<std::string_view, Class*> by_identifier;
  for (Class& taken : work.classes) {
    by_identifier.emplace(taken.identifier, &taken);
    work.data[fmt::format("classes.{}.levels", taken.identifier)] = taken.levels;
    add_scale_values(work, taken.item, taken.levels);
  }
  for (const Field& item : work.items) {
    const std::string_view type = item["type"].text();
    if (type == "subclass") {
      const auto parent = by_identifier.find(item["system.classIdentifier"].text());
      if (parent != by_identifier.end()) {
        add_subclass(work, item, *parent->second);
      }
    } else if (type != "class") {
      add_scale_values(work, item, work.actor.level.value_or(0));
    }
  }
}

}  // namespace

std::vector<Field> advancements(const Field& item, std::string_view type) {
  std::vector<Field> found = item["system.advancement"].entries();
  std::erase_if(found, [&](const Field& entry) { return entry["type"].text() != type; });
  return found;
}

void derive_classes(Workings& work) {
  read_classes(work);
  add_roll_data(work);
  for (const Class& taken : work.classes) {
    work.actor.class_name += (work.actor.class_name.empty() ? "" : "/") + slug(taken.identifier);
  }
  const bool of_2024 = std::ranges::any_of(work.classes, &Class::rules_of_2024);
  work.actor.system = of_2024 ? "5e-2024" : "5e-2014";
}

}  // namespace rest::foundry

#include <algorithm>
#include <functional>
#include <map>

#include <fmt/format.h>

#include "import/foundry/actor.hpp"
#include "model/notation.hpp"
#include "text/parse.hpp"

namespace rest::importer::foundry {
namespace {

constexpr int most_levels = limits::dice_in_a_roll;

/// Formulas name nothing longer, and each scale value's path repeats its item's identifier.
constexpr std::size_t longest_identifier = 200;

Class read_class(const JsonField& item) {
  const JsonField denomination = item["system.hd.denomination"];
  return {.identifier = identifier_of(item),
          .item = item,
          .levels = item["system.levels"].whole(0, most_levels).value_or(1),
          .die = parse_die((denomination ? denomination : item["system.hitDice"]).text()),
          .progression = item["system.spellcasting.progression"].text(),
          .rules_of_2024 = item["system.source.rules"].text() == "2024"};
}

void read_classes(Actor& actor) {
  for (const JsonField& item : actor.items) {
    if (item["type"].text() != "class") {
      continue;
    }
    if (Class taken = read_class(item); taken.levels > 0) {
      actor.classes.push_back(std::move(taken));
    }
  }
  const std::string_view first = actor.root["system.details.originalClass"].text();
  std::ranges::stable_sort(actor.classes, std::greater(), [&](const Class& taken) {
    return std::pair(!first.empty() && taken.item["_id"].text() == first, taken.levels);
  });
  for (const Class& taken : actor.classes) {
    add_class(actor.sheet, taken.identifier, taken.levels, taken.item.where());
  }
  actor.level = total_levels(actor.sheet.classes);
  actor.data["details.level"] = actor.level;
  if (actor.level == 0 && !actor.is_npc()) {
    actor.warn("there is no class, so the level and hit dice are not known");
  }
}

/// The entry of a sparse scale that holds at a level.
JsonField step_at(const JsonField& scale, int level) {
  JsonField step;
  int reached = -1;
  for (const JsonField& entry : scale.entries()) {
    if (const auto from = parse_whole(entry.key()); from && *from <= level && *from > reached) {
      reached = *from;
      step = entry;
    }
  }
  return step;
}

void add_scale_values(Actor& actor, const JsonField& item, int level) {
  const std::string owner = identifier_of(item).substr(0, longest_identifier);
  for (const JsonField& advancement : advancements(item, "ScaleValue")) {
    const std::string_view identifier = advancement["configuration.identifier"].text();
    const std::string path = fmt::format(
        "scale.{}.{}", owner, identifier.empty() ? slug(advancement["title"].text()) : identifier);
    const JsonField step = step_at(advancement["configuration.scale"], level);
    if (!step) {
      actor.data[path] = 0;
    }
    for (const std::string_view part : {"value", "number", "faces"}) {
      if (const auto number = evaluate(step[part].text(), {}); number && step[part]) {
        actor.data[fmt::format("{}.{}", path, part)] = *number;
        if (part == "value") {
          actor.data[path] = *number;
        }
      }
    }
  }
}

/// A subclass goes by the levels of its class, and may make a caster of it.
void add_subclass(Actor& actor, const JsonField& item, Class& parent) {
  const std::string_view progression = item["system.spellcasting.progression"].text();
  if (!progression.empty() && progression != "none") {
    parent.progression = progression;
  }
  actor.data[fmt::format("subclasses.{}.levels", identifier_of(item))] = parent.levels;
  add_scale_values(actor, item, parent.levels);
}

void add_roll_data(Actor& actor) {
  std::map<std::string_view, Class*> by_identifier;
  for (Class& taken : actor.classes) {
    by_identifier.emplace(taken.identifier, &taken);
    actor.data[fmt::format("classes.{}.levels", taken.identifier)] = taken.levels;
    add_scale_values(actor, taken.item, taken.levels);
  }
  for (const JsonField& item : actor.items) {
    const std::string_view type = item["type"].text();
    if (type == "subclass") {
      const auto parent = by_identifier.find(item["system.classIdentifier"].text());
      if (parent != by_identifier.end()) {
        add_subclass(actor, item, *parent->second);
      }
    } else if (type != "class") {
      add_scale_values(actor, item, actor.level);
    }
  }
}

}  // namespace

std::string identifier_of(const JsonField& item) {
  const std::string_view identifier = item["system.identifier"].text();
  return identifier.empty() ? slug(item["name"].text()) : std::string(identifier);
}

std::vector<JsonField> advancements(const JsonField& item, std::string_view type) {
  std::vector<JsonField> found = item["system.advancement"].entries();
  std::erase_if(found, [&](const JsonField& entry) { return entry["type"].text() != type; });
  return found;
}

void derive_classes(Actor& actor) {
  read_classes(actor);
  add_roll_data(actor);
  const bool of_2024 =
      std::ranges::any_of(actor.classes, &Class::rules_of_2024) ||
      (actor.classes.empty() && actor.root["system.source.rules"].text() == "2024");
  actor.sheet.system = of_2024 ? "5e-2024" : "5e-2014";
}

}  // namespace rest::importer::foundry

#include "import/beyond/character.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "model/notation.hpp"
#include "text/unicode.hpp"

namespace rest::importer::beyond {
namespace {

bool is_character(const JsonField& data) {
  return data.is(json::Kind::object) && data["classes"] && data["stats"];
}

JsonField character_in(const JsonField& root) {
  if (is_character(root)) {
    return root;
  }
  if (!is_character(root["data"])) {
    const std::string_view message = root["message"].text();
    fail_at(root.where(),
            fmt::format("this reply from D&D Beyond holds no character{}; check the number in the "
                        "address, make the character public, and save it again",
                        message.empty() ? "" : ", and says " + quote(message)));
  }
  return root["data"];
}

void derive_classes(Reading& reading) {
  // Books are numbered as they come out, and this is the Player's Handbook of 2024.
  constexpr int first_source_of_2024 = 145;
  ExternalSheet& sheet = reading.sheet;
  sheet.system = "5e-2014";
  std::vector<JsonField> classes = reading.data["classes"].entries();
  std::ranges::stable_partition(
      classes, [](const JsonField& each) { return each["isStartingClass"].flag(); });
  for (const JsonField& taken : classes) {
    const std::string_view name = taken["definition.name"].text();
    const int levels = taken["level"].whole(1).value_or(1);
    add_class(sheet, name, levels, taken.where());
    if (const auto die = parse_die(taken["definition.hitDice"].text())) {
      add_hit_dice(sheet, *die, levels, number_in(taken["hitDiceUsed"]));
    } else {
      reading.warn(fmt::format("the class {} has no hit die", quote(name)));
    }
    for (const JsonField& source : taken["definition.sources"].entries()) {
      if (number_in(source["sourceId"]) >= first_source_of_2024) {
        sheet.system = "5e-2024";
      }
    }
    for (const JsonField& feature : taken["classFeatures"].entries()) {
      if (number_in(feature["definition.requiredLevel"]) <= levels) {
        add_trait(sheet, slug(feature["definition.name"].text()));
      }
    }
  }
  if (classes.empty()) {
    fail_at(reading.data.where(), "this character has no class; finish the sheet in D&D Beyond");
  }
  reading.level = total_levels(sheet.classes);
  reading.proficiency = proficiency_at(reading.level);
}

int most_hit_points(Reading& reading) {
  if (const int typed = number_in(reading.data["overrideHitPoints"]); typed > 0) {
    return typed;
  }
  const Index constitution = find_ability("con").value_or(0);
  if (!reading.sheet.scores.at(constitution) || !reading.data["baseHitPoints"]) {
    fail_at(reading.data["stats"].where(),
            "this character has no CON score or no hit points; finish the sheet in D&D Beyond");
  }
  double most = number_in(reading.data["baseHitPoints"]) +
                (1.0 * reading.modifier(constitution) * reading.level);
  for (const Modifier& each : reading.modifiers) {
    if (each.type == "bonus" && each.subtype == "hit-points-per-level") {
      most += 1.0 * number_in(each.entry["value"]) * each.levels;
    }
  }
  return std::max(reading.level, reading.to_int(most, "the hit point maximum"));
}

void derive_health(Reading& reading) {
  ExternalSheet& sheet = reading.sheet;
  const int most = most_hit_points(reading);
  sheet.max_hp = most;
  sheet.max_hp_change = number_in(reading.data["bonusHitPoints"]);
  sheet.hp = most + sheet.max_hp_change - number_in(reading.data["removedHitPoints"]);
  sheet.temp_hp = std::max(0, number_in(reading.data["temporaryHitPoints"]));
}

void derive_conditions(Reading& reading) {
  constexpr int fatal_failures = 3;
  ExternalSheet& sheet = reading.sheet;
  sheet.inspiration = reading.data["inspiration"].flag();
  for (const JsonField& condition : reading.data["conditions"].entries()) {
    const int id = number_in(condition["id"]);
    if (id < 1 || id > std::ssize(standard_conditions)) {
      reading.warn(fmt::format("the condition number {} is left out: it is not known", id));
    } else if (const std::string_view name = standard_conditions.at(static_cast<Index>(id - 1));
               name == "exhaustion") {
      sheet.exhaustion = condition["level"].whole().value_or(1);
    } else {
      sheet.conditions.emplace_back(name);
    }
  }
  if (sheet.hp <= 0 && number_in(reading.data["deathSaves.failCount"]) >= fatal_failures) {
    sheet.conditions.emplace_back(dead_condition);
  }
}

void derive_traits(Reading& reading) {
  constexpr int tiny_id = 2;
  for (const std::string_view list : {"race.racialTraits", "feats"}) {
    for (const JsonField& trait : reading.data[list].entries()) {
      add_trait(reading.sheet, slug(trait["definition.name"].text()));
    }
  }
  // Where a species has a choice of sizes, a modifier gives the one chosen.
  const auto* const chosen =
      std::ranges::find_if(sizes, [&](std::string_view size) { return reading.has("size", size); });
  const int usual = number_in(reading.data["race.sizeId"]) - tiny_id;
  if (chosen != sizes.end()) {
    reading.sheet.size = *chosen;
  } else if (usual >= 0 && usual < std::ssize(sizes)) {
    reading.sheet.size = sizes.at(static_cast<Index>(usual));
  }
}

}  // namespace

void expect_few(std::size_t count, std::string_view what, const JsonField& where) {
  constexpr std::size_t most = 1'000;
  if (count > most) {
    fail_at(where.where(),
            fmt::format("this character has more than the limit of {} {}", most, what));
  }
}

int number_in(const JsonField& field) { return field.whole(-limits::number).value_or(0); }

std::optional<Index> ability_in(const JsonField& id) {
  const auto number = id.whole(0, static_cast<int>(ability_names.size()));
  return number > 0 ? std::optional(static_cast<Index>(number.value_or(1) - 1)) : std::nullopt;
}

bool is_export(const JsonField& root) {
  return root["success"] || is_character(root) || is_character(root["data"]);
}

ExternalSheet read_character(const JsonField& root) {
  Reading reading{.data = character_in(root)};
  reading.sheet.tool = "D&D Beyond";
  read_name(reading.sheet, reading.data);
  derive_classes(reading);
  derive_scores(reading);
  derive_health(reading);
  derive_conditions(reading);
  derive_traits(reading);
  derive_training(reading);
  derive_pools(reading);
  derive_gear(reading);
  return std::move(reading.sheet);
}

}  // namespace rest::importer::beyond

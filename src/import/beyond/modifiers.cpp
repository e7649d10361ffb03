#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "import/beyond/character.hpp"
#include "text/unicode.hpp"

namespace rest::importer::beyond {
namespace {

/// The class that a class feature belongs to.
struct Owner {
  int levels = 0;
  bool starting = true;
  bool reached = true;
};

/// By the id of the feature, or of an option that was chosen for it.
std::map<std::string_view, Owner> feature_owners(const JsonField& data) {
  std::map<std::string_view, Owner> owners;
  const std::vector<JsonField> classes = data["classes"].entries();
  for (const JsonField& taken : classes) {
    const int levels = taken["level"].whole().value_or(1);
    for (const JsonField& feature : taken["classFeatures"].entries()) {
      owners[feature["definition.id"].text()] = {
          .levels = levels,
          .starting = classes.size() == 1 || taken["isStartingClass"].flag(),
          .reached = number_in(feature["definition.requiredLevel"]) <= levels};
    }
  }
  for (const JsonField& option : data["options.class"].entries()) {
    if (const auto owner = owners.find(option["componentId"].text()); owner != owners.end()) {
      owners.emplace(option["definition.id"].text(), owner->second);
    }
  }
  return owners;
}

void find_modifiers(Reading& reading) {
  const auto add = [&](const JsonField& entry, int levels) {
    expect_few(reading.modifiers.size() + 1, "modifiers", entry);
    reading.modifiers.push_back({entry, entry["type"].text(), entry["subType"].text(), levels});
  };
  for (const std::string_view source : {"race", "background", "feat"}) {
    for (const JsonField& entry : reading.data["modifiers"][source].entries()) {
      add(entry, reading.level);
    }
  }
  const auto owners = feature_owners(reading.data);
  for (const JsonField& entry : reading.data["modifiers.class"].entries()) {
    const auto found = owners.find(entry["componentId"].text());
    const Owner owner = found == owners.end() ? Owner{reading.level} : found->second;
    // A second class does not give its saves, for one.
    const JsonField shared = entry["availableToMulticlass"];
    if (owner.reached && (owner.starting || !shared || shared.flag())) {
      add(entry, owner.levels);
    }
  }
  for (const JsonField& item : reading.data["inventory"].entries()) {
    if (is_active(item) && !item["definition.isConsumable"].flag()) {
      for (const JsonField& entry : item["definition.grantedModifiers"].entries()) {
        add(entry, reading.level);
      }
    }
  }
}

/// An ability's value in "stats", "bonusStats" or "overrideStats".
std::optional<int> stat_of(const JsonField& list, Index ability) {
  for (const JsonField& entry : list.entries()) {
    if (ability_in(entry["id"]) == ability) {
      return entry["value"].whole(-limits::number);
    }
  }
  return std::nullopt;
}

std::optional<double> score_of(const Reading& reading, Index ability) {
  constexpr double usual_cap = 20;
  if (const int typed = stat_of(reading.data["overrideStats"], ability).value_or(0); typed > 0) {
    return typed;
  }
  const auto base = stat_of(reading.data["stats"], ability);
  if (!base) {
    return std::nullopt;
  }
  const std::string subtype = fmt::format("{}-score", ability_names.at(ability));
  double score = *base;
  double cap = usual_cap;
  double least = 0;
  for (const Modifier& each : reading.modifiers) {
    if (each.subtype == subtype && each.type == "bonus") {
      score += number_in(each.entry["value"]);
    } else if (each.subtype == subtype && each.type == "set") {
      least = std::max<double>(least, number_in(each.entry["value"]));
    } else if (each.subtype == "ability-score-maximum" &&
               ability_in(each.entry["statId"]).value_or(ability) == ability) {
      cap += number_in(each.entry["value"]);
    }
  }
  score = std::min(score, std::max<double>(cap, *base));
  return std::max(least, score + stat_of(reading.data["bonusStats"], ability).value_or(0));
}

}  // namespace

bool Reading::has(std::string_view type, std::string_view subtype) const {
  return std::ranges::any_of(modifiers, [&](const Modifier& each) {
    return each.subtype == subtype && each.type == type;
  });
}

int Reading::modifier(Index ability) const {
  const auto score = sheet.scores.at(ability);
  return score ? modifier_of(*score) : 0;
}

double Reading::bonus(std::string_view subtype) {
  constexpr int adds_proficiency = 1;
  double sum = 0;
  for (const Modifier& each : modifiers) {
    const JsonField& entry = each.entry;
    if (each.subtype != subtype || each.type != "bonus" || !entry["restriction"].text().empty()) {
      continue;
    }
    if (entry["dice"]) {
      warn(fmt::format("a bonus to {} is left out: it is not a fixed number", quote(subtype)));
      continue;
    }
    sum += number_in(entry["value"]);
    // Such as a paladin's aura, all of which give at least 1.
    if (const auto ability = ability_in(entry["statId"])) {
      sum += std::max(1, modifier(*ability));
    }
    if (std::ranges::count(entry["bonusTypes"].entries(), adds_proficiency, number_in) > 0) {
      sum += proficiency;
    }
  }
  return sum;
}

void derive_scores(Reading& reading) {
  find_modifiers(reading);
  for (Index ability = 0; ability < size_of(ability_names); ++ability) {
    if (const auto score = score_of(reading, ability)) {
      reading.sheet.scores.at(ability) = reading.to_int(*score, ability_names.at(ability));
    } else {
      reading.warn(fmt::format("there is no {} score", ability_names.at(ability)));
    }
  }
  if (const double more = reading.bonus("proficiency-bonus"); more > 0) {
    reading.proficiency = reading.to_int(reading.proficiency + more, "the proficiency bonus");
    reading.sheet.proficiency_bonus = reading.proficiency;
  }
}

}  // namespace rest::importer::beyond

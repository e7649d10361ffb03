#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "import/beyond/character.hpp"
#include "text/parse.hpp"

namespace rest::importer::beyond {
namespace {

/// What a player typed over a skill or a save.
struct Typed {
  std::optional<int> total;
  int bonus = 0;
  /// How many times the proficiency bonus counts.
  std::optional<double> times;
  std::optional<Index> ability;
};

/// The first `typeId` of those in "characterValues" for a skill, and for a save. The two bonuses
/// and the proficiency follow it.
constexpr int skill_total = 23;
constexpr int save_total = 38;
constexpr int skill_ability = 27;

constexpr double half = 0.5;

std::optional<double> times_in(const JsonField& level) {
  constexpr std::array times{0.0, half, 1.0, 2.0};
  const auto number = level.whole(1, static_cast<int>(times.size()));
  return number ? std::optional(times.at(static_cast<Index>(*number - 1))) : std::nullopt;
}

Typed typed_over(const Reading& reading, int first_type, int id) {
  Typed typed;
  for (const JsonField& entry : reading.data["characterValues"].entries()) {
    if (parse_whole(entry["valueId"].text()) != id) {
      continue;
    }
    const int type = number_in(entry["typeId"]);
    if (type == first_type) {
      typed.total = entry["value"].whole(-limits::number);
    } else if (type == first_type + 1 || type == first_type + 2) {
      typed.bonus = reading.to_int(typed.bonus + number_in(entry["value"]), "a bonus");
    } else if (type == first_type + 3) {
      typed.times = times_in(entry["value"]);
    } else if (type == skill_ability && first_type == skill_total) {
      typed.ability = ability_in(entry["value"]);
    }
  }
  return typed;
}

/// The skill or save `name`, which is one of the `kind`: "ability-checks" or "saving-throws".
ExternalSheet::Training roll_of(Reading& reading, std::string_view name, std::string_view kind,
                                Index usual_ability, const Typed& typed) {
  const Index ability = typed.ability.value_or(usual_ability);
  const std::string of_ability = fmt::format("{}-{}", ability_names.at(ability), kind);
  const auto has = [&](std::string_view type) {
    return reading.has(type, name) || reading.has(type, of_ability) || reading.has(type, kind);
  };
  const bool rounds_up = has("half-proficiency-round-up");
  double times = rounds_up || has("half-proficiency") ? half : 0;
  times = has("proficiency") ? 1 : times;
  times = typed.times.value_or(has("expertise") || has("twice-proficiency") ? 2 : times);
  ExternalSheet::Training training{std::string(name), typed.total, times >= 1};
  if (!typed.total && reading.sheet.scores.at(ability)) {
    const double trained = std::floor((times * reading.proficiency) + (rounds_up ? half : 0));
    const double bonus = typed.bonus + reading.bonus(kind) + reading.bonus(of_ability) +
                         (name == of_ability ? 0 : reading.bonus(name));
    training.total = reading.to_int(reading.modifier(ability) + trained + bonus, "a skill or save");
  }
  return training;
}

ExternalSheet::Training check_of(Reading& reading, std::string_view name, std::string_view ability,
                                 const Typed& typed = {}) {
  return roll_of(reading, name, "ability-checks", find_ability(ability).value_or(0), typed);
}

bool is_instrument(std::string_view name) {
  return std::ranges::count(instruments, fold(name)) > 0;
}

/// Rests roll tinker's tools and the best instrument as skills.
void add_tools(Reading& reading) {
  std::set<std::string> tools;
  for (const Modifier& each : reading.modifiers) {
    if (each.type == "proficiency" && is_tool(each.subtype)) {
      tools.insert(slug(each.subtype));
    }
  }
  auto& trainings = reading.sheet.trainings;
  std::optional<int> best;
  for (const std::string& name : tools) {
    trainings.push_back({name, {}, true});
    if (name == "tinkers-tools") {
      trainings.push_back({"tinker", check_of(reading, name, "dex").total, true});
    } else if (is_instrument(name)) {
      best = std::max(best, check_of(reading, name, "cha").total);
    }
  }
  if (best) {
    trainings.push_back({"instrument", best, true});
  }
}

/// The skills and tools that the player made up, without the languages.
void add_custom(Reading& reading) {
  constexpr int skill = 1;
  constexpr int tool = 2;
  const JsonField list = reading.data["customProficiencies"];
  expect_few(list.entries().size(), "custom proficiencies", list);
  for (const JsonField& entry : list.entries()) {
    const int type = number_in(entry["type"]);
    const std::string name = slug(entry["name"].text());
    const Typed typed{.total = entry["override"].whole(-limits::number),
                      .bonus = number_in(entry["miscBonus"]) + number_in(entry["magicBonus"]),
                      .times = times_in(entry["proficiencyLevel"]),
                      .ability = ability_in(entry["statId"])};
    if (type == skill && typed.ability) {
      reading.sheet.trainings.push_back(check_of(reading, name, "", typed));
    } else if ((type == skill || type == tool) && typed.times >= 1.0) {
      reading.sheet.trainings.push_back({name, {}, true});
    }
  }
}

}  // namespace

bool is_tool(std::string_view name) {
  constexpr std::array<std::string_view, 5> endings{"-tools", "-supplies", "-utensils", "-kit",
                                                    "-set"};
  return is_instrument(name) ||
         std::ranges::any_of(endings, [&](std::string_view end) { return name.ends_with(end); });
}

void derive_training(Reading& reading) {
  for (Index ability = 0; ability < size_of(ability_names); ++ability) {
    const std::string name = fmt::format("{}-saving-throws", ability_names.at(ability));
    const Typed typed = typed_over(reading, save_total, static_cast<int>(ability) + 1);
    reading.sheet.saves.at(ability) = roll_of(reading, name, "saving-throws", ability, typed).total;
  }
  for (const SkillName& skill : skill_names) {
    reading.sheet.trainings.push_back(check_of(reading, skill.name, skill.ability,
                                               typed_over(reading, skill_total, skill.beyond_id)));
  }
  add_tools(reading);
  add_custom(reading);
}

}  // namespace rest::importer::beyond

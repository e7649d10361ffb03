#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "import/workings.hpp"
#include "text/unicode.hpp"

namespace rest::foundry {
namespace {

/// A skill or tool: Foundry's key, our name, and the ability it is usually rolled with.
struct Known {
  std::string_view key;
  std::string_view name;
  std::string_view ability;
};

constexpr auto skills = std::to_array<Known>({
    {"acr", "acrobatics", "dex"},
    {"ani", "animal-handling", "wis"},
    {"arc", "arcana", "int"},
    {"ath", "athletics", "str"},
    {"dec", "deception", "cha"},
    {"his", "history", "int"},
    {"ins", "insight", "wis"},
    {"itm", "intimidation", "cha"},
    {"inv", "investigation", "int"},
    {"med", "medicine", "wis"},
    {"nat", "nature", "int"},
    {"prc", "perception", "wis"},
    {"prf", "performance", "cha"},
    {"per", "persuasion", "cha"},
    {"rel", "religion", "int"},
    {"slt", "sleight-of-hand", "dex"},
    {"ste", "stealth", "dex"},
    {"sur", "survival", "wis"},
});

/// The tools whose keys are not their names.
constexpr auto tools = std::to_array<Known>({
    {"alchemist", "alchemists-supplies"},
    {"brewer", "brewers-supplies"},
    {"calligrapher", "calligraphers-supplies"},
    {"carpenter", "carpenters-tools"},
    {"cartographer", "cartographers-tools"},
    {"cobbler", "cobblers-tools"},
    {"cook", "cooks-utensils"},
    {"disg", "disguise-kit"},
    {"forg", "forgery-kit"},
    {"game", "gaming-set"},
    {"glassblower", "glassblowers-tools"},
    {"herb", "herbalism-kit"},
    {"jeweler", "jewelers-tools"},
    {"leatherworker", "leatherworkers-tools"},
    {"mason", "masons-tools"},
    {"navg", "navigators-tools"},
    {"painter", "painters-supplies"},
    {"pois", "poisoners-kit"},
    {"potter", "potters-tools"},
    {"smith", "smiths-tools"},
    {"thief", "thieves-tools"},
    {"tinker", "tinkers-tools"},
    {"weaver", "weavers-tools"},
    {"woodcarver", "woodcarvers-tools"},
});

constexpr auto instruments =
    std::to_array<std::string_view>({"bagpipes", "drum", "dulcimer", "flute", "horn", "lute",
                                     "lyre", "music", "panflute", "shawm", "viol"});

/// Totals for checks and saves. It reads the bonuses that many of them share only once.
class Totals {
 public:
  explicit Totals(Workings& work)
      : work_(&work),
        proficiency_(work.data["prof"]),
        jack_of_all_trades_(work.bonus("flags.dnd5e.jackOfAllTrades") != 0),
        all_skills_(work.bonus("system.bonuses.abilities.skill")) {
    const double all_checks = work.bonus("system.bonuses.abilities.check");
    for (Index ability = 0; ability < ability_count; ++ability) {
      checks_.at(ability) = all_checks + work.bonus(fmt::format("system.abilities.{}.bonuses.check",
                                                                ability_names.at(ability)));
    }
  }

  void add_saves() {
    const double all_saves = work_->bonus("system.bonuses.abilities.save");
    const bool diamond_soul = work_->bonus("flags.dnd5e.diamondSoul") != 0;
    for (Index ability = 0; ability < ability_count; ++ability) {
      const std::string path = fmt::format("system.abilities.{}", ability_names.at(ability));
      const double times = diamond_soul ? 1 : work_->bonus(path + ".proficient");
      work_->actor.saves.at(ability) =
          total(ability, times, all_saves + work_->bonus(path + ".bonuses.save"));
    }
  }

  Actor::Training skill(const Known& known) {
    return check(fmt::format("system.skills.{}", known.key), known, all_skills_);
  }
  Actor::Training tool(const Known& known) {
    return check(fmt::format("system.tools.{}", known.key), known, 0);
  }

 private:
  Actor::Training check(const std::string& path, const Known& known, double shared_bonus) {
    constexpr double half = 0.5;
    const std::string_view chosen = work_->root[path]["ability"].text();
    const auto ability = find_ability(chosen.empty() ? known.ability : chosen);
    const double times = std::max(work_->bonus(path + ".value"), jack_of_all_trades_ ? half : 0);
    Actor::Training training{.name = std::string(known.name), .proficient = times >= 1};
    if (ability) {
      const double bonus = work_->bonus(path + ".bonuses.check");
      training.total = total(*ability, times, checks_.at(*ability) + shared_bonus + bonus);
    } else {
      work_->gap(fmt::format("{} has no total: it is rolled with {}", known.name, quote(chosen)));
    }
    return training;
  }

  [[nodiscard]] std::optional<int> total(Index ability, double times, double bonus) const {
    const auto score = work_->actor.scores.at(ability);
    if (!score) {
      return std::nullopt;
    }
    return work_->whole(modifier_of(*score) + std::floor(proficiency_ * times) + bonus,
                        "a skill or save");
  }

  Workings* work_;
  double proficiency_;
  bool jack_of_all_trades_;
  double all_skills_;
  PerAbility<double> checks_{};
};

void add_tools(Workings& work, Totals& totals) {
  auto& trainings = work.actor.trainings;
  for (const Known& tool : tools) {
    if (work.bonus(fmt::format("system.tools.{}.value", tool.key)) >= 1) {
      trainings.push_back({.name = std::string(tool.name), .proficient = true});
    }
  }
  for (const Field& tool : work.root["system.tools"].entries()) {
    const bool listed = std::ranges::find(tools, tool.key(), &Known::key) != tools.end();
    if (!listed && evaluate(tool["value"].text(), {}) >= 1.0) {
      trainings.push_back({.name = slug(tool.key()), .proficient = true});
    }
  }
  // Rests roll these two as skills.
  if (Actor::Training tinker = totals.tool({"tinker", "tinker", "dex"}); tinker.proficient) {
    trainings.push_back(std::move(tinker));
  }
  Actor::Training best;
  for (const std::string_view key : instruments) {
    if (auto played = totals.tool({key, "instrument", "cha"});
        played.proficient && played.total > best.total) {
      best = std::move(played);
    }
  }
  if (best.proficient) {
    trainings.push_back(std::move(best));
  }
}

}  // namespace

int modifier_of(int score) {
  constexpr int half_of_average = 5;
  return (score / 2) - half_of_average;
}

void derive_scores(Workings& work) {
  const int usual = 2 + ((work.actor.level.value_or(1) - 1) / 4);
  const int proficiency = work.whole(std::max(0.0, work.changed("system.attributes.prof", usual)),
                                     "the proficiency bonus");
  work.data["prof"] = work.data["attributes.prof"] = proficiency;
  if (proficiency != usual) {
    work.actor.proficiency_bonus = proficiency;
  }
  for (Index ability = 0; ability < ability_count; ++ability) {
    const std::string_view name = ability_names.at(ability);
    const std::string path = fmt::format("system.abilities.{}.value", name);
    const auto stored = work.root[path].whole();
    if (!stored) {
      work.gap(fmt::format("there is no {} score", ability_labels.at(ability)));
      continue;
    }
    const int score = work.whole(std::max(0.0, work.changed(path, *stored)), path);
    work.actor.scores.at(ability) = score;
    work.data[fmt::format("abilities.{}.value", name)] = score;
    work.data[fmt::format("abilities.{}.mod", name)] = modifier_of(score);
    if (work.root["system.attributes.spellcasting"].text() == name) {
      work.data["attributes.spellmod"] = work.data["attributes.spell.mod"] = modifier_of(score);
    }
  }
}

void derive_training(Workings& work) {
  Totals totals(work);
  totals.add_saves();
  for (const Known& skill : skills) {
    work.actor.trainings.push_back(totals.skill(skill));
  }
  for (const Field& skill : work.root["system.skills"].entries()) {
    if (std::ranges::find(skills, skill.key(), &Known::key) == skills.end()) {
      work.gap(fmt::format("the custom skill {} is left out: the export does not give its name",
                           quote(skill.key())));
    }
  }
  add_tools(work, totals);
}

}  // namespace rest::foundry

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "import/foundry/actor.hpp"
#include "text/unicode.hpp"

namespace rest::importer::foundry {
namespace {

/// A skill or tool: Foundry's key, our name, and the ability it is usually rolled with.
struct TrainingKey {
  std::string_view key;
  std::string_view name;
  std::string_view ability;
};

/// The tools whose keys are not their names.
constexpr auto tools = std::to_array<TrainingKey>({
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

/// Totals for checks and saves. It reads the bonuses that many of them share only once.
class Totals {
 public:
  explicit Totals(Actor& actor)
      : actor_(&actor),
        proficiency_(actor.data["prof"]),
        jack_of_all_trades_(actor.bonus("flags.dnd5e.jackOfAllTrades") != 0),
        all_skills_(actor.bonus("system.bonuses.abilities.skill")) {
    const double all_checks = actor.bonus("system.bonuses.abilities.check");
    for (Index ability = 0; ability < size_of(ExternalSheet::abilities); ++ability) {
      checks_.at(ability) =
          all_checks + actor.bonus(fmt::format("system.abilities.{}.bonuses.check",
                                               ExternalSheet::abilities.at(ability)));
    }
  }

  void add_saves() {
    const double all_saves = actor_->bonus("system.bonuses.abilities.save");
    const bool diamond_soul = actor_->bonus("flags.dnd5e.diamondSoul") != 0;
    for (Index ability = 0; ability < size_of(ExternalSheet::abilities); ++ability) {
      const std::string path =
          fmt::format("system.abilities.{}", ExternalSheet::abilities.at(ability));
      const double times = diamond_soul ? 1 : actor_->bonus(path + ".proficient");
      actor_->sheet.saves.at(ability) =
          total(ability, times, all_saves + actor_->bonus(path + ".bonuses.save"));
    }
  }

  ExternalSheet::Training skill(const TrainingKey& known) {
    return check(fmt::format("system.skills.{}", known.key), known, all_skills_);
  }
  ExternalSheet::Training tool(const TrainingKey& known) {
    return check(fmt::format("system.tools.{}", known.key), known, 0);
  }

 private:
  ExternalSheet::Training check(const std::string& path, const TrainingKey& known,
                                double shared_bonus) {
    constexpr double half = 0.5;
    const std::string_view chosen = actor_->root[path]["ability"].text();
    const auto ability = find_ability(chosen.empty() ? known.ability : chosen);
    const double times = std::max(actor_->bonus(path + ".value"), jack_of_all_trades_ ? half : 0);
    ExternalSheet::Training training{.name = std::string(known.name), .proficient = times >= 1};
    if (ability) {
      const double bonus = actor_->bonus(path + ".bonuses.check");
      training.total = total(*ability, times, checks_.at(*ability) + shared_bonus + bonus);
    } else {
      actor_->warn(fmt::format("{} has no total: it is rolled with {}", known.name, quote(chosen)));
    }
    return training;
  }

  [[nodiscard]] std::optional<int> total(Index ability, double times, double bonus) const {
    const auto score = actor_->sheet.scores.at(ability);
    if (!score) {
      return std::nullopt;
    }
    return actor_->to_int(modifier_of(*score) + std::floor(proficiency_ * times) + bonus,
                          "a skill or save");
  }

  Actor* actor_;
  double proficiency_;
  bool jack_of_all_trades_;
  double all_skills_;
  std::array<double, ExternalSheet::abilities.size()> checks_{};
};

void add_tools(Actor& actor, Totals& totals) {
  auto& trainings = actor.sheet.trainings;
  for (const TrainingKey& tool : tools) {
    if (actor.bonus(fmt::format("system.tools.{}.value", tool.key)) >= 1) {
      trainings.push_back({.name = std::string(tool.name), .proficient = true});
    }
  }
  for (const JsonField& tool : actor.root["system.tools"].entries()) {
    const bool listed = std::ranges::find(tools, tool.key(), &TrainingKey::key) != tools.end();
    if (!listed && evaluate(tool["value"].text(), {}) >= 1.0) {
      trainings.push_back({.name = slug(tool.key()), .proficient = true});
    }
  }
  // Rests roll these two as skills.
  if (ExternalSheet::Training tinker = totals.tool({"tinker", "tinker", "dex"});
      tinker.proficient) {
    trainings.push_back(std::move(tinker));
  }
  ExternalSheet::Training best;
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

void derive_scores(Actor& actor) {
  const int usual = proficiency_at(std::max(1, actor.level));
  const double challenge = evaluate(actor.root["system.details.cr"].text(), {}).value_or(0);
  const int own = std::max(usual, proficiency_at(static_cast<int>(challenge)));
  const int proficiency = actor.to_int(
      std::max(0.0, actor.after_effects("system.attributes.prof", own)), "the proficiency bonus");
  actor.data["prof"] = actor.data["attributes.prof"] = proficiency;
  if (proficiency != usual || actor.level == 0) {
    actor.sheet.proficiency_bonus = proficiency;
  }
  for (Index ability = 0; ability < size_of(ExternalSheet::abilities); ++ability) {
    const std::string_view name = ExternalSheet::abilities.at(ability);
    const std::string path = fmt::format("system.abilities.{}.value", name);
    const auto stored = actor.root[path].whole();
    if (!stored) {
      actor.warn(fmt::format("there is no {} score", quote(name)));
      continue;
    }
    const int score = actor.to_int(std::max(0.0, actor.after_effects(path, *stored)), path);
    actor.sheet.scores.at(ability) = score;
    actor.data[fmt::format("abilities.{}.value", name)] = score;
    actor.data[fmt::format("abilities.{}.mod", name)] = modifier_of(score);
    if (actor.root["system.attributes.spellcasting"].text() == name) {
      actor.data["attributes.spellmod"] = actor.data["attributes.spell.mod"] = modifier_of(score);
    }
  }
}

void derive_training(Actor& actor) {
  Totals totals(actor);
  totals.add_saves();
  for (const SkillName& skill : skill_names) {
    actor.sheet.trainings.push_back(totals.skill({skill.foundry_key, skill.name, skill.ability}));
  }
  for (const JsonField& skill : actor.root["system.skills"].entries()) {
    if (std::ranges::count(skill_names, skill.key(), &SkillName::foundry_key) == 0) {
      actor.warn(fmt::format("the custom skill {} is left out: the export does not give its name",
                             quote(skill.key())));
    }
  }
  add_tools(actor, totals);
}

}  // namespace rest::importer::foundry

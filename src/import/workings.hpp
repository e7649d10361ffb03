#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "import/effects.hpp"
#include "import/field.hpp"
#include "import/roll_formula.hpp"
#include "rest/import.hpp"

/// An export holds what the player typed, and Foundry works out the rest each time it is opened.
/// These functions do the same, each adding to the `Workings` what later ones need.
namespace rest::foundry {

/// A character's levels in one class.
struct Class {
  std::string identifier;
  Field item;
  int levels = 0;
  /// The sides of its hit die.
  std::optional<int> die;
  /// How it gains spell slots, by itself or through its subclass.
  std::string_view progression;
  bool rules_of_2024 = false;
};

struct Workings {
  explicit Workings(const Field& exported)
      : root(exported), items(root["items"].entries()), effects(Effects::on_actor(root)) {}

  Field root;
  std::vector<Field> items;
  Effects effects;
  RollData data;
  /// The most levels first.
  std::vector<Class> classes;
  Actor actor;

  void gap(std::string words) { actor.gaps.push_back(std::move(words)); }

  /// A number after the changes that effects make to its path. Those that cannot be made are gaps.
  double changed(std::string_view path, double number, const Effects& by);
  double changed(std::string_view path, double number) { return changed(path, number, effects); }
  /// The formula stored at a path of the actor, after effects. If it is no plain number, that is
  /// a gap and it counts for nothing.
  double bonus(std::string_view path);
  /// Rounds down, and refuses the file if the number is past `limits::number`.
  [[nodiscard]] int whole(double number, std::string_view what) const;
  /// What is left of a pool, brought within 0 and `most`. Having to do so is a gap.
  int within(int left, int most, std::string_view what);
};

/// Classes, level, edition and scale values.
void derive_classes(Workings& work);
/// The proficiency bonus and ability scores.
void derive_scores(Workings& work);
/// Hit points and hit dice.
void derive_health(Workings& work);
/// Conditions and exhaustion, and a gap for each effect that cannot be read.
void derive_conditions(Workings& work);
/// Saves, skills and tools.
void derive_training(Workings& work);
void derive_slots(Workings& work);
/// Limited uses of features and items.
void derive_uses(Workings& work);
/// Belongings and armour.
void derive_gear(Workings& work);

/// An item's advancements of one type.
[[nodiscard]] std::vector<Field> advancements(const Field& item, std::string_view type);

/// The ability modifier that a score gives.
[[nodiscard]] int modifier_of(int score);

/// How many of an item's or activity's `most` uses are left, whichever way they are stored.
[[nodiscard]] int uses_left(const Field& uses, int most);

}  // namespace rest::foundry

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "import/foundry/effects.hpp"
#include "import/foundry/roll_formula.hpp"
#include "import/json_field.hpp"
#include "import/names.hpp"
#include "import/sheet.hpp"
#include "rest/import.hpp"

/// An export holds what the player typed, and Foundry works out the rest each time it is opened.
/// These functions do the same, each adding to the `Actor` what later ones need.
namespace rest::importer::foundry {

/// A character's levels in one class.
struct Class {
  std::string identifier;
  JsonField item;
  int levels = 0;
  /// The sides of its hit die.
  std::optional<int> die;
  /// How it gains spell slots, by itself or through its subclass.
  std::string_view progression;
  bool rules_of_2024 = false;
};

/// The export, what has been derived from it so far, and the sheet that is being filled.
struct Actor {
  explicit Actor(const JsonField& exported)
      : root(exported), items(root["items"].entries()), effects(Effects::on_actor(root)) {}

  JsonField root;
  std::vector<JsonField> items;
  Effects effects;
  RollData data;
  /// The one taken first, and then the most levels first.
  std::vector<Class> classes;
  int level = 0;
  ExternalSheet sheet;

  [[nodiscard]] bool is_npc() const { return root["type"].text() == "npc"; }
  void warn(std::string words) { sheet.warnings.push_back(std::move(words)); }

  /// A number after the changes that effects make to its path. Warns of any that cannot be made.
  double after_effects(std::string_view path, double number, const Effects& by);
  double after_effects(std::string_view path, double number) {
    return after_effects(path, number, effects);
  }
  /// The formula stored at a path of the actor, after effects. If it is no plain number, it
  /// counts as 0, with a warning.
  double bonus(std::string_view path);
  /// Rounds down, and refuses the file if the number is past `limits::number`.
  [[nodiscard]] int to_int(double number, std::string_view what) const {
    return within_limit(sheet, number, what, root.where());
  }
};

/// Whether Foundry wrote this object, whatever it describes.
[[nodiscard]] bool is_export(const JsonField& root);

/// Throws `Fault::invalid_file` for anything but a character or NPC of dnd5e 3 or later.
[[nodiscard]] ExternalSheet read_actor(json::Value document);

/// Classes, level, edition and scale values.
void derive_classes(Actor& actor);
/// The proficiency bonus and ability scores.
void derive_scores(Actor& actor);
/// Hit points and hit dice.
void derive_health(Actor& actor);
/// Saves, skills and tools.
void derive_training(Actor& actor);
void derive_slots(Actor& actor);
/// Limited uses of features and items.
void derive_uses(Actor& actor);
/// Belongings and armour.
void derive_gear(Actor& actor);

/// What formulas call an item: its identifier, or else the slug of its name.
[[nodiscard]] std::string identifier_of(const JsonField& item);

/// The supply that an item counts as, or nothing.
[[nodiscard]] std::string_view supply_of(const JsonField& item);

/// An item's advancements of one type.
[[nodiscard]] std::vector<JsonField> advancements(const JsonField& item, std::string_view type);

/// How many of an item's or activity's `most` uses are left, whichever way they are stored.
[[nodiscard]] int uses_left(const JsonField& uses, int most);

}  // namespace rest::importer::foundry

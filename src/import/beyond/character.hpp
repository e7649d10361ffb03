#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "import/json_field.hpp"
#include "import/names.hpp"
#include "import/sheet.hpp"
#include "rest/import.hpp"

/// A D&D Beyond character holds the player's choices and what has been used, and no totals.
/// These functions add them up, each leaving in the `Reading` what later ones need.
namespace rest::importer::beyond {

/// In the order of `ExternalSheet::abilities`. The file numbers them from 1.
inline constexpr std::array<std::string_view, ExternalSheet::abilities.size()> ability_names{
    "strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"};

/// A bonus, a proficiency or the like that is in force.
struct Modifier {
  JsonField entry;
  std::string_view type;
  std::string_view subtype;
  /// Those of the class that gives it, or else the character's.
  int levels = 0;
};

/// The file, what has been derived from it so far, and the sheet that is being filled.
struct Reading {
  JsonField data;
  std::vector<Modifier> modifiers;
  int level = 0;
  int proficiency = 0;
  ExternalSheet sheet;

  void warn(std::string words) { sheet.warnings.push_back(std::move(words)); }
  [[nodiscard]] int to_int(double number, std::string_view what) const {
    return within_limit(sheet, number, what, data.where());
  }

  [[nodiscard]] bool has(std::string_view type, std::string_view subtype) const;
  /// The sum of the bonuses that always apply. Warns of any that is rolled.
  double bonus(std::string_view subtype);
  /// The modifier of an ability, or 0 without a score.
  [[nodiscard]] int modifier(Index ability) const;
};

/// The ability that a field gives by its number.
[[nodiscard]] std::optional<Index> ability_in(const JsonField& id);

/// Refuses far more of something than any sheet has, since every skill looks at every modifier.
void expect_few(std::size_t count, std::string_view what, const JsonField& where);

/// A number that may be negative. Null is 0.
[[nodiscard]] int number_in(const JsonField& field);

/// Whether an item is equipped, and attuned if it has to be.
[[nodiscard]] bool is_active(const JsonField& item);

/// Whether this object is a reply of D&D Beyond's character service, or the `data` of one.
[[nodiscard]] bool is_export(const JsonField& root);

/// Throws `Fault::invalid_file` for a reply with no character, or with an unfinished one.
[[nodiscard]] ExternalSheet read_character(const JsonField& root);

/// Finds the modifiers, and from them the ability scores.
void derive_scores(Reading& reading);
/// Saves, skills and tools.
void derive_training(Reading& reading);
/// Spell slots, and the limited uses of features and items.
void derive_pools(Reading& reading);
/// Belongings and armour.
void derive_gear(Reading& reading);

/// Whether a slug names a tool or an instrument. The file does not always say.
[[nodiscard]] bool is_tool(std::string_view name);

/// The supply that an item of this name counts as, or nothing.
[[nodiscard]] std::string_view supply_of(std::string_view name);

}  // namespace rest::importer::beyond

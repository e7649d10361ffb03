#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rest/party.hpp"
#include "rest/rules.hpp"
#include "rest/source.hpp"

namespace rest {

/// A fifth-edition character from another tool, with the numbers that its sheet there would show.
/// It belongs to no set of rules yet. What the export does not settle is left empty.
struct ExternalSheet {
  /// What `scores` and `saves` are of, in order.
  static constexpr std::array<std::string_view, 6> abilities{"str", "dex", "con",
                                                             "int", "wis", "cha"};

  /// A skill or a tool.
  struct Training {
    std::string name;
    /// Only for what is rolled as a skill.
    std::optional<int> total;
    bool proficient = false;
  };
  /// One stack of an item.
  struct ItemStack {
    std::string name;
    /// The supply that it counts as, if any. `count` is then in portions or uses.
    std::string_view supply;
    /// "weapon", "armor" or nothing.
    std::string_view kind;
    int count = 0;
    /// Clothes, loot and the like, which are imported only where a rule names them.
    bool incidental = false;
    /// The tool does not count it down, so a count that the party has already is the better one.
    bool estimated = false;
  };
  /// Spell slots, or the limited uses of a feature or an item.
  struct Pool {
    /// A maximum of 0 says that the character has no such pool.
    Resource resource;
    /// What else the tool calls it. A party may hold it under one of these.
    std::vector<Id> other_names;
    /// The export's recharge stands even where the class table has another.
    bool exact_recharge = false;
    /// Only the class table has it, so what is spent is not known.
    bool estimated = false;
  };
  /// A trait, feat or item, which may be one of the rules' features.
  struct Trait {
    std::string name;
    /// False for an item that is not equipped or attuned.
    bool active = true;
  };

  std::string file;
  /// Where it was exported from, for messages: "Foundry".
  std::string_view tool;
  std::string name;
  /// The shipped system of the character's edition.
  std::string_view system;
  /// The one taken first is first. A mount has none.
  std::vector<ClassLevels> classes;
  /// "tiny" to "gargantuan", or nothing.
  std::string_view size;
  /// Only where it is not the usual one for the level.
  std::optional<int> proficiency_bonus;
  int hp = 0;
  std::optional<int> max_hp;
  int temp_hp = 0;
  /// How far the maximum is raised, or lowered, for now.
  int max_hp_change = 0;
  bool inspiration = false;
  int exhaustion = 0;
  /// What the body armour adds to an armour class of 10.
  int armor_bonus = 0;
  std::vector<HitDice> hit_dice;
  std::array<std::optional<int>, abilities.size()> scores;
  std::array<std::optional<int>, abilities.size()> saves;
  std::vector<Training> trainings;
  /// No two have the same key.
  std::vector<Pool> pools;
  std::vector<Trait> traits;
  std::vector<ItemStack> items;
  /// Lower-case ids, such as "poisoned".
  std::vector<std::string> conditions;
  /// What could not be derived, in words that are safe to print.
  std::vector<std::string> warnings;
};

/// Reads a D&D Beyond character, or a character or NPC of Foundry VTT's dnd5e 3 or later. Throws
/// `Fault::invalid_file` for anything else.
[[nodiscard]] ExternalSheet read_external_sheet(Source source);

/// What became of one sheet.
struct Imported {
  Index who = 0;
  /// The party had a character of this name already.
  bool refreshed = false;
  /// The sheet's warnings, and what did not fit these rules or this party.
  std::vector<std::string> remarks;
  /// Each field that a refresh changed, in words that are safe to print: "gear.torch 2 → 0".
  std::vector<std::string> changes;
};

/// Adds each sheet to the party, or refreshes the character of that name, who keeps whatever
/// the sheet does not cover. There is one entry for each sheet.
[[nodiscard]] std::vector<Imported> import_sheets(const BoundRules& rules, Party& party,
                                                  std::span<const ExternalSheet> sheets);

}  // namespace rest

#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "rest/import.hpp"

/// What the readers of all tools share.
namespace rest::importer {

/// What rests use up, under the ids that rule files give it.
inline constexpr std::string_view ration = "ration";
inline constexpr std::string_view water = "water";
inline constexpr std::string_view torch = "torch";
inline constexpr std::string_view healing_kit = "healing-kit";
inline constexpr std::array supplies{ration, water, torch, healing_kit};

/// The feature of those who need no food or water.
inline constexpr std::string_view sustenance = "sustenance";

inline constexpr int uses_in_a_kit = 10;
inline constexpr int unarmored_class = 10;

/// A skill, the ability that it is usually rolled with, and what each tool calls it.
struct SkillName {
  std::string_view name;
  std::string_view ability;
  std::string_view foundry_key;
  int beyond_id = 0;
};

inline constexpr auto skill_names = std::to_array<SkillName>({
    {"acrobatics", "dex", "acr", 3},
    {"animal-handling", "wis", "ani", 11},
    {"arcana", "int", "arc", 6},
    {"athletics", "str", "ath", 2},
    {"deception", "cha", "dec", 16},
    {"history", "int", "his", 7},
    {"insight", "wis", "ins", 12},
    {"intimidation", "cha", "itm", 17},
    {"investigation", "int", "inv", 8},
    {"medicine", "wis", "med", 13},
    {"nature", "int", "nat", 9},
    {"perception", "wis", "prc", 14},
    {"performance", "cha", "prf", 18},
    {"persuasion", "cha", "per", 19},
    {"religion", "int", "rel", 10},
    {"sleight-of-hand", "dex", "slt", 4},
    {"stealth", "dex", "ste", 5},
    {"survival", "wis", "sur", 15},
});

/// Folded.
inline constexpr auto instruments =
    std::to_array<std::string_view>({"bagpipes", "drum", "dulcimer", "flute", "horn", "lute",
                                     "lyre", "music", "panflute", "shawm", "viol"});

/// The conditions of the game, in alphabetical order.
inline constexpr auto standard_conditions = std::to_array<std::string_view>(
    {"blinded", "charmed", "deafened", "exhaustion", "frightened", "grappled", "incapacitated",
     "invisible", "paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned",
     "unconscious"});

inline constexpr auto sizes =
    std::to_array<std::string_view>({"tiny", "small", "medium", "large", "huge", "gargantuan"});

/// A name as an id that is easy to type: "Healer's Kit" gives "healers-kit". A very long one is
/// cut short.
[[nodiscard]] std::string slug(std::string_view name);

/// The supply that a slug names, or nothing. Whole words only: "concentration" is no ration, nor
/// "holy-water" a drink.
[[nodiscard]] std::string_view supply_named(std::string_view id);

/// Where an ability stands in `ExternalSheet::abilities`.
[[nodiscard]] std::optional<Index> find_ability(std::string_view name);

[[nodiscard]] constexpr int proficiency_at(int level) { return 2 + ((level - 1) / 4); }

/// The ability modifier that a score gives.
[[nodiscard]] constexpr int modifier_of(int score) {
  constexpr int half_of_average = 5;
  return (score / 2) - half_of_average;
}

}  // namespace rest::importer

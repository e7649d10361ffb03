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

/// A name as an id that is easy to type: "Healer's Kit" gives "healers-kit". A very long one is
/// cut short.
[[nodiscard]] std::string slug(std::string_view name);

/// The supply that a slug names, or nothing. Whole words only: "concentration" is no ration, nor
/// "holy-water" a drink.
[[nodiscard]] std::string_view supply_named(std::string_view id);

/// Where an ability stands in `ExternalSheet::abilities`.
[[nodiscard]] std::optional<Index> find_ability(std::string_view name);

/// The ability modifier that a score gives.
[[nodiscard]] constexpr int modifier_of(int score) {
  constexpr int half_of_average = 5;
  return (score / 2) - half_of_average;
}

}  // namespace rest::importer

#pragma once

#include <array>
#include <string_view>

#include "import/field.hpp"

namespace rest::foundry {

/// What both Foundry and rests use up, under the ids that rule files give it.
inline constexpr std::string_view ration = "ration";
inline constexpr std::string_view water = "water";
inline constexpr std::string_view torch = "torch";
inline constexpr std::string_view healing_kit = "healing-kit";
inline constexpr std::array supplies{ration, water, torch, healing_kit};

/// Whether an item is a thing, and not a feature, a spell or a container. From 2024 a waterskin
/// is a container, and the water in it an item of its own.
[[nodiscard]] bool is_carried(const Field& item);

/// The supply that an item counts as, or nothing.
[[nodiscard]] std::string_view supply_of(const Field& item);

}  // namespace rest::foundry

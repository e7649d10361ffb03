#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "rest/party.hpp"

/// Foundry's formulas, such as "max(1, @abilities.cha.mod)": arithmetic on real numbers, dice,
/// references, and the functions min, max, floor, ceil, round, trunc and abs.
namespace rest::importer::foundry {

/// What each reference stands for, by its path without the "@".
using RollData = std::map<std::string, double, std::less<>>;

/// Nothing if the formula has dice, or anything unknown, or goes past `limits::number`. A blank
/// formula is 0.
[[nodiscard]] std::optional<double> evaluate(std::string_view formula, const RollData& data);

/// The same, for a formula that may add dice of one size.
[[nodiscard]] std::optional<DiceRoll> evaluate_roll(std::string_view formula, const RollData& data);

}  // namespace rest::importer::foundry

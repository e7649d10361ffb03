#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "engine/lowering.hpp"
#include "engine/present.hpp"

namespace rest {

/// One thing that is added to a roll, or that gives it advantage or disadvantage if it is true.
struct Addend {
  Term amount;
  std::string_view because;
  Adjustment::Edge edge = Adjustment::Edge::none;
};

/// The best of a check's skills for this character just now. Nothing if it asks for training, and
/// they have none.
[[nodiscard]] std::optional<Id> best_skill(Present& present, const Check& check,
                                           const Scope& scope);

/// All that applies to a check in this skill. The first is the skill's own bonus. Its reason may
/// be a view of `skill`.
[[nodiscard]] std::vector<Addend> check_addends(Lowering& lowering, const Check& check,
                                                const Id& skill, const Scope& scope);

/// The sum of the addends that are numbers.
[[nodiscard]] Term bonus_of(Terms& terms, const std::vector<Addend>& addends);

/// What a formula adds to the dice that it rolls: the 2 CON of max(0, roll(die) + con_mod).
[[nodiscard]] std::vector<Addend> roll_addends(Lowering& lowering, const Formula& formula,
                                               const Scope& scope);

}  // namespace rest

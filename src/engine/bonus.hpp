#pragma once

// What is added to a roll, and why.

#include <string_view>

#include "evaluation/evaluator.hpp"
#include "rest/events.hpp"

namespace rest {

struct CheckBonus {
  Value amount;
  /// Of the skill's ability, where the kind of check reads that.
  Value score;
  Mask advantage;
  Mask disadvantage;
  // Filled in for a journal only.
  std::string_view skill;
  Slice<Modifier> modifiers;
};

/// Whether the character is proficient in one of a check's skills, where it asks for that.
[[nodiscard]] Mask can_attempt(Evaluator& evaluator, const Check& check, const Scope& scope,
                               const Mask& active);

/// The bonus in the best of a check's skills just now. Its parts go into the journal, if any.
[[nodiscard]] CheckBonus check_bonus(Evaluator& evaluator, const Check& check, const Scope& scope,
                                     const Mask& active, Journal* journal = nullptr);

/// Lists in the journal what a formula adds to its dice: the 2 CON of max(0, roll(die) + con_mod).
[[nodiscard]] Slice<Modifier> roll_modifiers(Evaluator& evaluator, const Formula& formula,
                                             const Scope& scope, Journal& journal);

}  // namespace rest

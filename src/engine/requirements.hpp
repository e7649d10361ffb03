#pragma once

#include <span>
#include <string>
#include <vector>

#include "evaluation/evaluator.hpp"

namespace rest {

/// Something that must be so for a step or an activity to go ahead. The same ones refuse a
/// request before the dice and skip an activity at night.
struct Requirement {
  enum class Kind : std::uint8_t { need, item, training, feature, living_target };

  Kind kind = Kind::need;
  Scope scope;
  const Need* need = nullptr;
  /// For an item, its `uses`; for training, its `check`.
  const Block* block = nullptr;
};

using Requirements = std::vector<Requirement>;

[[nodiscard]] Requirements requirements_of(std::span<const Need> needs, const Scope& scope);
[[nodiscard]] Requirements requirements_of(const Block& block, const Scope& scope);
[[nodiscard]] Requirements requirements_of(const BoundRules& rules, const Choice& choice);

/// The active lanes in which a character has one of the features that an activity needs, if any.
[[nodiscard]] Mask is_unlocked(Evaluator& evaluator, const Activity& activity, Index who,
                               const Mask& active = all_lanes());

/// The active lanes that meet it.
[[nodiscard]] Mask meets(Evaluator& evaluator, const Requirement& requirement,
                         const Mask& active = all_lanes());

// These two are for a state in which nothing varies.

/// Nothing if a formula fails.
[[nodiscard]] std::optional<bool> try_meets(Evaluator& evaluator, const Requirement& requirement);

/// The item or pool that a block uses.
[[nodiscard]] std::string supply_name(Evaluator& evaluator, const Formula& supply,
                                      const Scope& scope);

/// "a healing kit".
[[nodiscard]] std::string describe(Evaluator& evaluator, const Requirement& requirement);

}  // namespace rest

#pragma once

#include <string>
#include <vector>

#include "engine/lowering.hpp"
#include "engine/present.hpp"

namespace rest {

/// Something that must be so for a step or an activity to go ahead. The same ones refuse a
/// request before the dice and skip an activity at night.
struct Requirement {
  enum class Kind : std::uint8_t { need, item, training, living_target };

  Kind kind = Kind::need;
  Term met;
  Scope scope;
  const Need* need = nullptr;
  /// For an item, its `uses`; for training, its `check`.
  const Block* block = nullptr;
};

/// These leave out what is sure to be met.
[[nodiscard]] std::vector<Requirement> requirements_of(Lowering& lowering,
                                                       std::span<const Need> needs,
                                                       const Scope& scope);
[[nodiscard]] std::vector<Requirement> requirements_of(Lowering& lowering, Present& present,
                                                       const Block& block, const Scope& scope);
[[nodiscard]] std::vector<Requirement> requirements_of(Lowering& lowering, Present& present,
                                                       const Choice& choice);

/// "a healing kit".
[[nodiscard]] std::string describe(Present& present, const Requirement& requirement);

/// The word or flag that would meet it: "stock:healing-kit+=1". Empty if none is known.
[[nodiscard]] std::string remedy(Present& present, const Requirement& requirement);

}  // namespace rest

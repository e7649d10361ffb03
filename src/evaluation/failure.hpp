#pragma once

#include <cstdint>

#include "evaluation/situation.hpp"
#include "rest/field_ref.hpp"

namespace rest {

/// Why a formula has no value.
struct Failure {
  enum class Kind : std::uint8_t {
    not_on_sheet,
    not_given,
    not_rolled_yet,
    arithmetic,
    dice,
    repeats,
    table_depth
  };

  Kind kind = Kind::arithmetic;
  /// Null for a sum that the engine itself makes.
  const Formula* formula = nullptr;
  /// What the sheet lacks: `Field::dice_max` for hit dice.
  FieldRef lacking;

  /// Whether `given` and `either` take it for an absent value, and not for an error.
  [[nodiscard]] bool is_absence() const {
    return kind == Kind::not_on_sheet || kind == Kind::not_given;
  }
};

/// Throws `Fault::invalid_file`, naming the step, activity or procedure that came to the formula.
[[noreturn]] void throw_failure(const Failure& failure, const Situation& situation,
                                const Entry& rule);

}  // namespace rest

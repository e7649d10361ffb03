#pragma once

#include "formula/formula.hpp"
#include "rules/names.hpp"

namespace rest {

/// Throws unless the formula gives this type. A plain 0 is also a time.
void expect_type(const Formula& formula, Type wanted);

/// What an operator or a function gives for its operands. Throws if they do not fit it.
[[nodiscard]] Type result_type(const Formula& formula);

/// Throws if the formula uses what is not allowed where it stands, saying where it could.
void expect_allowed(const Formula& formula, Uses uses, Uses allowed);

}  // namespace rest

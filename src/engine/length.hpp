#pragma once

#include "evaluation/evaluator.hpp"

namespace rest {

/// The minutes that the stage asks for, or else those that its procedure usually takes with the
/// choices as they stand.
[[nodiscard]] int length_of_rest(Evaluator& evaluator);

/// Throws `Fault::refused` unless the procedure may take the situation's minutes.
void check_length_of_rest(Evaluator& evaluator);

}  // namespace rest

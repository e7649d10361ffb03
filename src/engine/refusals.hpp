#pragma once

#include <string_view>

#include "evaluation/evaluator.hpp"

namespace rest {

/// Throws `Fault::refused` for a choice: "Ann cannot take 'cook': `reason`".
[[noreturn]] void refuse(const Situation& situation, const Choice& choice, std::string_view reason);

/// Refuses the first thing that the procedure, a step or a choice made by name needs and lacks.
void check_needs(Evaluator& evaluator);

/// Refuses the first choice that, with those named before it, takes more hit dice or more of an
/// item than there are.
void check_demands(Evaluator& evaluator);

}  // namespace rest

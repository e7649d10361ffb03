#pragma once

#include "evaluation/evaluator.hpp"

namespace rest {

/// Gives a start and an end to each choice that asks for a place on the watch. Shifts follow each
/// other from the start of the night. Outside the active lanes, nobody has one.
void lay_out_rota(Evaluator& evaluator, const Step& watch_step, const Mask& active);

/// Lays out the rota as it would be if the watch began now, so that `watch_time` has its meaning
/// before the watch does begin. A formula that fails leaves its error to the watch itself.
void plan_rota(Evaluator& evaluator);

/// The choices that ask for a place on the watch, in the order asked.
[[nodiscard]] std::vector<const Choice*> watch_choices(const Situation& situation,
                                                       const Step& watch_step);

}  // namespace rest

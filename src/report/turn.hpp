#pragma once

#include <span>
#include <string>

#include "report/page.hpp"
#include "report/wording.hpp"
#include "rest/events.hpp"

namespace rest::report {

/// Neighbouring events that are told together: one activity, or one character's part in a step.
using Turn = std::span<const Event>;

/// Takes the first turn off some events, of which there must be at least one.
[[nodiscard]] Turn take_turn(std::span<const Event>& events);

[[nodiscard]] bool has_dice(Turn turn);

/// The rolls, changes and notes of a turn, in order. Only others than `subject` are named.
[[nodiscard]] std::string outcome_of(Turn turn, Index subject, const Journal& journal,
                                     const Wording& wording, const Page& page);

}  // namespace rest::report

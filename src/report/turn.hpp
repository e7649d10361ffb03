#pragma once

#include <concepts>
#include <span>
#include <string>

#include "report/text.hpp"
#include "report/wording.hpp"
#include "rest/events.hpp"

namespace rest::report {

/// For a visitor to list the events that it ignores, so that a new event does not compile there.
template <class T, class... Kinds>
concept OneOf = (std::same_as<T, Kinds> || ...);

/// Neighbouring events that are shown together: one activity, or one character's part in a step.
using Turn = std::span<const Event>;

/// Takes the first turn off some events, of which there must be at least one.
[[nodiscard]] Turn take_turn(std::span<const Event>& events);

[[nodiscard]] bool has_dice(Turn turn);

/// The rolls, changes and notes of a turn, in order. Only others than `subject` are named.
[[nodiscard]] Text format_turn(Turn turn, Index subject, const Journal& journal,
                               const Wording& wording);

}  // namespace rest::report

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

/// Whether it is an activity or a feature, which a report names even if it rolls nothing.
[[nodiscard]] bool is_named(const Scene& scene);

/// Whose turn it is; `the_party` for the party's.
[[nodiscard]] Index actor_of(Turn turn);

[[nodiscard]] bool in_watch(const Event& event);

/// The rolls, changes and notes of a turn, in order. Only others than `subject` are named.
[[nodiscard]] Text format_turn(Turn turn, Index subject, const Journal& journal,
                               const Wording& wording, const char* separator = "; ");

/// "wound-care Tom": the rule, and any arguments that `outcome` does not begin by repeating.
[[nodiscard]] std::string turn_label(Turn turn, const Journal& journal, const Text& outcome);

}  // namespace rest::report

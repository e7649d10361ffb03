#pragma once

// The parts that reports are put together from. Each adds nothing if it has nothing to say.

#include <algorithm>
#include <optional>
#include <span>
#include <string>

#include "report/document.hpp"
#include "report/wording.hpp"
#include "rest/engine.hpp"

namespace rest::report {

// casualties.cpp

[[nodiscard]] bool is_death(const Party& party, const event::Change& change);
[[nodiscard]] bool is_drop_to_zero(const event::Change& change);
/// A line for each who dropped to 0 hit points or died, even if they have since recovered.
void add_casualties(Document& document, const Wording& wording, const Result& result);

// notable_days.cpp and totals.cpp: a summary of many days, whose length does not grow with them.

/// The few days on which something new or grave happened, and only that of each.
void add_notable_days(Document& document, const Wording& wording, const Result& result);
void add_totals(Document& document, const Wording& wording, const Result& result);

/// The party's day at the end of one of the request's days.
[[nodiscard]] inline int calendar_day(const Result& result, int day) {
  const int start = result.plan.party.day;
  // The party's day does not advance when only some take part.
  return start + (day * std::max(1, (result.after.day - start) / result.plan.request.days));
}

// party_table.cpp

/// Health, hit dice and the tracks that changed, from `before` to the party of `wording`.
void add_changes_table(Document& document, const Wording& wording, const Party& before);
/// Health, hit dice and every track.
void add_status_table(Document& document, const Wording& wording);

// party_state.cpp

void add_resources(Document& document, const Wording& wording);
/// Conditions, warnings and ability damage. `inputs` are those of a rest just taken.
void add_reminders(Document& document, const Wording& wording, std::string title,
                   std::span<const std::optional<int>> inputs = {});
/// The words that would have spent hit dice.
void add_hints(Document& document, const Result& result);
/// What the rules use up, in the stock and in everyone's gear.
void add_supplies(Document& document, const Wording& wording, std::string label);
/// The party file's keys that were not read but seem meant to be, each with its hint.
void add_doubtful_keys(Document& document, const Party& party);
/// Its other unread keys, in one line.
void add_own_keys(Document& document, const Party& party);

}  // namespace rest::report

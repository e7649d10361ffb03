#pragma once

// The parts that reports are put together from. Each adds nothing if it has nothing to say.

#include <span>
#include <string>

#include "report/document.hpp"
#include "report/summary.hpp"
#include "report/wording.hpp"
#include "rest/engine.hpp"

namespace rest::report {

/// Rows under a heading.
void add_section(Document& document, std::string heading, const std::vector<Row>& rows);

// party_table.cpp

/// For those who took part: health, what changed, and what to remember.
void add_changes_table(Document& document, const Wording& wording, const Plan& plan,
                       std::span<const Reminder> reminders, Detail detail);
/// Health, hit dice and every track.
void add_status_table(Document& document, const Wording& wording);

// party_state.cpp

/// What the rules say to remember, and ability damage. `inputs` are those of a rest just taken.
[[nodiscard]] std::vector<Reminder> all_reminders(const Wording& wording,
                                                  std::span<const std::optional<int>> inputs = {});
/// What holds for several characters takes one row.
[[nodiscard]] std::vector<Row> reminder_rows(std::span<const Reminder> reminders,
                                             const Wording& wording);
void add_resources(Document& document, const Wording& wording);
/// The words for activities that would have helped.
void add_hints(Document& document, const Result& result);
/// What the rules use up, in the stock and in everyone's gear.
void add_supplies(Document& document, const Wording& wording);
/// The same, but only what a rest gained or used.
void add_supplies_used(Document& document, const Wording& wording, const Summary& summary,
                       bool dated);
/// The party's own tracks that have changed.
void add_party_tracks(Document& document, const Wording& wording, const Party& before);

/// The party file's keys that were not read but seem meant to be, each with its hint.
void add_doubtful_keys(Document& document, const Party& party);
/// Its other unread keys, in one line.
void add_own_keys(Document& document, const Party& party);

}  // namespace rest::report

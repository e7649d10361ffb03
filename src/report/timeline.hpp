#pragma once

#include <span>
#include <string>
#include <string_view>

#include "report/document.hpp"
#include "report/wording.hpp"
#include "rest/events.hpp"

namespace rest::report {

/// The events in order, with all their arithmetic, under the titles of their steps. `edits_title`
/// heads those before any step. Routine is left out unless `detail` is verbose.
void add_timeline(Document& document, const Wording& wording, const Journal& journal,
                  std::span<const Event> events, Detail detail,
                  std::string_view edits_title = "Beforehand");

/// "0-2:40".
[[nodiscard]] std::string format_shift(const Shift& shift);
/// "Encounter at hour 2, on Mara's watch" and "nobody is surprised".
[[nodiscard]] Row encounter_row(const event::Encounter& encounter, const Journal& journal,
                                const Wording& wording);

}  // namespace rest::report

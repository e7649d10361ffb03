#pragma once

#include <algorithm>

#include "report/page.hpp"
#include "report/wording.hpp"
#include "rest/engine.hpp"

/// Many days in a few lines, however many they are.
namespace rest::report {

/// The party's day at the end of one of the request's days.
[[nodiscard]] inline int calendar_day(const Result& result, int day) {
  const int start = result.plan.party.day;
  // Time stands still for the party when only some take part.
  return start + (day * std::max(1, (result.after.day - start) / result.plan.request.days));
}

/// The days on which something new or grave happened, and only that of each.
void write_notable_days(Page& page, const Wording& wording, const Result& result);

void write_totals(Page& page, const Wording& wording, const Result& result);

}  // namespace rest::report

#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "report/page.hpp"
#include "report/wording.hpp"
#include "rest/engine.hpp"

/// How the party stands, below its table. Each writes nothing if it has nothing to say.
namespace rest::report {

/// Conditions, warnings and ability damage.
void write_reminders(Page& page, const Wording& wording, std::string_view title,
                     std::span<const std::optional<int>> inputs = {});

/// The words that would have spent hit dice.
void write_hints(Page& page, const Result& result);

/// What the rules use up, in the stock and in everyone's gear.
void write_supplies(Page& page, const Wording& wording, std::string_view label);

}  // namespace rest::report

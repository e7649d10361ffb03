#pragma once

#include "report/page.hpp"
#include "report/wording.hpp"
#include "rest/engine.hpp"

namespace rest::report {

[[nodiscard]] bool is_death(const Party& party, const event::Change& change);
[[nodiscard]] bool is_drop_to_zero(const event::Change& change);

/// A line for each who dropped to 0 hit points or died, even if they have since recovered.
void write_casualties(Page& page, const Wording& wording, const Result& result);

}  // namespace rest::report

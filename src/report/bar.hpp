#pragma once

#include <cstdint>
#include <string>

#include "report/page.hpp"

namespace rest::report {

/// `part` of `whole` as solid blocks, `cells` of them for all of it. For histograms.
[[nodiscard]] std::string bar(std::int64_t part, std::int64_t whole, int cells);

/// Ten cells: solid for what was kept, shaded for what was gained, and faint for what is missing.
[[nodiscard]] std::string health_bar(const Page& page, int before, int after, int maximum);

}  // namespace rest::report

#pragma once

#include <string>

#include "report/page.hpp"
#include "rest/events.hpp"

namespace rest::report {

/// "d10 [6] + 2 CON = 8".
[[nodiscard]] std::string arithmetic(const Journal& journal, const event::Roll& roll);

/// "d20 [9] + 4 medicine = 13 vs DC 12, success".
[[nodiscard]] std::string arithmetic(const Page& page, const Journal& journal,
                                     const event::Check& check);

/// "2d6 [3, 5] + d4 [1]".
[[nodiscard]] std::string faces_rolled(std::span<const Face> faces);

}  // namespace rest::report

#pragma once

#include <span>
#include <string>

#include "report/text.hpp"
#include "rest/events.hpp"

namespace rest::report {

/// "2d6 [3, 5] + d4 [1]".
[[nodiscard]] std::string format_faces(std::span<const Face> faces, const char* separator = " + ");

/// "d10 [6] + 2 CON = 8".
[[nodiscard]] std::string format_roll(const Journal& journal, const event::Roll& roll);

/// "d20 [9] + 4 medicine = 13 vs DC 12, success".
[[nodiscard]] Text format_check(const Journal& journal, const event::Check& check);

/// "13 vs 12", with the result's name unless the kind of check is plain.
[[nodiscard]] Text format_check_briefly(const event::Check& check);

}  // namespace rest::report

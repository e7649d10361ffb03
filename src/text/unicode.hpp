#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "rest/text.hpp"

namespace rest {

[[nodiscard]] bool is_utf8(std::string_view text);

/// The longest beginning of printable text that fits in `columns`.
[[nodiscard]] std::string_view fit_width(std::string_view text, std::size_t columns);

}  // namespace rest

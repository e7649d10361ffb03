#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "rest/text.hpp"

namespace rest {

inline constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

[[nodiscard]] bool is_utf8(std::string_view text);

/// Nothing if the text is empty, or does not begin with UTF-8.
[[nodiscard]] std::optional<char32_t> first_code_point(std::string_view text);

/// In any script. Unassigned code points count, since they may be letters of a newer Unicode.
[[nodiscard]] bool is_letter(char32_t point);

/// The longest beginning of printable text that fits in `columns`.
[[nodiscard]] std::string_view fit_width(std::string_view text, std::size_t columns);

}  // namespace rest

#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace rest {

[[nodiscard]] bool is_utf8(std::string_view text);

/// The text with control characters and stray bytes written as escapes, so that it cannot move
/// the cursor, change colours or turn the line around. All users' text goes through this before
/// it reaches a terminal.
[[nodiscard]] std::string printable(std::string_view text);

/// `printable`, in single quotes, and cut short if it is very long. For messages.
[[nodiscard]] std::string quote(std::string_view text);

/// The terminal columns that printable text takes.
[[nodiscard]] std::size_t display_width(std::string_view text);

/// The longest beginning of printable text that fits in `columns`.
[[nodiscard]] std::string_view fit_width(std::string_view text, std::size_t columns);

}  // namespace rest

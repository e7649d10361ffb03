#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// Lets a front end read and word its own text as the library does.
namespace rest {

using Names = std::vector<std::string_view>;
using Words = std::vector<std::string>;

/// The text with control characters and stray bytes written as escapes, so that it cannot move
/// the cursor, change colours or turn the line around. All users' text goes through this before
/// it reaches a terminal.
[[nodiscard]] std::string printable(std::string_view text);

/// `printable`, in single quotes, and cut short if it is very long. For messages.
[[nodiscard]] std::string quote(std::string_view text);

/// The terminal columns that printable text takes.
[[nodiscard]] std::size_t display_width(std::string_view text);

/// "; did you mean 'x'?" for the closest of the names, or nothing if none is close.
[[nodiscard]] std::string did_you_mean(std::string_view typed,
                                       std::span<const std::string_view> names);

/// `did_you_mean`, or failing that "; choose from a, b or c".
[[nodiscard]] std::string suggest(std::string_view typed, std::span<const std::string_view> names);

/// "a, b or c", printable, and cut short if there are very many.
[[nodiscard]] std::string list_of(std::span<const std::string_view> names,
                                  std::string_view last_joint = "or");

/// The trimmed pieces between separators; none for blank text.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);

/// "yes", "no", "true", "false", "y", "n", "on", "off", "1" or "0".
[[nodiscard]] std::optional<bool> parse_flag(std::string_view text);

/// The words of a command line that is still being typed, without their quotes and backslashes.
/// The last is the one at its end, which is empty after a space. Nothing is expanded.
[[nodiscard]] Words split_shell_line(std::string_view line);

}  // namespace rest

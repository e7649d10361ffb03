#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rest {

/// Any text as one word of a shell command, safe to print and to paste into sh, bash, zsh or
/// fish. Control characters need `$'...'`, which bash and zsh read.
[[nodiscard]] std::string shell_word(std::string_view text);

/// Those words, with spaces between.
[[nodiscard]] std::string shell_command(std::span<const std::string> words);

/// The words of a command line that is still being typed, without their quotes and backslashes.
/// The last is the one at its end, which is empty after a space. Nothing is expanded.
[[nodiscard]] std::vector<std::string> split_shell_line(std::string_view line);

}  // namespace rest

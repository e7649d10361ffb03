#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rest/text.hpp"

namespace rest {

/// Any text as one word of a shell command, safe to print and to paste into sh, bash, zsh or
/// fish. Control characters need `$'...'`, which bash and zsh read.
[[nodiscard]] std::string shell_word(std::string_view text);

/// Those words, with spaces between.
[[nodiscard]] std::string shell_command(std::span<const std::string> words);

}  // namespace rest

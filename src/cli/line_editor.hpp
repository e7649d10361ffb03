#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "rest/app.hpp"

namespace rest::cli {

/// Reads a line from the terminal on standard input and error, with editing, earlier answers and
/// completion. Nothing if the input has ended.
[[nodiscard]] std::optional<std::string> edit_line(std::string prompt, const Completer& complete);

/// The candidates that begin as `typed` does, in any case, and can be shown. Each comes once.
[[nodiscard]] Words matching(const Words& candidates, std::string_view typed);

}  // namespace rest::cli

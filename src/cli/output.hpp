#pragma once

#include <string_view>

#include "rest/report.hpp"

namespace rest::cli {

/// Writes to standard output. Throws `Fault::cannot_write` if that fails.
void print(std::string_view text);

/// Colour and width for standard output: none and 80 unless it is a terminal.
[[nodiscard]] Style output_style();

}  // namespace rest::cli

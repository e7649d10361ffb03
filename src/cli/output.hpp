#pragma once

#include <string_view>
#include <system_error>

#include "rest/report.hpp"
#include "rest/store.hpp"

namespace rest::cli {

/// Writes to standard output. Throws `Fault::cannot_write` if that fails.
void print(std::string_view text);

/// The same, but a failure also takes the change back. The caller must hold no `Store`.
void print_or_take_back(std::string_view text, const Receipt& change);

/// What `print` throws.
[[nodiscard]] Error output_error(std::error_code cause);

/// Colour and width for standard output: none and 80 unless it is a terminal.
[[nodiscard]] Style output_style();

}  // namespace rest::cli

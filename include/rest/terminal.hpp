#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <system_error>

namespace rest::platform {

enum class Stream : std::uint8_t { input, output, error };

[[nodiscard]] bool is_terminal(Stream stream);

/// The columns of the terminal on standard output; nothing if there is none or it does not say.
[[nodiscard]] std::optional<std::size_t> terminal_width();

/// Waits for standard input, then takes what has arrived without waiting to fill the buffer.
/// Gives 0 at the end. Throws `Fault::invalid_file` if it cannot be read.
[[nodiscard]] std::size_t read_input(std::span<char> buffer);

/// Writes all of the text, with no buffer. Gives the cause if that fails.
[[nodiscard]] std::error_code write_all(Stream stream, std::string_view text);

}  // namespace rest::platform

#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "rest/error.hpp"
#include "rest/limits.hpp"

namespace rest {

/// The bytes of a file, and what to call it in messages.
struct Source {
  std::string name;
  std::string text;
  /// Above 1 where the text is one line of a longer stream.
  std::size_t first_line = 1;
};

/// Reads a file, or standard input for "-". Throws if it is missing or longer than `most_bytes`.
[[nodiscard]] Source read_source(const std::filesystem::path& path,
                                 std::size_t most_bytes = limits::file_bytes);

/// A place in a source that outlives it. Empty for what came from no file.
struct Location {
  const Source* source = nullptr;
  std::uint32_t offset = 0;
};

/// A `Fault::invalid_file` that reads "file:line:column: message", then shows the line with a caret
/// under the place.
[[nodiscard]] Error error_at(Location where, std::string_view message);

/// Throws that error.
[[noreturn]] void fail_at(Location where, std::string_view message);

}  // namespace rest

#pragma once

#include <cstddef>
#include <string_view>

#include "rest/source.hpp"

namespace rest::json {

/// Where the parser stood when it failed. Offsets are into the source's text.
struct ParseErrorContext {
  /// The last key, scalar or bracket that was accepted. They are equal if there is none.
  std::size_t token_begin = 0;
  std::size_t token_end = 0;
  bool token_is_key = false;
  /// The innermost '{' or '[' that is still open, or 0.
  char open_bracket = 0;
  /// The last byte that the parser read.
  std::size_t stopped_at = 0;
};

/// The error for broken JSON, which names the likely cause: a comment, a trailing comma, curly
/// quotes and so on.
[[nodiscard]] Error syntax_error(const Source& source, const ParseErrorContext& context);

/// Where the string that starts at `open` ends, or `npos`.
[[nodiscard]] std::size_t closing_quote(std::string_view text, std::size_t open);

}  // namespace rest::json

#pragma once

#include <cstddef>
#include <string_view>

#include "rest/source.hpp"

namespace rest::json {

/// Where the string that starts at `open` ends, or `npos`.
[[nodiscard]] std::size_t closing_quote(std::string_view text, std::size_t open);

/// Throws an error that names the usual cause of broken JSON: a comment, a trailing comma, curly
/// quotes and so on. The text was good up to `good_until`, and the parser stopped at `stopped_at`.
[[noreturn]] void fail_syntax(const Source& source, std::size_t good_until, std::size_t stopped_at);

}  // namespace rest::json

#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace rest::json {

/// What is wrong with some text, and at which byte.
struct Flaw {
  std::size_t at = 0;
  std::string cause;
};

/// Why what stands at `next` cannot follow the sound JSON before `good_until`. Between the two are
/// only blanks and at most one comma or colon.
[[nodiscard]] Flaw grammar_flaw(std::string_view text, std::size_t good_until, std::size_t next);

}  // namespace rest::json

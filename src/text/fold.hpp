#pragma once

#include <cstddef>
#include <string_view>

namespace rest {

[[nodiscard]] bool folds_in_full_to(std::string_view text, std::string_view key);

/// `fold(text) == key`. Most text is in lower case with underscores, and differs from the key at
/// its first letter, so this seldom has to fold.
[[nodiscard]] inline bool folds_to(std::string_view text, std::string_view key) {
  const auto is_lower = [](char c) { return c >= 'a' && c <= 'z'; };
  std::size_t matched = 0;
  for (const char c : text) {
    if (c == '_' && matched > 0) {
      continue;
    }
    if (!is_lower(c) || matched == key.size() || !is_lower(key[matched])) {
      return folds_in_full_to(text, key);
    }
    if (c != key[matched++]) {
      return false;
    }
  }
  return matched == key.size();
}

}  // namespace rest

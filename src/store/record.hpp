#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "rest/store.hpp"

namespace rest::store {

/// One line of the history. docs/saving.md gives the format, which every release must read.
struct Record {
  /// Number 0 is no save: it marks where a new party began, under a name that had a history.
  Save save;
  /// The whole file before the save.
  std::string before;
  /// The `fingerprint` of the file after it.
  std::string after;
};

/// How each line begins.
inline constexpr std::string_view record_tag = "rest-history-1";

/// 64-bit FNV-1a, as 16 hexadecimal digits.
[[nodiscard]] std::string fingerprint(std::string_view bytes);

/// The line, without its end.
[[nodiscard]] std::string encode(const Record& record);

/// Nothing for a line that is damaged, or of another format.
[[nodiscard]] std::optional<Record> decode(std::string_view line);

}  // namespace rest::store

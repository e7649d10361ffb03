#pragma once

#include <charconv>
#include <string>
#include <string_view>
#include <vector>

/// What every format of the history shares: a line is fields between tabs, and ends in a checksum.
namespace rest::store {

/// How a line of any format begins.
inline constexpr std::string_view line_prefix = "rest-history-";

/// 64-bit FNV-1a, as 16 hexadecimal digits.
[[nodiscard]] std::string fingerprint(std::string_view bytes);

/// The line, without its end.
[[nodiscard]] std::string join_fields(const std::vector<std::string>& fields);

/// Empty if the checksum is wrong.
[[nodiscard]] std::vector<std::string> split_fields(std::string_view line);

/// 0 for what is no number.
template <class Number>
[[nodiscard]] Number parse_digits(std::string_view digits) {
  Number number{};
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return number;
}

}  // namespace rest::store

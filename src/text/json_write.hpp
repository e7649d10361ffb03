#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace rest::json {

/// Appends any text as a JSON string.
void append_escaped(std::string& out, std::string_view text);

/// The same, and quick for text that needs no escapes.
inline void append_string(std::string& out, std::string_view text) {
  if (std::ranges::all_of(text,
                          [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; })) {
    out += '"';
    out += text;
    out += '"';
  } else {
    append_escaped(out, text);
  }
}

[[nodiscard]] inline std::string string(std::string_view text) {
  std::string out;
  append_string(out, text);
  return out;
}

/// An array of strings, on one line.
template <class List>
[[nodiscard]] std::string strings(const List& list) {
  std::string out = "[";
  for (const std::string_view text : list) {
    out += out.size() > 1 ? ", " : "";
    append_string(out, text);
  }
  return out + "]";
}

}  // namespace rest::json

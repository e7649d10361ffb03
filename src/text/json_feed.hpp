#pragma once

#include <cstddef>
#include <iterator>
#include <string>
#include <string_view>

#include "text/json_syntax.hpp"

namespace rest::json {

/// Feeds text to nlohmann's parser, and knows how far it has got, which its events do not say.
///
/// That parser spends some seventy instructions on each byte, so it is spared those that cannot
/// be wrong: indentation, and the inside of a string of plain ASCII, which it sees as "".
class Feed {
 public:
  struct Iterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    Feed* feed;
    const char* at;

    reference operator*() const { return *at; }
    Iterator& operator++() {
      feed->reached_ = at = feed->after(at);
      return *this;
    }
    bool operator==(const Iterator& other) const { return at == other.at; }
  };

  /// A `std::string` ends in a zero, which stops each scan.
  explicit Feed(const std::string& text)
      : text_(text), reached_(text.data()), string_end_(text.data()) {}

  Iterator begin() { return {this, text_.data()}; }
  Iterator end() { return {this, text_.data() + text_.size()}; }

  /// The bytes that have been fed or passed over.
  [[nodiscard]] std::size_t position() const {
    return static_cast<std::size_t>(reached_ - text_.data());
  }
  /// Where in the text the byte is that the parser counts as this one.
  [[nodiscard]] std::size_t position_of(std::size_t fed) const { return fed + passed_over_; }

 private:
  const char* after(const char* at) {
    if ((*at != '"' && *at != '\n') || at < string_end_) [[likely]] {
      return at + 1;
    }
    const char* next = at + 1;
    if (*at == '\n') {
      while (*next == ' ') {
        ++next;
      }
    } else {
      while (*next >= ' ' && *next <= '~' && *next != '"' && *next != '\\') {
        ++next;
      }
      if (*next != '"') {
        return enter_string(at);
      }
      string_end_ = next + 1;
    }
    passed_over_ += static_cast<std::size_t>(next - at - 1);
    return next;
  }

  /// The parser is to read all of this one.
  const char* enter_string(const char* open) {
    const std::size_t close = closing_quote(text_, static_cast<std::size_t>(open - text_.data()));
    string_end_ = text_.data() + (close == std::string_view::npos ? text_.size() : close + 1);
    return open + 1;
  }

  std::string_view text_;
  const char* reached_;
  /// Past the last string that has begun. Before this, a quote starts nothing.
  const char* string_end_;
  std::size_t passed_over_ = 0;
};

}  // namespace rest::json

#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rest::batch {

struct Line {
  std::size_t number = 1;
  /// Without its line end, and empty if it is too long.
  std::string text;
  bool too_long = false;
};

/// Cuts a stream into the lines that are not blank.
class LineReader {
 public:
  using Read = std::function<std::size_t(std::span<char>)>;

  explicit LineReader(Read read);

  /// A few lines, and none at the end. It waits for input only while it has no line to give.
  [[nodiscard]] std::vector<Line> next();

 private:
  void extend(std::string_view piece);
  void end_line(std::vector<Line>& lines);

  Read read_;
  std::vector<char> buffer_;
  std::string_view unread_;
  Line line_;
  bool ended_ = false;
};

}  // namespace rest::batch

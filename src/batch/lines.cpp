#include "batch/lines.hpp"

#include <utility>

#include "rest/limits.hpp"
#include "text/unicode.hpp"

namespace rest::batch {
namespace {

constexpr std::size_t buffer_bytes = std::size_t{256} << 10U;
/// Enough to make taking turns cheap, and few enough to share out a short batch.
constexpr std::size_t most_lines = 64;

}  // namespace

LineReader::LineReader(Read read) : read_(std::move(read)), buffer_(buffer_bytes) {}

std::vector<Line> LineReader::next() {
  std::vector<Line> lines;
  while (!ended_ && lines.size() < most_lines && (lines.empty() || !unread_.empty())) {
    if (unread_.empty()) {
      unread_ = {buffer_.data(), read_(buffer_)};
      ended_ = unread_.empty();
    }
    const std::size_t end = unread_.find('\n');
    const bool found = end != std::string_view::npos;
    extend(unread_.substr(0, end));
    unread_.remove_prefix(found ? end + 1 : unread_.size());
    if (found || ended_) {
      end_line(lines);
    }
  }
  return lines;
}

void LineReader::extend(std::string_view piece) {
  if (line_.too_long || line_.text.size() + piece.size() > limits::file_bytes) {
    line_.too_long = true;
    std::string().swap(line_.text);
  } else {
    line_.text += piece;
  }
}

void LineReader::end_line(std::vector<Line>& lines) {
  Line line = std::exchange(line_, {.number = line_.number + 1});
  if (line.text.starts_with(byte_order_mark)) {
    line.text.erase(0, byte_order_mark.size());
  }
  line.text.resize(line.text.find_last_not_of(" \t\r") + 1);
  if (line.too_long || !line.text.empty()) {
    lines.push_back(std::move(line));
  }
}

}  // namespace rest::batch

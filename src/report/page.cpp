#include "report/page.hpp"

#include <algorithm>
#include <array>

#include "text/unicode.hpp"

namespace rest::report {
namespace {

constexpr char escape = '\x1b';

/// Takes the beginning of `text` up to the first `end`, and drops that too.
std::string_view take_until(std::string_view& text, char end) {
  const std::string_view taken = text.substr(0, text.find(end));
  text.remove_prefix(std::min(text.size(), taken.size() + 1));
  return taken;
}

/// The bytes of `text` to put on one line. It ends with a clause if that wastes little room.
std::size_t first_line_size(std::string_view text, std::size_t room) {
  std::size_t after_word = 0;
  std::size_t after_comma = 0;
  std::size_t after_clause = 0;
  std::size_t column = 0;
  for (std::string_view left = text; !left.empty(); ++column) {
    const std::size_t start = text.size() - left.size();
    const std::string_view word = take_until(left, ' ');
    column += visible_width(word);
    if (column > room && after_word > 0) {
      const std::size_t after_pause = after_clause > 0 ? after_clause : after_comma;
      return after_pause > 0 ? after_pause : after_word;
    }
    after_word = start + word.size();
    if (column > room / 2) {
      after_clause = word.ends_with(';') ? after_word : after_clause;
      after_comma = word.ends_with(',') ? after_word : after_comma;
    }
  }
  return text.size();
}

}  // namespace

std::size_t visible_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    width += display_width(take_until(text, escape));
    take_until(text, 'm');
  }
  return width;
}

std::string clipped(std::string text, std::size_t columns) {
  if (display_width(text) > columns) {
    text.resize(fit_width(text, columns - 1).size());
    text += "…";
  }
  return text;
}

void extend(std::string& list, std::string_view joint, std::string_view entry) {
  if (!list.empty() && !entry.empty()) {
    list += joint;
  }
  list += entry;
}

std::string Page::paint(Ink ink, std::string_view text) const {
  static constexpr std::array<std::string_view, 5> codes{"\x1b[1m", "\x1b[2m", "\x1b[32m",
                                                         "\x1b[33m", "\x1b[31m"};
  if (!style_.colour || text.empty()) {
    return std::string(text);
  }
  return std::string(codes.at(static_cast<std::size_t>(ink))).append(text).append("\x1b[0m");
}

void Page::line(std::string_view text) {
  text_ += text.substr(0, text.find_last_not_of(' ') + 1);
  text_ += '\n';
}

void Page::wrap(std::string_view text, std::size_t indent, std::size_t hang) {
  const bool fits = indent + visible_width(text) <= style_.width;
  do {
    const std::size_t room = style_.width - std::min(indent, style_.width);
    const std::size_t size = fits ? text.size() : first_line_size(text, room);
    text_.append(std::exchange(indent, hang), ' ');
    line(text.substr(0, size));
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(' ', size)));
  } while (!text.empty());
}

void Page::entry(std::string_view label, std::string_view text) {
  std::string whole(label);
  extend(whole, ": ", text);
  wrap(whole, 2, 6);
}

std::string Page::take() {
  if (text_.ends_with("\n\n")) {
    text_.pop_back();
  }
  return std::move(text_);
}

void Page::gap() {
  if (!text_.empty() && !text_.ends_with("\n\n")) {
    text_ += '\n';
  }
}

}  // namespace rest::report

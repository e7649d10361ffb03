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
  text_.append(indent, ' ');
  if (indent + visible_width(text) <= style_.width) {
    line(text);
    return;
  }
  std::size_t column = indent;
  for (bool first = true; !text.empty();) {
    const std::string_view word = take_until(text, ' ');
    if (word.empty()) {
      continue;
    }
    const std::size_t width = visible_width(word);
    if (!std::exchange(first, false)) {
      const bool fits = column + 1 + width <= style_.width;
      text_ += fits ? ' ' : '\n';
      text_.append(fits ? 0 : hang, ' ');
      column = fits ? column + 1 : hang;
    }
    text_ += word;
    column += width;
  }
  text_ += '\n';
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

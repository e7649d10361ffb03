#include "report/text.hpp"

#include <utility>

namespace rest::report {

Text::Text(std::string words, Role role) {
  if (!words.empty()) {
    spans_.push_back({std::move(words), role});
  }
}

std::string Text::plain() const {
  std::string words;
  for (const Span& span : spans_) {
    words += span.text;
  }
  return words;
}

Text& Text::operator+=(const Text& more) {
  for (const Span& span : more.spans_) {
    if (!empty() && spans_.back().role == span.role) {
      spans_.back().text += span.text;
    } else {
      spans_.push_back(span);
    }
  }
  return *this;
}

Text capitalized(Text text) {
  if (!text.empty() && text.spans_.front().role != Role::code) {
    text.spans_.front().text = capitalized(std::move(text.spans_.front().text));
  }
  return text;
}

std::string capitalized(std::string text) {
  if (!text.empty() && text.front() >= 'a' && text.front() <= 'z') {
    text.front() = static_cast<char>(text.front() - 'a' + 'A');
  }
  return text;
}

void extend(std::string& list, std::string_view separator, std::string_view entry) {
  list.append(list.empty() || entry.empty() ? "" : separator).append(entry);
}

void extend(Text& list, const char* separator, const Text& entry) {
  list += list.empty() || entry.empty() ? entry : separator + entry;
}

void add_clause(Text& text, const Text& clause, const char* separator) {
  extend(text, !text.empty() && text.spans().back().text.ends_with('.') ? " " : separator, clause);
}

}  // namespace rest::report

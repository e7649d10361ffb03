#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "rest/report.hpp"

/// Text for people. All text that is passed around here is already `printable`, so the only
/// escapes in it are those of `Page::paint`.
namespace rest::report {

enum class Ink : std::uint8_t { strong, faint, good, wary, bad };

/// The columns that text takes, not counting its colours.
[[nodiscard]] std::size_t visible_width(std::string_view text);

/// Unpainted text, ending in "…" if it is wider than `columns`.
[[nodiscard]] std::string clipped(std::string text, std::size_t columns);

/// Adds to a list, with `joint` between its entries. An empty entry adds nothing.
void extend(std::string& list, std::string_view joint, std::string_view entry);

/// Lines of text in one style.
class Page {
 public:
  explicit Page(Style style) : style_(style) {}

  [[nodiscard]] std::size_t width() const { return style_.width; }
  [[nodiscard]] std::string paint(Ink ink, std::string_view text) const;

  /// One line, however long.
  void line(std::string_view text);
  /// Wraps between words. The first line is indented by `indent`, and the others by `hang`.
  void wrap(std::string_view text, std::size_t indent = 0, std::size_t hang = 2);
  void heading(std::string_view text) { wrap(paint(Ink::strong, text)); }
  /// A line under a heading: "  label: text". Without a label, just the text.
  void entry(std::string_view label, std::string_view text);
  /// An empty line, unless the page is empty or ends with one.
  void gap();

  [[nodiscard]] bool empty() const { return text_.empty(); }
  /// The text, without a gap at its end.
  [[nodiscard]] std::string take();

 private:
  Style style_;
  std::string text_;
};

}  // namespace rest::report

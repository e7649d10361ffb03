#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "report/grid.hpp"
#include "report/page.hpp"

namespace rest::report {

/// A document of headings, paragraphs, lists and tables: laid out for a terminal if it has a
/// style, and as Markdown otherwise. Its parts take what `prose`, `code` and `strong` give.
class Leaflet {
 public:
  explicit Leaflet(std::optional<Style> style)
      : markdown_(!style), page_(style.value_or(Style())) {}

  [[nodiscard]] std::string prose(std::string_view text) const;
  [[nodiscard]] std::string code(std::string_view text) const;
  [[nodiscard]] std::string strong(std::string_view text) const;

  void heading(std::size_t level, std::string_view text);
  void paragraph(std::string_view text);
  /// An empty one adds nothing.
  void bullet(std::size_t depth, std::string_view text);
  void table(const std::vector<Column>& columns);

  [[nodiscard]] std::string take() { return page_.take(); }

 private:
  bool markdown_;
  Page page_;
};

}  // namespace rest::report

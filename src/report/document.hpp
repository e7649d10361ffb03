#pragma once

// All that the library writes for people is first a `Document`. It says what each part is, and
// leaves widths, colours and escaping to the renderer of each `Format`.

#include <cstddef>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "report/text.hpp"
#include "rest/report.hpp"

namespace rest::report {

struct Heading {
  std::string text;
  /// 1 for a document that stands alone, 2 for a report's title, 3 for a part of a report.
  std::size_t level = 3;
};

/// Prose. As with `Line` and `Bullet`, one without text is left out.
struct Paragraph {
  Text text;
  /// It belongs to the block before it.
  bool nested = false;
};

/// One statement, which is read at a glance.
struct Line {
  Text text;
};

struct Bullet {
  Text text;
  std::size_t depth = 0;
};

/// An entry, under a heading if it is nested: "label: text". Either may be empty.
struct Row {
  Text label;
  Text text;
  bool nested = true;
};

/// "9 → 15/22". In a column, each of the three parts lines up with those above it.
struct Quantity {
  /// Empty if it did not change.
  std::string before;
  std::string now;
  std::string suffix;
};

struct HealthBar {
  int before = 0;
  int now = 0;
  int maximum = 0;
};

struct HistogramBar {
  std::uint64_t count = 0;
  std::uint64_t tallest = 0;
};

using Cell = std::variant<Text, Quantity, HealthBar, HistogramBar>;

enum class Align : std::uint8_t { left, right };

struct Column {
  std::string heading;
  Align align = Align::left;
  /// As many as in every other column.
  std::vector<Cell> cells;
};

/// The first column names the rows.
struct Table {
  std::vector<Column> columns;
  /// It belongs to the block before it.
  bool nested = false;
  /// Prose about each row, if there is any. It stands beside the columns where there is room, and
  /// a gap follows them there.
  std::vector<Text> remarks;
  std::string remarks_heading;

  [[nodiscard]] std::vector<Row> remark_rows() const {
    std::vector<Row> rows;
    for (std::size_t row = 0; row < remarks.size(); ++row) {
      if (!remarks[row].empty()) {
        rows.push_back({std::get<Text>(columns.front().cells[row]), remarks[row], false});
      }
    }
    return rows;
  }

  void add_row(const std::vector<Cell>& cells) {
    for (std::size_t index = 0; index < cells.size(); ++index) {
      columns[index].cells.push_back(cells[index]);
    }
  }
};

/// Lines that are laid out already.
struct Verbatim {
  std::string lines;
};

/// Sets groups of blocks apart. Several count as one, and at either end as none.
struct Gap {};

using Element = std::variant<Heading, Paragraph, Line, Bullet, Row, Table, Verbatim, Gap>;
using Document = std::vector<Element>;

[[nodiscard]] std::string render_terminal(const Document& document, const Style& style);
[[nodiscard]] std::string render_markdown(const Document& document);

[[nodiscard]] inline std::string render(const Document& document, const Style& style) {
  switch (style.format) {
    case Format::markdown:
      return render_markdown(document);
    case Format::terminal:
      break;
  }
  return render_terminal(document, style);
}

}  // namespace rest::report

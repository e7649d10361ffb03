#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "report/page.hpp"

namespace rest::report {

enum class Align : std::uint8_t { left, right };

struct Column {
  std::string heading;
  /// As many as in every other column. They may be painted.
  std::vector<std::string> cells;
  Align align = Align::left;
};

/// Writes a table. Columns that do not fit go in more tables below, each led by the first column.
/// If no column has a heading, there is no line for them.
void write_grid(Page& page, const std::vector<Column>& columns, std::size_t indent = 0);

/// Pads cells to the width of the widest, so that a column can be built of aligned parts.
void pad_alike(std::vector<std::string>& cells, Align align);

}  // namespace rest::report

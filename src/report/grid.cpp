#include "report/grid.hpp"

#include <algorithm>
#include <string_view>

namespace rest::report {
namespace {

constexpr std::size_t gutter = 2;

struct Measured {
  const Column* column = nullptr;
  std::size_t width = 0;
};

std::size_t widest(const std::vector<std::string>& cells) {
  std::size_t width = 0;
  for (const std::string& cell : cells) {
    width = std::max(width, visible_width(cell));
  }
  return width;
}

void append_padded(std::string& out, std::string_view cell, std::size_t width, Align align) {
  const std::size_t padding = width - visible_width(cell);
  out.append(align == Align::right ? padding : 0, ' ');
  out += cell;
  out.append(align == Align::left ? padding : 0, ' ');
}

void write_band(Page& page, const std::vector<Measured>& band, std::size_t indent) {
  std::string line;
  const auto write_row = [&](const auto& cell_of) {
    line.assign(indent, ' ');
    for (const auto& [column, width] : band) {
      append_padded(line, cell_of(*column), width, column->align);
      line.append(gutter, ' ');
    }
    page.line(line);
  };
  if (std::ranges::any_of(band, [](Measured each) { return !each.column->heading.empty(); })) {
    write_row([&](const Column& column) { return page.paint(Ink::strong, column.heading); });
  }
  for (std::size_t row = 0; row < band.front().column->cells.size(); ++row) {
    write_row([&](const Column& column) { return std::string_view(column.cells[row]); });
  }
}

}  // namespace

void write_grid(Page& page, const std::vector<Column>& columns, std::size_t indent) {
  std::vector<Measured> band;
  std::size_t used = indent;
  for (const Column& column : columns) {
    const std::size_t width = std::max(visible_width(column.heading), widest(column.cells));
    if (band.size() > 1 && used + width > page.width()) {
      write_band(page, band, indent);
      page.gap();
      band.resize(1);
      used = indent + band.front().width + gutter;
    }
    band.push_back({&column, width});
    used += width + gutter;
  }
  if (!band.empty()) {
    write_band(page, band, indent);
  }
}

void pad_alike(std::vector<std::string>& cells, Align align) {
  const std::size_t width = widest(cells);
  for (std::string& cell : cells) {
    std::string padded;
    append_padded(padded, cell, width, align);
    cell = std::move(padded);
  }
}

}  // namespace rest::report

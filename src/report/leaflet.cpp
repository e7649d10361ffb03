#include "report/leaflet.hpp"

#include "text/unicode.hpp"

namespace rest::report {

std::string Leaflet::prose(std::string_view text) const {
  std::string escaped;
  for (const char c : printable(text)) {
    const bool marks_up = markdown_ && std::string_view("*|<`").find(c) != std::string_view::npos;
    escaped.append(marks_up ? "\\" : "").push_back(c);
  }
  return escaped;
}

std::string Leaflet::code(std::string_view text) const {
  return markdown_ ? "`" + printable(text) + "`" : page_.paint(Ink::good, printable(text));
}

std::string Leaflet::strong(std::string_view text) const {
  return markdown_ ? "**" + prose(text) + "**" : page_.paint(Ink::wary, printable(text));
}

void Leaflet::heading(std::size_t level, std::string_view text) {
  page_.gap();
  if (markdown_) {
    page_.line(std::string(level, '#').append(" ").append(text));
  } else {
    page_.heading(text);
  }
  page_.gap();
}

void Leaflet::paragraph(std::string_view text) {
  if (text.empty()) {
    return;
  }
  page_.gap();
  if (markdown_) {
    page_.line(text);
  } else {
    page_.wrap(text, 0, 0);
  }
  page_.gap();
}

void Leaflet::bullet(std::size_t depth, std::string_view text) {
  if (text.empty()) {
    return;
  }
  const std::string item = std::string("- ").append(text);
  if (markdown_) {
    page_.line(std::string(2 * depth, ' ') + item);
  } else {
    page_.wrap(item, 2 * depth, (2 * depth) + 2);
  }
}

void Leaflet::table(const std::vector<Column>& columns) {
  page_.gap();
  if (markdown_) {
    const auto row = [&](auto cell_of) {
      std::string line = "|";
      for (const Column& column : columns) {
        line.append(" ").append(cell_of(column)).append(" |");
      }
      page_.line(line);
    };
    row([](const Column& column) { return column.heading; });
    row([](const Column& /*any*/) { return "---"; });
    for (std::size_t index = 0; index < columns.front().cells.size(); ++index) {
      row([&](const Column& column) { return column.cells[index]; });
    }
  } else {
    write_grid(page_, columns, 2);
  }
  page_.gap();
}

}  // namespace rest::report

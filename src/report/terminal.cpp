// Renders a document for a terminal. Every span goes through `printable`, so the only escape
// sequences in the strings here are the colours that `paint` adds.

#include <algorithm>
#include <functional>
#include <string_view>
#include <utility>

#include "report/document.hpp"
#include "text/overloaded.hpp"
#include "text/unicode.hpp"

namespace rest::report {
namespace {

std::string_view colour_of(Role role) {
  switch (role) {
    case Role::strong:
      return "\x1b[1m";
    case Role::faint:
      return "\x1b[2m";
    case Role::good:
    case Role::code:
      return "\x1b[32m";
    case Role::warning:
      return "\x1b[33m";
    case Role::bad:
      return "\x1b[31m";
    case Role::plain:
    case Role::row_name:
      break;
  }
  return "";
}

/// Takes the beginning of `text` up to the first `end`, and drops that too.
std::string_view take_until(std::string_view& text, char end) {
  const std::string_view taken = text.substr(0, text.find(end));
  text.remove_prefix(std::min(text.size(), taken.size() + 1));
  return taken;
}

/// The columns that text takes, not counting its colours.
std::size_t visible_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    width += display_width(take_until(text, '\x1b'));
    take_until(text, 'm');
  }
  return width;
}

/// The bytes of `text` to put on one line. It ends with a clause if that wastes little room.
std::size_t first_line_size(std::string_view text, std::size_t room) {
  if (text.size() <= room) {
    return text.size();  // No character has more columns than bytes.
  }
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
      after_comma = word.ends_with(',') && column > room * 2 / 3 ? after_word : after_comma;
    }
  }
  return text.size();
}

/// Pads each string to the width of the widest.
void pad_alike(std::vector<std::string>& strings, Align align) {
  std::size_t width = 0;
  for (const std::string& each : strings) {
    width = std::max(width, visible_width(each));
  }
  for (std::string& each : strings) {
    each.insert(align == Align::left ? each.size() : 0, width - visible_width(each), ' ');
  }
}

std::string repeated(std::string_view glyph, int count) {
  std::string text;
  for (int done = 0; done < count; ++done) {
    text += glyph;
  }
  return text;
}

/// The nearest number of cells, except that only nothing looks empty and only all looks full.
int filled(std::int64_t part, std::int64_t whole, int cells) {
  if (part <= 0 || part >= whole) {
    return part <= 0 ? 0 : cells;
  }
  return std::clamp(static_cast<int>(((part * cells) + (whole / 2)) / whole), 1, cells - 1);
}

/// Solid for what was kept, shaded for what was gained, and faint for what is missing.
Text drawn(const HealthBar& bar) {
  constexpr int cells = 10;
  const int now = filled(bar.now, bar.maximum, cells);
  const int kept = std::min(now, filled(bar.before, bar.maximum, cells));
  const Role low = bar.now > bar.maximum / 4 ? Role::warning : Role::bad;
  return Text(repeated("█", kept) + repeated("▒", now - kept),
              bar.now > bar.maximum / 2 ? Role::good : low) +
         Text(repeated("·", cells - now), Role::faint);
}

Text drawn(const HistogramBar& bar) {
  constexpr int cells = 30;
  return repeated("█", filled(static_cast<std::int64_t>(bar.count),
                              static_cast<std::int64_t>(bar.tallest), cells));
}

constexpr std::string_view gutter = "  ";

class TerminalRenderer {
 public:
  explicit TerminalRenderer(const Style& style) : style_(style) {}

  void operator()(const Heading& heading) { wrap({heading.text, Role::strong}, 0, 2); }
  void operator()(const Line& line) { wrap(line.text, 0, 2); }
  void operator()(const Gap& /*gap*/) { gap_due_ = !out_.empty(); }

  void operator()(const Paragraph& paragraph) {
    const std::size_t indent = paragraph.nested ? 2 : 0;
    wrap(paragraph.text, indent, indent);
  }

  void operator()(const Bullet& bullet) {
    if (!bullet.text.empty()) {
      wrap("- " + bullet.text, 2 * bullet.depth, (2 * bullet.depth) + 2);
    }
  }

  void operator()(const Row& row) {
    Text whole = row.label;
    extend(whole, ": ", row.text);
    wrap(whole, row.nested ? 2 : 0, row.nested ? 6 : 2);
  }

  void operator()(const Verbatim& verbatim) {
    for (std::string_view left = verbatim.lines; !left.empty();) {
      write_line(printable(take_until(left, '\n')));
    }
  }

  /// Columns that do not fit go in more tables below, each led by the first column.
  void operator()(const Table& table) {
    std::vector<std::string> names = laid_out(table.columns.front());
    for (std::string& name : names) {
      name.insert(0, table.nested ? gutter : "");
    }
    std::vector<std::string> lines = names;
    for (std::size_t index = 1; index < table.columns.size(); ++index) {
      const std::vector<std::string> column = laid_out(table.columns[index]);
      if (index > 1 &&
          visible_width(lines.front()) + gutter.size() + visible_width(column.front()) >
              style_.width) {
        write_table(std::exchange(lines, names));
        gap_due_ = true;
      }
      for (std::size_t row = 0; row < lines.size(); ++row) {
        lines[row].append(gutter).append(column[row]);
      }
    }
    if (table.remarks.empty()) {
      write_table(lines);
    } else {
      write_with_remarks(table, std::move(lines));
    }
  }

  [[nodiscard]] std::string take() { return std::move(out_); }

 private:
  [[nodiscard]] std::string paint(const Text& text) const {
    constexpr std::size_t widest_row_name = 24;
    std::string painted;
    for (const Span& span : text.spans()) {
      std::string words = printable(span.text);
      if (span.role == Role::row_name && display_width(words) > widest_row_name) {
        words = std::string(fit_width(words, widest_row_name - 1)) + "…";
      }
      const std::string_view colour = style_.colour ? colour_of(span.role) : "";
      painted.append(colour).append(words).append(colour.empty() ? "" : "\x1b[0m");
    }
    return painted;
  }

  /// The heading and then each cell, all of one width.
  [[nodiscard]] std::vector<std::string> laid_out(const Column& column) const {
    std::vector<std::string> befores;
    std::vector<std::string> nows;
    std::vector<std::string> suffixes;
    for (const Cell& cell : column.cells) {
      if (const auto* quantity = std::get_if<Quantity>(&cell)) {
        befores.push_back(paint(quantity->before.empty() ? "" : quantity->before + " → "));
        nows.push_back(paint(quantity->now));
        suffixes.push_back(paint(quantity->suffix));
      }
    }
    pad_alike(befores, Align::right);
    pad_alike(nows, Align::right);
    pad_alike(suffixes, Align::left);
    std::size_t quantities = 0;
    const Overloaded cell_text{[&](const Text& text) { return paint(text); },
                               [&](const Quantity& /*padded above*/) {
                                 const std::size_t at = quantities++;
                                 return befores[at] + nows[at] + suffixes[at];
                               },
                               [&](const auto& bar) { return paint(drawn(bar)); }};
    std::vector<std::string> lines{paint({column.heading, Role::strong})};
    for (const Cell& cell : column.cells) {
      lines.push_back(std::visit(cell_text, cell));
    }
    pad_alike(lines, column.align);
    return lines;
  }

  /// `lines` are those of the table's last columns. Remarks go below if they have no room beside.
  void write_with_remarks(const Table& table, std::vector<std::string> lines) {
    constexpr std::size_t least_room = 40;
    const bool has_figures = table.columns.size() > 1;
    const std::size_t used = visible_width(lines.front()) + gutter.size();
    const std::size_t room = style_.width - std::min(used, style_.width);
    const auto fits = [&](const Text& text) { return visible_width(paint(text)) <= room; };
    const bool beside = room >= least_room ||
                        (fits(table.remarks_heading) && std::ranges::all_of(table.remarks, fits));
    if (beside && !std::ranges::all_of(table.remarks, &Text::empty)) {
      write_table({lines.front().append(gutter) + paint({table.remarks_heading, Role::strong})});
      for (std::size_t row = 0; row < table.remarks.size(); ++row) {
        if (has_figures || !table.remarks[row].empty()) {
          wrap_after(lines[row + 1].append(gutter), table.remarks[row], used + 2);
        }
      }
      (*this)(Gap{});
      return;
    }
    write_table(has_figures ? lines : std::vector<std::string>());
    (*this)(Gap{});
    std::ranges::for_each(table.remark_rows(), std::ref(*this));
  }

  /// A blank line, as that of the headings may be, is left out.
  void write_table(const std::vector<std::string>& lines) {
    for (const std::string& line : lines) {
      if (line.find_first_not_of(' ') != std::string::npos) {
        write_line(line);
      }
    }
  }

  /// Wraps between words. The first line is indented by `indent`, and the others by `hang`.
  void wrap(const Text& text, std::size_t indent, std::size_t hang) {
    if (!text.empty()) {
      wrap_after(std::string(indent, ' '), text, hang);
    }
  }

  void wrap_after(std::string lead, const Text& text, std::size_t hang) {
    const std::string painted = paint(text);
    std::string_view left = painted;
    for (bool first = true; first || !left.empty(); first = false) {
      const std::size_t size =
          first_line_size(left, style_.width - std::min(visible_width(lead), style_.width));
      write_line(std::exchange(lead, std::string(hang, ' ')).append(left.substr(0, size)));
      left.remove_prefix(std::min(left.size(), left.find_first_not_of(' ', size)));
    }
  }

  void write_line(std::string_view line) {
    out_.append(std::exchange(gap_due_, false) ? "\n" : "");
    out_.append(line.substr(0, line.find_last_not_of(' ') + 1)).push_back('\n');
  }

  Style style_;
  std::string out_;
  bool gap_due_ = false;
};

}  // namespace

std::string render_terminal(const Document& document, const Style& style) {
  TerminalRenderer renderer(style);
  for (const Element& element : document) {
    std::visit(renderer, element);
  }
  return renderer.take();
}

}  // namespace rest::report

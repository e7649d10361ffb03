// Renders a document in the Markdown that Discord and CommonMark share. Discord has no tables, so
// a table is the terminal's, in a code block.

#include <algorithm>
#include <cctype>
#include <string_view>
#include <utility>

#include "report/document.hpp"
#include "text/unicode.hpp"

namespace rest::report {
namespace {

/// Discord acts on a mention or a run of backticks even where it is escaped or in code, so an
/// invisible space (U+200B) splits them.
std::string split_triggers(std::string_view text) {
  std::string out;
  for (const char c : text) {
    out += out.ends_with('@') || (c == '`' && out.ends_with('`')) ? "\u200b" : "";
    out += c;
  }
  return out;
}

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_alphanumeric(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0; }

/// Whether the character at `at` could begin markup in the middle of a line.
bool is_markup(const std::string& text, std::size_t at) {
  const char previous = at > 0 ? text[at - 1] : ' ';
  const char next = text[at + 1];
  switch (text[at]) {
    case '[':  // Dice, as in "d6 [3]", are common and harmless.
      return !is_digit(next);
    case '_':  // It is harmless inside a word.
      return !is_alphanumeric(previous) || !is_alphanumeric(next);
    case '(':
      return previous == ']';
    case '&':
      return next != ' ';
    case ':':  // A link's definition, or an emoji such as ":fire:", but not a time.
      return previous == ']' ||
             (!is_digit(previous) && is_alphanumeric(next) &&
              text[std::min(text.size(), text.find_first_of(": ", at + 1))] == ':');
    default:
      return std::string_view("\\`*~|<#$").find(text[at]) != std::string_view::npos;
  }
}

std::string escaped(std::string_view raw) {
  const std::string text = split_triggers(printable(raw));
  std::string out;
  for (std::size_t at = 0; at < text.size(); ++at) {
    out.append(is_markup(text, at) ? "\\" : "").push_back(text[at]);
  }
  return out;
}

/// Spaces stay outside the marks, which do not count beside one.
std::string marked(std::string text, std::string_view mark) {
  if (const std::size_t first = text.find_first_not_of(' '); first != std::string::npos) {
    text.insert(text.find_last_not_of(' ') + 1, mark).insert(first, mark);
  }
  return text;
}

std::string markdown_of(const Span& span) {
  switch (span.role) {
    case Role::strong:
    case Role::warning:
    case Role::bad:
      return marked(escaped(span.text), "**");
    case Role::faint:
      return marked(escaped(span.text), "*");
    case Role::code: {
      const std::string text = split_triggers(printable(span.text));
      return text.find('`') == std::string::npos ? "`" + text + "`" : "`` " + text + " ``";
    }
    case Role::plain:
    case Role::good:
    case Role::row_name:
      break;
  }
  return escaped(span.text);
}

/// A block's text, which cannot be taken for the start of a list, a quotation or indented code.
std::string markdown_of(const Text& text) {
  std::string line;
  for (const Span& span : text.spans()) {
    line += markdown_of(span);
  }
  line.erase(0, line.find_first_not_of(' '));
  const std::size_t digits = std::min(line.size(), line.find_first_not_of("0123456789"));
  const std::string_view marks = digits > 0 ? ".)" : "-+>";
  if (marks.find(line[digits]) != std::string_view::npos &&
      (line[0] == '>' || !is_digit(line[digits + 1]))) {
    line.insert(digits, "\\");
  }
  return line;
}

class MarkdownRenderer {
 public:
  void operator()(const Paragraph& paragraph) { write("", markdown_of(paragraph.text)); }
  void operator()(const Line& line) { write("", markdown_of(line.text)); }
  void operator()(const Gap& /*gap*/) { in_list_ = false; }

  void operator()(const Heading& heading) {
    write(std::string(heading.level, '#') + " ", escaped(heading.text));
  }

  void operator()(const Bullet& bullet) {
    write(std::string(2 * bullet.depth, ' ') + "- ", markdown_of(bullet.text), true);
  }

  void operator()(const Row& row) {
    const bool both = !row.label.empty() && !row.text.empty();
    Text whole(row.label.plain() + (both ? ":" : ""), Role::strong);
    extend(whole, " ", row.text);
    (*this)(Bullet{whole});
  }

  void operator()(const Table& table) {
    if (table.columns.size() > 1 || table.remarks.empty()) {
      write("```\n", split_triggers(render_terminal({Table{table.columns}}, {})) + "```");
    } else if (!table.remark_rows().empty()) {
      (*this)(Heading{table.remarks_heading});
    }
    for (const Row& row : table.remark_rows()) {
      (*this)(row);
    }
  }

  void operator()(const Verbatim& verbatim) {
    write("```\n", split_triggers(render_terminal({verbatim}, {})) + "```");
  }

  [[nodiscard]] std::string take() { return std::move(out_); }

 private:
  /// An empty line comes between all blocks but the items of one list.
  void write(std::string_view prefix, std::string_view text, bool list_item = false) {
    if (!text.empty()) {
      out_ += out_.empty() || (list_item && in_list_) ? "" : "\n";
      out_.append(prefix).append(text).push_back('\n');
      in_list_ = list_item;
    }
  }

  std::string out_;
  bool in_list_ = false;
};

}  // namespace

std::string render_markdown(const Document& document) {
  MarkdownRenderer renderer;
  for (const Element& element : document) {
    std::visit(renderer, element);
  }
  return renderer.take();
}

}  // namespace rest::report

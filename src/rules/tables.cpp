#include "rules/tables.hpp"

#include <algorithm>
#include <array>
#include <set>

#include <fmt/format.h>

#include "formula/arithmetic.hpp"
#include "rules/names.hpp"
#include "rules/verbs.hpp"
#include "text/json_read.hpp"
#include "text/parse.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

using namespace std::string_view_literals;
using Row = LookupTable::Row;

constexpr int open_end = std::numeric_limits<int>::max();

bool has_names(const Formula& formula) {
  return formula.op == Op::name || std::ranges::any_of(formula.operands, has_names);
}

/// A number, a time, dice, or a formula in braces. Any other text is a word.
Formula read_cell(const MergedJson& node) {
  const Excerpt excerpt = node.excerpt();
  const std::string_view text = excerpt.text;
  if (text.starts_with('{') && text.ends_with('}')) {
    return parse_formula(excerpt.part(1, text.size() - 2));
  }
  if (!node.value.is(json::Kind::string)) {
    return parse_formula(excerpt);
  }
  if (starts_as_figure(text.substr(text.starts_with('-') || text.starts_with('+') ? 1 : 0)) &&
      text.find_first_not_of("0123456789dhm.+-*/() ") == std::string_view::npos) {
    if (Formula figures = parse_formula(excerpt); !has_names(figures)) {
      return figures;
    }
  }
  return {.op = Op::word, .type = Type::word, .id = Id(text), .text = text, .where = excerpt.where};
}

void read_column(const MergedJson& cell, LookupTable& table, Row& row) {
  if (is_verb(cell.key) || cell.key == "check" || cell.key == "when") {
    fail_at(cell.value.key_where(), R"(a row's effects go in its "do": [...])");
  }
  const Id column = cell.key == "value" ? Id() : cell.key_id();
  // A misspelt column would leave a gap in the real one.
  for (Index other = 1; other < size_of(table.columns) && !find_key(table.columns, column.key);
       ++other) {
    const bool filled = other < row.cells.size() && row.cells[other];
    if (!filled && near_miss(column.key, table.columns[other].id.key)) {
      fail_unknown("column", column.text, cell.value.key_where(),
                   names_of(std::span(table.columns).subspan(1)));
    }
  }
  cell_in(table, row, column) = read_cell(cell);
}

void read_row(const MergedJson& node, LookupTable& table, Row& row, const BoundRules& rules) {
  if (node.value.is(json::Kind::array)) {
    return;
  }
  if (!node.value.is(json::Kind::object)) {
    cell_in(table, row, Id()) = read_cell(node);
  }
  for (const MergedJson& cell : node.members) {
    if (cell.key == "roll") {
      row.next = require_entry(rules.tables, "table", cell.id(), cell.value.where());
    } else if (cell.key != "do" && cell.key != "note" && cell.key != "show" && cell.key != "text" &&
               cell.key != "ruling") {
      read_column(cell, table, row);
    }
  }
}

/// "3", "1-3", "6+" or "2-", which is 2 or less. On a d100, "00" is 100.
void read_range(Row& row) {
  std::string label(trim(row.label));
  if (const auto dash = label.find("–"); dash != std::string::npos) {
    label.replace(dash, "–"sv.size(), "-");
  }
  const auto number = [](std::string_view text) {
    return trim(text) == "00" ? 100 : parse_whole(text);
  };
  const std::size_t mark = label.find_first_of("-+", 1);
  const std::string_view after =
      mark == std::string::npos ? "" : trim(std::string_view(label).substr(mark + 1));
  std::optional<int> least = number(label.substr(0, mark));
  std::optional<int> most = least;
  if (mark != std::string::npos && label[mark] == '+') {
    most = after.empty() ? std::optional(open_end) : std::nullopt;
  } else if (mark != std::string::npos) {
    most = after.empty() ? std::exchange(least, -open_end) : number(after);
  }
  if (!least || !most || *most < *least) {
    fail_at(row.where,
            fmt::format("{} is not a number or a range, such as 3, 1-3, 6+ or 2- (2 or less)",
                        quote(row.label)));
  }
  row.least = *least;
  row.most = *most;
}

/// All that a roll can come to, where it has only dice and numbers and that is not much.
std::optional<std::set<int>> outcomes_of(const Formula& formula) {
  constexpr std::size_t most = 1000;
  if (formula.op == Op::number) {
    return std::set{formula.number};
  }
  const bool arithmetic =
      formula.op == Op::add || formula.op == Op::subtract || formula.op == Op::multiply;
  const auto left =
      arithmetic || formula.op == Op::roll ? outcomes_of(formula.operands[0]) : std::nullopt;
  const auto right = left ? outcomes_of(formula.operands[1]) : std::nullopt;
  if (!right || left->size() * right->size() > most * most / 100) {
    return std::nullopt;
  }
  std::set<int> all;
  for (const int one : *left) {
    for (const int other : *right) {
      const int high = calculate(arithmetic ? formula.op : Op::multiply, one, other);
      for (int outcome = arithmetic ? high : one; outcome <= high && all.size() <= most;
           ++outcome) {
        all.insert(outcome);
      }
    }
  }
  return all.size() <= most ? std::optional(all) : std::nullopt;
}

void check_coverage(const LookupTable& table) {
  const auto outcomes = table.key.rolls ? outcomes_of(table.key) : std::nullopt;
  for (const Row& row : std::span(table.rows).subspan(1)) {
    const Row& before = *std::prev(&row);
    if (row.least <= before.most) {
      fail_at(row.where, fmt::format("{} overlaps {}", quote(row.label), quote(before.label)));
    }
    if (!outcomes && row.least > before.most + 1) {
      fail_at(row.where, fmt::format("no row has {}", before.most + 1));
    }
  }
  if (!outcomes) {
    return;
  }
  for (const Row& row : table.rows) {
    if (outcomes->lower_bound(row.least) == outcomes->upper_bound(row.most)) {
      fail_at(row.where,
              fmt::format("{} never comes to {}", quote(table.key.text), quote(row.label)));
    }
  }
  for (const int outcome : *outcomes) {
    const auto row = std::ranges::lower_bound(table.rows, outcome, {}, &Row::most);
    if (row == table.rows.end() || row->least > outcome) {
      fail_at((row == table.rows.end() ? table.rows.back() : *row).where,
              fmt::format("no row has {}, which {} can come to", outcome, quote(table.key.text)));
    }
  }
}

}  // namespace

void read_table(const MergedJson& node, LookupTable& table, const BoundRules& rules,
                Diagnostics& diagnostics) {
  table.columns.emplace_back();
  check_keys(node, {{{"roll"sv, "by"sv, "rows"sv}}}, diagnostics);
  const MergedJson* const by = node.find("by");
  if ((by == nullptr) == (node.find("roll") == nullptr)) {
    fail_at(table.where, R"(a table needs either 'roll', such as "d6", or 'by', such as "level")");
  }
  const MergedJson& rows = node.require("rows");
  if (json::as_object(rows.value); rows.members.empty()) {
    json::fail_kind(rows.value, "at least one row");
  }
  for (const MergedJson& each : rows.members) {
    Row& row =
        table.rows.emplace_back(Row{.label = each.value.key(), .where = each.value.key_where()});
    diagnostics.attempt([&] { read_row(each, table, row, rules); });
  }
  table.key = parse_formula((by != nullptr ? *by : node.require("roll")).excerpt());
}

void settle_rows(LookupTable& table, WordTable& words) {
  if (table.key.type == Type::time) {
    fail_at(table.key.where, "rows are picked by a number or a word; for hours, divide this by 1h");
  }
  std::set<std::string> seen;
  for (Row& row : table.rows) {
    if (table.key.type == Type::number) {
      read_range(row);
    } else if (const Id word(row.label); seen.insert(word.key).second) {
      row.least = row.most = words.intern(word);
    } else {
      fail_at(row.where, fmt::format("duplicate key {}; keep only one", quote(row.label)));
    }
  }
  if (table.key.type == Type::number) {
    std::ranges::stable_sort(table.rows, {}, &Row::least);
    check_coverage(table);
  }
}

std::optional<Formula>& cell_in(LookupTable& table, Row& row, const Id& column) {
  const Index index = find_key(table.columns, column.key).value_or(size_of(table.columns));
  if (index == limits::table_columns) {
    fail_at(row.where,
            fmt::format("this is more than the limit of {} columns", limits::table_columns));
  }
  if (index == table.columns.size()) {
    table.columns.push_back({column});
  }
  row.cells.resize(table.columns.size());
  return row.cells[index];
}

Names words_of(const BoundRules& rules, const Formula& formula) {
  std::set<const Formula*> seen;
  Names words;
  for (std::vector<const Formula*> waiting{&formula}; !waiting.empty();) {
    const Formula& next = *waiting.back();
    waiting.pop_back();
    if (!seen.insert(&next).second) {
      continue;
    }
    if (next.op == Op::word) {
      words.insert(words.begin(), next.id.text);
    } else if (next.op == Op::if_else) {
      waiting.insert(waiting.end(), {&next.operands[1], &next.operands[2]});
    } else if (next.reference.kind == Reference::Kind::table && next.type == Type::word) {
      for (const Row& row : rules.tables[next.reference.index].rows) {
        if (const auto& cell = row.cells[*next.reference.detail]) {
          waiting.push_back(&*cell);
        }
      }
    } else {
      return {};
    }
  }
  return words;
}

}  // namespace rest

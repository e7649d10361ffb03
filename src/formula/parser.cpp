#include "formula/parser.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "rest/limits.hpp"
#include "text/parse.hpp"
#include "text/suggest.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

enum class Level : std::uint8_t {
  disjunction,
  conjunction,
  negation,
  comparison,
  sum,
  product,
  sign
};

constexpr Level tighter(Level level) { return static_cast<Level>(static_cast<int>(level) + 1); }

struct Operator {
  std::string_view token;
  Op op;
  Level level;
};

constexpr std::array operators{
    Operator{"or", Op::logical_or, Level::disjunction},
    Operator{"and", Op::logical_and, Level::conjunction},
    Operator{"==", Op::equal, Level::comparison},
    Operator{"!=", Op::not_equal, Level::comparison},
    Operator{"<", Op::less, Level::comparison},
    Operator{"<=", Op::less_equal, Level::comparison},
    Operator{">", Op::greater, Level::comparison},
    Operator{">=", Op::greater_equal, Level::comparison},
    Operator{"+", Op::add, Level::sum},
    Operator{"-", Op::subtract, Level::sum},
    Operator{"*", Op::multiply, Level::product},
    Operator{"/", Op::divide, Level::product},
};

/// What people write who know other notations.
struct Habit {
  std::string_view token;
  std::string_view fix;
};

constexpr std::array habits{
    Habit{"=", "; compare with =="},
    Habit{"is", "; compare with =="},
    Habit{"&", "; write 'and'"},
    Habit{"AND", "; write 'and'"},
    Habit{"|", "; write 'or'"},
    Habit{"OR", "; write 'or'"},
    Habit{"!", "; write 'not'"},
    Habit{"\"", "; words go in single quotes"},
    Habit{"x", "; multiply with *"},
    Habit{"×", "; multiply with *"},
    Habit{"%", "; for 25% of hp, write hp * 25 / 100"},
    Habit{"{", "; braces are only for formulas inside a sentence"},
};

struct Function {
  std::string_view name;
  Op op;
  std::size_t fewest;
  std::size_t most;
  std::string_view example;
};

constexpr std::size_t any_number = limits::formula_size;
constexpr std::array functions{
    Function{"min", Op::min, 2, any_number, "min(A, B)"},
    Function{"max", Op::max, 2, any_number, "max(A, B)"},
    Function{"if", Op::if_else, 3, 3, "if(TEST, THEN, OTHERWISE)"},
    Function{"either", Op::coalesce, 2, any_number, "either(NAME, FALLBACK)"},
    Function{"given", Op::given, 1, 1, "given(NAME)"},
    Function{"roll", Op::roll, 1, 2, "roll(SIDES) or roll(COUNT, SIDES)"},
    Function{"hits", Op::hits, 3, 3, "hits(COUNT, SIDES, LEAST_FACE)"},
    Function{"highest", Op::highest, 2, 2, "highest(COUNT, SIDES)"},
    Function{"lowest", Op::lowest, 2, 2, "lowest(COUNT, SIDES)"},
    Function{"showing", Op::showing, 1, 1, "showing(FACE)"},
    Function{"ceil", Op::divide, 1, 1, "ceil(A / B)"},
    Function{"count", Op::count, 1, 1, "count(TEST)"},
    Function{"sum", Op::sum, 1, 2, "sum(AMOUNT), sum('POOLS', AMOUNT) or sum(ARGUMENT, AMOUNT)"},
    Function{"actor", Op::actor, 1, 1, "actor(FORMULA)"},
    Function{"levels", Op::levels, 1, 1, "levels('CLASS')"},
    Function{"has", Op::has, 1, 1, "has('CONDITION OR FEATURE')"},
    Function{"have", Op::have, 1, 1, "have('ITEM')"},
    Function{"carried", Op::carried, 1, 1, "carried('ITEM')"},
    Function{"chose", Op::chose, 1, 1, "chose('ACTIVITY')"},
    Function{"proficient", Op::proficient, 1, 1, "proficient('SKILL OR TOOL')"},
};

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }

bool in_name(char c) {
  return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '.' ||
         static_cast<unsigned char>(c) >= 0x80U;
}

class Parser {
 public:
  explicit Parser(const Excerpt& excerpt) : excerpt_(excerpt) { advance(); }

  Formula whole() {
    Formula formula = at_level(Level::disjunction);
    if (!token_.empty()) {
      fail(unexpected());
    }
    return formula;
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const { fail_at(excerpt_.at(begin_), cause); }

  [[nodiscard]] std::string unexpected() const {
    if (token_.empty()) {
      return "the formula ends too soon";
    }
    const auto* const habit = std::ranges::find(habits, token_, &Habit::token);
    const std::string_view fix = habit != habits.end() ? habit->fix : "";
    return fmt::format("{} is not expected here{}", quote(token_), fix);
  }

  void advance() {
    const std::string_view text = excerpt_.text;
    last_end_ = begin_ + token_.size();
    begin_ = last_end_;
    while (begin_ < text.size() && is_blank(text[begin_])) {
      ++begin_;
    }
    const std::string_view rest = text.substr(begin_);
    auto size = static_cast<std::size_t>(std::ranges::find_if_not(rest, in_name) - rest.begin());
    if (rest.starts_with('\'')) {
      size = rest.find('\'', 1) + 1;
      if (size == 0) {
        fail("this word has no closing quote");
      }
    } else if (size == 0) {
      size = rest.substr(0, 2).ends_with('=') && rest.find_first_of("=!<>") == 0 ? 2 : 1;
    }
    token_ = rest.substr(0, size);
  }

  bool accept(std::string_view token) {
    const bool found = same_text(token_, token);
    if (found) {
      advance();
    }
    return found;
  }

  /// A node for all that was read from `begin` on.
  template <class... Operands>
  Formula node(Op op, std::size_t begin, Operands... operands) {
    if (++size_ > limits::formula_size) {
      fail(fmt::format("this formula is longer than the limit of {} parts", limits::formula_size));
    }
    Formula formula{.op = op,
                    .text = excerpt_.text.substr(begin, last_end_ - begin),
                    .where = excerpt_.at(begin)};
    formula.operands.reserve(sizeof...(operands));
    (formula.operands.push_back(std::move(operands)), ...);
    return formula;
  }

  Formula number(int value, std::size_t begin) {
    Formula formula = node(Op::number, begin);
    formula.number = value;
    return formula;
  }

  Formula at_level(Level level) {
    if (++depth_ > limits::formula_depth) {
      fail(
          fmt::format("this formula is nested deeper than the limit of {}", limits::formula_depth));
    }
    const std::size_t begin = begin_;
    Formula left = prefixed();
    for (bool compared = false;;) {
      const auto* const next = std::ranges::find_if(
          operators, [&](const Operator& each) { return same_text(each.token, token_); });
      if (next == operators.end() || next->level < level) {
        break;
      }
      if (std::exchange(compared, next->level == Level::comparison) && compared) {
        fail("comparisons do not chain; join them with 'and'");
      }
      advance();
      Formula right = at_level(tighter(next->level));
      left = node(next->op, begin, std::move(left), std::move(right));
    }
    --depth_;
    return left;
  }

  Formula prefixed() {
    const std::size_t begin = begin_;
    if (accept("not")) {
      Formula operand = at_level(Level::negation);
      return node(Op::equal, begin, std::move(operand), number(0, begin));
    }
    if (accept("-")) {
      Formula operand = at_level(Level::sign);
      return node(Op::subtract, begin, number(0, begin), std::move(operand));
    }
    if (accept("+")) {
      return at_level(Level::sign);
    }
    if (accept("(")) {
      Formula inner = at_level(Level::disjunction);
      close_bracket();
      return inner;
    }
    return primary();
  }

  void close_bracket() {
    if (!accept(")")) {
      fail(token_.empty() ? "a closing ) is missing" : unexpected());
    }
  }

  Formula primary() {
    const std::size_t begin = begin_;
    const std::string_view token = token_;
    if (token.empty() || (!in_name(token.front()) && token.front() != '\'')) {
      fail(unexpected());
    }
    advance();
    if (accept("(")) {
      return call(token, begin);
    }
    if (token == "true" || token == "false") {
      return number(token == "true" ? 1 : 0, begin);
    }
    if (starts_as_figure(token)) {
      return figure(token, begin);
    }
    const bool word = token.front() == '\'';
    Formula formula = node(word ? Op::word : Op::name, begin);
    formula.type = word ? Type::word : Type::number;
    formula.id = Id(word ? token.substr(1, token.size() - 2) : token);
    return formula;
  }

  /// "12", "2h", "90m", "7d" or "2d6".
  Formula figure(std::string_view token, std::size_t begin) {
    const auto checked = [&](std::optional<int> value) {
      if (!value) {
        fail_at(excerpt_.at(begin),
                fmt::format(
                    "{} is not a whole number up to {}, a time (90m, 2h, 7d) or dice (2d6){}",
                    quote(token), limits::number,
                    token.find('.') != std::string_view::npos ? "; for a half, divide by 2" : ""));
      }
      return number(*value, begin);
    };
    if (token == "d66") {
      const auto d6 = [&] { return node(Op::roll, begin, number(1, begin), number(6, begin)); };
      return node(Op::add, begin, node(Op::multiply, begin, d6(), number(10, begin)), d6());
    }
    if (token.ends_with('d')) {
      Formula days = checked(parse_whole(token.substr(0, token.size() - 1)));
      days.type = Type::days;
      return days;
    }
    if (const auto d = token.find('d'); d != std::string_view::npos) {
      return node(Op::roll, begin, checked(d == 0 ? 1 : parse_whole(token.substr(0, d))),
                  checked(parse_whole(token.substr(d + 1))));
    }
    const bool time = token.ends_with('h') || token.ends_with('m');
    Formula formula = checked(time ? parse_time(token) : parse_whole(token));
    formula.type = time ? Type::time : Type::number;
    return formula;
  }

  Formula call(std::string_view name, std::size_t begin) {
    const auto* const function = std::ranges::find(functions, name, &Function::name);
    if (function == functions.end()) {
      Names names(functions.size());
      std::ranges::transform(functions, names.begin(), &Function::name);
      fail_at(excerpt_.at(begin),
              fmt::format("unknown function {}{}", quote(name), suggest(name, names)));
    }
    std::vector<Formula> operands;
    while (token_ != ")" && (operands.empty() || accept(","))) {
      operands.push_back(at_level(Level::disjunction));
    }
    close_bracket();
    if (operands.size() < function->fewest || operands.size() > function->most ||
        (function->op == Op::divide && operands[0].op != Op::divide)) {
      fail_at(excerpt_.at(begin), fmt::format("write this as {}", function->example));
    }
    if (function->op == Op::divide) {
      return rounded_up(std::move(operands[0]), begin);
    }
    if (function->op == Op::roll && operands.size() == 1) {
      operands.insert(operands.begin(), number(1, begin));
    }
    // Later stages see only pairs: max(a, b, c) is max(a, max(b, c)).
    while (function->most == any_number && operands.size() > 2) {
      Formula last = std::move(operands.back());
      operands.pop_back();
      operands.back() = node(function->op, begin, std::move(operands.back()), std::move(last));
    }
    Formula formula =
        node(function->op == Op::sum && operands.size() == 2 ? Op::sum_each : function->op, begin);
    formula.operands = std::move(operands);
    return formula;
  }

  /// Division rounds down, so -(-a / b) rounds up.
  Formula rounded_up(Formula division, std::size_t begin) {
    const auto negated = [&](Formula operand) {
      return node(Op::multiply, begin, std::move(operand), number(-1, begin));
    };
    division.operands[0] = negated(std::move(division.operands[0]));
    return negated(std::move(division));
  }

  Excerpt excerpt_;
  std::string_view token_;
  std::size_t begin_ = 0;
  std::size_t last_end_ = 0;
  std::size_t depth_ = 0;
  std::size_t size_ = 0;
};

}  // namespace

bool starts_as_figure(std::string_view word) {
  word.remove_prefix(word.starts_with('d') ? 1 : 0);
  return !word.empty() && is_digit(word.front());
}

Excerpt hyphenated_at(Location where) {
  const std::string_view text = where.source->text;
  const auto inside = [&](Index at) {
    return at < text.size() && (in_name(text[at]) || text[at] == '-');
  };
  Index begin = where.offset;
  Index end = where.offset;
  while (inside(begin - 1)) {
    --begin;
  }
  while (inside(end)) {
    ++end;
  }
  return {text.substr(begin, end - begin), {where.source, begin}};
}

Formula parse_formula(const Excerpt& excerpt) { return Parser(excerpt).whole(); }

TextTemplate parse_template(const Excerpt& excerpt) {
  const std::string_view text = excerpt.text;
  TextTemplate sentence{.text = text};
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t open = text.find('{', at);
    sentence.pieces.push_back({.words = text.substr(0, open).substr(at)});
    if (open == std::string_view::npos) {
      break;
    }
    const std::size_t close = text.find('}', open);
    if (close == std::string_view::npos) {
      fail_at(excerpt.at(open), "this { starts a formula, and has no closing }");
    }
    sentence.pieces.back().then = parse_formula(excerpt.part(open + 1, close - open - 1));
    at = close + 1;
  }
  return sentence;
}

}  // namespace rest

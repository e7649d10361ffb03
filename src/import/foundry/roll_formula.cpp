#include "import/foundry/roll_formula.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include "rest/limits.hpp"
#include "text/parse.hpp"

namespace rest::importer::foundry {
namespace {

/// Stands for whatever cannot be worked out, and spreads through the arithmetic.
constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

/// A number, and the dice that are added to it.
struct Amount {
  double plus = 0;
  double count = 0;
  double sides = 0;

  [[nodiscard]] double number() const { return count == 0 ? plus : unknown; }
};

Amount add(const Amount& left, const Amount& right) {
  if (left.count != 0 && right.count != 0 && left.sides != right.sides) {
    return {unknown};
  }
  return {left.plus + right.plus, left.count + right.count, std::max(left.sides, right.sides)};
}

double call(std::string_view function, double value) {
  constexpr double half = 0.5;
  if (function == "floor" || function == "round") {
    return std::floor(function == "round" ? value + half : value);
  }
  if (function == "ceil") {
    return std::ceil(value);
  }
  if (function == "trunc") {
    return std::trunc(value);
  }
  if (function == "abs") {
    return std::abs(value);
  }
  return function.empty() || function == "min" || function == "max" ? value : unknown;
}

double call(std::string_view function, double left, double right) {
  if (std::isnan(left) || std::isnan(right) || (function != "min" && function != "max")) {
    return unknown;
  }
  return function == "min" ? std::min(left, right) : std::max(left, right);
}

bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
bool is_in_number(char c) { return (c >= '0' && c <= '9') || c == '.'; }
bool is_in_path(char c) { return is_letter(c) || is_in_number(c) || c == '-' || c == '_'; }

/// Evaluates as it reads, by recursive descent.
class Evaluator {
 public:
  Evaluator(std::string_view formula, const RollData& data) : rest_(trim(formula)), data_(&data) {}

  Amount whole_formula() {
    const Amount amount = rest_.empty() ? Amount{} : sum();
    return rest_.empty() && std::abs(amount.plus) <= limits::number ? amount : Amount{unknown};
  }

 private:
  Amount sum() {
    Amount total = product();
    // The sign is left for the next term to take.
    while (rest_.starts_with('+') || rest_.starts_with('-')) {
      total = add(total, product());
    }
    return total;
  }

  Amount product() {
    Amount total = signed_term();
    while (true) {
      skip_label();
      if (take('*')) {
        total = {total.number() * signed_term().number()};
      } else if (take('/')) {
        const double divisor = signed_term().number();
        total = {divisor == 0 ? unknown : total.number() / divisor};
      } else {
        return total;
      }
    }
  }

  Amount signed_term() {
    bool negative = false;
    while (rest_.starts_with('+') || rest_.starts_with('-')) {
      negative = negative != rest_.starts_with('-');
      skip(1);
    }
    const Amount term = dice();
    return negative ? Amount{-term.number()} : term;
  }

  Amount dice() {
    const Amount count = rest_.starts_with('d') ? Amount{1} : atom();
    if (!take('d')) {
      return count;
    }
    const Amount roll{0, count.number(), atom().number()};
    return roll.count >= 0 && roll.sides >= 1 ? roll : Amount{unknown};
  }

  Amount atom() {
    if (take('@')) {
      const auto found = data_->find(take_while(is_in_path));
      return {found == data_->end() ? unknown : found->second};
    }
    if (const std::string_view digits = take_while(is_in_number); !digits.empty()) {
      double number = unknown;
      const char* const end = digits.data() + digits.size();
      return {std::from_chars(digits.data(), end, number).ptr == end ? number : unknown};
    }
    const std::string_view word = take_while(is_letter);
    if (word == "true" || word == "false") {
      return {word == "true" ? 1.0 : 0.0};
    }
    return take('(') ? arguments(word) : Amount{unknown};
  }

  /// Up to the closing bracket. Plain brackets are a function with no name.
  Amount arguments(std::string_view function) {
    if (depth_ == limits::formula_depth) {
      rest_ = {};
      return {unknown};
    }
    ++depth_;
    Amount result = sum();
    while (take(',')) {
      result = {call(function, result.number(), sum().number())};
    }
    --depth_;
    if (!take(')')) {
      return {unknown};
    }
    return function.empty() ? result : Amount{call(function, result.number())};
  }

  /// A term may say what it is for: "1[Ring of Protection]".
  void skip_label() {
    if (take('[')) {
      take_while([](char c) { return c != ']'; });
      take(']');
    }
  }

  void skip(std::size_t size) { rest_ = trim(rest_.substr(size)); }

  bool take(char wanted) {
    const bool found = rest_.starts_with(wanted);
    skip(found ? 1 : 0);
    return found;
  }

  std::string_view take_while(bool (*belongs)(char)) {
    const std::string_view taken(rest_.begin(), std::ranges::find_if_not(rest_, belongs));
    skip(taken.size());
    return taken;
  }

  std::string_view rest_;
  const RollData* data_;
  std::size_t depth_ = 0;
};

}  // namespace

std::optional<double> evaluate(std::string_view formula, const RollData& data) {
  const double number = Evaluator(formula, data).whole_formula().number();
  return std::isnan(number) ? std::nullopt : std::optional(number);
}

std::optional<DiceRoll> evaluate_roll(std::string_view formula, const RollData& data) {
  const auto [plus, count, sides] = Evaluator(formula, data).whole_formula();
  if (std::isnan(plus) || count > limits::dice_in_a_roll || sides > limits::number) {
    return std::nullopt;
  }
  const auto whole = [](double number) { return static_cast<int>(std::floor(number)); };
  return DiceRoll{whole(count), count < 1 ? 0 : whole(sides), whole(plus)};
}

}  // namespace rest::importer::foundry

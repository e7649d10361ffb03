#include <algorithm>
#include <array>
#include <cmath>
#include <random>
#include <string>
#include <string_view>

#include <fmt/format.h>

#include "rest/engine.hpp"
#include "rest/party_file.hpp"
#include "support/catch.hpp"

namespace rest {
namespace {

constexpr int x_value = -7;
constexpr int y_value = 3;

/// Folded, x and y are known as the night is compiled. Unfolded, a rule sets them as it runs.
int through_engine(std::string_view formula, bool folded) {
  const std::string setting =
      fmt::format(R"({{"set": "x", "to": {}}}, {{"set": "y", "to": {}}},)", x_value, y_value);
  const Rules rules = compile_rules({"sums.json", fmt::format(R"({{
      "tracks": {{"x": {{"min": -9, "max": 9}}, "y": {{"max": 9}}, "answer": {{"min": -1000000}}}},
      "procedures": {{"sum": {{"steps": ["sum"]}}}},
      "steps": {{"sum": {{"do": [{} {{"set": "answer", "to": "{}"}}]}}}}}})",
                                                              folded ? "" : setting, formula)});
  const Party party =
      PartyFile(
          Source{
              "party.json",
              fmt::format(
                  R"({{"characters": [{{"name": "Mara", "hp": 1, "max_hp": 1, "x": {}, "y": {}}}]}})",
                  folded ? x_value : 0, folded ? y_value : 0)})
          .read(rules);
  const Call call{.procedure = "sum", .dice = "max"};
  const Result result = resolve(prepare(rules, party, read_request(rules, party, call)));
  return get(result.after, {0, Field::track, 2}).value_or(0);
}

/// A formula, and its value by plain arithmetic.
struct Sample {
  std::string text;
  double value = 0;
};

Sample random_leaf(std::mt19937& random) {
  const std::array<Sample, 8> leaves{{{"x", x_value},
                                      {"y", y_value},
                                      {"x", x_value},
                                      {"y", y_value},
                                      {"0", 0},
                                      {"1", 1},
                                      {"5", 5},
                                      {"d4", 4}}};
  return leaves.at(random() % leaves.size());
}

// Four levels of these stay well inside a track's range.
Sample random_formula(std::mt19937& random, int depth) {
  if (depth == 0 || random() % 8 == 0) {
    return random_leaf(random);
  }
  const Sample a = random_formula(random, depth - 1);
  const Sample b = random_formula(random, depth - 1);
  const Sample c = random_leaf(random);
  const auto infix = [&](std::string_view op, auto value) {
    return Sample{fmt::format("({} {} {})", a.text, op, b.text), static_cast<double>(value)};
  };
  const std::array all{
      infix("+", a.value + b.value),
      infix("-", a.value - b.value),
      Sample{fmt::format("({} * {})", a.text, c.text), a.value * c.value},
      b.value == 0 ? a : infix("/", std::floor(a.value / b.value)),
      infix("<", a.value < b.value),
      infix("<=", a.value <= b.value),
      infix(">", a.value > b.value),
      infix(">=", a.value >= b.value),
      infix("==", a.value == b.value),
      infix("!=", a.value != b.value),
      infix("and", a.value != 0 && b.value != 0),
      infix("or", a.value != 0 || b.value != 0),
      Sample{fmt::format("(not {})", a.text), a.value == 0 ? 1.0 : 0.0},
      Sample{fmt::format("(-{})", a.text), -a.value},
      Sample{fmt::format("min({}, {})", a.text, b.text), std::min(a.value, b.value)},
      Sample{fmt::format("max({}, {})", a.text, b.text), std::max(a.value, b.value)},
      Sample{fmt::format("if({}, {}, {})", a.text, b.text, c.text),
             a.value != 0 ? b.value : c.value}};
  return all.at(random() % all.size());
}

TEST_CASE("formulas give what the reference says") {
  const auto [formula, value] =
      GENERATE(table<std::string, int>({{"2 + 3 * 4", 14},
                                        {"10 - y - 2", 5},
                                        {"x / 2", -4},
                                        {"-x / 2", 3},
                                        {"not y > 5", 1},
                                        {"1 or 0 and 0", 1},
                                        {"max(x, 1, y)", 3},
                                        {"2d6 + roll(y, 4)", 24},
                                        {"2h / 30m", 4},
                                        {"1.5h == 90m", 1},
                                        {"either(level, y)", 3},
                                        {"given(level)", 0},
                                        {"count(x < 0)", 1},
                                        {"if(y == 3, 1, 1 / (y - 3))", 1}}));
  CAPTURE(formula);
  CHECK(through_engine(formula, true) == value);
  CHECK(through_engine(formula, false) == value);
}

TEST_CASE("random formulas agree with plain arithmetic, folded and unfolded") {
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same formulas each run.
  for (int trial = 0; trial < 400; ++trial) {
    const Sample sample = random_formula(random, 4);
    CAPTURE(sample.text);
    REQUIRE(through_engine(sample.text, true) == static_cast<int>(sample.value));
    REQUIRE(through_engine(sample.text, false) == static_cast<int>(sample.value));
  }
}

}  // namespace
}  // namespace rest

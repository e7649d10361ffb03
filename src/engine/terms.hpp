#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>

#include "engine/program.hpp"

namespace rest {

/// A number while a program is being built: known now, or to be worked out when it runs.
struct Term {
  enum class Kind : std::uint8_t { constant, operand, failure };

  static constexpr int highest = std::numeric_limits<int>::max();

  Kind kind = Kind::constant;
  bool rolls = false;
  /// The constant, the operand, or an index in `Program::failures`.
  int value = 0;
  /// What it can come to. Comparisons that this decides cost nothing at night.
  int low = 0;
  int high = 0;

  [[nodiscard]] static Term constant(int number) {
    return {.value = number, .low = number, .high = number};
  }
  [[nodiscard]] static Term of_cell(Index cell, int low = -highest, int high = highest) {
    return {.kind = Kind::operand, .value = static_cast<int>(cell), .low = low, .high = high};
  }

  [[nodiscard]] bool is_constant() const { return kind == Kind::constant; }
  [[nodiscard]] bool is(int number) const { return is_constant() && value == number; }
  [[nodiscard]] bool surely_true() const { return is_constant() && value != 0; }
  [[nodiscard]] bool failed() const { return kind == Kind::failure; }
};

/// Combines terms, working out at once what it can and adding nodes to a program for the rest.
class Terms {
 public:
  explicit Terms(Program& program) : program_(&program) {}

  /// `source` is the formula to blame for a division by zero or an overflow.
  Term calculate(Op op, Term left, Term right, const Formula* source = nullptr);
  Term both(Term left, Term right);
  Term one_of(Term left, Term right);
  Term choose(Term test, Term then, Term otherwise);
  Term roll(Term count, Term sides, Index stream, const Formula* source);
  Term fail(const Failure& failure);

  Term add(Term left, Term right) { return calculate(Op::add, left, right); }
  Term subtract(Term left, Term right) { return calculate(Op::subtract, left, right); }
  Term is_zero(Term term) { return calculate(Op::equal, term, Term::constant(0)); }
  Term truth(Term term) { return calculate(Op::not_equal, term, Term::constant(0)); }
  /// As a balanced tree, so that a large party cannot overflow the stack.
  Term sum(std::span<const Term> terms);

  /// Whether it failed for want of a value, which `given` and `either` ask.
  [[nodiscard]] bool missing(Term term) const;

  Operand operand(Term term);
  Index new_cell(int value);
  /// Null unless the operand is a node.
  [[nodiscard]] const Node* node_of(Operand operand) const;
  /// Nothing unless the operand is the cell of a constant.
  [[nodiscard]] std::optional<int> constant_in(Operand operand) const;

  /// Refuses a program that has grown past the limit.
  void check_size() const;

 private:
  Term add_node(Node node, bool rolls, int low, int high);
  std::optional<Term> as_ramp(Op op, Term left, Term right);
  Term logical(Node::Kind kind, Term left, Term right);

  Program* program_;
  std::vector<bool> constant_cells_;
  /// One more than the cell of each small constant that has one.
  std::array<Index, 32> small_constants_{};
};

}  // namespace rest

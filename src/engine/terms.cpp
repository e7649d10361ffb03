#include "engine/terms.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "formula/arithmetic.hpp"
#include "rest/error.hpp"

namespace rest {
namespace {

bool compares(Op op) { return op >= Op::less && op <= Op::not_equal; }

/// The least and the most that an operator can give.
std::pair<int, int> range_of(Op op, Term left, Term right) {
  const auto at = [&](int first, int second, int otherwise) {
    const std::int64_t result = calculate(op, first, second);
    return fits(result) ? static_cast<int>(result) : otherwise;
  };
  switch (op) {
    case Op::add:
    case Op::min:
    case Op::max:
      return {at(left.low, right.low, -Term::highest), at(left.high, right.high, Term::highest)};
    case Op::subtract:
    case Op::greater:
    case Op::greater_equal:
      return {at(left.low, right.high, -Term::highest), at(left.high, right.low, Term::highest)};
    case Op::less:
    case Op::less_equal:
      return {at(left.high, right.low, 0), at(left.low, right.high, 1)};
    case Op::equal:
    case Op::not_equal: {
      const bool apart = left.high < right.low || right.high < left.low;
      return apart ? std::pair(at(0, 1, 0), at(0, 1, 0)) : std::pair(0, 1);
    }
    default:
      return {-Term::highest, Term::highest};
  }
}

/// The operand that an operator would give back unchanged, if there is one.
std::optional<Term> unchanged(Op op, Term left, Term right) {
  const bool left_stands =
      ((op == Op::add || op == Op::subtract) && right.is(0)) ||
      ((op == Op::multiply || op == Op::divide) && right.is(1)) ||
      (op == Op::not_equal && right.is(0) && left.low >= 0 && left.high <= 1) ||
      (op == Op::min && right.is_constant() && left.high <= right.value) ||
      (op == Op::max && right.is_constant() && left.low >= right.value);
  return left_stands ? std::optional(left) : std::nullopt;
}

bool commutes(Op op) {
  return op == Op::add || op == Op::multiply || op == Op::min || op == Op::max || op == Op::equal ||
         op == Op::not_equal;
}

}  // namespace

Term Terms::calculate(Op op, Term left, Term right, const Formula* source) {
  if (left.failed() || right.failed()) {
    return left.failed() ? left : right;
  }
  if (left.is_constant() && right.is_constant()) {
    const std::int64_t result = rest::calculate(op, left.value, right.value);
    return fits(result) ? Term::constant(static_cast<int>(result)) : fail({.formula = source});
  }
  if (left.is_constant() && commutes(op)) {
    std::swap(left, right);
  }
  if (const auto same = unchanged(op, left, right)) {
    return *same;
  }
  if (const auto ramp = as_ramp(op, left, right)) {
    return *ramp;
  }
  const auto [low, high] = range_of(op, left, right);
  const bool rolls = left.rolls || right.rolls;
  if (low == high && !rolls) {
    return Term::constant(low);
  }
  const bool can_fail = !compares(op) && (low == -Term::highest || high == Term::highest);
  const Index failure = can_fail ? static_cast<Index>(fail({.formula = source}).value) : 0;
  return add_node({.op = op, .first = operand(left), .second = operand(right), .failure = failure},
                  rolls, low, high);
}

std::optional<Term> Terms::as_ramp(Op op, Term left, Term right) {
  const bool constant_first = left.is_constant();
  const Term changing = constant_first ? right : left;
  const Term constant = constant_first ? left : right;
  if (!constant.is_constant() || changing.rolls) {
    return std::nullopt;
  }
  const Node* const inner = node_of(changing.value);
  const bool extends = inner != nullptr && inner->kind == Node::Kind::ramp;
  const auto ramp = (extends ? inner->ramp : Ramp{.low = changing.low, .high = changing.high})
                        .then(op, constant.value, constant_first);
  if (!ramp) {
    return std::nullopt;
  }
  return add_node(
      {.kind = Node::Kind::ramp, .first = extends ? inner->first : changing.value, .ramp = *ramp},
      false, ramp->low, ramp->high);
}

Term Terms::both(Term left, Term right) { return logical(Node::Kind::both, left, right); }

Term Terms::one_of(Term left, Term right) { return logical(Node::Kind::one_of, left, right); }

Term Terms::logical(Node::Kind kind, Term left, Term right) {
  // The answer that one operand alone settles: false for "and", true for "or".
  const bool settling = kind == Node::Kind::one_of;
  const auto settles = [&](Term term) {
    return term.is_constant() && (term.value != 0) == settling;
  };
  if (left.failed()) {
    return left;
  }
  if (settles(left) || (settles(right) && !left.rolls)) {
    return Term::constant(settling ? 1 : 0);
  }
  if (left.is_constant()) {
    return truth(right);
  }
  if (right.is_constant() && !settles(right)) {
    return truth(left);
  }
  return add_node({.kind = kind, .first = operand(left), .second = operand(right)},
                  left.rolls || right.rolls, 0, 1);
}

Term Terms::choose(Term test, Term then, Term otherwise) {
  if (test.failed()) {
    return test;
  }
  if (test.is_constant()) {
    return test.value != 0 ? then : otherwise;
  }
  return add_node({.kind = Node::Kind::choose,
                   .first = operand(test),
                   .second = operand(then),
                   .third = operand(otherwise)},
                  test.rolls || then.rolls || otherwise.rolls, std::min(then.low, otherwise.low),
                  std::max(then.high, otherwise.high));
}

Term Terms::roll(Term count, Term sides, Index stream, const Formula* source) {
  if (count.failed() || sides.failed()) {
    return count.failed() ? count : sides;
  }
  return add_node(
      {.kind = Node::Kind::roll,
       .first = operand(count),
       .second = operand(sides),
       .third = static_cast<Operand>(stream),
       .failure = static_cast<Index>(fail({.kind = Failure::Kind::dice, .formula = source}).value)},
      true, 0, limits::dice_in_a_roll * limits::number);
}

Term Terms::fail(const Failure& failure) {
  program_->failures.push_back(failure);
  return {.kind = Term::Kind::failure,
          .value = static_cast<int>(program_->failures.size()) - 1,
          .low = -Term::highest,
          .high = Term::highest};
}

Term Terms::sum(std::span<const Term> terms) {
  if (terms.size() < 2) {
    return terms.empty() ? Term::constant(0) : terms.front();
  }
  const Term first_half = sum(terms.first(terms.size() / 2));
  return add(first_half, sum(terms.subspan(terms.size() / 2)));
}

bool Terms::missing(Term term) const {
  return term.failed() &&
         program_->failures[static_cast<Index>(term.value)].kind <= Failure::Kind::not_given;
}

Operand Terms::operand(Term term) {
  if (term.failed()) {
    return add_node({.kind = Node::Kind::fail, .failure = static_cast<Index>(term.value)}, false, 0,
                    0)
        .value;
  }
  if (!term.is_constant()) {
    return term.value;
  }
  Index large = 0;
  const auto position = static_cast<std::size_t>(term.value);
  Index& known = position < small_constants_.size() ? small_constants_.at(position) : large;
  if (known == 0) {
    known = new_cell(term.value) + 1;
    constant_cells_.back() = true;
  }
  return static_cast<Operand>(known - 1);
}

Index Terms::new_cell(int value) {
  program_->cells.push_back(value);
  program_->homes.emplace_back();
  constant_cells_.push_back(false);
  return size_of(program_->cells) - 1;
}

const Node* Terms::node_of(Operand operand) const {
  return operand < 0 ? &program_->nodes[~static_cast<Index>(operand)] : nullptr;
}

std::optional<int> Terms::constant_in(Operand operand) const {
  const auto cell = static_cast<Index>(operand);
  return operand >= 0 && constant_cells_[cell] ? std::optional(program_->cells[cell])
                                               : std::nullopt;
}

void Terms::check_size() const {
  if (program_->nodes.size() + program_->actions.size() + program_->failures.size() >
      limits::plan_size) {
    throw Error(
        Fault::refused,
        fmt::format(
            "one night of these rules for this party takes more than the limit of {} operations; "
            "rest fewer characters at a time, with --only",
            limits::plan_size));
  }
}

Term Terms::add_node(Node node, bool rolls, int low, int high) {
  check_size();
  program_->nodes.push_back(node);
  return {.kind = Term::Kind::operand,
          .rolls = rolls,
          .value = static_cast<int>(~(size_of(program_->nodes) - 1)),
          .low = low,
          .high = high};
}

}  // namespace rest

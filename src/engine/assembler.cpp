#include "engine/assembler.hpp"

#include <optional>
#include <utility>

#include "text/overloaded.hpp"

namespace rest {
namespace {

/// The values for which a comparison with a constant is true, or for "!=" false.
struct Range {
  int low = 0;
  int high = 0;
};

std::optional<Range> range_of(Op op, int constant) {
  constexpr int most = Term::highest;
  // clang-format off
  switch (op) {
    case Op::less:          return constant > -most ? std::optional(Range{-most, constant - 1}) : std::nullopt;
    case Op::less_equal:    return Range{-most, constant};
    case Op::greater:       return constant < most ? std::optional(Range{constant + 1, most}) : std::nullopt;
    case Op::greater_equal: return Range{constant, most};
    case Op::equal:
    case Op::not_equal:     return Range{constant, constant};
    default:                return std::nullopt;
  }
  // clang-format on
}

}  // namespace

void Assembler::enter(const Site& site) {
  site_ = site;
  site_listed_ = false;
}

Index Assembler::site_index() {
  if (!std::exchange(site_listed_, true)) {
    program_->sites.push_back(site_);
  }
  return size_of(program_->sites) - 1;
}

Assembler::Label Assembler::new_label() {
  labels_.push_back(0);
  return size_of(labels_) - 1;
}

bool Assembler::ends_with_jump_to(Label label) const {
  const auto* const jump = program_->actions.empty()
                               ? nullptr
                               : std::get_if<action::Jump>(&program_->actions.back().what);
  // A test that is more than a cell may roll dice or fail, and so must stay.
  return jump != nullptr && jump->to == label && jump->value >= 0;
}

void Assembler::place(Label label) {
  // What a jump would pass over has often turned out to need no code.
  while (ends_with_jump_to(label)) {
    program_->actions.pop_back();
  }
  const Index here = size_of(program_->actions);
  for (auto earlier = placed_.rbegin(); earlier != placed_.rend() && labels_[*earlier] > here;
       ++earlier) {
    labels_[*earlier] = here;
  }
  labels_[label] = here;
  placed_.push_back(label);
}

Assembler::Label Assembler::label_here() {
  const Label label = new_label();
  place(label);
  return label;
}

bool Assembler::jump_unless(Term test, Label to) {
  if (test.is(0)) {
    jump(to);
  } else if (!test.is_constant()) {
    jump_if(terms_->operand(test), false, to);
  }
  return !test.is(0);
}

/// "and", "or", "not" and comparisons become jumps, which is faster than evaluating their nodes.
void Assembler::jump_if(Operand test, bool truth, Label to) {
  const Node* const found = terms_->node_of(test);
  const Node node = found != nullptr ? *found : Node{.kind = Node::Kind::fail};
  if (node.kind == Node::Kind::both || node.kind == Node::Kind::one_of) {
    const bool settling = node.kind == Node::Kind::one_of;
    const Label past = new_label();
    jump_if(node.first, settling, settling == truth ? to : past);
    jump_if(node.second, truth, to);
    place(past);
    return;
  }
  const auto constant =
      node.kind == Node::Kind::calculate ? terms_->constant_in(node.second) : std::nullopt;
  const auto compared = constant ? range_of(node.op, *constant) : std::nullopt;
  if (compared && compared->low == 0 && compared->high == 0) {
    jump_if(node.first, truth == (node.op == Op::not_equal), to);
    return;
  }
  const Range range = compared.value_or(Range());
  const Operand value = compared ? node.first : test;
  const auto low = static_cast<std::uint32_t>(range.low);
  const auto high = static_cast<std::uint32_t>(range.high);
  const bool if_inside = truth == (compared && node.op != Op::not_equal);
  add(if_inside ? action::Jump{value, high + 1, low - high - 2, to}
                : action::Jump{value, low, high - low, to});
}

void Assembler::finish() {
  const auto point = [&](Index& label) { label = labels_[label]; };
  for (Action& action : program_->actions) {
    std::visit(Overloaded{[&](action::Jump& jump) { point(jump.to); },

                          [&](action::Check& check) { point(check.if_failed); },
                          [&](action::Offer& offer) { point(offer.if_declined); },
                          [&](action::Fight& fight) {
                            if (fight.if_none_told) {
                              point(*fight.if_none_told);
                            }
                          },
                          [](const auto& /*never jumps*/) {}},
               action.what);
  }
}

}  // namespace rest

#pragma once

#include <algorithm>
#include <set>
#include <span>
#include <variant>
#include <vector>

#include "rules/bound_rules.hpp"

namespace rest {

template <class Visit>
void for_each_effect(const Block& block, const Visit& visit);

/// Calls `visit` with each effect, and with those inside it.
template <class Visit>
void for_each_effect(std::span<const Effect> effects, const Visit& visit) {
  for (const Effect& effect : effects) {
    visit(effect);
    if (const auto* const spend = std::get_if<Effect::Spend>(&effect.verb)) {
      for_each_effect(spend->then, visit);
    } else if (const auto* const block = std::get_if<Block>(&effect.verb)) {
      for_each_effect(*block, visit);
    }
  }
}

template <class Visit>
void for_each_effect(const Block& block, const Visit& visit) {
  for_each_effect(block.effects, visit);
  for (const Branch& branch : block.branches) {
    for_each_effect(branch.effects, visit);
  }
}

/// Whether a formula, or a value that it names, has a name for which `test(reference)` holds.
template <class Test>
[[nodiscard]] bool any_name(const BoundRules& rules, const Formula& formula, Test test) {
  std::set<Index> values_seen;
  for (std::vector<const Formula*> waiting{&formula}; !waiting.empty();) {
    const Formula& next = *waiting.back();
    waiting.pop_back();
    const Reference& name = next.reference;
    if (next.op == Op::name && test(name)) {
      return true;
    }
    if (name.kind == Reference::Kind::value && values_seen.insert(name.index).second) {
      waiting.push_back(&rules.values[name.index].formula);
    }
    for (const Formula& operand : next.operands) {
      waiting.push_back(&operand);
    }
  }
  return false;
}

/// The step of a procedure that is for the watch, if it has one.
[[nodiscard]] inline const Step* watch_step(const BoundRules& rules, const Procedure& procedure) {
  for (const Index step : procedure.steps) {
    if (rules.steps[step].kind == Step::Kind::watch) {
      return &rules.steps[step];
    }
  }
  return nullptr;
}

/// Whether it has a step at which the fights that the GM describes can land.
[[nodiscard]] inline bool can_have_fights(const BoundRules& rules, const Procedure& procedure) {
  return std::ranges::any_of(procedure.steps, [&](Index step) {
    const Step::Kind kind = rules.steps[step].kind;
    return kind == Step::Kind::watch || kind == Step::Kind::fights;
  });
}

}  // namespace rest

#pragma once

#include <span>
#include <variant>

#include "rest/rules.hpp"

namespace rest {

/// Calls `visit` with each effect, those that follow a spending included.
template <class Visit>
void for_each_effect(std::span<const Effect> effects, const Visit& visit) {
  for (const Effect& effect : effects) {
    visit(effect);
    if (const auto* const spend = std::get_if<Effect::Spend>(&effect.verb)) {
      for_each_effect(spend->then, visit);
    }
  }
}

template <class Visit>
void for_each_effect(const Block& block, const Visit& visit) {
  for_each_effect(block.effects, visit);
  for_each_effect(block.success, visit);
  for_each_effect(block.failure, visit);
}

/// The step of a procedure that is for the watch, if it has one.
[[nodiscard]] inline const Step* watch_step(const Rules& rules, const Procedure& procedure) {
  for (const Index step : procedure.steps) {
    if (rules.steps[step].kind == Step::Kind::watch) {
      return &rules.steps[step];
    }
  }
  return nullptr;
}

}  // namespace rest

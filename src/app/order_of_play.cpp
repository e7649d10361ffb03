#include "app/order_of_play.hpp"

#include <algorithm>

#include "rules/bound_rules.hpp"

namespace rest::app {
namespace {

bool is_chosen(const Activity& activity) { return activity.unasked == Activity::Unasked::no_one; }

bool reads_choices(const BoundRules& rules, const Entry& entry) {
  const RuleUsage usage = rule_usage(rules, entry);
  for (Index index = 0; index < size_of(rules.activities); ++index) {
    if (is_chosen(rules.activities[index]) && usage.has(RuleUsage::Topic::activity, index)) {
      return true;
    }
  }
  return usage.has(RuleUsage::Topic::all_choices);
}

std::vector<const Activity*> done_in(const BoundRules& rules, Index step) {
  std::vector<const Activity*> done;
  for (const Activity& activity : rules.activities) {
    if (activity.step == step || activity.step == rules.steps[step].includes) {
      done.push_back(&activity);
    }
  }
  return done;
}

}  // namespace

OrderOfPlay order_of_play(const Plan& plan) {
  const BoundRules& rules = *plan.rules;
  const auto needs_choices = [&](const Activity* activity) {
    return is_chosen(*activity) || reads_choices(rules, *activity) ||
           std::ranges::any_of(activity->options,
                               [&](const Entry& option) { return reads_choices(rules, option); });
  };
  OrderOfPlay order;
  std::size_t played = 0;
  for (const Stage& stage : plan.request.stages) {
    for (const Index step : stage.procedure->steps) {
      const std::vector<const Activity*> done = done_in(rules, step);
      if (rules.steps[step].watch.rota || reads_choices(rules, rules.steps[step]) ||
          std::ranges::any_of(done, needs_choices)) {
        order.steps_before_choosing = played;
        return order;
      }
      order.opening.insert(order.opening.end(), done.begin(), done.end());
      ++played;
    }
  }
  return order;
}

}  // namespace rest::app

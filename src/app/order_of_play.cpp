#include "app/order_of_play.hpp"

#include <algorithm>
#include <functional>

#include "rules/bound_rules.hpp"

namespace rest::app {
namespace {

using Activities = std::vector<const Activity*>;
/// The activities that the players must have chosen before a step does them or reads of them.
using Awaited = std::function<bool(const Activity&)>;

bool is_chosen(const Activity& activity) { return activity.unasked == Activity::Unasked::no_one; }

bool has_arguments(const Activity& activity) {
  return !activity.parameters.empty() || !activity.options.empty();
}

/// The activities that are done in a step, or that it or they read of. Nothing if that may be any.
std::optional<Activities> concerning(const BoundRules& rules, Index step) {
  Activities found;
  std::vector<RuleUsage> usages{rule_usage(rules, rules.steps[step])};
  for (const Activity& activity : rules.activities) {
    if (activity.step == step || activity.step == rules.steps[step].includes) {
      found.push_back(&activity);
      usages.push_back(rule_usage(rules, activity));
      for (const ActivityOption& option : activity.options) {
        usages.push_back(rule_usage(rules, option));
      }
    }
  }
  for (const RuleUsage& usage : usages) {
    if (usage.has(RuleUsage::Topic::all_choices)) {
      return std::nullopt;
    }
    for (Index index = 0; index < size_of(rules.activities); ++index) {
      if (usage.has(RuleUsage::Topic::activity, index) || index == rules.steps[step].watch.rota) {
        found.push_back(&rules.activities[index]);
      }
    }
  }
  return found;
}

OrderOfPlay order_awaiting(const Plan& plan, const Awaited& awaited) {
  OrderOfPlay order;
  std::size_t played = 0;
  for (const Stage& stage : plan.request.stages) {
    for (const Index step : stage.procedure->steps) {
      std::optional<Activities> concerned = concerning(*plan.rules, step);
      if (concerned) {
        std::erase_if(*concerned,
                      [&](const Activity* one) { return !stage.procedure->offers(*one); });
      }
      if (!concerned ||
          std::ranges::any_of(*concerned, [&](const Activity* one) { return awaited(*one); })) {
        order.steps_before_choosing = played;
        return order;
      }
      for (const Activity* const activity : *concerned) {
        if (std::ranges::count(order.opening, activity) == 0) {
          order.opening.push_back(activity);
        }
      }
      ++played;
    }
  }
  return order;
}

}  // namespace

bool leaves_a_choice(const Activity& activity) {
  return activity.unasked != Activity::Unasked::everyone || has_arguments(activity);
}

OrderOfPlay order_of_play(const Plan& plan) {
  // Where the table is asked about the opening anyway, a plain yes or no can be given then. It need
  // not make everyone choose before they know how the opening went.
  OrderOfPlay late = order_awaiting(plan, [](const Activity& activity) {
    return is_chosen(activity) && (!activity.free || has_arguments(activity));
  });
  const bool opens_with_a_question = std::ranges::any_of(
      late.opening, [](const Activity* one) { return !is_chosen(*one) && leaves_a_choice(*one); });
  return opens_with_a_question ? late : order_awaiting(plan, is_chosen);
}

}  // namespace rest::app

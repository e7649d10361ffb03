// A character's pools, and going through those or an argument's values.

#include <algorithm>

#include "evaluation/evaluator.hpp"

namespace rest {

std::vector<NumberedPool> Evaluator::pools_in(const Reference& collection, Index who) const {
  const std::vector<Resource>& resources = sheet(who).resources;
  std::vector<NumberedPool> pools;
  for (Index index = 0; index < size_of(resources); ++index) {
    std::optional<int> number;
    if (collection.kind != Reference::Kind::period) {
      number = rules_->resources[collection.index].number_of(resources[index].id.key);
    } else if (const auto refill =
                   resources[index].refill_at(static_cast<Period>(collection.index));
               refill && refill->kind != Refill::Kind::empty) {
      number = 0;
    }
    if (number) {
      pools.push_back({{who, Field::resource_left, index}, *number});
    }
  }
  std::ranges::stable_sort(pools, std::greater(), &NumberedPool::number);
  return pools;
}

std::optional<FieldRef> Evaluator::pool_ref(const Reference& reference, const Scope& scope) const {
  if (reference.kind == Reference::Kind::pool) {
    // A pool that is being granted has only its number.
    const FieldRef left = scope.pool->left;
    return left.owner == the_party
               ? std::nullopt
               : std::optional(FieldRef{left.owner, reference.field, left.index});
  }
  const std::vector<Resource>& resources = sheet(scope.who).resources;
  for (Index index = 0; index < size_of(resources); ++index) {
    if (rules_->resources[reference.index].number_of(resources[index].id.key) ==
        static_cast<int>(reference.parameter)) {
      return FieldRef{scope.who, reference.field, index};
    }
  }
  return std::nullopt;
}

Value Evaluator::sum_each(const Formula& formula, const Scope& scope, const Mask& active) {
  Value sum;
  for_each_in(formula.reference, scope, /*smallest_first=*/false, [&](const Scope& each) {
    sum = add(sum, evaluate(formula.operands[0], each, active), scope, active);
  });
  return sum;
}

}  // namespace rest

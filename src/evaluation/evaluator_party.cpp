// Questions about items, and about everyone in the rest.

#include <algorithm>

#include "evaluation/evaluator.hpp"

namespace rest {
namespace {

void add_refs_of(const Party& party, Index owner, const Id& item, std::vector<FieldRef>& refs) {
  const std::vector<Item>& items = party.items_of(owner);
  for (Index index = 0; index < size_of(items); ++index) {
    if (items[index].id == item) {
      refs.push_back({owner, Field::item_count, index});
    }
  }
}

}  // namespace

Value Evaluator::over_party(const Formula& formula, const Scope& scope, const Mask& active) {
  const Formula& share = formula.operands[0];
  const std::vector<Index>& members = situation_->members();
  const auto [entry, is_new] = censuses_.try_emplace(&formula);
  Census& census = entry->second;
  const std::span<const Index> written = state_.writes().subspan(census.writes_seen);
  census.writes_seen = state_.writes().size();
  census.shares.resize(members.size());
  // A formula about one character's own numbers can change only for those who were written to.
  const bool everyone =
      is_new || (share.reads_party ? !written.empty() : written.size() > members.size());
  const Failures failures = attempt([&] {
    for (const Index who : everyone ? std::span(members) : written) {
      const auto position = situation_->member_position(who);
      if (!position || caught_->lanes().all()) {
        continue;
      }
      const Scope own{.rule = scope.rule, .who = who};
      const Mask living = alive(who);
      const Value now = formula.op == Op::count || living.none()
                            ? test(share, own, living).as_value()
                            : select(living, evaluate(share, own, living), 0);
      const Value others =
          checked(census.total - census.shares[*position], &formula, own, all_lanes());
      census.total = checked(others + now, &formula, own, all_lanes());
      census.shares[*position] = now;
    }
  });
  Value total = census.total;
  if (failures.lanes().any()) {
    censuses_.erase(&formula);
    fail(failures.last, scope, active & failures.lanes());
  }
  return total;
}

std::vector<FieldRef> Evaluator::supplies(const Formula& named, const Scope& scope) {
  if (named.type == Type::word) {
    return supplies(scope.who, item_of(named, scope));
  }
  if (named.reference.kind == Reference::Kind::sheet) {
    return {named.reference.on_sheet(scope.who)};
  }
  const std::optional<FieldRef> pool = pool_ref(named.reference, scope);
  return pool ? std::vector{*pool} : std::vector<FieldRef>();
}

std::vector<FieldRef> Evaluator::supplies(Index who, const Id& item) {
  std::vector<FieldRef> refs;
  for (const Index owner :
       who == the_party ? std::span(situation_->members()) : std::span<const Index>(&who, 1)) {
    add_refs_of(state_.party(), owner, item, refs);
  }
  const auto [stocked, is_new] = stocked_.try_emplace(item.key);
  if (is_new) {
    add_refs_of(state_.party(), the_party, item, stocked->second);
  }
  refs.insert(refs.end(), stocked->second.begin(), stocked->second.end());
  return refs;
}

Value Evaluator::available(FieldRef supply, Index who) const {
  const Value count = max(state_.get(supply), 0);
  return supply.owner == who ? count : select(alive(supply.owner), count, 0);
}

Value Evaluator::total_of(std::span<const FieldRef> supplies, Index who) const {
  Value sum;
  for (const FieldRef supply : supplies) {
    sum = saturating_add(sum, available(supply, who));
  }
  return sum;
}

Value Evaluator::carried(Index owner, const Id& item) const {
  const std::vector<Item>& items = state_.party().items_of(owner);
  Value sum;
  for (Index index = 0; index < size_of(items); ++index) {
    if (items[index].id == item) {
      sum = saturating_add(sum, state_.get(FieldRef{owner, Field::item_count, index}));
    }
  }
  return sum;
}

std::optional<FieldRef> locate_item(const Party& party, Index who, const Id& item) {
  std::vector<FieldRef> refs;
  add_refs_of(party, who, item, refs);
  add_refs_of(party, the_party, item, refs);
  const auto held = std::ranges::find_if(refs, [&](FieldRef ref) { return get(party, ref) > 0; });
  if (held != refs.end()) {
    return *held;
  }
  return refs.empty() ? std::nullopt : std::optional(refs.front());
}

}  // namespace rest

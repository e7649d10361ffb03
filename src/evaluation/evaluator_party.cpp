// Questions about items, and about everyone in the rest.

#include <algorithm>

#include "evaluation/evaluator.hpp"

namespace rest {
namespace {

void add_places_of(const Party& party, Index owner, const Id& item, std::vector<Place>& places) {
  const std::vector<Item>& items = party.items_of(owner);
  for (Index index = 0; index < size_of(items); ++index) {
    if (items[index].id == item) {
      places.push_back({owner, Part::item_count, index});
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

std::vector<Place> Evaluator::supplies(const Formula& named, const Scope& scope) {
  if (named.type == Type::word) {
    return supplies(scope.who, item_of(named, scope));
  }
  const std::optional<Place> pool = pool_place(named.reference, scope);
  return pool ? std::vector{*pool} : std::vector<Place>();
}

std::vector<Place> Evaluator::supplies(Index who, const Id& item) {
  std::vector<Place> places;
  for (const Index owner :
       who == nobody ? std::span(situation_->members()) : std::span<const Index>(&who, 1)) {
    add_places_of(state_.party(), owner, item, places);
  }
  const auto [stocked, is_new] = stocked_.try_emplace(item.key);
  if (is_new) {
    add_places_of(state_.party(), nobody, item, stocked->second);
  }
  places.insert(places.end(), stocked->second.begin(), stocked->second.end());
  return places;
}

Value Evaluator::available(Place supply, Index who) const {
  const Value count = state_.get(supply);
  return supply.owner == who ? count : select(alive(supply.owner), count, 0);
}

Value Evaluator::total_of(std::span<const Place> supplies, Index who) const {
  Value sum;
  for (const Place supply : supplies) {
    sum = saturating_add(sum, available(supply, who));
  }
  return sum;
}

Value Evaluator::carried(Index owner, const Id& item) const {
  const std::vector<Item>& items = state_.party().items_of(owner);
  Value sum;
  for (Index index = 0; index < size_of(items); ++index) {
    if (items[index].id == item) {
      sum = saturating_add(sum, state_.get(Place{owner, Part::item_count, index}));
    }
  }
  return sum;
}

std::optional<Place> locate_item(const Party& party, Index who, const Id& item) {
  std::vector<Place> places;
  add_places_of(party, who, item, places);
  add_places_of(party, nobody, item, places);
  const auto held =
      std::ranges::find_if(places, [&](Place place) { return get(party, place) > 0; });
  if (held != places.end()) {
    return *held;
  }
  return places.empty() ? std::nullopt : std::optional(places.front());
}

}  // namespace rest

#include "engine/clock.hpp"

#include <algorithm>
#include <utility>

#include "text/parse.hpp"

namespace rest {
namespace {

/// Stands in for the length of a night whose procedure gives no hours.
constexpr int usual_night = 8 * minutes_in_hour;

int rest_code(Period period) { return static_cast<int>(period) + 1; }

/// Null unless the rules say that the item spoils.
const ItemRule* spoiling_rule(const BoundRules& rules, const Item& item) {
  const auto rule = std::ranges::find_if(
      rules.items, [&](const ItemRule& each) { return each.lasts && each.id == item.id; });
  return rule == rules.items.end() ? nullptr : &*rule;
}

Step built_in_step(std::string_view id, std::string_view title) {
  Step step;
  step.id = Id(id);
  step.title = title;
  return step;
}

}  // namespace

Passage::Passage(const Procedure& procedure, int length)
    : days(std::max(procedure.days, length / minutes_in_day)), minutes(length) {
  if (const int last_day = length == 0 ? usual_night : length;
      procedure.days > 0 && last_day < minutes_in_day) {
    waking_minutes = minutes_in_day - last_day;
    minutes = (days * minutes_in_day) - *waking_minutes;
  } else {
    minutes = std::max(length, days * minutes_in_day);
  }
}

Clock::Timer::Timer(const Duration& lasts, const Value& count,
                    const std::optional<Duration>& waking) {
  const Value amount = min(max(count, 1), limits::number);
  switch (lasts.unit) {
    case Duration::Unit::minutes:
      minutes = amount;
      until_night = waking && waking->unit == Duration::Unit::minutes ? waking->count : 0;
      break;
    case Duration::Unit::days:
      days = amount;
      break;
    case Duration::Unit::rest:
      rest = rest_code(lasts.rest);
      break;
  }
}

Mask Clock::Timer::pass(const Value& minutes_passed, int days_passed) {
  const Mask running(minutes + days);
  minutes = max(minutes - minutes_passed, 0);
  days = max(days - days_passed, 0);
  return running - Mask(minutes + days);
}

Mask Clock::Timer::begin(const Passage& passage) {
  began_in_this_rest = Mask();
  return passage.waking_minutes ? pass(std::exchange(until_night, 0), 0) : Mask();
}

Mask Clock::Timer::end(const Passage& passage) {
  Mask ended = pass(passage.minutes, passage.days);
  // Whole days bring the party back to the same hour.
  const Value waking = passage.waking_minutes
                           ? *passage.waking_minutes
                           : max(until_night - (passage.minutes % minutes_in_day), 0);
  until_night = select(Mask(minutes), waking, 0);
  return ended;
}

std::optional<Duration> Clock::Timer::left() const {
  if (!rest.is(0)) {
    return Duration{.unit = Duration::Unit::rest, .rest = static_cast<Period>(rest.single() - 1)};
  }
  if (!days.is(0)) {
    return Duration{Duration::Unit::days, days.single()};
  }
  return minutes.is(0) ? std::nullopt : std::optional(Duration{.count = minutes.single()});
}

std::optional<Duration> Clock::Timer::left_of_day() const {
  return until_night.is(0) ? std::nullopt : std::optional(Duration{.count = until_night.single()});
}

Clock::Clock(Evaluator& evaluator, Recorder* recorder)
    : evaluator_(&evaluator), state_(&evaluator.state()), recorder_(recorder) {
  for (Index who = 0; who < size_of(state_->party().characters); ++who) {
    const std::vector<Condition>& conditions = evaluator.sheet(who).conditions;
    for (Index index = 0; index < size_of(conditions); ++index) {
      if (const std::optional<Duration>& lasts = conditions[index].lasts) {
        timers_[{who, Field::condition, index}] =
            Timer(*lasts, lasts->count, conditions[index].until_night);
      }
    }
    read_items(who);
  }
  read_items(the_party);
}

Mask Clock::runs_for(Index owner) const {
  const Request* const request = evaluator_->situation().request;
  const bool for_all = request == nullptr || request->only.empty();
  if (owner == the_party) {
    return Mask(for_all);
  }
  return Mask(for_all || request->only[owner]) - evaluator_->has_condition(owner, dead_condition);
}

void Clock::read_items(Index owner) {
  const std::vector<Item>& items = state_->party().items_of(owner);
  for (Index index = 0; index < size_of(items); ++index) {
    const ItemRule* const rule = spoiling_rule(evaluator_->rules(), items[index]);
    if (rule == nullptr && items[index].batches.empty()) {
      continue;
    }
    const FieldRef ref{owner, Field::item_count, index};
    if (!perishables_.contains(ref)) {
      Perishable& item = perishables_[ref] = {.rule = rule};
      for (const auto& [count, lasts, until_night] : items[index].batches) {
        const Value counted = min(count, Value::largest - item.total);
        item.lots.push_back({counted, Timer(lasts, lasts.count, until_night)});
        item.total = item.total + counted;
      }
    }
    recount(ref);
  }
}

void Clock::begin_rest(const Passage& passage) { advance(&Timer::begin, passage); }

void Clock::end_rest(const Passage& passage) { advance(&Timer::end, passage); }

void Clock::advance(Mask (Timer::*tick)(const Passage&), const Passage& passage) {
  for (auto& [condition, timer] : timers_) {
    if (const Mask running = runs_for(condition.owner); running.any()) {
      Turn turn{.scene = {&time_step(), nullptr, condition.owner}};
      change(condition, select(running & (timer.*tick)(passage), 0, state_->get(condition)),
             {.turn = &turn});
    }
  }
  std::vector<std::pair<FieldRef, Value>> spoiled;
  for (auto& [ref, item] : perishables_) {
    const Mask running = runs_for(ref.owner);
    Value lost;
    for (Lot& lot : item.lots) {
      if (running.any() && (lot.timer.*tick)(passage).any()) {
        lost = lost + std::exchange(lot.count, 0);
      }
    }
    std::erase_if(item.lots, [](const Lot& lot) { return lot.count.is(0); });
    item.total = item.total - lost;
    spoiled.emplace_back(ref, select(running, lost, 0));
  }
  // What they become may spoil too, and must not age in the same tick.
  for (const auto& [ref, lost] : spoiled) {
    Turn turn{.scene = {&time_step(), nullptr, ref.owner}};
    change(ref, state_->get(ref) - lost, {.turn = &turn});
  }
  for (const auto& [ref, lost] : spoiled) {
    spoil(ref, lost);
  }
}

void Clock::spoil(FieldRef item, const Value& count) {
  const ItemRule* const rule = perishables_[item].rule;
  if (count.is(0) || rule == nullptr || !rule->becomes) {
    return;
  }
  const Id& id = evaluator_->rules().items[*rule->becomes].id;
  if (const auto index = find_key(state_->party().items_of(item.owner), id.key)) {
    const FieldRef ref{item.owner, Field::item_count, *index};
    Turn turn{.scene = {&time_step(), nullptr, ref.owner}};
    change(ref, min(state_->get(ref) + count, limits::number), {.turn = &turn});
    recount(ref);
  }
}

void Clock::change(FieldRef ref, const Value& after, const Scope& scope) {
  const Value before = state_->get(ref);
  if (equal(before, after).all()) {
    return;
  }
  state_->set(ref, after);
  if (recorder_ != nullptr) {
    recorder_->add(scope, ref.owner, event::Change{ref, before.single(), after.single()});
  }
}

Mask Clock::is_timed(FieldRef condition) const {
  const auto found = timers_.find(condition);
  return found == timers_.end()
             ? Mask()
             : Mask(found->second.minutes + found->second.days + found->second.rest);
}

void Clock::start(FieldRef condition, const std::optional<Duration>& lasts, const Mask& active,
                  const std::optional<Value>& count) {
  if (active.none() || (!lasts && !timers_.contains(condition))) {
    return;
  }
  const Timer fresh = lasts ? Timer(*lasts, count.value_or(lasts->count)) : Timer();
  Timer& timer = timers_[condition];
  for (const auto part : {&Timer::minutes, &Timer::days, &Timer::rest, &Timer::until_night}) {
    timer.*part = select(active, fresh.*part, timer.*part);
  }
  timer.began_in_this_rest = timer.began_in_this_rest | active;
}

void Clock::complete(Period rest, const Scope& scope, const Mask& active) {
  for (auto entry = timers_.lower_bound({scope.who, Field::condition, 0});
       entry != timers_.end() && entry->first.owner == scope.who; ++entry) {
    const auto& [condition, timer] = *entry;
    for (const Period period : periods_within(rest)) {
      const Mask ending =
          (active & equal(timer.rest, rest_code(period))) - timer.began_in_this_rest;
      change(condition, select(ending, 0, state_->get(condition)), scope);
    }
  }
}

void Clock::recount(FieldRef item) {
  const auto found = perishables_.find(item);
  if (found == perishables_.end()) {
    return;
  }
  auto& [rule, lots, total] = found->second;
  const Value count = state_->get(item);
  Value excess = max(total - count, 0);
  total = total - excess;
  for (auto lot = lots.begin(); !excess.is(0); ++lot) {
    const Value taken = min(excess, lot->count);
    lot->count = lot->count - taken;
    excess = excess - taken;
  }
  if (const Value surplus = count - total; rule != nullptr && rule->lasts && !surplus.is(0)) {
    const Timer fresh(*rule->lasts, rule->lasts->count);
    if (lots.empty() || lots.back().timer.left() != fresh.left() ||
        lots.back().timer.left_of_day()) {
      lots.push_back({0, fresh});
    }
    lots.back().count = lots.back().count + surplus;
    total = count;
  }
}

void Clock::store() {
  for (const auto& [ref, timer] : timers_) {
    if (runs_for(ref.owner).none()) {
      continue;
    }
    Condition& condition = state_->edit_party().characters[ref.owner].conditions[ref.index];
    condition.lasts = timer.left();
    condition.until_night = timer.left_of_day();
  }
  for (const auto& [ref, item] : perishables_) {
    if (runs_for(ref.owner).none()) {
      continue;
    }
    std::vector<Batch>& batches = state_->edit_party().items_of(ref.owner)[ref.index].batches;
    batches.clear();
    for (const auto& [count, timer] : item.lots) {
      if (const auto left = timer.left(); left && !count.is(0)) {
        batches.push_back({count.single(), *left, timer.left_of_day()});
      }
    }
  }
}

void reserve_spoiled_items(const BoundRules& rules, Party& party) {
  const auto reserve = [&](Index owner) {
    // The list grows, and what is added may spoil in its turn.
    for (Index index = 0; index < size_of(party.items_of(owner)); ++index) {
      const ItemRule* const rule = spoiling_rule(rules, party.items_of(owner)[index]);
      if (rule != nullptr && rule->becomes) {
        item_entry(party, owner, rules.items[*rule->becomes].id);
      }
    }
  };
  reserve(the_party);
  for (Index who = 0; who < size_of(party.characters); ++who) {
    reserve(who);
  }
}

const Step& time_step() {
  static const Step step = built_in_step("time", "Time passes");
  return step;
}

const Step& dawn_step() {
  static const Step step = built_in_step("dawn", "Dawn");
  return step;
}

}  // namespace rest

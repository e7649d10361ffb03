#include "engine/rota.hpp"

#include <algorithm>

#include "rules/walk.hpp"

namespace rest {
namespace {

struct Watcher {
  const Choice* choice = nullptr;
  Mask present;
  /// Nothing for an even share of what the others leave.
  std::optional<Value> minutes;
};

std::optional<int> minutes_asked_for(const Choice& choice) {
  const auto& parameters = choice.activity->parameters;
  const auto length = std::ranges::find(parameters, Parameter::Kind::time, &Parameter::kind);
  if (length == parameters.end()) {
    return std::nullopt;
  }
  const auto& given = choice.arguments[static_cast<Index>(length - parameters.begin())];
  return given.empty() ? std::nullopt : std::optional(given.back().number);
}

void set_shift(Evaluator& evaluator, const Choice& choice, const Value& start, const Value& end) {
  evaluator.state().set(evaluator.of_choice(NightlyRef::Kind::shift_start, choice), start);
  evaluator.state().set(evaluator.of_choice(NightlyRef::Kind::shift_end, choice), end);
}

void assign_shifts(Evaluator& evaluator, std::span<const Watcher> watchers, const Value& night,
                   const Value& longest_share) {
  Value to_share = night;
  Value sharers;
  for (const Watcher& watcher : watchers) {
    if (watcher.minutes) {
      to_share = max(to_share - select(watcher.present, *watcher.minutes, 0), 0);
    } else {
      sharers = sharers + watcher.present.as_value();
    }
  }
  sharers = max(sharers, 1);
  const Value share = to_share / sharers;
  const Value odd_minutes = to_share - (share * sharers);
  // The odd minutes are spread as a line is drawn on a grid, so that none is left over.
  Value owed;
  Value now;
  for (const Watcher& watcher : watchers) {
    Value minutes = watcher.minutes.value_or(0);
    if (!watcher.minutes) {
      owed = owed + select(watcher.present, odd_minutes, 0);
      const Mask longer = sharers <= owed;
      owed = owed - select(longer, sharers, 0);
      minutes = min(share + longer.as_value(), longest_share);
    }
    const Value end = now + min(select(watcher.present, minutes, 0), night - now);
    set_shift(evaluator, *watcher.choice, now, end);
    now = end;
  }
}

}  // namespace

std::vector<const Choice*> watch_choices(const Situation& situation, const Step& watch_step) {
  std::vector<const Choice*> choices;
  if (const auto rota = watch_step.watch.rota) {
    for (const Choice& choice : situation.choices()) {
      if (choice.activity == &situation.rules->activities[*rota]) {
        choices.push_back(&choice);
      }
    }
  }
  return choices;
}

void lay_out_rota(Evaluator& evaluator, const Step& watch_step, const Mask& active) {
  const std::vector<const Choice*> choices = watch_choices(evaluator.situation(), watch_step);
  for (const Choice* const choice : choices) {
    set_shift(evaluator, *choice, 0, 0);
  }
  if (choices.empty() || active.none()) {
    return;
  }
  const Watch& watch = watch_step.watch;
  const int whole = evaluator.situation().minutes;
  const auto time = [&](const std::optional<Formula>& formula) -> Value {
    return formula ? max(min(evaluator.evaluate(*formula, {.rule = &watch_step}, active), whole), 0)
                   : whole;
  };
  const Value usual = time(watch.shift);
  std::vector<Watcher> watchers;
  watchers.reserve(choices.size());
  for (const Choice* const choice : choices) {
    std::optional<Value> minutes = minutes_asked_for(*choice);
    if (!minutes && watch.shift && choice->origin != Choice::Origin::all) {
      minutes = usual;
    }
    watchers.push_back({choice, active & evaluator.stands(*choice) & evaluator.alive(choice->who),
                        std::move(minutes)});
  }
  assign_shifts(evaluator, watchers, time(watch.until), usual);
}

void plan_rota(Evaluator& evaluator) {
  const Situation& situation = evaluator.situation();
  if (const Step* const step = watch_step(*situation.rules, *situation.stage->procedure)) {
    evaluator.attempt([&] { lay_out_rota(evaluator, *step, all_lanes()); });
  }
}

}  // namespace rest

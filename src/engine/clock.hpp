#pragma once

// Counts down conditions that end and items that spoil, in every lane.
//
// A timer in days counts turns of the day. One in minutes counts each rest's own length at its
// end. The waking hours are charged when the next night begins, and only to timers that lived
// through the night before, since nobody knows at what hour of the day the others began.

#include <map>
#include <optional>
#include <vector>

#include "evaluation/evaluator.hpp"

namespace rest {

/// How much time one rest takes.
struct Passage {
  Passage(const Procedure& procedure, int length);

  /// The turns of the day.
  int days = 0;
  int minutes = 0;
  /// For a night, what is left of its last day. Nothing for any other rest.
  std::optional<int> waking_minutes;
};

class Clock {
 public:
  explicit Clock(Evaluator& evaluator, Recorder* recorder = nullptr);

  /// The lanes in which time passes for a character or the stock. It does for those who are away,
  /// but not for the dead, nor for anyone or anything outside `--only`.
  [[nodiscard]] Mask runs_for(Index owner) const;

  void begin_rest(const Passage& passage);
  void end_rest(const Passage& passage);

  /// The lanes in which a condition would end by itself.
  [[nodiscard]] Mask is_timed(FieldRef condition) const;
  /// Replaces a condition's timer. `count`, if given, stands in for that of `lasts`.
  void start(FieldRef condition, const std::optional<Duration>& lasts, const Mask& active,
             const std::optional<Value>& count = std::nullopt);
  /// Ends the conditions from earlier rests that last until this one, for the character in hand.
  void complete(Period rest, const Scope& scope, const Mask& active);

  /// Must follow each change to an item's count. A loss is of the oldest, and a gain is fresh.
  void recount(FieldRef item);
  /// The same for all of an owner's items, some of which may be new.
  void read_items(Index owner);

  /// Writes what is left into the party. Nothing may vary.
  void store();

 private:
  /// In each lane at most one of the first three is not 0.
  struct Timer {
    Timer() = default;
    Timer(const Duration& lasts, const Value& count, const std::optional<Duration>& waking = {});

    /// Each gives the lanes in which it runs out.
    Mask pass(const Value& minutes_passed, int days_passed);
    Mask begin(const Passage& passage);
    Mask end(const Passage& passage);

    [[nodiscard]] std::optional<Duration> left() const;
    [[nodiscard]] std::optional<Duration> left_of_day() const;

    Value minutes;
    Value days;
    /// One more than the `Period` that ends it.
    Value rest;
    Value until_night;
    Mask began_in_this_rest;
  };
  /// A `Batch`. Its timer is the same in all lanes.
  struct Lot {
    Value count;
    Timer timer;
  };
  struct Perishable {
    /// Null for an item that only the party file dates.
    const ItemRule* rule = nullptr;
    /// Oldest first.
    std::vector<Lot> lots;
    Value total;
  };

  void advance(Mask (Timer::*tick)(const Passage&), const Passage& passage);
  void spoil(FieldRef item, const Value& count);
  void change(FieldRef ref, const Value& after, const Scope& scope);

  Evaluator* evaluator_;
  State* state_;
  Recorder* recorder_;
  std::map<FieldRef, Timer> timers_;
  std::map<FieldRef, Perishable> perishables_;
};

/// Gives each owner of something that spoils an entry for what it becomes.
void reserve_spoiled_items(const BoundRules& rules, Party& party);

/// What events name as their step, where time alone is the cause.
[[nodiscard]] const Step& time_step();
[[nodiscard]] const Step& dawn_step();

}  // namespace rest

#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "report/document.hpp"
#include "report/ordered_map.hpp"
#include "report/turn.hpp"
#include "rest/engine.hpp"

namespace rest::report {

/// What a report says of a rest before its table.
struct Story {
  std::vector<Row> encounters;
  std::vector<Row> headlines;
  /// About the party as a whole.
  Text party;
  std::map<Index, Text> characters;
};

/// The party's day at the end of one of the request's days.
[[nodiscard]] inline int calendar_day(const Plan& plan, int day) {
  return plan.party.day + (day * std::max(1, plan.days_in_a_night()));
}

/// The story of a single day's events.
[[nodiscard]] Story tell_night(std::span<const Event> events, const Journal& journal,
                               const Wording& wording);

/// Counts what happens over any number of days, in memory that does not grow with them.
class Summary {
 public:
  struct Flow {
    std::int64_t change = 0;
    int last_day = 0;
  };

  /// Days must come in order. `party` is as the events left it.
  void add(const Plan& plan, const Party& party, const Journal& journal,
           std::span<const Event> events);

  [[nodiscard]] Story tell(const Wording& wording) const;
  /// Who dropped to 0 hit points or died, even if they have since recovered.
  [[nodiscard]] std::vector<Row> casualties(const Wording& wording, bool dated) const;
  /// The supplies that were gained or used.
  [[nodiscard]] const std::map<const ItemRule*, Flow>& supplies() const { return supplies_; }
  [[nodiscard]] bool rolled_dice() const { return rolled_dice_; }

 private:
  /// What was rolled for, and how each check and activity went.
  void add_outcomes(Story& story) const;

  /// Something that may happen again and again. Days are the party's, and 0 is before the first.
  struct Count {
    std::int64_t times = 0;
    int first_day = 0;

    void add(int day) { first_day = times++ == 0 ? day : first_day; }
  };
  struct Casualty {
    Count drops;
    Count deaths;
  };
  struct Attempts {
    std::int64_t checks = 0;
    std::int64_t successes = 0;
    std::int64_t skips = 0;
  };
  struct Headline {
    Count in_all;
    std::map<Index, std::int64_t> times;
  };

  void add_event(const Event& event, int day, const Wording& wording);
  void add_change(const event::Change& change, int day, bool edit, const Wording& wording);
  void add_words(Turn turn, int day, const Journal& journal, const Wording& wording);

  std::map<Index, Casualty> casualties_;
  std::map<const ItemRule*, Flow> supplies_;
  Count encounters_;
  std::int64_t surprises_ = 0;
  std::map<Index, OrderedMap<const Entry*, Attempts>> attempts_;
  OrderedMap<std::string, Headline> headlines_;
  /// How often each of the party's rolls came to each outcome.
  OrderedMap<std::string, OrderedMap<std::string, std::int64_t>> outcomes_;
  bool rolled_dice_ = false;
};

}  // namespace rest::report

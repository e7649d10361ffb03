#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rest/engine.hpp"

namespace rest::odds {

/// Something to count, and where to read it.
struct Gauge {
  Place place;
  std::string name;
  /// The folded name, if it is a condition.
  std::string condition;
  /// Nothing if only a fight can change it.
  std::optional<Index> cell;
  int before = 0;

  [[nodiscard]] bool is_condition() const { return place.part == Part::condition; }
  /// Whether it is followed day by day.
  [[nodiscard]] bool is_risk() const {
    return is_condition() || place.part == Part::hp ||
           (place.owner == nobody && place.part == Part::item_count);
  }

  /// `fought` is the party that the state stands for, once a fight has changed it.
  [[nodiscard]] int read(const State& state, const std::optional<Party>& fought) const {
    if (cell) {
      const int value = state.cells[*cell];
      return is_condition() ? static_cast<int>(value > 0) : value;
    }
    if (!fought) {
      return before;
    }
    return is_condition() ? static_cast<int>(fought->characters[place.owner].has(condition))
                          : get(*fought, place).value_or(0);
  }
};

/// Hit points, tracks, conditions, the stock and all else that the plan can change, by owner.
[[nodiscard]] std::vector<Gauge> gauges_for(const Plan& plan);

}  // namespace rest::odds

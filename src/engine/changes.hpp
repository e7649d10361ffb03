#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/situation.hpp"
#include "rest/place.hpp"

namespace rest {

/// What a night's steps and choices could change. All else is a constant, and costs nothing.
class Changes {
 public:
  /// Gives `party`, which the situation views, an entry for each item and condition that it could
  /// gain. `fights` can do anything to hit points and conditions.
  Changes(const Situation& situation, Party& party, bool fights);

  [[nodiscard]] bool can_change(Place place) const;
  [[nodiscard]] bool can_raise_scratch(Index scratch) const { return scratch_raised_[scratch]; }

 private:
  /// One kind of number, whoever has it.
  struct Touch {
    Part part = Part::hp;
    /// The track or the ability.
    Index index = 0;
    /// The item or the condition.
    std::string key;
    /// If it is only ever lowered, a 0 stays 0.
    bool raised = false;
  };

  void note(const Effect& effect, const Choice* choice);
  void note(const Effect::Change& change, const Choice* choice);
  void note_spending(const Formula& source);
  void note_condition(const Id& condition, bool given);
  /// True if that is news.
  bool touch(Part part, Index index, std::string_view key, bool raised);

  const Situation* situation_;
  Party* party_;
  std::vector<Touch> touches_;
  std::vector<bool> scratch_raised_;
  /// Arguments can name any item, so they are not listed one by one.
  bool any_item_ = false;
};

/// Where the item that an argument names is: the character's own, or else in the stock.
[[nodiscard]] std::optional<Place> locate_item(const Party& party, Index who, const Id& item);

}  // namespace rest

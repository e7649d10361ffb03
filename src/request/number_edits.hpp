#pragma once

#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "rest/events.hpp"
#include "rest/place.hpp"
#include "rest/request.hpp"

namespace rest {

/// Throws `Fault::usage`, naming the edit's word.
[[noreturn]] void fail_edit(const Edit& edit, std::string_view cause);

/// Edits to numbers. Their limits depend on each other, so they are applied once, at the end.
class NumberEdits {
 public:
  NumberEdits(const Rules& rules, Party& party, Journal& journal)
      : rules_(&rules), party_(&party), journal_(&journal) {}

  void apply(const Edit& edit, const Edit::Number& number);
  void apply(const Edit& edit, const Edit::AllHitDice& dice);
  /// Finds the item. One that is missing is added if the edit `gives` it something.
  std::optional<Index> item(const Edit& edit, const Id& id, bool gives);
  /// Finds the resource, and adds one that is missing.
  Index resource(const Edit& edit, const Id& id);
  /// Says that an edit found no such thing to remove, unless it is an edit to all.
  void note_absent(const Edit& edit, std::string_view what);

  /// Applies the limits and records each change.
  void finish();

 private:
  struct Touch {
    Place place;
    std::optional<int> from;
    /// The edit that set it outright, unless a later one added to it.
    const Edit* set_by = nullptr;
  };

  std::optional<Place> place_of(const Edit& edit, const Edit::Number& number);
  std::optional<Index> skill(const Edit& edit, const Id& id);
  std::optional<Index> condition(const Edit& edit, const Edit::Number& number);
  std::optional<Index> pool(const Edit& edit, const Edit::Number& number);
  std::optional<Index> hit_die(const Edit& edit, const Edit::Number& number);
  void note(const Edit& edit, std::string text);
  void note_new(const Edit& edit, const Id& id, std::string_view what);
  void change(const Edit& edit, Place place, Edit::Op op, int value);
  Touch& touch(Place place);
  [[nodiscard]] bool touched(Place place) const;
  void follow_level(const Edit& edit);
  /// Counted dice that matched the old level match the new one, unless words say otherwise.
  void keep_a_die_for_each_level(const Touch& level);
  void limit(const Touch& touch);
  [[nodiscard]] std::string explain_excess(const Touch& touch, int value, int most) const;
  [[nodiscard]] std::pair<int, int> range_of(Place place) const;

  const Rules* rules_;
  Party* party_;
  Journal* journal_;
  std::vector<Touch> touches_;
  /// The maximum of each resource that an edit added, and that edit.
  std::vector<std::pair<Place, const Edit*>> new_pools_;
  std::map<std::tuple<Index, Part, Index>, Index> positions_;
};

}  // namespace rest

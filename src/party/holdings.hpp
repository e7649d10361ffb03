#pragma once

#include <algorithm>
#include <numeric>
#include <optional>
#include <vector>

#include "party/unread.hpp"
#include "rest/party.hpp"
#include "rest/rules.hpp"
#include "text/json.hpp"

/// Reads the lists on a sheet. Each gives one element for each member, in the file's order, which
/// is how the writer finds an element's bytes again.
namespace rest {

[[nodiscard]] std::vector<Item> read_items(json::Value object, UnreadKeys& unread);
[[nodiscard]] std::vector<Skill> read_skills(json::Value object, UnreadKeys& unread);
[[nodiscard]] std::vector<Id> read_proficiencies(json::Value array, UnreadKeys& unread);
[[nodiscard]] std::vector<Resource> read_resources(json::Value object, UnreadKeys& unread);
[[nodiscard]] std::vector<Condition> read_conditions(json::Value array, UnreadKeys& unread);
[[nodiscard]] std::vector<Routine> read_routines(json::Value object, UnreadKeys& unread);
/// A list, or one text with commas.
[[nodiscard]] std::vector<std::string> read_names(json::Value array);

/// These are sorted, and not in the file's order.
void read_hit_dice(json::Value value, Character& character, UnreadKeys& unread);

/// The position of an element whose name is an earlier one's, but for case and punctuation.
template <class List>
[[nodiscard]] std::optional<Index> find_repeat(const List& list) {
  // A short list whose keys all differ, which is nearly every list, needs no sorting.
  constexpr std::size_t few = 16;
  const auto is_first = [&](const auto& element) {
    return &list[find_key(list, element.id.key).value_or(0)] == &element;
  };
  if (list.size() <= few && std::ranges::all_of(list, is_first)) {
    return std::nullopt;
  }
  std::vector<Index> order(list.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, [&](Index left, Index right) {
    const auto by_key = list[left].id.key <=> list[right].id.key;
    if (by_key != 0) {
      return by_key < 0;
    }
    return std::pair(fold(list[left].id.text), left) < std::pair(fold(list[right].id.text), right);
  });
  // Two spellings that the rules take for one item, such as ale and wine, are not repeats.
  const auto same = std::ranges::adjacent_find(order, [&](Index left, Index right) {
    return list[left].id == list[right].id && fold(list[left].id.text) == fold(list[right].id.text);
  });
  return same == order.end() ? std::nullopt : std::optional(same[1]);
}

}  // namespace rest

#pragma once

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "rest/id.hpp"

/// Matching the elements of lists by their ids.
namespace rest {

/// The position of an element whose name is an earlier one's, but for case and punctuation. Two
/// spellings that the rules take for one item, such as ale and wine, are not repeats.
template <class List>
std::optional<Index> find_repeat(const List& list) {
  // A short list whose keys all differ, which is nearly every list, needs no folding.
  constexpr std::size_t few = 16;
  const auto is_first = [&](const auto& element) {
    return &list[find_key(list, element.id.key).value_or(0)] == &element;
  };
  if (list.size() <= few && std::ranges::all_of(list, is_first)) {
    return std::nullopt;
  }
  std::set<std::string> seen;
  for (Index index = 0; index < size_of(list); ++index) {
    if (!seen.insert(fold(list[index].id.text)).second) {
      return index;
    }
  }
  return std::nullopt;
}

/// Calls `changed` with the position in `before`, if any, of each element that is new or differs,
/// and `gone` with the position of each that `after` lacks.
template <class T, class Changed, class Gone>
void compare(const std::vector<T>& before, const std::vector<T>& after, Changed changed,
             Gone gone) {
  std::vector<bool> paired(before.size());
  // Filled only once an element turns out to be new or to have moved.
  std::unordered_multimap<std::string_view, Index> positions;
  for (Index position = 0; position < size_of(after); ++position) {
    const T& now = after[position];
    const auto pairs = [&](Index old) {
      return old < before.size() && !paired[old] && before[old].id == now.id;
    };
    std::optional<Index> old = pairs(position) ? std::optional(position) : std::nullopt;
    if (!old) {
      for (Index other = size_of(positions); other < before.size(); ++other) {
        positions.emplace(before[other].id.key, other);
      }
      if (const auto found = positions.find(now.id.key);
          found != positions.end() && pairs(found->second)) {
        old = found->second;
      }
    }
    if (old) {
      paired[*old] = true;
    }
    if (!old || before[*old] != now) {
      changed(old, now);
    }
  }
  for (Index old = 0; old < size_of(before); ++old) {
    if (!paired[old]) {
      gone(old);
    }
  }
}

}  // namespace rest

#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rest/text.hpp"

namespace rest {

/// The names, as written, of a list of things that have an `id`.
template <class List>
[[nodiscard]] Names names_of(const List& list) {
  Names names;
  names.reserve(list.size());
  for (const auto& entry : list) {
    names.emplace_back(entry.id.text);
  }
  return names;
}

/// Whether a folded key is one edit away from a known one of five letters or more: a letter added,
/// dropped or changed, or two swapped. Keys that differ in a digit are different things.
[[nodiscard]] bool near_miss(std::string_view key, std::string_view known);

}  // namespace rest

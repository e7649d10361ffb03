#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rest {

using Names = std::vector<std::string_view>;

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

/// Whether a folded key is one slip from a known one of five letters or more: a letter added,
/// dropped or changed, or two swapped. Keys that differ in a digit are different things.
[[nodiscard]] bool near_miss(std::string_view key, std::string_view known);

/// "; did you mean 'x'?" for the closest of the names, or nothing if none is close.
[[nodiscard]] std::string did_you_mean(std::string_view typed,
                                       std::span<const std::string_view> names);

/// `did_you_mean`, or failing that "; choose from a, b or c".
[[nodiscard]] std::string suggest(std::string_view typed, std::span<const std::string_view> names);

/// "a, b or c", printable, and cut short if there are very many.
[[nodiscard]] std::string list_of(std::span<const std::string_view> names,
                                  std::string_view last_joint = "or");

}  // namespace rest

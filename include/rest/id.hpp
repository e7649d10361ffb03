#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

namespace rest {

/// A position in a list of characters, items, rules and so on.
using Index = std::uint32_t;

/// In place of a character's index: the party as a whole. It owns the stock, and the GM rolls for
/// it.
inline constexpr Index the_party = std::numeric_limits<Index>::max();

template <class List>
[[nodiscard]] Index size_of(const List& list) {
  return static_cast<Index>(list.size());
}

/// The form in which names are compared: without case, spaces, punctuation or Unicode variants.
/// A name that is all punctuation is its own key.
[[nodiscard]] std::string fold(std::string_view text);

/// `==`, but quicker for the short keys that are compared most, which seldom share a first letter.
[[nodiscard]] constexpr bool same_text(std::string_view left, std::string_view right) {
  return left.size() == right.size() &&
         (left.empty() || (left.front() == right.front() && left == right));
}

/// A name as someone wrote it, and the key by which it is matched.
struct Id {
  std::string text;
  std::string key;

  Id() = default;
  explicit Id(std::string_view written) : text(written), key(fold(written)) {}

  friend bool operator==(const Id& left, const Id& right) { return same_text(left.key, right.key); }
};

/// Where the entry with this folded key stands in a list of things that have an `id`.
template <class List>
[[nodiscard]] std::optional<Index> find_key(const List& list, std::string_view key) {
  for (Index index = 0; index < size_of(list); ++index) {
    if (same_text(list[index].id.key, key)) {
      return index;
    }
  }
  return std::nullopt;
}

}  // namespace rest

#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rest/id.hpp"
#include "rest/limits.hpp"
#include "text/json.hpp"
#include "text/json_read.hpp"
#include "text/suggest.hpp"

namespace rest {

/// What a key holds. By this, its value is recognised under another key.
enum class Shape : std::uint8_t {
  text,
  number,
  /// How many there are: any number beside it may be meant for it.
  count,
  dice,
  period,
  list,
  /// One of a rule input's values.
  input,
  // Each of these holds things that have known names.
  setting,
  items,
  skills,
  abilities,
  conditions,
  routines,
  pools,
};

/// A key that `rest` knows: as the manual spells it, and folded.
struct Key {
  std::string_view name;
  std::string_view folded;
  Shape shape = Shape::text;

  constexpr Key(std::string_view plain, Shape holds) : Key(plain, plain, holds) {}
  constexpr Key(std::string_view spelt, std::string_view key, Shape holds)
      : name(spelt), folded(key), shape(holds) {}
};

/// The keys of a list of things that have an `id`, after `keys`.
template <class List>
[[nodiscard]] std::vector<Key> keys_of(const List& list, Shape shape, std::vector<Key> keys = {}) {
  keys.reserve(keys.size() + list.size());
  for (const auto& entry : list) {
    keys.emplace_back(entry.id.text, entry.id.key, shape);
  }
  return keys;
}

[[noreturn]] void fail_duplicate(json::Value member);
[[noreturn]] void fail_near_miss(json::Value member, std::string_view known);

/// Where a key stands among those that are known, or their count if it is not one of them.
[[nodiscard]] std::size_t position_of(std::string_view written, std::span<const Key> known);

/// Calls `use` with the position in `known` and the value of each member that is known and not
/// null. Gives back the unknown members, but refuses a near miss of a known key that is absent.
template <class Use>
std::vector<json::Value> read_known(json::Value object, std::span<const Key> known, Use use) {
  std::bitset<2 * limits::rule_entries> present;
  std::vector<json::Value> unknown;
  for (const json::Value member : json::as_object(object)) {
    const std::size_t position = position_of(member.key(), known);
    if (position == known.size()) {
      unknown.push_back(member);
      continue;
    }
    if (present[position]) {
      fail_duplicate(member);
    }
    present[position] = true;
    if (!member.is(json::Kind::null)) {
      use(position, member);
    }
  }
  for (const json::Value member : unknown) {
    const std::string key = fold(member.key());
    for (std::size_t position = 0; position < known.size(); ++position) {
      if (!present[position] && near_miss(key, known[position].folded)) {
        fail_near_miss(member, known[position].name);
      }
    }
  }
  return unknown;
}

}  // namespace rest

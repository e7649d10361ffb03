#pragma once

#include <bitset>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/fields.hpp"
#include "rules/bound_rules.hpp"
#include "text/json.hpp"
#include "text/json_read.hpp"
#include "text/suggest.hpp"

namespace rest {

/// A key that an object may have: a field's name, or one that the rules declare.
struct Key {
  std::string_view name;
  std::string_view folded;
  Shape shape = Shape::text;
  /// Null for an input or an ability.
  const FieldSpec* spec = nullptr;
  /// Which track, list, input or ability it is.
  Index index = 0;
  /// A file may use this key, or one like it, for something else.
  bool lenient = false;
};

/// The keys of those fields that have names of their own.
[[nodiscard]] std::vector<Key> built_in_keys(std::span<const FieldSpec> fields);

template <class Record>
[[nodiscard]] const std::vector<Key>& keys_of() {
  static const std::vector<Key> keys = built_in_keys(fields_of<Record>);
  return keys;
}

/// `keys_of<Character>`, then the rules' tracks and lists.
[[nodiscard]] std::vector<Key> character_keys(const BoundRules& rules);
/// `keys_of<Party>`, then the rules' shared tracks.
[[nodiscard]] std::vector<Key> party_keys(const BoundRules& rules);
[[nodiscard]] std::vector<Key> input_keys(const BoundRules& rules);
/// Each spelling of each ability.
[[nodiscard]] std::vector<Key> ability_keys(const BoundRules& rules);

/// However it is spelt; null if it is not known.
[[nodiscard]] const Key* match_key(std::string_view written, std::span<const Key> known);

/// A number under another name would pass for the GM's own, and the default would silently stand.
void refuse_other_names(json::Value object, const FieldSpec& absent,
                        std::initializer_list<std::string_view> names);

[[noreturn]] void fail_missing(json::Value sheet, const Character& character,
                               const FieldSpec& spec);
[[noreturn]] void fail_missing(json::Value pool, const FieldSpec& spec);
[[noreturn]] void fail_duplicate(json::Value member);
[[noreturn]] void fail_near_miss(json::Value member, std::string_view known);

/// Calls `use` with the key and the value of each member that is known and not null. Returns the
/// unknown members, but refuses a near miss of a known key that is absent.
template <class Use>
std::vector<json::Value> read_known(json::Value object, std::span<const Key> known, Use use) {
  std::bitset<all_fields.size() + 2 * limits::rule_entries> present;
  std::vector<json::Value> unknown;
  for (const json::Value member : json::as_object(object)) {
    const Key* const key = match_key(member.key(), known);
    if (key == nullptr) {
      unknown.push_back(member);
      continue;
    }
    const auto position = static_cast<std::size_t>(key - known.data());
    if (present[position]) {
      fail_duplicate(member);
    }
    present[position] = true;
    if (!member.is(json::Kind::null)) {
      use(*key, member);
    }
  }
  for (const json::Value member : unknown) {
    const std::string key = fold(member.key());
    for (std::size_t position = 0; position < known.size(); ++position) {
      if (!present[position] && !known[position].lenient &&
          near_miss(key, known[position].folded)) {
        fail_near_miss(member, known[position].name);
      }
    }
  }
  return unknown;
}

}  // namespace rest

#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "rest/formula.hpp"
#include "rest/rules.hpp"
#include "text/suggest.hpp"

namespace rest {

/// What a formula draws on that not every place in a rule file has. The values are bits.
enum class Uses : std::uint8_t {
  nothing = 0,
  character = 1U << 0U,
  dice = 1U << 1U,
  ability = 1U << 2U,
  die = 1U << 3U,
  attempt = 1U << 4U,
  total = 1U << 5U,
  watch = 1U << 6U,
  target = 1U << 7U,
  anything = 0xff,
};

[[nodiscard]] constexpr Uses operator|(Uses left, Uses right) {
  return static_cast<Uses>(static_cast<unsigned>(left) | static_cast<unsigned>(right));
}
[[nodiscard]] constexpr Uses without(Uses whole, Uses removed) {
  return static_cast<Uses>(static_cast<unsigned>(whole) & ~static_cast<unsigned>(removed));
}
[[nodiscard]] constexpr bool includes(Uses all, Uses some) { return (all | some) == all; }

struct Meaning {
  Reference reference;
  Type type = Type::number;
  Uses uses = Uses::nothing;
};

/// What a name stands for, given the parameters of the activity that it is in. The type and uses
/// of a named value are left to the caller. An unknown name throws, with a suggestion.
[[nodiscard]] Meaning resolve_name(const Rules& rules, std::span<const Parameter> parameters,
                                   std::string_view name, Location where);

/// Whether formulas already know this folded key, so that no rule file may declare it.
[[nodiscard]] bool is_built_in_name(std::string_view key);

[[noreturn]] void fail_unknown(std::string_view what, std::string_view written, Location where,
                               std::span<const std::string_view> names);

/// The index of an entry that a rule file refers to. An unknown one throws, with a suggestion.
template <class List>
Index require_entry(const List& list, std::string_view what, const Id& id, Location where) {
  const auto found = find_key(list, id.key);
  if (!found) {
    fail_unknown(what, id.text, where, names_of(list));
  }
  return *found;
}

}  // namespace rest

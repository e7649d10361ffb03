#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>

#include "rules/bound_rules.hpp"

namespace rest {

/// What a formula draws on that not every place in a rule file has. The values are bits.
enum class Uses : std::uint16_t {
  nothing = 0,
  character = 1U << 0U,
  dice = 1U << 1U,
  ability = 1U << 2U,
  die = 1U << 3U,
  attempt = 1U << 4U,
  bonus = 1U << 5U,
  total = 1U << 6U,
  watch = 1U << 7U,
  actor = 1U << 8U,
  pool = 1U << 9U,
  anything = 0xffff,
};

[[nodiscard]] constexpr Uses operator|(Uses left, Uses right) {
  return static_cast<Uses>(static_cast<unsigned>(left) | static_cast<unsigned>(right));
}
[[nodiscard]] constexpr Uses without(Uses whole, Uses removed) {
  return static_cast<Uses>(static_cast<unsigned>(whole) & ~static_cast<unsigned>(removed));
}
[[nodiscard]] constexpr bool includes(Uses all, Uses some) { return (all | some) == all; }

/// One place in a rule file: what its formulas may draw on, and whose footprint they add to.
struct Context {
  Context(Entry& entry, Uses may_use, std::span<const Parameter> arguments = {})
      : footprint(&entry.footprint), allowed(may_use), parameters(arguments) {}

  [[nodiscard]] bool has(Uses uses) const { return includes(allowed, uses); }
  [[nodiscard]] Context only(Uses uses) const {
    Context other = *this;
    other.allowed = uses;
    return other;
  }
  [[nodiscard]] Context with(Uses more) const { return only(allowed | more); }
  [[nodiscard]] Context except(Uses fewer) const { return only(without(allowed, fewer)); }

  void mention(Footprint::Topic topic, Index index = 0) const {
    if (const Footprint::Mention mention{topic, index};
        std::ranges::find(footprint->mentions, mention) == footprint->mentions.end()) {
      footprint->mentions.push_back(mention);
    }
  }
  void may_write(const Reference& target, bool may_rise = true) const {
    footprint->writes.push_back({target, may_rise});
  }

  Footprint* footprint;
  Uses allowed;
  std::span<const Parameter> parameters;
  /// In an entry of "checks", whose own names go before the file's.
  bool in_check_kind = false;
  /// In a feature's formula for a value: what that value's own name stands for.
  std::optional<Reference> overridden;
};

}  // namespace rest

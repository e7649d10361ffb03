#pragma once

#include <span>
#include <string_view>

#include "formula/formula.hpp"
#include "rules/bound_rules.hpp"
#include "rules/context.hpp"
#include "text/suggest.hpp"

namespace rest {

struct Meaning {
  Reference reference;
  Type type = Type::number;
  Uses uses = Uses::nothing;
};

/// What a name stands for. The type and uses of a value or a table, and a table's column, are left
/// to the caller. An unknown name throws, with a suggestion.
[[nodiscard]] Meaning resolve_name(const BoundRules& rules, const Context& context,
                                   std::string_view name, Location where);

/// What `each` and `sum` go through: some pools, or the values of an argument. Anything else
/// throws.
[[nodiscard]] Reference resolve_collection(const BoundRules& rules, const Context& context,
                                           std::string_view name, Location where);

/// What a folded key such as that of "con" or "con_mod" stands for, if it is about an ability.
[[nodiscard]] std::optional<Reference> ability_named(const BoundRules& rules, std::string_view key);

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

#pragma once

#include <string>
#include <vector>

#include "rest/party.hpp"
#include "rules/bound_rules.hpp"

/// What the rules may have meant by an entry of a list, where they do not know it by its name. The
/// hint is empty if the entry is known, or looks like the GM's own.
namespace rest {

[[nodiscard]] std::string entry_hint(const BoundRules& rules, const Item& item,
                                     const std::vector<Item>& items);
[[nodiscard]] std::string entry_hint(const BoundRules& rules, const Skill& skill);
[[nodiscard]] std::string entry_hint(const BoundRules& rules, const Resource& resource);
[[nodiscard]] std::string entry_hint(const BoundRules& rules, const Condition& condition);
[[nodiscard]] std::string entry_hint(const BoundRules& rules, const Routine& routine);
[[nodiscard]] std::string feature_hint(const BoundRules& rules, const Id& feature);
[[nodiscard]] std::string class_hint(const BoundRules& rules, const Id& name);

}  // namespace rest

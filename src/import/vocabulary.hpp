#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "rules/bound_rules.hpp"

namespace rest::importer {

/// `BoundRules::item_id`, `skill_id` or `training_id`.
using IdOf = Id (BoundRules::*)(std::string_view) const;

/// The items and skills that the rules in use and the shipped systems name. A party may be rested
/// under any of them, so its ids must be sound in all.
class Vocabulary {
 public:
  explicit Vocabulary(const BoundRules& rules);

  /// Every key that this name has in one system or another.
  [[nodiscard]] std::vector<std::string> keys_of(std::string_view name, IdOf id_of) const;
  [[nodiscard]] bool knows_item(std::string_view name) const;
  /// The name, lengthened if it would be taken for a typo: a "wafer" is not misspelt "water".
  [[nodiscard]] std::string disambiguate(std::string name) const;

 private:
  const BoundRules* in_use_;
  std::vector<Rules> shipped_;
  /// The folded ids and spellings of all their items.
  std::vector<std::string> item_keys_;
};

/// Finds the entry of a list that a name stands for in any system.
class NameIndex {
 public:
  NameIndex(const Vocabulary& vocabulary, IdOf id_of) : vocabulary_(&vocabulary), id_of_(id_of) {}

  void add(std::string_view name, Index index);
  [[nodiscard]] std::optional<Index> find(std::string_view name) const;

 private:
  const Vocabulary* vocabulary_;
  IdOf id_of_;
  std::unordered_map<std::string, Index> indices_;
};

}  // namespace rest::importer

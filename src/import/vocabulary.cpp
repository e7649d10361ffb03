#include "import/vocabulary.hpp"

#include <algorithm>

#include "text/suggest.hpp"

namespace rest::importer {

Vocabulary::Vocabulary(const BoundRules& rules) : in_use_(&rules) {
  const auto learn = [&](const BoundRules& system) {
    for (const ItemRule& item : system.items) {
      item_keys_.push_back(item.id.key);
      for (const Id& spelling : item.spellings) {
        item_keys_.push_back(spelling.key);
      }
    }
  };
  learn(rules);
  for (const std::string_view name : shipped_systems()) {
    learn(shipped_.emplace_back(load_rules(name)));
  }
  std::ranges::sort(item_keys_);
  item_keys_.erase(std::ranges::unique(item_keys_).begin(), item_keys_.end());
}

std::vector<std::string> Vocabulary::keys_of(std::string_view name, IdOf id_of) const {
  std::vector<std::string> keys{(in_use_->*id_of)(name).key};
  for (const BoundRules& system : shipped_) {
    if (std::string key = (system.*id_of)(name).key; std::ranges::count(keys, key) == 0) {
      keys.push_back(std::move(key));
    }
  }
  return keys;
}

bool Vocabulary::knows_item(std::string_view name) const {
  return std::ranges::binary_search(item_keys_, fold(name));
}

std::string Vocabulary::disambiguate(std::string name) const {
  const auto is_typo = [&](const std::string& key) {
    return std::ranges::any_of(item_keys_,
                               [&](const std::string& known) { return near_miss(key, known); });
  };
  while (!knows_item(name) && is_typo(fold(name))) {
    name += "-item";
  }
  return name;
}

void NameIndex::add(std::string_view name, Index index) {
  for (std::string& key : vocabulary_->keys_of(name, id_of_)) {
    indices_.emplace(std::move(key), index);
  }
}

std::optional<Index> NameIndex::find(std::string_view name) const {
  for (const std::string& key : vocabulary_->keys_of(name, id_of_)) {
    if (const auto found = indices_.find(key); found != indices_.end()) {
      return found->second;
    }
  }
  return std::nullopt;
}

}  // namespace rest::importer

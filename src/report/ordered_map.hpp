#pragma once

#include <cstddef>
#include <map>
#include <utility>
#include <vector>

namespace rest::report {

/// A map that iterates in the order in which its keys were first used.
template <class Key, class Value>
class OrderedMap {
 public:
  Value& operator[](const Key& key) {
    const auto [at, added] = positions_.try_emplace(key, entries_.size());
    if (added) {
      entries_.emplace_back(key, Value{});
    }
    return entries_[at->second].second;
  }

  /// The key's value, unless it is new and there are `most` already.
  Value* find_or_add(const Key& key, std::size_t most) {
    return entries_.size() < most || positions_.contains(key) ? &(*this)[key] : nullptr;
  }

  [[nodiscard]] auto begin() const { return entries_.begin(); }
  [[nodiscard]] auto end() const { return entries_.end(); }

 private:
  std::vector<std::pair<Key, Value>> entries_;
  std::map<Key, std::size_t> positions_;
};

}  // namespace rest::report

#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "rest/id.hpp"

namespace rest {

/// Gives each word a number, so that formulas compute with integers alone. Each spelling has its
/// own number: two words are the same if their ids are equal.
class WordTable {
 public:
  WordTable() = default;
  /// Continues another table, which must outlive this one and gain no more words.
  explicit WordTable(const WordTable* base) : base_(base), first_(base->size()) {}

  int intern(const Id& word) {
    const auto [entry, is_new] = numbers_.try_emplace(word, size());
    if (is_new) {
      words_.push_back(&entry->first);
    }
    return entry->second;
  }

  /// The reference stays valid while the table grows.
  [[nodiscard]] const Id& operator[](int number) const {
    return number < first_ ? (*base_)[number] : *words_[static_cast<Index>(number - first_)];
  }

  WordTable(const WordTable&) = delete;
  WordTable& operator=(const WordTable&) = delete;
  WordTable(WordTable&&) = default;
  WordTable& operator=(WordTable&&) = default;
  ~WordTable() = default;

 private:
  struct BySpelling {
    bool operator()(const Id& left, const Id& right) const {
      return std::tie(left.text, left.key) < std::tie(right.text, right.key);
    }
  };

  [[nodiscard]] int size() const { return first_ + static_cast<int>(words_.size()); }

  const WordTable* base_ = nullptr;
  int first_ = 0;
  std::map<Id, int, BySpelling> numbers_;
  std::vector<const Id*> words_;
};

}  // namespace rest

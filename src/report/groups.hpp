#pragma once

#include <cstddef>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

namespace rest::report {

/// Values by a text, in the order that each text first came.
template <class Value>
class Groups {
 public:
  Value& operator[](const std::string& text) {
    const auto [at, added] = places_.try_emplace(text, groups_.size());
    if (added) {
      groups_.emplace_back(text, Value{});
    }
    return groups_[at->second].second;
  }

  [[nodiscard]] auto begin() const { return groups_.begin(); }
  [[nodiscard]] auto end() const { return groups_.end(); }
  [[nodiscard]] bool empty() const { return groups_.empty(); }

 private:
  std::vector<std::pair<std::string, Value>> groups_;
  std::unordered_map<std::string, std::size_t> places_;
};

}  // namespace rest::report

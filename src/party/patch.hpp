#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "text/json.hpp"

namespace rest {

/// Changes to a JSON value that leave all other bytes of it as they are.
class Patch {
 public:
  explicit Patch(json::Value root) : root_(root) {}

  void replace(json::Value value, std::string json);
  /// Adds a last element or, with a key, a last member, laid out as its neighbours are. Line
  /// breaks in `json` gain their indentation, and a tab is one more step of it.
  void append(json::Value container, std::string_view key, std::string json);
  void erase(json::Value container, json::Value member);

  /// The root's bytes with all the changes made.
  [[nodiscard]] std::string apply() &&;

 private:
  struct Splice {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    std::string text;
  };
  /// Commas depend on all that a container loses and gains, so that is gathered first.
  struct ContainerEdit {
    json::Value container;
    std::vector<const json::Node*> erased;
    std::vector<std::string> appended;
  };

  ContainerEdit& edit_of(json::Value container);
  void splice(ContainerEdit& edit, std::string_view indent);

  json::Value root_;
  std::vector<Splice> splices_;
  std::vector<ContainerEdit> containers_;
};

}  // namespace rest

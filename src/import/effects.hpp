#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "import/field.hpp"

namespace rest::foundry {

/// What an active effect does to one field.
struct Change {
  /// The values are Foundry's.
  enum class Mode : std::uint8_t { custom, multiply, add, cap, raise_to, replace };

  std::string_view effect;
  Mode mode = Mode::custom;
  int priority = 0;
  Field value;

  /// Nothing for a custom change, which only a Foundry module understands.
  [[nodiscard]] std::optional<double> apply(double before, double amount) const;
};

/// The changes that are in force on an actor or an item.
class Effects {
 public:
  /// The actor's own effects, and those that its items pass on to it.
  [[nodiscard]] static Effects on_actor(const Field& actor);
  /// The enchantments on an item.
  [[nodiscard]] static Effects on_item(const Field& item);

  /// In the order in which they apply.
  [[nodiscard]] std::vector<Change> changes_to(std::string_view path) const;

 private:
  void add(const Field& effect);

  std::multimap<std::string_view, Change> changes_;
};

/// Whether an item's magic is dormant until its owner attunes to it.
[[nodiscard]] bool lacks_attunement(const Field& item);

}  // namespace rest::foundry

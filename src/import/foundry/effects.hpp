#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "import/json_field.hpp"

namespace rest::importer::foundry {

/// What an active effect does to one field.
struct Change {
  enum class Mode : std::uint8_t { custom, multiply, add, subtract, cap, raise_to, replace };

  std::string_view effect;
  Mode mode = Mode::custom;
  /// Whether it waits for the final phase, and then its priority.
  std::pair<bool, int> order;
  std::string_view value;

  /// Nothing for a custom change, which only a Foundry module understands.
  [[nodiscard]] std::optional<double> apply(double before, double amount) const;
};

/// The changes that are in force on an actor or an item.
class Effects {
 public:
  /// The actor's own effects, and those that its items pass on to it.
  [[nodiscard]] static Effects on_actor(const JsonField& actor);
  /// The enchantments on an item.
  [[nodiscard]] static Effects on_item(const JsonField& item);

  /// In the order in which they apply.
  [[nodiscard]] std::vector<Change> changes_to(std::string_view path) const;
  /// The effects themselves.
  [[nodiscard]] const std::vector<JsonField>& active() const { return active_; }
  /// The names of the effects whose changes are missing or in an unknown layout.
  [[nodiscard]] const std::vector<std::string_view>& unreadable() const { return unreadable_; }

 private:
  void add(const JsonField& effect);

  std::multimap<std::string_view, Change> changes_;
  std::vector<JsonField> active_;
  std::vector<std::string_view> unreadable_;
};

/// False for an item that is not equipped, or lacks attunement.
[[nodiscard]] bool is_active(const JsonField& item);

/// Whether an item's magic is dormant until its owner attunes to it.
[[nodiscard]] bool lacks_attunement(const JsonField& item);

}  // namespace rest::importer::foundry

#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "party/keys.hpp"
#include "rest/party.hpp"
#include "rules/bound_rules.hpp"

namespace rest {

/// The sort of object that a key stands in.
enum class KeyScope : std::uint8_t {
  /// The party or a character. A key here may belong on another level.
  outer,
  /// A setting or a set of abilities, where every key is there to be read.
  closed,
  /// A pool or a supply. A value here may be meant for a key that was left to its default.
  record,
  /// Any other, where keys of the GM's own are usual.
  open,
};

/// Gathers all that a party's reader passes over, and gives a hint for each key that seems meant
/// to be read. That is judged by where the key stands, by its words and by its value. Nothing is
/// read on a guess.
class UnreadKeys {
 public:
  /// All the arguments must outlive it.
  UnreadKeys(const BoundRules& rules, json::Value party, std::span<const Key> party_keys,
             std::span<const Key> sheet_keys)
      : rules_(&rules), party_(party), party_keys_(party_keys), sheet_keys_(sheet_keys) {}

  /// As `read_known`, and gathers the unknown members.
  template <class Use>
  void read(json::Value object, KeyScope scope, std::span<const Key> known, Use use) {
    for (const json::Value member : read_known(object, known, use)) {
      add_unknown(object, scope, known, member);
    }
  }

  /// Gathers a value inside the party that was read, but probably not as it was meant.
  void add(json::Value value, std::string hint);

  [[nodiscard]] const BoundRules& rules() const { return *rules_; }
  [[nodiscard]] std::vector<Unread> take() && { return std::move(found_); }

 private:
  void add_unknown(json::Value object, KeyScope scope, std::span<const Key> known,
                   json::Value member);
  [[nodiscard]] std::string misplaced(std::span<const Key> known, json::Value member) const;

  const BoundRules* rules_;
  json::Value party_;
  std::span<const Key> party_keys_;
  std::span<const Key> sheet_keys_;
  std::vector<Unread> found_;
};

}  // namespace rest

#pragma once

#include <map>
#include <optional>
#include <string>

#include "request/roster.hpp"
#include "request/word.hpp"
#include "rest/request.hpp"
#include "rules/bound_rules.hpp"

namespace rest {

/// Reads words that name a pool without "resources.", whole or by a beginning or an ending.
class PoolNames {
 public:
  explicit PoolNames(const Roster& roster) : roster_(&roster) {}

  /// Lets later words name a pool that this edit makes.
  void learn(const Edit& edit);
  /// Nothing if none of the character's pools has the name. Throws `Fault::usage` if several do.
  [[nodiscard]] std::optional<Edit> read(const BoundRules& rules, const Word& word, Index who);
  /// Adds the character's pools, if there are any, to the advice for an unknown word.
  [[nodiscard]] std::string listed_after(std::string advice, Index who) const;

 private:
  /// Names as written, by key.
  using Pools = std::map<std::string, std::string>;

  Pools& pools_of(Index who) const;

  const Roster* roster_;
  mutable std::map<Index, Pools> pools_;
};

}  // namespace rest

#pragma once

#include <array>
#include <initializer_list>
#include <optional>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "rules/binder.hpp"
#include "rules/bound_rules.hpp"
#include "rules/diagnostics.hpp"
#include "rules/merged_json.hpp"

namespace rest {

/// Reads blocks, their checks and their effects. The rules' check kinds must be read already.
class BlockReader {
 public:
  BlockReader(const MergedJson& root, BoundRules& rules, Binder& binder, Diagnostics& diagnostics);

  [[nodiscard]] BoundRules& rules() const { return *rules_; }
  [[nodiscard]] Binder& binder() const { return *binder_; }
  [[nodiscard]] Diagnostics& diagnostics() const { return *diagnostics_; }

  // block_reader.cpp

  /// The keys of any block, which include the names of all checks' results.
  [[nodiscard]] Keys block_keys() const { return block_keys_; }
  /// Those of them from "do" on.
  [[nodiscard]] Keys body_keys() const { return block_keys().subspan(5); }
  /// `doing` is for its `do`, and `checking` for its check and what follows from that.
  [[nodiscard]] Block block(const MergedJson& node, const Context& doing, const Context& checking);
  [[nodiscard]] std::vector<Need> needs(const MergedJson& parent, const Context& context);
  void read_adjustment(const MergedJson& node, Adjustment& adjustment, const Context& context);
  /// The formula under a key, if there is one.
  [[nodiscard]] std::optional<Formula> formula(const MergedJson& parent, std::string_view key,
                                               const Context& context, Type wanted = Type::number);

  // effect_reader.cpp

  [[nodiscard]] std::vector<Effect> effects(const MergedJson& parent, std::string_view key,
                                            const Context& context);
  /// A block as an effect.
  [[nodiscard]] Effect nested(const MergedJson& node, const Context& context);
  /// An item, an argument that names one, a pool, a track or a scratch number.
  [[nodiscard]] Formula supply(const MergedJson& node, const Context& context);
  /// Reads the effects of a table's rows. For the party, it only checks that they need no
  /// character.
  void read_rows(Index table, bool for_party);

 private:
  Check check(const MergedJson& node, const Context& context);
  void read_skills(const MergedJson& node, Check& check, const Context& context);
  std::vector<Branch> branches(const MergedJson& node, const Check& check, const Context& context);

  Effect effect(const MergedJson& node, const Context& context);
  /// Reads `on`, `each` and `times`, and gives the context inside them.
  Context read_loops(const MergedJson& node, Effect& effect, Context context);
  std::vector<Effect> row_effects(const MergedJson& row, const Context& context);

  const MergedJson* root_;
  BoundRules* rules_;
  Binder* binder_;
  Diagnostics* diagnostics_;
  std::vector<std::string_view> block_keys_;
  std::set<Index> checked_for_party_;
};

/// Throws unless the context has a character in hand.
void expect_character(const MergedJson& node, const Context& context);

/// The argument that a string names, if it is one of this kind.
[[nodiscard]] std::optional<Index> argument_named(const MergedJson& node, const Context& context,
                                                  Parameter::Kind kind);

}  // namespace rest

#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "rest/rules.hpp"
#include "rules/binder.hpp"
#include "rules/diagnostics.hpp"
#include "rules/merged_json.hpp"

namespace rest {

/// Reads what steps and activities do: blocks, their checks and their effects.
class BlockReader {
 public:
  static constexpr auto block_keys = std::to_array<std::string_view>(
      {"needs", "when", "otherwise", "uses", "do", "check", "success", "failure"});

  BlockReader(Rules& rules, Binder& binder, Diagnostics& diagnostics)
      : rules_(&rules), binder_(&binder), diagnostics_(&diagnostics) {}

  /// `doing` is for its `do`, and `checking` for its check and what follows from that.
  [[nodiscard]] Block block(const MergedJson& node, Context doing, Context checking);
  [[nodiscard]] std::vector<Need> needs(const MergedJson& parent, Context context);
  void read_adjustment(const MergedJson& node, Adjustment& adjustment, Context context);

  /// The formula under a key, if there is one.
  [[nodiscard]] std::optional<Formula> formula(const MergedJson& parent, std::string_view key,
                                               Context context, Type wanted = Type::number);

 private:
  Check check(const MergedJson& node, Context context);

  std::vector<Effect> effects(const MergedJson& parent, std::string_view key, Context context);
  Effect effect(const MergedJson& node, Context context);
  void read_verb(const MergedJson& node, const MergedJson& verb, Effect& effect, Context context);
  Effect::Change change(const MergedJson& node, const MergedJson& verb, Context context);
  Effect::Remove removal(const MergedJson& verb) const;
  Effect::Spend spending(const MergedJson& node, const MergedJson& verb, Context context);
  /// An item, an argument that names one, or a scratch number.
  Formula supply(const MergedJson& node, Context context);

  Rules* rules_;
  Binder* binder_;
  Diagnostics* diagnostics_;
};

}  // namespace rest

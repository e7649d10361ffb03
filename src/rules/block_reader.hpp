#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "rest/rules.hpp"
#include "rules/binder.hpp"
#include "rules/mistakes.hpp"
#include "rules/outline.hpp"

namespace rest {

/// Reads what steps and activities do: blocks, their checks and their effects.
class BlockReader {
 public:
  static constexpr auto block_keys = std::to_array<std::string_view>(
      {"needs", "when", "otherwise", "uses", "do", "check", "success", "failure"});

  BlockReader(Rules& rules, Binder& binder, Mistakes& mistakes)
      : rules_(&rules), binder_(&binder), mistakes_(&mistakes) {}

  /// `doing` is for its `do`, and `checking` for its check and what follows from that.
  [[nodiscard]] Block block(const Outline& outline, Context doing, Context checking);
  [[nodiscard]] std::vector<Need> needs(const Outline& parent, Context context);
  void read_adjustment(const Outline& outline, Adjustment& adjustment, Context context);

  /// The formula under a key, if there is one.
  [[nodiscard]] std::optional<Formula> formula(const Outline& parent, std::string_view key,
                                               Context context, Type wanted = Type::number);

 private:
  Check check(const Outline& outline, Context context);

  std::vector<Effect> effects(const Outline& parent, std::string_view key, Context context);
  Effect effect(const Outline& outline, Context context);
  void read_verb(const Outline& outline, const Outline& verb, Effect& effect, Context context);
  Effect::Change change(const Outline& outline, const Outline& verb, Context context);
  Effect::Remove removal(const Outline& verb) const;
  Effect::Spend spending(const Outline& outline, const Outline& verb, Context context);
  /// An item, an argument that names one, or a scratch number.
  Formula supply(const Outline& outline, Context context);

  Rules* rules_;
  Binder* binder_;
  Mistakes* mistakes_;
};

}  // namespace rest

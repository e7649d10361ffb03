#pragma once

#include <optional>
#include <span>
#include <vector>

#include "rest/party.hpp"
#include "rest/request.hpp"
#include "rules/bound_rules.hpp"

namespace rest {

/// All that is settled before a rest begins. It views the rules, the party and the choices.
struct Situation {
  /// Between rests: nobody has chosen anything. `flags` go before the party's own inputs.
  Situation(const BoundRules& rules_in_force, const Party& party_before,
            std::span<const std::optional<int>> flags = {});

  /// Takes the stage's length and choices.
  void set_stage(const Stage& next);
  void set_choices(std::span<const Choice> all);
  [[nodiscard]] std::span<const Choice* const> choices_of(Index who) const {
    return who < by_character_.size() ? std::span(by_character_[who])
                                      : std::span<const Choice* const>();
  }
  [[nodiscard]] std::span<const Choice> choices() const { return choices_; }
  [[nodiscard]] Index index_of(const Choice& choice) const {
    return static_cast<Index>(&choice - choices_.data());
  }

  /// The living characters who take part, in file order. They are listed when first asked for,
  /// since a question about one character of a large party needs no list.
  [[nodiscard]] const std::vector<Index>& members() const;
  /// Where a character stands among the members, if they are one.
  [[nodiscard]] std::optional<Index> member_position(Index who) const;

  const BoundRules* rules;
  const Party* party;
  /// Null between rests.
  const Request* request = nullptr;
  const Stage* stage = nullptr;
  /// One for each of `BoundRules::inputs`.
  std::vector<std::optional<int>> inputs;
  int minutes = 0;

 private:
  std::span<const Choice> choices_;
  std::vector<std::vector<const Choice*>> by_character_;
  mutable std::optional<std::vector<Index>> members_;
};

}  // namespace rest

#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rest/events.hpp"
#include "rest/party.hpp"
#include "rules/bound_rules.hpp"

namespace rest::report {

/// An id from a file as words: "wilderness_days" is "wilderness days".
[[nodiscard]] std::string id_words(std::string_view id);
/// "1 day" or "2 days".
[[nodiscard]] std::string counted(std::int64_t count, std::string_view noun);
/// "8 hours" or "1:30 hours".
[[nodiscard]] std::string duration(int minutes);
/// "a, b, c", or "none".
[[nodiscard]] std::string listed(const std::vector<std::string>& texts);
/// "place wilds".
[[nodiscard]] std::string input_words(const Parameter& input, int value);
/// The scene's feature, or else its activity, or else its step. It must have one of them.
[[nodiscard]] const Entry& rule_of(const Scene& scene);
/// The item's rule, if it is one that the rules use up.
[[nodiscard]] const ItemRule* as_supply(const BoundRules& rules, const Item& item);

/// What the characters and numbers of one party are called.
class Wording {
 public:
  /// `taking_part` is how many characters make "everyone".
  Wording(const BoundRules& rules, const Party& party, std::size_t taking_part);
  /// All the living take part.
  Wording(const BoundRules& rules, const Party& party);

  [[nodiscard]] const BoundRules& rules() const { return *rules_; }
  [[nodiscard]] const Party& party() const { return *party_; }

  /// "stock" for `the_party`.
  [[nodiscard]] std::string name(Index who) const;
  [[nodiscard]] bool is_everyone(std::span<const Index> characters) const;
  /// "Mara, Bran and Tom", or "everyone".
  [[nodiscard]] std::string names(std::span<const Index> characters) const;
  /// The same, to start a line.
  [[nodiscard]] std::string subject(std::span<const Index> characters) const;

  /// "hp", "STR damage", "hit dice (d8)" or "torch".
  [[nodiscard]] std::string label(FieldRef ref) const;
  /// "+8 hp" or "now blessed".
  [[nodiscard]] std::string difference(const event::Change& change) const;
  /// "hp 12 → 20".
  [[nodiscard]] std::string transition(const event::Change& change) const;

 private:
  const BoundRules* rules_;
  const Party* party_;
  std::size_t taking_part_;
};

/// "+8" or "-0.5"; or "d6 → d8" for what is not an amount.
[[nodiscard]] std::string amount(const event::Change& change);
/// "name Ann → Anne".
[[nodiscard]] std::string transition(const Rewriting& rewriting);

}  // namespace rest::report

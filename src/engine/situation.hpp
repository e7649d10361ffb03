#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "rest/party.hpp"
#include "rest/request.hpp"
#include "rest/rules.hpp"

namespace rest {

/// All that formulas can know before a night starts.
struct Situation {
  /// Listing the members takes time in a large party, and a question about one needs none.
  enum class Members : std::uint8_t { the_living, none };

  /// Nobody has chosen anything, and the inputs are the party's own.
  Situation(const Rules& in_force, const Party& resting, Members listed = Members::the_living);

  /// Indexes the choices by character. They must outlive this.
  void adopt(std::span<const Choice> all);

  [[nodiscard]] std::span<const Choice* const> choices_of(Index who) const {
    return who < by_character.size() ? std::span(by_character[who])
                                     : std::span<const Choice* const>();
  }

  const Rules* rules;
  const Party* party;
  const Procedure* procedure = nullptr;
  std::vector<std::optional<int>> inputs;
  int minutes = 0;
  std::vector<Index> members;
  /// In the order asked.
  std::span<const Choice> choices;
  std::vector<std::vector<const Choice*>> by_character;
  /// The minutes that each character would spend on watch; empty if nobody would.
  std::vector<int> watch_minutes;
};

}  // namespace rest

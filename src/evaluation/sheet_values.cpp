#include "evaluation/sheet_values.hpp"

#include "evaluation/evaluator.hpp"

namespace rest {

int current_maximum(const BoundRules& rules, const Party& party, Index who) {
  const Situation situation(rules, party);
  Evaluator evaluator(situation);
  return evaluator.try_compute([&] { return evaluator.maximum({.who = who}); })
      .value_or(party.characters[who].max_hp);
}

std::optional<int> modifier_for_score(const BoundRules& rules, int score) {
  Party party;
  Character& character = party.characters.emplace_back();
  character.tracks.resize(rules.tracks.size());
  character.half_points.fill(2 * score);
  const Situation situation(rules, party);
  Evaluator evaluator(situation);
  return evaluator.try_compute(
      [&] { return evaluator.modifier(0, {.who = 0, .undamaged = true}, all_lanes()); });
}

}  // namespace rest

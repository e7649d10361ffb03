#include "evaluation/sheet_values.hpp"

#include <algorithm>

#include "evaluation/evaluator.hpp"
#include "rest/party_file.hpp"

namespace rest {

int current_maximum(const BoundRules& rules, const Party& party, Index who) {
  const Situation situation(rules, party);
  Evaluator evaluator(situation);
  return evaluator.try_compute([&] { return evaluator.maximum({.who = who}); })
      .value_or(party.characters[who].max_hp);
}

int current_maximum(const BoundRules& rules, const Party& party, FieldRef track) {
  const Track& rule = rules.track(track.field, track.index);
  if (!rule.limit) {
    return rule.max;
  }
  const Situation situation(rules, party);
  Evaluator evaluator(situation);
  return evaluator.try_compute([&] { return evaluator.track_maximum(track, {}); })
      .value_or(rule.max);
}

std::optional<int> modifier_for_score(const BoundRules& rules, int score) {
  if (rules.abilities.empty()) {
    return std::nullopt;
  }
  Party party{.tracks = std::vector<int>(rules.shared_tracks.size()),
              .characters = {new_character(rules, "")}};
  std::ranges::fill(party.characters.front().half_points, 2 * score);
  const Situation situation(rules, party);
  Evaluator evaluator(situation);
  return evaluator.try_compute(
      [&] { return evaluator.modifier(0, {.who = 0, .undamaged = true}, all_lanes()); });
}

}  // namespace rest

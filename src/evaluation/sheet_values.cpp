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

std::optional<int> find_score(const BoundRules& rules, std::span<const int> scores,
                              const std::function<bool(int)>& suits) {
  if (rules.abilities.empty()) {
    return std::nullopt;
  }
  Party party{.tracks = std::vector<int>(rules.shared_tracks.size())};
  auto& half_points = party.characters.emplace_back(new_character(rules, "")).half_points;
  const Situation situation(rules, party);
  Evaluator evaluator(situation);
  for (const int score : scores) {
    std::ranges::fill(half_points, 2 * score);
    evaluator.forget_counts();
    const auto modifier = evaluator.try_compute(
        [&] { return evaluator.modifier(0, {.who = 0, .undamaged = true}, all_lanes()); });
    if (modifier && suits(*modifier)) {
      return score;
    }
  }
  return std::nullopt;
}

}  // namespace rest

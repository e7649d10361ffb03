#include "evaluation/situation.hpp"

#include <algorithm>

namespace rest {

Situation::Situation(const BoundRules& rules_in_force, const Party& party_before,
                     std::span<const std::optional<int>> flags)
    : rules(&rules_in_force),
      party(&party_before),
      inputs(input_values(rules_in_force, party_before.setting, flags)) {}

void Situation::set_stage(const Stage& next) {
  stage = &next;
  minutes = next.minutes;
  set_choices(next.choices);
}

void Situation::set_choices(std::span<const Choice> all) {
  choices_ = all;
  by_character_.resize(party->characters.size());
  for (auto& own : by_character_) {
    own.clear();
  }
  for (const Choice& choice : all) {
    by_character_[choice.who].push_back(&choice);
  }
}

const std::vector<Index>& Situation::members() const {
  if (!members_) {
    members_.emplace().reserve(party->characters.size());
    for (Index who = 0; who < size_of(party->characters); ++who) {
      const Character& character = party->characters[who];
      if (!character.dead() && !character.away() &&
          (request == nullptr || request->takes_part(who))) {
        members_->push_back(who);
      }
    }
  }
  return *members_;
}

std::optional<Index> Situation::member_position(Index who) const {
  const auto found = std::ranges::lower_bound(members(), who);
  return found != members().end() && *found == who
             ? std::optional(static_cast<Index>(found - members().begin()))
             : std::nullopt;
}

}  // namespace rest

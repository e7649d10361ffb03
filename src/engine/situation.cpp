#include "engine/situation.hpp"

namespace rest {

Situation::Situation(const Rules& in_force, const Party& resting, Members listed)
    : rules(&in_force), party(&resting), inputs(input_values(in_force, resting.setting)) {
  if (listed == Members::none) {
    return;
  }
  members.reserve(resting.characters.size());
  for (Index who = 0; who < size_of(resting.characters); ++who) {
    if (!resting.characters[who].dead()) {
      members.push_back(who);
    }
  }
}

void Situation::adopt(std::span<const Choice> all) {
  choices = all;
  by_character.resize(party->characters.size());
  for (auto& own : by_character) {
    own.clear();
  }
  for (const Choice& choice : all) {
    by_character[choice.who].push_back(&choice);
  }
}

}  // namespace rest

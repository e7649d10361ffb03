#include "evaluation/dice_roller.hpp"

#include <string_view>
#include <utility>

namespace rest {
namespace {

bool are_for(const PlayerRolls& rolls, const Scene& scene) {
  return rolls.purpose.key.empty() || rolls.purpose == scene.step->id ||
         (scene.activity != nullptr && rolls.purpose == scene.activity->id);
}

}  // namespace

DiceRoller::DiceRoller(const Situation& situation, Dice* dice, std::uint64_t first_trial,
                       Journal* journal)
    : situation_(&situation), dice_(dice), journal_(journal) {
  for (const std::vector<PlayerRolls>& own : situation.request->players_rolls) {
    faces_used_.emplace_back(own.size());
  }
  if (dice == nullptr) {
    trial_keys_.resize(lane_count());
    for (std::uint64_t& key : trial_keys_) {
      key = trial_key(situation.request->seed, first_trial++);
    }
  }
}

Value DiceRoller::roll(Turn& turn, Index subject, const Value& sides, const Mask& active) {
  Turn::Stream& stream = stream_of(turn, subject);
  const auto die_with = [&](int faces) {
    return Throw{.who = subject,
                 .name = subject != the_party
                             ? std::string_view(situation_->party->characters[subject].id.text)
                             : "",
                 .step = step_name({.scene = turn.scene}),
                 .sides = faces,
                 .key = stream.key + day_key_ + static_cast<std::uint32_t>(stream.rolled.single())};
  };
  Value face;
  Mask given;
  for (Index at = 0; subject < faces_used_.size() && at < faces_used_[subject].size(); ++at) {
    const PlayerRolls& rolls = situation_->request->players_rolls[subject][at];
    if (!are_for(rolls, turn.scene)) {
      continue;
    }
    Value& used = faces_used_[subject][at];
    const Mask taken = (active - given) & (used < static_cast<int>(rolls.faces.size()));
    for_each_distinct(used, taken, [&](int position, const Mask& lanes) {
      const int typed = rolls.faces[static_cast<Index>(position)];
      check_face(typed, die_with(select(lanes, sides, Value::largest).low()), "rolls=");
      face = select(lanes, typed, face);
    });
    used = used + taken.as_value();
    given = given | taken;
  }
  if ((active - given).any()) {
    face = select(
        given, face,
        dice_ != nullptr ? dice_->roll(die_with(sides.single())) : roll_seeded(stream, sides));
  }
  stream.rolled = stream.rolled + active.as_value();
  if (journal_ != nullptr) {
    journal_->faces.push_back({sides.single(), face.single()});
  }
  return face;
}

std::span<const int> DiceRoller::unused_faces(Index who, Index position) const {
  return std::span(situation_->request->players_rolls[who][position].faces)
      .subspan(static_cast<Index>(faces_used_[who][position].single()));
}

Turn::Stream& DiceRoller::stream_of(Turn& turn, Index subject) const {
  const auto [entry, is_new] = turn.streams.try_emplace(subject);
  if (is_new) {
    // Names, and not positions, so that one character's coming or going leaves the others' dice.
    const auto& [step, activity, actor, feature] = turn.scene;
    std::uint64_t key = mix(turn.occurrence, step->id.key);
    key = mix(key, activity != nullptr ? std::string_view(activity->id.key) : "");
    for (const Index who : {actor, subject}) {
      key = mix(
          key, who != the_party ? std::string_view(situation_->party->characters[who].id.key) : "");
    }
    entry->second.key = key;
  }
  return entry->second;
}

Value DiceRoller::roll_seeded(const Turn::Stream& stream, const Value& sides) const {
  const std::uint64_t key = stream.key + day_key_;
  return Value::written_by([&](int* faces) {
    if (stream.rolled.is_uniform() && sides.is_uniform()) {
      return roll_lanes(trial_keys_.data(),
                        key + static_cast<std::uint32_t>(stream.rolled.single()), sides.single(),
                        faces);
    }
    return roll_lanes(trial_keys_.data(), key, stream.rolled.lanes().data(), sides.lanes().data(),
                      faces);
  });
}

}  // namespace rest

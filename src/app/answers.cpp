#include "app/answers.hpp"

#include <fmt/format.h>

#include "app/dialogue.hpp"

namespace rest::app {
namespace {

class Rehearsal final : public Answerer {
 public:
  Rehearsal(const Plan& plan, Answers& answers, Extreme extreme)
      : Answerer(plan, answers), dice_(extreme) {}

 private:
  int new_face(const Throw& die) override { return dice_.roll(die); }
  bool new_decision(const Offer& /*offer*/, const Party& /*now*/) override { return false; }
  std::string new_fight(const Party& /*now*/) override { return ""; }

  ExtremeDice dice_;
};

}  // namespace

int Answerer::roll(const Throw& die) {
  if (dice_rolled_ == answers_->dice.size()) {
    // Its name would outlive the plan that holds it.
    const Throw kept{.who = die.who, .step = die.step, .sides = die.sides, .key = die.key};
    answers_->dice.push_back({kept, new_face(die)});
  }
  const auto& [rolled, face] = answers_->dice[dice_rolled_++];
  if (rolled.key != die.key || rolled.sides != die.sides) {
    throw too_late();
  }
  return face;
}

bool Answerer::spend_hit_die(const Offer& offer, const Party& now, const Journal& /*so_far*/) {
  if (offers_made_ == answers_->more_dice.size()) {
    answers_->more_dice.push_back(new_decision(offer, now));
  }
  const bool spends = answers_->more_dice[offers_made_++];
  ignored_advice_ = ignored_advice_ || spends != offer.advised;
  return spends;
}

Fight Answerer::fight(const Party& now, const Journal& /*so_far*/) {
  if (fights_told_ == answers_->fights.size()) {
    answers_->fights.push_back(new_fight(now));
  }
  return read_fight(*plan_->rules, now, answers_->fights[fights_told_++], plan_->request);
}

Error too_late() {
  return {Fault::usage,
          fmt::format("that would change what has been played; {} goes back", back_answer)};
}

Result rehearse(const Plan& plan, Answers& answers, Extreme extreme) {
  Rehearsal rehearsal(plan, answers, extreme);
  return resolve(plan, &rehearsal, &rehearsal);
}

}  // namespace rest::app

#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "rest/engine.hpp"
#include "rest/text.hpp"

namespace rest::app {

/// What has been settled in a rest so far, each in the order of play.
struct Answers {
  struct Die {
    Throw die;
    int face = 0;
  };

  std::vector<Die> dice;
  /// Whether each hit die that was offered is spent.
  std::vector<bool> more_dice;
  /// The words for each encounter.
  Words fights;
};

/// Gives one run of a plan the answers that there are, and adds new ones past their end.
class Answerer : public Chooser, public Dice {
 public:
  Answerer(const Plan& plan, Answers& answers) : plan_(&plan), answers_(&answers) {}

  /// Throws `too_late` if the die is not the one that was rolled at this point.
  int roll(const Throw& die) override;
  bool spend_hit_die(const Offer& offer, const Party& now, const Journal& so_far) override;
  Fight fight(const Party& now, const Journal& so_far) override;

  [[nodiscard]] std::size_t offers_made() const { return offers_made_; }
  [[nodiscard]] bool ignored_advice() const { return ignored_advice_; }

 protected:
  [[nodiscard]] const Plan& plan() const { return *plan_; }
  [[nodiscard]] const Answers& answers() const { return *answers_; }

 private:
  virtual int new_face(const Throw& die) = 0;
  virtual bool new_decision(const Offer& offer, const Party& now) = 0;
  virtual std::string new_fight(const Party& now) = 0;

  const Plan* plan_;
  Answers* answers_;
  std::size_t dice_rolled_ = 0;
  std::size_t offers_made_ = 0;
  std::size_t fights_told_ = 0;
  bool ignored_advice_ = false;
};

/// For words that would alter the part of a rest that has been played.
[[nodiscard]] Error too_late();

/// Plays on past the answers, and adds to them, with nobody asked: each die shows its extreme,
/// fights do no harm, and no hit die is spent that need not be.
Result rehearse(const Plan& plan, Answers& answers, Extreme extreme);

}  // namespace rest::app

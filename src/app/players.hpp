#pragma once

#include <deque>
#include <optional>
#include <string>

#include "app/answers.hpp"
#include "app/dialogue.hpp"
#include "app/live_report.hpp"

namespace rest::app {

/// What lasts from one run of a call to the next, as choices are added to it.
struct Session {
  Dialogue* dialogue;
  LiveReport report;
  Answers answers;
  /// Whether players are still asked for their dice and about hit dice.
  bool asks_for_dice = false;
  bool any_face_typed = false;
  bool dice_explained = false;
};

/// Asks the table for rolls, further hit dice and the outcome of fights.
class Players : public Answerer {
 public:
  /// Unless `may_ask_about_dice`, the session's answers must cover each offer of a hit die.
  Players(const Plan& plan, Session& session, bool may_ask_about_dice);

  void follow(const Journal& journal) override { journal_ = &journal; }
  Fight fight(const Party& now, const Journal& so_far) override;

 protected:
  [[nodiscard]] const Journal& journal() const { return *journal_; }
  /// Tells the night up to this point. `rolling_for` is the step whose die comes next, if any.
  void catch_up(std::string_view rolling_for = "");

 private:
  /// Faces that are settled for the next dice of one character in one step or activity.
  struct Ahead {
    Throw die;
    /// Nothing for one that is to be rolled for them.
    std::deque<std::optional<int>> faces;
    /// They are asked nothing more in it.
    bool left_to_us = false;
  };

  int new_face(const Throw& die) override;
  bool new_decision(const Offer& offer, const Party& now) override;
  std::string new_fight(const Party& now) override;

  [[nodiscard]] bool has_face_for(const Throw& die);
  [[nodiscard]] std::size_t count_dice_like(const Throw& die) const;
  [[nodiscard]] bool is_asked_for(const Throw& die) const;
  void take_faces(const Throw& die, std::string answer);
  void explain_dice();

  Session* session_;
  bool may_ask_about_dice_;
  const Journal* journal_ = nullptr;
  /// A fight may bring conditions that the plan's party has no entry for, and a report names them.
  std::optional<Party> after_fight_;
  SeededDice own_dice_;
  Ahead ahead_;
};

}  // namespace rest::app

#pragma once

#include <functional>

#include "app/answers.hpp"
#include "app/dialogue.hpp"
#include "app/menu.hpp"
#include "app/order_of_play.hpp"

namespace rest::app {

/// Asks what the characters do, in a rest that may be under way. What the rules refuse or a sheet
/// lacks comes out here, before anyone picks up a die for it.
class ChoiceAsker {
 public:
  /// Prepares the call with these words added.
  using Planner = std::function<Plan(const Words&)>;

  ChoiceAsker(Dialogue& dialogue, Planner planner, const Answers& so_far);

  [[nodiscard]] const OrderOfPlay& order() const { return order_; }

  /// One question for the table, about the activities that open the rest.
  void ask_about_opening();
  /// A question for each who has something to choose, and for whom the call names nothing. `now`
  /// is the party at this point. `before_asking` is called if there is any.
  void ask_each(const Party& now, const std::function<void()>& before_asking);

  /// What the answers add to the call.
  [[nodiscard]] const Words& words() const { return words_; }
  [[nodiscard]] const Plan& plan() const { return plan_; }

 private:
  struct Amended {
    Words words;
    Plan plan;
  };

  [[nodiscard]] Amended with(const Words& more) const;
  [[nodiscard]] Amended checked(const Words& more) const;
  [[nodiscard]] bool opens(const Choice& choice) const;
  [[nodiscard]] std::vector<const Choice*> choices_of(Index who) const;
  [[nodiscard]] bool has_chosen(Index who) const;
  [[nodiscard]] Words routine_of(Index who, bool opening) const;
  [[nodiscard]] Menu menu_of(Index who) const;
  [[nodiscard]] Words read_answer(Index who, std::string_view answer) const;
  [[nodiscard]] Completer completer(Menu menu, std::string subject) const;
  [[nodiscard]] bool confirm_lost_sleep(const Plan& next);
  void ask_one(const Character& now, Index who, const Menu& menu);

  Dialogue* dialogue_;
  Planner planner_;
  const Answers* so_far_;
  Words words_;
  Plan plan_;
  OrderOfPlay order_;
};

}  // namespace rest::app

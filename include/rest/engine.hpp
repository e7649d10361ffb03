#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "rest/dice.hpp"
#include "rest/events.hpp"
#include "rest/party.hpp"
#include "rest/place.hpp"
#include "rest/request.hpp"
#include "rest/rules.hpp"

namespace rest {

/// Answers what only the table can, when the request says to ask.
class Chooser {
 public:
  struct Offer {
    Index who = 0;
    const Activity* activity = nullptr;
    int sides = 0;
    /// What would happen if nobody were asked.
    bool advised = false;
  };

  Chooser() = default;
  Chooser(const Chooser&) = delete;
  Chooser& operator=(const Chooser&) = delete;
  Chooser(Chooser&&) = delete;
  Chooser& operator=(Chooser&&) = delete;
  virtual ~Chooser() = default;

  /// `resolve` shows the journal that it is about to write, for telling the night between rolls.
  virtual void follow(const Journal& /*journal*/) {}
  /// `now` is the party at this moment, and `so_far` what has happened.
  virtual bool spend_hit_die(const Offer& offer, const Party& now, const Journal& so_far) = 0;
  virtual Fight fight(const Party& now, const Journal& so_far) = 0;
};

struct Program;

/// One request for one party, checked and compiled. Many threads may run it at once.
struct Plan {
  const Rules* rules = nullptr;
  /// Its choices are those that will be tried, with the ones that nobody asked for added.
  Request request;
  /// After the edits.
  Party party;
  /// One for each of `Rules::inputs`: from a flag, the party's setting or the rules' default.
  std::vector<std::optional<int>> inputs;
  int minutes = 0;
  /// The characters who are alive and take part, in file order.
  std::vector<Index> members;
  /// The edits and the remarks.
  Journal prologue;
  std::shared_ptr<const Program> program;
};

/// All that changes while a plan runs. It is flat, so a copy is a cheap fresh start.
struct State {
  std::vector<int> cells;
  int days_done = 0;
  Index fights_done = 0;
  /// The party as the last fight left it, since a fight may add what has no cell.
  std::shared_ptr<const Party> after_fight;
};

/// What a run draws on and writes to. Without a journal it records nothing, and has no chooser.
struct Table {
  Dice* dice = nullptr;
  Chooser* chooser = nullptr;
  Journal* journal = nullptr;
};

/// Makes the edits and compiles the procedure. It rolls nothing. Throws `Fault::refused` for what
/// the rules forbid and `Fault::usage` for an impossible edit. The rules must outlive the plan.
[[nodiscard]] Plan prepare(const Rules& rules, Party party, Request request);

[[nodiscard]] State start(const Plan& plan);

/// Plays the next `days` of the request. Throws `Fault::invalid_file` if a formula that it comes
/// to needs what a sheet lacks, divides by zero or overflows.
void run(const Plan& plan, State& state, const Table& table, int days);

/// The party that a state stands for.
[[nodiscard]] Party party_in(const Plan& plan, const State& state);

/// Each place that the plan can change, and the cell of a `State` that holds it. A condition's cell
/// is above 0 while it is held. What a fight alone changes may be only in `State::after_fight`.
[[nodiscard]] std::vector<std::pair<Place, Index>> changing_places(const Plan& plan);

/// A request, resolved.
struct Result {
  Plan plan;
  Party after;
  /// Begins with the plan's prologue.
  Journal journal;
};

/// Runs the whole plan once, with the dice that its request names. `dice`, if given, stands in
/// for all but the players' own.
[[nodiscard]] Result resolve(Plan plan, Chooser* chooser = nullptr, Dice* dice = nullptr);

/// The most hit points that a character can have just now.
[[nodiscard]] int current_maximum(const Rules& rules, const Party& party, Index who);

/// Something to remember: a condition that someone has, or a line of the rules' `status`.
struct Reminder {
  /// `nobody` for the party.
  Index who = nobody;
  /// The condition, if it is one.
  const Condition* condition = nullptr;
  /// What it means at the table. Empty for a condition that the rules do not know.
  std::string text;
};

/// In file order, the party's last. `inputs` are those of a rest just taken, if there was one.
[[nodiscard]] std::vector<Reminder> reminders(const Rules& rules, const Party& party,
                                              std::span<const std::optional<int>> inputs = {});

/// An activity that would have put a character's hit dice to use, had it been asked for.
struct Hint {
  Index who = 0;
  const Activity* activity = nullptr;
};

[[nodiscard]] std::vector<Hint> hit_dice_hints(const Result& result);

}  // namespace rest

#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "rest/dice.hpp"
#include "rest/events.hpp"
#include "rest/field_ref.hpp"
#include "rest/party.hpp"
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
    /// Where the character's healing stops.
    int maximum = 0;
    /// What would happen if nobody were asked.
    bool advised = false;
    /// The choice said how many dice to spend.
    bool counted = false;
  };

  Chooser() = default;
  Chooser(const Chooser&) = delete;
  Chooser& operator=(const Chooser&) = delete;
  Chooser(Chooser&&) = delete;
  Chooser& operator=(Chooser&&) = delete;
  virtual ~Chooser() = default;

  /// `resolve` shows the journal that it is about to write, for telling the night between rolls.
  virtual void follow(const Journal& /*journal*/) {}
  /// Called ahead of each step of each day.
  virtual void begin_step(const Party& /*now*/) {}
  /// `now` is the party at this moment, and `so_far` what has happened.
  virtual bool spend_hit_die(const Offer& offer, const Party& now, const Journal& so_far) = 0;
  virtual Fight fight(const Party& now, const Journal& so_far) = 0;
};

struct WriteSet;
namespace report {
class Summary;
}

/// One request for one party, checked and ready to run. Many threads may run it at once.
struct Plan {
  const BoundRules* rules = nullptr;
  /// Its choices are those that will be tried, with the ones that nobody asked for added.
  Request request;
  /// After the edits.
  Party party;
  /// One for each of `BoundRules::inputs`: from a flag, the party's setting or the rules' default.
  std::vector<std::optional<int>> inputs;
  /// The characters who are alive and take part, in file order.
  std::vector<Index> members;
  /// The edits and the remarks.
  Journal prologue;
  /// One for each stage.
  std::vector<std::shared_ptr<const WriteSet>> writes;

  /// The length of all the stages, and the days that they add to the calendar.
  [[nodiscard]] int minutes() const;
  [[nodiscard]] int days_in_a_night() const;
  /// By their sheet, or for this call.
  [[nodiscard]] bool is_away(Index who) const {
    return party.characters[who].away() || request.excepts(who);
  }
};

/// Makes the edits and settles the choices. It uses no dice of the request's. Throws
/// `Fault::refused` for what the rules forbid and `Fault::usage` for an impossible edit. The rules
/// must outlive the plan.
[[nodiscard]] Plan prepare(const BoundRules& rules, Party party, Request request);

/// A request, resolved.
struct Result {
  Plan plan;
  Party after;
  /// Begins with the plan's prologue.
  Journal journal;
  /// From `resolve_in_summary`: what is kept of the events that the journal no longer has.
  std::shared_ptr<const report::Summary> summary;
};

/// Is shown the party after each day, and a journal that has only the prologue and that day.
using DayReader = std::function<void(const Plan&, const Party&, const Journal&)>;

/// Runs the whole plan once, with the dice that its request names. `dice`, if given, stands in
/// for all but the players' own. Throws `Fault::invalid_file` if a formula that it comes to needs
/// what a sheet lacks, divides by zero or overflows. Events that `read_day` is shown are not kept.
[[nodiscard]] Result resolve(Plan plan, Chooser* chooser = nullptr, Dice* dice = nullptr,
                             const DayReader& read_day = {});

/// Something to remember: a condition that someone has, or a line of the rules' `status`.
struct Reminder {
  /// `the_party` for the party.
  Index who = the_party;
  /// The condition, if it is one.
  const Condition* condition = nullptr;
  /// What it means at the table, and how long it lasts, where those are known.
  std::string text;
  Prominence prominence = Prominence::usual;
};

/// In file order, the party's last. `inputs` are those of a rest just taken, if there was one.
[[nodiscard]] std::vector<Reminder> reminders(const BoundRules& rules, const Party& party,
                                              std::span<const std::optional<int>> inputs = {});

/// An activity that nobody asked for, and that would have helped with the same dice.
struct Hint {
  Index who = 0;
  const Activity* activity = nullptr;
};

/// Looks only at what spends hit dice or comes with a feature, and only after a single rest.
[[nodiscard]] std::vector<Hint> hints(const Result& result);

}  // namespace rest

#pragma once

#include <cstdint>
#include <forward_list>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "engine/ramp.hpp"
#include "rest/dice.hpp"
#include "rest/events.hpp"
#include "rest/formula.hpp"
#include "rest/place.hpp"

namespace rest {

/// A number in a running program. From 0 up it is a cell, and constants have cells too; below 0
/// it is the complement of a node's index. Most operands are cells, and so cost one load.
using Operand = std::int32_t;

/// What is left of a formula once all that is known beforehand has been worked out.
struct Node {
  enum class Kind : std::uint8_t { ramp, calculate, both, one_of, choose, roll, fail };

  Kind kind = Kind::calculate;
  Op op = Op::add;
  Operand first = 0;
  Operand second = 0;
  /// The third operand of `choose`; the stream of a roll.
  Operand third = 0;
  /// In `Program::failures`, should this go wrong.
  Index failure = 0;
  /// Of `first`.
  Ramp ramp;
};

/// Why a formula has no value. It is an error only if the night comes to that formula.
struct Failure {
  enum class Kind : std::uint8_t { not_on_sheet, not_given, arithmetic, dice };

  Kind kind = Kind::arithmetic;
  const Formula* formula = nullptr;
  Index who = nobody;
  /// What the sheet lacks: `Part::dice_max` for hit dice.
  Part part = Part::hp;
  Index index = 0;
};

/// The dice that one character rolls for one step or activity.
struct Stream {
  std::uint64_t key = 0;
  /// The cell that counts tonight's.
  Index rolled = 0;
  Roller roller;
};

/// Who acts and on whom.
struct Site {
  Scene scene;
  Index subject = nobody;
};

/// One part of a roll or a check, for the journal.
struct Reason {
  Operand amount = 0;
  std::string_view because;
  Adjustment::Edge edge = Adjustment::Edge::none;
};

/// A rule's words, and after them a name or a number that is known only when the night is played.
struct Phrase {
  std::string_view words;
  std::string name;
  std::optional<Operand> then;
  Type type = Type::number;
};

/// Something that may be true of a character.
struct Whether {
  Index who = nobody;
  Operand so = 0;
};

/// The cell of one character's condition.
struct Recipient {
  Index cell = 0;
  Operand dead = 0;
};

/// One character's place on the rota.
struct Slot {
  Index who = 0;
  /// Nothing for an even share of what the others leave.
  std::optional<int> minutes;
  Operand kept = 0;
  /// The cells for its start and end.
  Index from = 0;
  Index to = 0;
};

/// The `into` of a change that nobody counts.
inline constexpr Index uncounted = nobody;

namespace action {

/// Jumps unless the value is from `low` to `low + span`. These wrap around, so one test also
/// serves for "unless it is outside".
struct Jump {
  Operand value = 0;
  std::uint32_t low = 0;
  std::uint32_t span = 0;
  Index to = 0;
};
template <Effect::Change::Verb>
struct Change {
  Index cell = 0;
  Operand amount = 0;
  int low = 0;
  Operand high = 0;
  /// Grows by the size of the change.
  Index into = 0;
  /// If the amount rolls dice, what is added to them.
  Slice<Reason> reasons;
};
/// Takes points off whichever cell has the most, one at a time.
struct LowerWorst {
  Slice<Index> cells;
  Operand amount = 0;
  Index into = 0;
};
/// Puts `grant` in each cell that is 0, unless its character is dead.
struct Give {
  Slice<Recipient> recipients;
  int grant = 0;
  Index into = 0;
};
struct Check {
  Operand bonus = 0;
  /// Above 0 for advantage, below for disadvantage.
  Operand edge = 0;
  std::optional<Operand> dc;
  Index stream = 0;
  Index total = 0;
  Index if_failed = 0;
  /// In `Program::checks`.
  Index account = 0;
};
struct Say {
  enum class As : std::uint8_t { began, skipped, note };

  As as = As::note;
  Slice<Phrase> phrases;
};
struct Offer {
  int sides = 0;
  Operand advised = 0;
  Index if_declined = 0;
};
struct LayOutRota {
  Slice<Slot> slots;
  /// Of a share.
  std::optional<int> longest;
  Operand until;
};
struct Encounter {
  std::optional<Operand> minute;
  Slice<Whether> on_watch;
  Slice<Whether> surprised;
};
/// Takes what happened from the request or the chooser.
struct Fight {
  /// Counts the stressful ones.
  Index stressful = 0;
  /// If the request has no more fights, go here and do not ask.
  std::optional<Index> if_none_told;
};

}  // namespace action

struct Action {
  using Verb = Effect::Change::Verb;

  std::variant<action::Jump, action::Change<Verb::raise>, action::Change<Verb::lower>,
               action::Change<Verb::set>, action::LowerWorst, action::Give, action::Check,
               action::Say, action::Offer, action::LayOutRota, action::Encounter, action::Fight>
      what;
  Index site = 0;
};

/// How to tell of a check.
struct CheckAccount {
  std::string_view skill;
  bool save = false;
  Slice<Reason> reasons;
};

/// A condition as a rule gives it. A condition's cell holds 0 if it is absent, 1 if it is as the
/// party has it, and `first_grant` plus an index in `Program::grants` otherwise.
struct Grant {
  static constexpr int first_grant = 2;

  Index from = nobody;
  std::string detail;
};

/// A tracked list of one character. Its cell holds 0 while the list is as the party has it, and
/// otherwise 1 plus an index in `Program::list_values`.
struct ListPlace {
  Index who = 0;
  Index list = 0;
};

/// A cell that starts afresh each night.
struct Nightly {
  Index cell = 0;
  int value = 0;
};

/// One night of a procedure, for this party and these choices: a flat list of actions on cells.
struct Program {
  std::vector<Action> actions;
  std::vector<Node> nodes;
  /// As the first night finds them.
  std::vector<int> cells;
  /// For each cell, what it stands for in the party, if anything.
  std::vector<std::variant<std::monostate, Place, ListPlace>> homes;
  std::vector<Nightly> nightly;
  /// The days that one night adds to the calendar.
  int days_in_a_night = 0;

  std::vector<Site> sites;
  std::vector<Stream> streams;
  std::vector<Failure> failures;
  std::vector<Reason> reasons;
  std::vector<CheckAccount> checks;
  std::vector<Phrase> phrases;
  std::vector<Whether> whethers;
  std::vector<Recipient> recipients;
  std::vector<Slot> slots;
  std::vector<Index> cell_lists;
  std::vector<Grant> grants;
  std::vector<std::vector<std::string>> list_values;
  /// The names that rollers and events view, where they are not the rules' own.
  std::forward_list<Id> labels;
};

}  // namespace rest

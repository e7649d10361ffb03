#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "evaluation/situation.hpp"
#include "evaluation/value.hpp"
#include "rest/dice.hpp"
#include "rest/events.hpp"

namespace rest {

/// One step for one character or the party, or one activity. Its dice are keyed by what it is and
/// whom they are for, so nothing that happens in another turn changes them.
struct Turn {
  /// The dice rolled for one subject.
  struct Stream {
    std::uint64_t key = 0;
    Value rolled;
  };

  Scene scene;
  /// How many times the actor has already taken this activity tonight.
  Index occurrence = 0;
  std::map<Index, Stream> streams;
  /// The row that each table was last rolled to.
  std::map<Index, Value> rows;
};

/// Tables that are rolled while this lives keep their rows only that long.
class LocalRows {
 public:
  explicit LocalRows(Turn& turn) : turn_(&turn), outer_(turn.rows) {}
  LocalRows(const LocalRows&) = delete;
  LocalRows& operator=(const LocalRows&) = delete;
  LocalRows(LocalRows&&) = delete;
  LocalRows& operator=(LocalRows&&) = delete;
  ~LocalRows() { turn_->rows.swap(outer_); }

 private:
  Turn* turn_;
  std::map<Index, Value> outer_;
};

/// Rolls a die in each lane: the faces that the players gave first, and then the run's own dice.
class DiceRoller {
 public:
  /// Without `dice`, lane `n` has the request's seeded dice for trial `first_trial + n`. Faces go
  /// into the journal, if there is one.
  DiceRoller(const Situation& situation, Dice* dice, std::uint64_t first_trial, Journal* journal);

  void set_day(int day) { day_key_ = static_cast<std::uint64_t>(day) << 32U; }
  /// Gives a step that has already come this many times today other dice.
  void set_repeat(std::uint64_t repeat) { day_key_ = (day_key_ << 8U >> 8U) | (repeat << 56U); }

  /// `sides` must be at least 1 in every lane, active or not.
  [[nodiscard]] Value roll(Turn& turn, Index subject, const Value& sides, const Mask& active);

  /// The faces that a single trial did not need, of the `PlayerRolls` at this position.
  [[nodiscard]] std::span<const int> unused_faces(Index who, Index position) const;

 private:
  Turn::Stream& stream_of(Turn& turn, Index subject) const;
  [[nodiscard]] Value roll_seeded(const Turn::Stream& stream, const Value& sides) const;

  const Situation* situation_;
  Dice* dice_;
  Journal* journal_;
  std::vector<std::uint64_t> trial_keys_;
  std::uint64_t day_key_ = 0;
  /// How many of the faces in each of `Request::players_rolls` have been used.
  std::vector<std::vector<Value>> faces_used_;
};

}  // namespace rest

#pragma once

#include <vector>

#include "evaluation/dice_roller.hpp"
#include "evaluation/value.hpp"
#include "rest/field_ref.hpp"
#include "rest/request.hpp"

namespace rest {

/// The numbers of one roll of a check.
struct CheckRoll {
  Value bonus;
  Value dc;
  /// Of the ability that is tested.
  Value score;
  Value natural;
  Value total;
  /// Only while its result is found, and if that reads them. A die that was not rolled shows 0.
  std::vector<Value> faces;
};

/// One of a character's pools, and its N if it is of a numbered family.
struct NumberedPool {
  FieldRef left;
  int number = 0;
};

/// What the names in a formula are about. The binder has checked that a formula names only what
/// its scope will have.
struct Scope {
  /// The step, activity or procedure to blame for a failure.
  const Entry* rule = nullptr;
  /// The character in hand, or `the_party` for the party.
  Index who = the_party;
  /// The activity whose arguments can be named.
  const Choice* choice = nullptr;
  /// The one value of an argument with many that is being asked about.
  const Argument* each = nullptr;
  /// Without a turn, no dice are rolled.
  Turn* turn = nullptr;
  /// With a turn: only tables are rolled, since they keep their row.
  bool only_tables = false;
  /// Scores are as on the sheet, with nothing taken off.
  bool undamaged = false;
  /// The ability that the values `score` and `modifier` are about.
  Index ability = 0;
  int die = 0;
  int attempt = 1;
  const NumberedPool* pool = nullptr;
  const CheckRoll* check = nullptr;
  /// Where to list the faces that are rolled, if anywhere.
  std::vector<Value>* faces = nullptr;
  /// At an encounter: when it is, from the start of the rest, and whether anyone is on watch.
  const Value* minute = nullptr;
  const Mask* guarded = nullptr;

  [[nodiscard]] bool rolls() const { return turn != nullptr && !only_tables; }
  /// Whose step or activity it is.
  [[nodiscard]] Index actor() const {
    if (choice != nullptr) {
      return choice->who;
    }
    return turn != nullptr ? turn->scene.actor : who;
  }
  [[nodiscard]] Scope about(Index other) const {
    Scope scope = *this;
    scope.who = other;
    return scope;
  }
  [[nodiscard]] Scope without_dice() const {
    Scope scope = *this;
    scope.turn = nullptr;
    return scope;
  }
};

}  // namespace rest

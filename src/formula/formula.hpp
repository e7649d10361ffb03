#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "rest/field_ref.hpp"
#include "rest/id.hpp"
#include "rest/prominence.hpp"
#include "rest/source.hpp"

namespace rest {

enum class Op : std::uint8_t {
  number,
  word,
  name,
  // Two numbers give one.
  add,
  subtract,
  multiply,
  divide,
  less,
  less_equal,
  greater,
  greater_equal,
  equal,
  not_equal,
  min,
  max,
  // These evaluate only the operands that they need.
  logical_and,
  logical_or,
  if_else,
  coalesce,
  given,
  // A count and the sides; for `hits`, also the least face that counts.
  roll,
  hits,
  highest,
  lowest,
  // How many of a check's dice show a face.
  showing,
  // These evaluate their last operand in other scopes.
  count,
  sum,
  sum_each,  // over the pools or values that `reference` names
  actor,
  // Questions about a character.
  levels,
  has,
  have,
  carried,
  chose,
  proficient,
  is_class,
};

/// What a formula gives. Truth is a number: 0 is false. A time is counted in minutes.
enum class Type : std::uint8_t { number, time, days, word };

/// What the engine knows without a declaration.
enum class Fact : std::uint8_t {
  hours,
  duration,
  day,
  encounters,
  stressful_encounters,
  class_name,
  hit_die,
  hit_dice,
  hit_dice_max,
  ability_damage,
  tasks,
  watch_time,
  on_watch,
  guarded,
  die,
  attempt,
  natural,
  bonus,
  total,
  dc,
  check_score,
  pool_number,
  fights_described,
  self,
  ability,
  sheet_score,
  damage,
};

/// What a name in a formula stands for, settled when the rule file loads.
struct Reference {
  enum class Kind : std::uint8_t {
    fact,         // `fact`
    sheet,        // `field` and `index`, of the character in hand or of the party
    word_track,   // `detail` is a column of its choices
    score,        // `index` is the ability
    modifier,     // `index` is the ability
    sheet_score,  // `index` is the ability
    scratch,
    value,      // `detail`, in a feature's own formula for it, counts the overrides below that
    table,      // `detail` is a column
    input,      // `detail` is a column of its choices
    argument,   // `detail` is a column, or which of an item's fields
    chosen,     // `index` is an activity, and `parameter` one of its own
    condition,  // `index` is in `BoundRules::conditions`
    skill,      // `index` is in `BoundRules::skills`
    feature,    // `index` is in `BoundRules::features`
    resource,   // `field`, of the pool that `index` in `BoundRules::resources` numbers `parameter`
    pool,       // `field`, of the pool in hand
    family,     // the pools of `index` in `BoundRules::resources`
    period,     // the pools that the `Period` in `index` recharges
    stock,      // `field`, of the item at `index` in `BoundRules::items`
    gear,       // `field`, of the item at `index` in `BoundRules::items`
  };

  Kind kind = Kind::fact;
  Fact fact = Fact::hours;
  /// The kind of field that it is, if it is one.
  Field field = Field::hp;
  Index index = 0;
  Index parameter = 0;
  std::optional<Index> detail;

  /// The number that one of `Kind::sheet` names, with this character in hand.
  [[nodiscard]] FieldRef on_sheet(Index who) const {
    return {field == Field::shared_track ? the_party : who, field, index};
  }
  [[nodiscard]] bool is(Fact which) const { return kind == Kind::fact && fact == which; }
};

[[nodiscard]] inline Reference condition_reference(Index condition) {
  return {.kind = Reference::Kind::condition, .field = Field::condition, .index = condition};
}

/// A parsed formula. Its views are of the rule file.
struct Formula {
  Op op = Op::number;
  Type type = Type::number;
  /// Whether it may roll dice, and whether it may read what is not one character's own.
  bool rolls = false;
  bool reads_party = false;
  bool about_character = false;
  /// A number's value, or a word's in `BoundRules::words`. For `chose`, the activity's index.
  int number = 0;
  Reference reference;
  /// A name, or a word without its quotes.
  Id id;
  /// The whole of it, as written.
  std::string_view text;
  Location where;
  std::vector<Formula> operands;
};

/// Words with formulas in braces: "{days_left} days of food".
struct TextTemplate {
  struct Piece {
    std::string_view words;
    std::optional<Formula> then;
  };

  std::string_view text;
  std::vector<Piece> pieces;
  bool rolls = false;
  Prominence prominence = Prominence::usual;
};

}  // namespace rest

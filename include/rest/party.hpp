#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rest/id.hpp"
#include "rest/source.hpp"

namespace rest {

/// One for each of `BoundRules::abilities`.
template <class T>
struct PerAbility : std::vector<T> {
  using std::vector<T>::vector;
};

/// The condition of those who take no part and never change.
inline constexpr std::string_view dead_condition = "dead";
/// The condition of those who take no part while the party's days go on.
inline constexpr std::string_view away_condition = "away";

/// A kind of number in a party. The comments say what `FieldRef::index` counts. Each has a row
/// in src/model/fields.hpp.
enum class Field : std::uint8_t {
  day,
  shared_track,  // in `Party::tracks`
  hp,
  max_hp,
  temp_hp,
  level,
  proficiency_bonus,
  track,          // in `tracks`
  half_points,    // the ability
  damage,         // the ability
  save,           // the ability
  skill,          // in `skills`
  dice_left,      // the die's sides
  dice_max,       // the die's sides
  resource_left,  // in `resources`
  resource_max,   // in `resources`
  item_count,     // in `gear` or `stock`, as are the next three
  item_notches,
  item_improved,  // 0 or 1
  item_die,       // its sides
  condition,      // in `conditions`; 0 or 1
};

inline constexpr Field last_field = Field::condition;

[[nodiscard]] constexpr bool is_track(Field field) {
  return field == Field::track || field == Field::shared_track;
}

/// Dice and a number to add, as in "2d6+1". Either may be absent.
struct DiceRoll {
  int count = 0;
  int sides = 0;
  int plus = 0;

  friend bool operator==(const DiceRoll&, const DiceRoll&) = default;
};

struct HitDice {
  int sides = 0;
  int left = 0;
  int max = 0;

  friend bool operator==(const HitDice&, const HitDice&) = default;
};

/// Hit dice as a sheet or a word gives them: "d8" or "5d10+3d6".
struct WrittenHitDice {
  /// Largest first, none spent.
  std::vector<HitDice> dice;
  /// Only a size was given, and `dice` has one of it.
  bool follow_level = false;
};

/// When a pool may refill: at one of three lengths of rest, or as a day ends.
enum class Period : std::uint8_t { short_rest, long_rest, extended_rest, dawn };

inline constexpr std::array<std::string_view, 4> period_names{"short", "long", "extended", "dawn"};

/// The periods that this one counts as, longest first. Dawn is only itself.
[[nodiscard]] std::span<const Period> periods_within(Period period);

/// What one period does to a pool.
struct Refill {
  enum class Kind : std::uint8_t { all, amount, empty };

  Kind kind = Kind::all;
  DiceRoll amount;

  friend bool operator==(const Refill&, const Refill&) = default;
};

/// What each period does to a pool. By default none does anything.
class Recharge {
 public:
  Recharge() = default;
  explicit Recharge(Period period, Refill refill = {}) { (*this)[period] = refill; }

  [[nodiscard]] std::optional<Refill>& operator[](Period period) {
    return entries_[static_cast<std::size_t>(period)];
  }
  [[nodiscard]] const std::optional<Refill>& operator[](Period period) const {
    return entries_[static_cast<std::size_t>(period)];
  }

  friend bool operator==(const Recharge&, const Recharge&) = default;

 private:
  std::array<std::optional<Refill>, period_names.size()> entries_;
};

struct Resource {
  Id id;
  int left = 0;
  int max = 0;
  Recharge recharge{Period::long_rest};
  /// What comes back in place of "all".
  std::optional<DiceRoll> regain;

  /// By its entry for the longest period that this one counts as.
  [[nodiscard]] std::optional<Refill> refill_at(Period period) const;

  friend bool operator==(const Resource&, const Resource&) = default;
};

/// How long something lasts: "4h", "7d", or "long" for until that rest.
struct Duration {
  enum class Unit : std::uint8_t { minutes, days, rest };

  Unit unit = Unit::minutes;
  int count = 0;
  Period rest = Period::long_rest;

  friend bool operator==(const Duration&, const Duration&) = default;
};

/// Those of an item that spoil together. The last two members are as in `Condition`.
struct Batch {
  int count = 0;
  Duration lasts;
  std::optional<Duration> until_night;

  friend bool operator==(const Batch&, const Batch&) = default;
};

/// Gear or stock. Where the rules know the item, `id.key` is theirs, however the file spells it.
struct Item {
  Id id;
  int count = 0;
  int notches = 0;
  bool improved = false;
  /// The sides of its usage die, where it is kept by die and not by count.
  std::optional<int> die;
  std::string kind;
  std::string tool;
  /// Oldest first. Any of `count` that they leave out are fresh.
  std::vector<Batch> batches;

  friend bool operator==(const Item&, const Item&) = default;
};

/// A total on the sheet. As with items, `id.key` is the rules' own where they know the skill.
struct Skill {
  Id id;
  int total = 0;

  friend bool operator==(const Skill&, const Skill&) = default;
};

struct ClassLevels {
  Id id;
  /// 0 where the sheet does not say.
  int levels = 0;

  friend bool operator==(const ClassLevels&, const ClassLevels&) = default;
};

struct Condition {
  Id id;
  /// False once it is removed. The entry stays, so that events can still name it.
  bool held = true;
  std::string from;
  std::string detail;
  /// What is left of it.
  std::optional<Duration> lasts;
  /// Once it has lived through a night, the time that is still to pass before the next.
  std::optional<Duration> until_night;

  friend bool operator==(const Condition&, const Condition&) = default;
};

/// The activities that a character does in a procedure when none are named.
struct Routine {
  Id id;
  std::vector<std::string> words;
  Location where;

  friend bool operator==(const Routine& left, const Routine& right) {
    return left.id == right.id && left.words == right.words;
  }
};

struct Character {
  /// The name.
  Id id;
  /// One class, or several joined by "/".
  std::string class_name;
  std::optional<int> level;
  /// Needed only with several. `class_name` and `level` sum it up.
  std::vector<ClassLevels> classes;
  std::optional<int> proficiency_bonus;
  int hp = 0;
  int max_hp = 0;
  int temp_hp = 0;
  /// Largest first.
  std::vector<HitDice> hit_dice;
  /// The sheet gives only a size ("d8"), which means one die for each level.
  bool hit_dice_follow_level = false;
  /// Twice each ability score, since a sheet may keep half points.
  PerAbility<std::optional<int>> half_points;
  PerAbility<int> ability_damage;
  PerAbility<std::optional<int>> saves;
  std::vector<Skill> skills;
  std::vector<Id> proficiencies;
  /// Those that do not come with a class and level.
  std::vector<Id> features;
  std::vector<Item> gear;
  std::vector<Resource> resources;
  std::vector<Condition> conditions;
  std::vector<Routine> routines;
  /// One for each of `BoundRules::tracks`.
  std::vector<int> tracks;
  /// One for each of `BoundRules::lists`.
  std::vector<std::vector<std::string>> lists;
  /// One for each of `BoundRules::word_tracks`: the position of its choice, if the sheet gives one.
  std::vector<std::optional<int>> word_tracks;
  /// The keys that the file uses for something else. They are not read, and must not be written.
  std::vector<Id> own_keys;
  /// The keys that the file spells in its own way, such as "HP".
  std::vector<Id> spellings;
  /// Empty for a character who is not in the file yet.
  Location where;

  [[nodiscard]] bool has(std::string_view condition_key) const;
  [[nodiscard]] bool is_of_class(const Id& wanted) const;
  /// 0 unless the sheet says.
  [[nodiscard]] int levels_in(const Id& wanted) const;
  /// From `classes`, or else from `class_name` and `level`.
  [[nodiscard]] std::vector<ClassLevels> class_levels() const;
  [[nodiscard]] bool keeps_as_own(std::string_view key) const;
  [[nodiscard]] bool dead() const { return has(dead_condition); }
  [[nodiscard]] bool away() const { return has(away_condition); }
};

/// Something in a party file that has no effect, or may not have the one that its writer meant.
struct Unread {
  /// The character's name; empty for the party's own keys.
  std::string who;
  /// The path from that character or the party: "resources.rage.reset".
  std::string field;
  /// What was probably meant, safe to print. Empty for what looks like the GM's own.
  std::string hint;
};

/// A party as one set of rules sees it.
struct Party {
  /// The version of the file's layout.
  int format = 1;
  std::string name;
  /// A shipped system's name or a rule file's path.
  std::string rules;
  int day = 0;
  /// One for each of `BoundRules::inputs`: this party's default, if it has one.
  std::vector<std::optional<int>> setting;
  /// One for each of `BoundRules::shared_tracks`.
  std::vector<int> tracks;
  std::vector<Item> stock;
  std::vector<Character> characters;
  /// As the file was when it was read.
  std::vector<Unread> unread;
  /// Keeps the locations above valid.
  std::shared_ptr<const Source> source;

  /// A character's gear, or the stock for `the_party`.
  [[nodiscard]] std::vector<Item>& items_of(Index owner) {
    return owner == the_party ? stock : characters[owner].gear;
  }
  [[nodiscard]] const std::vector<Item>& items_of(Index owner) const {
    return owner == the_party ? stock : characters[owner].gear;
  }
};

}  // namespace rest

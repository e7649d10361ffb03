#pragma once

// The table of all that a party holds. The file's reader and writer, words, edits, formulas and
// messages work from it, and name no field that needs nothing special.
//
// - A new number needs a member and a `Field` in rest/party.hpp, and a row here.
// - A member of a new type also needs a place in `FieldSpec::Member`. The compiler then asks for a
//   `read` and a `write` of that type, in party/.
// - A record's rows stay together, in the order in which their keys are added to a file.

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "rest/limits.hpp"
#include "rest/party.hpp"

namespace rest {

/// How a value is written, in a file or a word.
enum class Shape : std::uint8_t {
  text,
  number,
  /// The number that stands for its whole record: `"torch": 3` and `gear.torch=3`.
  count,
  flag,
  /// "d8"
  die,
  /// "1d6+1"
  roll,
  period,
  /// "4h"
  duration,
  /// Names, such as proficiencies.
  list,
  /// A list of the rules' features.
  features,
  /// A value of one of the rules' inputs, or of a track that is a word.
  input,
  // Each of these holds named entries.
  setting,
  classes,
  hit_dice,
  items,
  skills,
  abilities,
  conditions,
  routines,
  pools,
  batches,
};

namespace field_flag {
enum : std::uint8_t {
  /// A file must give it.
  required = 1U << 0U,
  /// Formulas about a character can read it, so the most hit points may depend on it.
  in_formulas = 1U << 1U,
  /// A word cannot name it.
  no_words = 1U << 2U,
  /// It counts half points.
  halves = 1U << 3U,
  /// It is text, but a file may give it as a number.
  unquoted = 1U << 4U,
  /// It holds one value for each of the rules' tracks, or lists, under the rules' own names.
  named_by_rules = 1U << 5U,
  /// A rule can read it but not change it.
  read_only = 1U << 6U,
  /// A stored party may use the key, or one like it, in its own way. What cannot be read is left.
  lenient = 1U << 7U,
};
}  // namespace field_flag

/// A name as the manual spells it, and its folded key.
class FieldName {
 public:
  consteval FieldName(const char* text) : text_(text) {
    for (const char c : text_) {
      if (c != '_') {
        key_.at(size_++) = c;
      }
    }
  }

  [[nodiscard]] constexpr std::string_view text() const { return text_; }
  [[nodiscard]] constexpr std::string_view key() const { return {key_.data(), size_}; }

 private:
  std::string_view text_;
  std::array<char, 24> key_{};
  std::size_t size_ = 0;
};

struct FieldSpec {
  // clang-format off
  using Member = std::variant<
      int Party::*, std::string Party::*, std::vector<std::optional<int>> Party::*,
      std::vector<int> Party::*, std::vector<Item> Party::*, std::vector<Character> Party::*,
      int Character::*, std::optional<int> Character::*, std::string Character::*, Id Character::*,
      PerAbility<int> Character::*, PerAbility<std::optional<int>> Character::*,
      std::vector<HitDice> Character::*, std::vector<Skill> Character::*,
      std::vector<Id> Character::*, std::vector<Item> Character::*,
      std::vector<Resource> Character::*, std::vector<Condition> Character::*,
      std::vector<Routine> Character::*, std::vector<int> Character::*,
      std::vector<std::vector<std::string>> Character::*, std::vector<ClassLevels> Character::*,
      std::vector<std::optional<int>> Character::*,
      int Item::*, bool Item::*, std::optional<int> Item::*, std::string Item::*,
      std::vector<Batch> Item::*,
      int Resource::*, Recharge Resource::*, std::optional<DiceRoll> Resource::*,
      int HitDice::*,
      int Skill::*,
      bool Condition::*, std::string Condition::*, Id Condition::*,
      std::optional<Duration> Condition::*>;
  // clang-format on

  /// Empty if it has no key of its own.
  FieldName name;
  Member member;
  Shape shape = Shape::text;
  /// For a number, or one for each ability or track.
  std::optional<Field> field;
  unsigned flags = 0;
  /// For what is left of a pool: the `int` of the same record that limits it.
  std::optional<Field> maximum;
  int min = 0;
  int max = limits::number;

  [[nodiscard]] constexpr bool has(unsigned flag) const { return (flags & flag) != 0; }

  template <class Record>
  [[nodiscard]] constexpr bool is_of() const {
    return std::visit([]<class T, class Owner>(T Owner::*) { return std::same_as<Owner, Record>; },
                      member);
  }
};

inline constexpr auto all_fields = [] {
  using namespace field_flag;
  constexpr int most = limits::number;
  // clang-format off
  return std::to_array<FieldSpec>({
    {"format",            &Party::format,                Shape::text,       {},                      no_words, {}, 1},
    {"name",              &Party::name,                  Shape::text,       {},                      unquoted},
    {"rules",             &Party::rules,                 Shape::text,       {},                      no_words},
    {"day",               &Party::day,                   Shape::number,     Field::day},
    {"setting",           &Party::setting,               Shape::setting,    {},                      no_words},
    {"",                  &Party::tracks,                Shape::number,     Field::shared_track,     named_by_rules},
    {"stock",             &Party::stock,                 Shape::items,      {},                      no_words},
    {"characters",        &Party::characters,            Shape::text,       {},                      no_words},

    {"name",              &Character::id,                Shape::text,       {},                      required},
    {"class",             &Character::class_name,        Shape::text},
    {"level",             &Character::level,             Shape::number,     Field::level,             in_formulas | read_only},
    {"classes",           &Character::classes,           Shape::classes,    {},                      lenient},
    {"proficiency_bonus", &Character::proficiency_bonus, Shape::number,     Field::proficiency_bonus, in_formulas | read_only},
    {"hp",                &Character::hp,                Shape::number,     Field::hp,                in_formulas | required, Field::max_hp},
    {"max_hp",            &Character::max_hp,            Shape::number,     Field::max_hp,            in_formulas | required},
    {"temp_hp",           &Character::temp_hp,           Shape::number,     Field::temp_hp,           in_formulas},
    {"hit_dice",          &Character::hit_dice,          Shape::hit_dice},
    {"abilities",         &Character::half_points,       Shape::abilities,  Field::half_points,       in_formulas | halves, {}, 0, 2 * most},
    {"ability_damage",    &Character::ability_damage,    Shape::abilities,  Field::damage,            in_formulas},
    {"skills",            &Character::skills,            Shape::skills},
    {"saves",             &Character::saves,             Shape::abilities,  Field::save,              0, {}, -most},
    {"proficiencies",     &Character::proficiencies,     Shape::list},
    {"features",          &Character::features,          Shape::features,   {},                      lenient},
    {"gear",              &Character::gear,              Shape::items},
    {"resources",         &Character::resources,         Shape::pools},
    {"conditions",        &Character::conditions,        Shape::conditions, {},                      no_words},
    {"routine",           &Character::routines,          Shape::routines},
    {"",                  &Character::tracks,            Shape::number,     Field::track,             in_formulas | named_by_rules},
    {"",                  &Character::word_tracks,       Shape::input,      {},                      named_by_rules},
    {"",                  &Character::lists,             Shape::list,       {},                      named_by_rules},

    {"count",             &Item::count,                  Shape::count,      Field::item_count},
    {"notches",           &Item::notches,                Shape::number,     Field::item_notches},
    {"improved",          &Item::improved,               Shape::flag,       Field::item_improved,     0, {}, 0, 1},
    {"die",               &Item::die,                    Shape::die,        Field::item_die},
    {"kind",              &Item::kind,                   Shape::text},
    {"tool",              &Item::tool,                   Shape::text},
    {"batches",           &Item::batches,                Shape::batches,    {},                      no_words | lenient},

    {"left",              &Resource::left,               Shape::count,      Field::resource_left,     0, Field::resource_max},
    {"max",               &Resource::max,                Shape::number,     Field::resource_max,      required},
    {"recharge",          &Resource::recharge,           Shape::period},
    {"regain",            &Resource::regain,             Shape::roll},

    {"left",              &HitDice::left,                Shape::count,      Field::dice_left,         0, Field::dice_max},
    {"max",               &HitDice::max,                 Shape::number,     Field::dice_max,          required},

    {"",                  &Skill::total,                 Shape::count,      Field::skill,             0, {}, -most},

    {"id",                &Condition::id,                Shape::text,       {},                      unquoted},
    {"from",              &Condition::from,              Shape::text,       {},                      unquoted},
    {"detail",            &Condition::detail,            Shape::text,       {},                      unquoted},
    {"lasts",             &Condition::lasts,             Shape::duration,   {},                      lenient},
    {"until_night",       &Condition::until_night,       Shape::duration,   {},                      lenient},
    {"",                  &Condition::held,              Shape::flag,       Field::condition,         in_formulas, {}, 0, 1},
  });
  // clang-format on
}();

/// The rows of a `Party`, a `Character`, an `Item` and so on.
template <class Record>
inline constexpr std::span<const FieldSpec> fields_of = [] {
  const auto first = std::ranges::find_if(all_fields, &FieldSpec::is_of<Record>);
  return std::span(first,
                   std::ranges::find_if_not(first, all_fields.end(), &FieldSpec::is_of<Record>));
}();

static_assert(fields_of<Party>.size() + fields_of<Character>.size() + fields_of<Item>.size() +
                      fields_of<Resource>.size() + fields_of<HitDice>.size() +
                      fields_of<Skill>.size() + fields_of<Condition>.size() ==
                  all_fields.size(),
              "a record's rows must stay together");

/// The position of each `Field`'s row.
inline constexpr auto field_rows = [] {
  std::array<std::size_t, static_cast<std::size_t>(last_field) + 1> rows{};
  for (std::size_t field = 0; field < rows.size(); ++field) {
    const auto* const row =
        std::ranges::find(all_fields, static_cast<Field>(field), &FieldSpec::field);
    rows.at(field) = static_cast<std::size_t>(row - all_fields.begin());
  }
  return rows;
}();

static_assert(std::ranges::max(field_rows) < all_fields.size(), "a Field has no row");
static_assert(std::ranges::count(all_fields, std::optional<Field>(), &FieldSpec::field) ==
                  std::ssize(all_fields) - std::ssize(field_rows),
              "a Field has two rows, or comes after last_field");

[[nodiscard]] constexpr const FieldSpec& spec_of(Field field) {
  return all_fields[field_rows[static_cast<std::size_t>(field)]];
}

/// The number that a maximum limits: hp for max_hp. Nothing for any other.
[[nodiscard]] inline std::optional<Field> limited_by(Field maximum) {
  const auto* const left = std::ranges::find(all_fields, maximum, &FieldSpec::maximum);
  return left == all_fields.end() ? std::nullopt : left->field;
}

/// By folded key; null if the record has no such field.
template <class Record>
[[nodiscard]] constexpr const FieldSpec* find_field(std::string_view key) {
  const auto found = std::ranges::find(fields_of<Record>, key,
                                       [](const FieldSpec& spec) { return spec.name.key(); });
  return key.empty() || found == fields_of<Record>.end() ? nullptr : &*found;
}

/// The names of those of a record's fields that words can use.
template <class Record>
[[nodiscard]] std::vector<std::string_view> field_names() {
  std::vector<std::string_view> names;
  for (const FieldSpec& spec : fields_of<Record>) {
    if (!spec.name.text().empty() && !spec.has(field_flag::no_words)) {
      names.push_back(spec.name.text());
    }
  }
  return names;
}

/// The types in which a number is kept.
template <class T>
concept StoredNumber =
    std::same_as<T, int> || std::same_as<T, bool> || std::same_as<T, std::optional<int>>;

/// Calls `use` with a field's member in each of the records, which must be of the field's kind.
template <class Use, class Record, class... More>
void visit_field(const FieldSpec& spec, Use use, Record& record, More&... more) {
  std::visit(
      [&]<class T, class Owner>([[maybe_unused]] T Owner::* member) {
        if constexpr (std::same_as<Owner, std::remove_const_t<Record>>) {
          use(record.*member, more.*member...);
        }
      },
      spec.member);
}

/// The most that a number can be in this record.
template <class Record>
[[nodiscard]] int maximum_in(const Record& record, const FieldSpec& spec) {
  int maximum = spec.max;
  if (spec.maximum) {
    visit_field(
        spec_of(*spec.maximum),
        [&]<class T>([[maybe_unused]] const T& member) {
          if constexpr (std::same_as<T, int>) {
            maximum = member;
          }
        },
        record);
  }
  return maximum;
}

}  // namespace rest

#include "request/edit_words.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "model/notation.hpp"
#include "model/recharge.hpp"
#include "party/keys.hpp"
#include "party/values.hpp"
#include "text/parse.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

using What = decltype(Edit::what);

std::string_view value_of(const Word& word) {
  if (!word.value) {
    word.fail("this field needs a value: add =, += or -= and the value");
  }
  return *word.value;
}

/// The value of a field that can be set, but not added to.
std::string_view assigned_value(const Word& word) {
  if (word.op != Edit::Op::set) {
    word.fail("this field can only be set, with =");
  }
  return value_of(word);
}

template <class T>
T expect(std::optional<T> value, const Word& word, std::string_view wanted) {
  if (!value) {
    word.fail(fmt::format("the value must be {}", wanted));
  }
  return *std::move(value);
}

Edit::Number number_edit(const Word& word, const FieldSpec& spec, Index index, Id id = {}) {
  static const std::string whole = fmt::format("a whole number, up to {}", limits::number);
  Edit::Number number{.field = *spec.field, .index = index, .id = std::move(id)};
  std::string_view value = value_of(word);
  if (const std::size_t slash = value.find('/'); spec.maximum && slash != std::string_view::npos) {
    number.maximum = expect(parse_whole(assigned_value(word).substr(slash + 1)), word, whole);
    value = value.substr(0, slash);
  }
  if (spec.has(field_flag::halves)) {
    number.value = expect(parse_halves(value), word, "a whole number, or one with a half point");
  } else if (spec.shape == Shape::flag) {
    number.value = expect(parse_flag(assigned_value(word)), word, "yes or no") ? 1 : 0;
  } else if (spec.shape == Shape::die) {
    number.value = expect(parse_die(assigned_value(word)), word, "a die such as d8");
  } else {
    number.value = expect(parse_whole(value), word, whole);
  }
  return number;
}

Edit::List list_edit(const Word& word, const FieldSpec& spec, Index index, Id id = {}) {
  Edit::List list{.spec = &spec, .index = index, .id = std::move(id)};
  for (const std::string_view value : split(value_of(word), ',')) {
    if (!value.empty()) {
      list.values.emplace_back(value);
    }
  }
  return list;
}

/// An edit to a field that has no entries of its own.
What value_edit(const Word& word, const FieldSpec& spec, Index index = 0, Id id = {}) {
  if (spec.field) {
    return number_edit(word, spec, index, std::move(id));
  }
  if (spec.shape == Shape::list || spec.shape == Shape::features) {
    return list_edit(word, spec, index);
  }
  const std::string_view typed = assigned_value(word);
  Edit::Text text{&spec, std::move(id), std::string(typed)};
  if (spec.shape == Shape::period) {
    text.value = expect(parse_recharge(typed), word,
                        "short, long, extended, dawn or none, or amounts, as in short:1,long:all");
  } else if (spec.shape == Shape::roll) {
    text.value = expect(parse_dice_roll(typed), word, "a number or dice, such as 1d6+1");
  }
  return text;
}

/// An edit to "NAME" or "NAME.FIELD" among items, skills or resources. A name may have dots.
template <class Record, class IdOf>
What entry_edit(const Word& word, std::string_view path, IdOf id_of) {
  const std::size_t dot = path.rfind('.');
  const std::string detail = dot == std::string_view::npos ? "" : fold(path.substr(dot + 1));
  const FieldSpec* spec = find_field<Record>(detail);
  if (spec != nullptr && !spec->has(field_flag::no_words)) {
    path = path.substr(0, dot);
  } else if (const std::string fix = did_you_mean(detail, field_names<Record>()); !fix.empty()) {
    word.fail(fmt::format("unknown detail {}{}", quote(path.substr(dot + 1)), fix));
  } else {
    spec = &*std::ranges::find(fields_of<Record>, Shape::count, &FieldSpec::shape);
  }
  if (trim(path).empty()) {
    word.fail("say which one, after a dot: gear.torch, skills.stealth, resources.spells");
  }
  return value_edit(word, *spec, 0, id_of(trim(path)));
}

What item_edit(const BoundRules& rules, const Word& word, std::string_view path) {
  return entry_edit<Item>(word, path, [&](std::string_view name) { return rules.item_id(name); });
}

/// A score that is set with a sign, as in "con=+3", is given by its modifier.
What ability_edit(const BoundRules& rules, const Word& word, const FieldSpec& spec,
                  std::string_view name) {
  const auto ability = rules.find_ability(fold(name));
  if (!ability) {
    word.fail(
        fmt::format("say which ability, after a dot{}", suggest(name, names_of(rules.abilities))));
  }
  if (spec.field != Field::half_points || word.op != Edit::Op::set || !is_signed(value_of(word))) {
    return number_edit(word, spec, *ability);
  }
  const auto score = score_for_modifier(rules, value_of(word));
  if (!score) {
    word.fail(fmt::format(
        "a sign marks a modifier, and no score has this one in {}; give the score with no sign, "
        "or change it with += or -=",
        printable(rules.name)));
  }
  return Edit::Number{.field = Field::half_points, .index = *ability, .value = 2 * *score};
}

Edit::Setting setting_edit(const Word& word, const std::vector<Parameter>& parameters,
                           Index index) {
  const std::string_view typed = assigned_value(word);
  const auto value = parse_value(parameters[index], typed);
  if (!value && !typed.empty()) {
    word.fail(
        fmt::format("{} {}", parameters[index].id.text, explain_value(parameters[index], typed)));
  }
  return {index, value};
}

ClassLevels class_edit(const Word& word, std::string_view name) {
  if (trim(name).empty() || name.find_first_of("/+,(0123456789") != std::string_view::npos) {
    word.fail("name one class, after a dot, as in classes.NAME=3");
  }
  const auto levels = parse_whole(value_of(word));
  return {Id(trim(name)), expect(levels >= 0 ? levels : std::nullopt, word, "a count of levels")};
}

What hit_dice_edit(const Word& word, std::string_view path) {
  if (path.empty() && value_of(word).find_first_of("dD") != std::string_view::npos) {
    return expect(parse_hit_dice(assigned_value(word)), word, "dice such as d8 or 5d10+3d6");
  }
  Field field = Field::dice_left;
  int sides = 0;
  for (const std::string_view piece : split(path, '.')) {
    if (fold(piece) == "max") {
      field = Field::dice_max;
    } else if (const auto size = parse_die(piece)) {
      sides = *size;
    } else if (fold(piece) != "left") {
      word.fail("write hit_dice.d8 for those left, or hit_dice.d8.max");
    }
  }
  return number_edit(word, spec_of(field), static_cast<Index>(sides));
}

/// Commas part both activities and arguments, so what is not an activity joins the one before.
What routine_edit(const BoundRules& rules, const Word& word, const FieldSpec& spec,
                  std::string_view name) {
  if (rules.find_procedure(fold(name)) == nullptr) {
    word.fail(fmt::format("a routine is for a procedure, as in routine.NAME=ACTIVITY{}",
                          suggest(name, names_of(rules.procedures))));
  }
  Edit::List routine = list_edit(word, spec, 0, Id(name));
  std::vector<std::string>& activities = routine.values;
  for (const std::string& piece : std::exchange(activities, {})) {
    const bool starts_one =
        find_key(rules.activities, fold(piece.substr(0, piece.find('=')))).has_value();
    if (starts_one || activities.empty() || activities.back().find('=') == std::string::npos) {
      activities.push_back(piece);
    } else {
      activities.back() += "," + piece;
    }
  }
  return routine;
}

std::optional<What> sheet_edit(const BoundRules& rules, const Word& word) {
  if (word.sign != 0) {
    Edit::Number condition{
        .field = Field::condition, .id = Id(word.name), .value = word.sign == '+' ? 1 : 0};
    if (word.value) {
      condition.lasts = expect(parse_duration(assigned_value(word)), word, duration_forms);
    }
    return condition;
  }
  const std::size_t dot = word.name.find('.');
  if (dot == std::string_view::npos && rules.find_ability(fold(word.name))) {
    return ability_edit(rules, word, spec_of(Field::half_points), word.name);
  }
  const std::string_view path = dot == std::string_view::npos ? "" : word.name.substr(dot + 1);
  const std::vector<Key> keys = character_keys(rules);
  const Key* const key = match_key(word.name.substr(0, dot), keys);
  if (key == nullptr && find_key(rules.shared_tracks, fold(word.name))) {
    word.fail(fmt::format("this is the party's number; write party:{}=N", printable(word.name)));
  }
  if (key == nullptr || key->spec->has(field_flag::no_words)) {
    return std::nullopt;
  }
  const FieldSpec& spec = *key->spec;
  switch (spec.shape) {
    case Shape::abilities:
      return ability_edit(rules, word, spec, path);
    case Shape::classes:
      return class_edit(word, path);
    case Shape::input:
      return path.empty() ? std::optional(setting_edit(word, rules.word_tracks, key->index))
                          : std::nullopt;
    case Shape::hit_dice:
      return hit_dice_edit(word, path);
    case Shape::items:
      return item_edit(rules, word, path);
    case Shape::skills:
      return entry_edit<Skill>(word, path,
                               [&](std::string_view name) { return rules.skill_id(name); });
    case Shape::pools:
      return entry_edit<Resource>(word, path, [](std::string_view name) { return Id(name); });
    case Shape::routines:
      return routine_edit(rules, word, spec, path);
    default:
      if (spec.maximum && fold(path) == "max") {
        return value_edit(word, spec_of(*spec.maximum));
      }
      return dot == std::string_view::npos ? std::optional(value_edit(word, spec, key->index))
                                           : std::nullopt;
  }
}

Edit edit_of(const Word& word, What what) {
  return {.op = word.op, .what = std::move(what), .word = std::string(word.text)};
}

}  // namespace

std::optional<Edit> read_sheet_edit(const BoundRules& rules, const Word& word) {
  auto what = sheet_edit(rules, word);
  return what ? std::optional(edit_of(word, *std::move(what))) : std::nullopt;
}

Edit read_stock_edit(const BoundRules& rules, const Word& word) {
  if (word.sign != 0) {
    word.fail(fmt::format("write stock:{}{}=1", printable(word.name), word.sign));
  }
  return edit_of(word, item_edit(rules, word, word.name));
}

Edit read_setting_edit(const BoundRules& rules, const Word& word) {
  const auto input = find_key(rules.inputs, fold(word.name));
  if (!input) {
    word.fail(fmt::format("unknown setting {}{}", quote(word.name),
                          suggest(word.name, names_of(rules.inputs))));
  }
  return edit_of(word, setting_edit(word, rules.inputs, *input));
}

Edit read_party_edit(const BoundRules& rules, const Word& word) {
  const std::vector<Key> keys = party_keys(rules);
  const Key* const key = match_key(word.name, keys);
  if (key == nullptr || key->spec->has(field_flag::no_words)) {
    std::vector<std::string> words{"+NAME", "-NAME"};
    for (const std::string_view name : party_fields(rules)) {
      words.push_back(std::string(name) + "=");
    }
    word.fail(fmt::format("the party takes {}; for everyone in it, write all:",
                          list_of(Names(words.begin(), words.end()), "and")));
  }
  return edit_of(word, value_edit(word, *key->spec, key->index));
}

Names party_fields(const BoundRules& rules) {
  Names names = field_names<Party>();
  std::ranges::copy(names_of(rules.shared_tracks), std::back_inserter(names));
  return names;
}

Names sheet_fields(const BoundRules& rules) {
  Names names;
  for (const Key& key : character_keys(rules)) {
    if (!key.spec->has(field_flag::no_words)) {
      names.push_back(key.name);
    }
  }
  std::ranges::copy(names_of(rules.abilities), std::back_inserter(names));
  return names;
}

}  // namespace rest

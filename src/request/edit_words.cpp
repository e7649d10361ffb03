#include "request/edit_words.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "model/notation.hpp"
#include "party/scores.hpp"
#include "text/parse.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

using namespace std::string_view_literals;
using What = decltype(Edit::what);

constexpr std::array plain_numbers{std::pair("hp"sv, Part::hp), std::pair("maxhp"sv, Part::max_hp),
                                   std::pair("temphp"sv, Part::temp_hp),
                                   std::pair("level"sv, Part::level),
                                   std::pair("proficiencybonus"sv, Part::proficiency_bonus)};
constexpr std::array per_ability{std::pair("abilities"sv, Part::half_points),
                                 std::pair("abilitydamage"sv, Part::damage),
                                 std::pair("saves"sv, Part::save)};

template <class Table>
std::optional<Part> look_up(const Table& table, std::string_view key) {
  const auto* const found = std::ranges::find(table, key, &Table::value_type::first);
  return found == table.end() ? std::nullopt : std::optional(found->second);
}

std::string_view value_of(const Word& word) {
  if (!word.value) {
    word.fail("this field needs a value: add =, += or -= and the value");
  }
  return *word.value;
}

/// The value of a field that can be set, but not added to.
std::string_view whole_value_of(const Word& word) {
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

Edit::Number number(const Word& word, Part part, Index index = 0, Id id = {}) {
  Edit::Number number{.part = part, .index = index, .id = std::move(id)};
  std::string_view value = value_of(word);
  const std::string whole = fmt::format("a whole number, up to {}", limits::number);
  const bool pool = part == Part::hp || part == Part::dice_left || part == Part::resource_left;
  if (const std::size_t slash = value.find('/'); pool && slash != std::string_view::npos) {
    number.maximum = expect(parse_whole(whole_value_of(word).substr(slash + 1)), word, whole);
    value = value.substr(0, slash);
  }
  if (part == Part::half_points) {
    number.value = expect(parse_halves(value), word, "a whole number, or one with a half point");
  } else if (part == Part::item_improved) {
    number.value = expect(parse_flag(whole_value_of(word)), word, "yes or no") ? 1 : 0;
  } else if (part == Part::item_die) {
    number.value = expect(parse_die(whole_value_of(word)), word, "a die such as d8");
  } else {
    number.value = expect(parse_whole(value), word, whole);
  }
  return number;
}

/// An id, and the folded detail after its last dot if that is one of these. Ids may have dots.
std::pair<std::string_view, std::string> split_detail(
    const Word& word, std::string_view path, std::initializer_list<std::string_view> details) {
  const std::size_t dot = path.rfind('.');
  const std::string detail = dot == std::string_view::npos ? "" : fold(path.substr(dot + 1));
  const bool known = std::ranges::find(details, detail) != details.end();
  if (const std::string fix = did_you_mean(detail, details); !known && !fix.empty()) {
    word.fail(fmt::format("unknown detail {}{}", quote(path.substr(dot + 1)), fix));
  }
  const std::string_view id = trim(known ? path.substr(0, dot) : path);
  if (id.empty()) {
    word.fail("say which one, after a dot: gear.torch, skills.stealth, resources.spells");
  }
  return {id, known ? detail : ""};
}

/// A score that is set with a sign, as in "con=+3", is given by its modifier.
Edit::Number score_edit(const Rules& rules, const Word& word, Index ability) {
  if (word.op != Edit::Op::set || !is_signed(value_of(word))) {
    return number(word, Part::half_points, ability);
  }
  const auto score = score_for_modifier(rules, value_of(word));
  if (!score) {
    word.fail(fmt::format(
        "a sign marks a modifier, and no score has this one in {}; give the score with no sign, "
        "or change it with += or -=",
        printable(rules.name)));
  }
  return {.part = Part::half_points, .index = ability, .value = 2 * *score};
}

What item_edit(const Rules& rules, const Word& word, std::string_view path) {
  const auto [name, detail] =
      split_detail(word, path, {"count", "notches", "improved", "die", "kind", "tool"});
  const Id id = rules.item_id(name);
  if (detail == "kind" || detail == "tool") {
    return Edit::Text{detail == "kind" ? Edit::Text::Field::kind : Edit::Text::Field::tool, id,
                      std::string(whole_value_of(word))};
  }
  static constexpr std::array parts{std::pair("notches"sv, Part::item_notches),
                                    std::pair("improved"sv, Part::item_improved),
                                    std::pair("die"sv, Part::item_die)};
  return number(word, look_up(parts, detail).value_or(Part::item_count), 0, id);
}

What resource_edit(const Word& word, std::string_view path) {
  const auto [name, detail] = split_detail(word, path, {"left", "max", "recharge", "regain"});
  if (detail == "recharge") {
    return Edit::Recharge{Id(name),
                          expect(parse_period(whole_value_of(word)), word, list_of(period_names))};
  }
  if (detail == "regain") {
    return Edit::Recharge{Id(name), expect(parse_dice_roll(whole_value_of(word)), word,
                                           "a number or dice, such as 1d6+1")};
  }
  return number(word, detail == "max" ? Part::resource_max : Part::resource_left, 0, Id(name));
}

What hit_dice_edit(const Word& word, std::string_view path) {
  if (path.empty() && value_of(word).find_first_of("dD") != std::string_view::npos) {
    auto written =
        expect(parse_hit_dice(whole_value_of(word)), word, "dice such as d8 or 5d10+3d6");
    return Edit::AllHitDice{std::move(written.dice), written.follow_level};
  }
  Part part = Part::dice_left;
  int sides = 0;
  for (const std::string_view piece : split(path, '.')) {
    if (fold(piece) == "max") {
      part = Part::dice_max;
    } else if (const auto size = parse_die(piece)) {
      sides = *size;
    } else if (fold(piece) != "left") {
      word.fail("write hit_dice.d8 for those left, or hit_dice.d8.max");
    }
  }
  return number(word, part, static_cast<Index>(sides));
}

Edit::List list(const Word& word, Edit::List::Field field, Id id = {}) {
  Edit::List list{.field = field, .id = std::move(id)};
  for (const std::string_view value : split(value_of(word), ',')) {
    if (!value.empty()) {
      list.values.emplace_back(value);
    }
  }
  return list;
}

/// Commas part both activities and arguments, so what is not an activity joins the one before.
Edit::List routine_edit(const Rules& rules, const Word& word, std::string_view name) {
  if (rules.find_procedure(fold(name)) == nullptr) {
    word.fail(fmt::format("a routine is for a procedure, as in routine.NAME=ACTIVITY{}",
                          suggest(name, names_of(rules.procedures))));
  }
  Edit::List routine = list(word, Edit::List::Field::routine, Id(name));
  std::vector<std::string> activities;
  for (const std::string& piece : routine.values) {
    const bool starts_one =
        find_key(rules.activities, fold(piece.substr(0, piece.find('=')))).has_value();
    if (starts_one || activities.empty() || activities.back().find('=') == std::string::npos) {
      activities.push_back(piece);
    } else {
      activities.back() += "," + piece;
    }
  }
  routine.values = std::move(activities);
  return routine;
}

std::optional<What> nested_field(const Rules& rules, const Word& word, std::string_view head,
                                 std::string_view path) {
  if (const auto part = look_up(per_ability, head)) {
    const auto ability = find_ability(fold(path));
    if (!ability) {
      word.fail(fmt::format("say which ability, after a dot{}", suggest(path, ability_names)));
    }
    return part == Part::half_points ? score_edit(rules, word, *ability)
                                     : number(word, *part, *ability);
  }
  if (head == "hp" && fold(path) == "max") {
    return number(word, Part::max_hp);
  }
  if (head == "hitdice") {
    return hit_dice_edit(word, path);
  }
  if (head == "skills") {
    return number(word, Part::skill, 0, rules.skill_id(split_detail(word, path, {}).first));
  }
  if (head == "gear") {
    return item_edit(rules, word, path);
  }
  if (head == "resources") {
    return resource_edit(word, path);
  }
  return head == "routine" ? std::optional<What>(routine_edit(rules, word, path)) : std::nullopt;
}

std::optional<What> plain_field(const Rules& rules, const Word& word, std::string_view key) {
  if (const auto part = look_up(plain_numbers, key)) {
    return number(word, *part);
  }
  if (const auto ability = find_ability(key)) {
    return score_edit(rules, word, *ability);
  }
  if (const auto track = find_key(rules.tracks, key)) {
    return number(word, Part::track, *track);
  }
  if (const auto tracked = find_key(rules.lists, key)) {
    return list(word, Edit::List::Field::tracked, rules.lists[*tracked].id);
  }
  if (key == "proficiencies") {
    return list(word, Edit::List::Field::proficiencies);
  }
  if (key == "name" || key == "class") {
    return Edit::Text{key == "name" ? Edit::Text::Field::name : Edit::Text::Field::class_name,
                      {},
                      std::string(whole_value_of(word))};
  }
  return nested_field(rules, word, key, "");
}

Edit edit_of(const Word& word, What what) {
  return {.op = word.op, .what = std::move(what), .word = std::string(word.text)};
}

}  // namespace

std::optional<Edit> read_sheet_edit(const Rules& rules, const Word& word) {
  if (word.sign != 0) {
    return edit_of(
        word, Edit::Number{
                  .part = Part::condition, .id = Id(word.name), .value = word.sign == '+' ? 1 : 0});
  }
  const std::size_t dot = word.name.find('.');
  const std::string head = fold(word.name.substr(0, dot));
  auto what = dot == std::string_view::npos
                  ? plain_field(rules, word, head)
                  : nested_field(rules, word, head, word.name.substr(dot + 1));
  return what ? std::optional(edit_of(word, *std::move(what))) : std::nullopt;
}

Edit read_stock_edit(const Rules& rules, const Word& word) {
  if (word.sign != 0) {
    word.fail(fmt::format("write stock:{}{}=1", printable(word.name), word.sign));
  }
  return edit_of(word, item_edit(rules, word, word.name));
}

Edit read_setting_edit(const Rules& rules, const Word& word) {
  const auto input = find_key(rules.inputs, fold(word.name));
  if (!input) {
    word.fail(fmt::format("unknown setting {}{}", quote(word.name),
                          suggest(word.name, names_of(rules.inputs))));
  }
  const std::string_view typed = whole_value_of(word);
  const auto value = parse_value(rules.inputs[*input], typed);
  if (!value && !typed.empty()) {
    word.fail(fmt::format("{} {}", rules.inputs[*input].id.text,
                          explain_value(rules.inputs[*input], typed)));
  }
  return edit_of(word, Edit::Setting{*input, value});
}

Edit read_party_edit(const Word& word) {
  const std::string key = fold(word.name);
  if (key == "day") {
    return edit_of(word, number(word, Part::day));
  }
  if (key != "name") {
    word.fail("the party takes +NAME, -NAME, name= and day=; for everyone in it, write all:");
  }
  return edit_of(word, Edit::Text{.value = std::string(whole_value_of(word))});
}

Names sheet_fields(const Rules& rules) {
  Names names{"hp",     "max_hp",   "temp_hp",           "level",     "class",
              "name",   "hit_dice", "proficiency_bonus", "abilities", "ability_damage",
              "skills", "saves",    "proficiencies",     "gear",      "resources",
              "routine"};
  for (const Names& more : {names_of(rules.tracks), names_of(rules.lists),
                            Names(ability_names.begin(), ability_names.end())}) {
    names.insert(names.end(), more.begin(), more.end());
  }
  return names;
}

}  // namespace rest

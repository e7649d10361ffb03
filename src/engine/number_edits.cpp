#include "engine/number_edits.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "rest/engine.hpp"
#include "rest/error.hpp"
#include "rest/party_file.hpp"
#include "text/suggest.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

/// The pool's maximum for what is left of it, and the other way round.
std::optional<Part> partner_of(Part part) {
  constexpr std::array pools{std::pair(Part::hp, Part::max_hp),
                             std::pair(Part::dice_left, Part::dice_max),
                             std::pair(Part::resource_left, Part::resource_max)};
  for (const auto& [left, max] : pools) {
    if (part == left || part == max) {
      return part == left ? max : left;
    }
  }
  return std::nullopt;
}

bool is_what_is_left(Part part) {
  return part == Part::hp || part == Part::dice_left || part == Part::resource_left;
}

/// An edit to all passes over one who lacks the number, and any other is an error.
std::optional<Place> pass_over(const Edit& edit, const Character& character, std::string_view what,
                               std::string_view fix) {
  if (!edit.for_all) {
    fail_edit(edit, fmt::format("{} has no {}{}", printable(character.id.text), what,
                                fix.empty() ? "; set it with =" : fix));
  }
  return std::nullopt;
}

}  // namespace

void fail_edit(const Edit& edit, std::string_view cause) {
  throw Error(Fault::usage, fmt::format("{}: {}", quote(edit.word), cause));
}

template <class Declared, class Held>
void NumberEdits::check_new_id(const Edit& edit, const Id& id, const Declared& declared,
                               const Held& held, std::string_view what) {
  if (find_key(declared, id.key) || find_key(held, id.key)) {
    return;
  }
  const auto refuse_near_miss = [&](const auto& list) {
    for (const auto& known : list) {
      if (near_miss(id.key, known.id.key)) {
        fail_edit(edit, fmt::format("unknown {} {}; did you mean {}?", what, quote(id.text),
                                    quote(known.id.text)));
      }
    }
  };
  refuse_near_miss(declared);
  refuse_near_miss(held);
  journal_->events.push_back(
      {.who = edit.who,
       .what = event::Note{journal_->keep(fmt::format("{} is a new {}", id.text, what))}});
}

Index NumberEdits::item(const Edit& edit, const Id& id) {
  if (!find_key(party_->stock, id.key)) {
    check_new_id(edit, id, rules_->items, party_->items_of(edit.who), "item");
  }
  return item_entry(*party_, edit.who, id);
}

Index NumberEdits::resource(const Edit& edit, const Id& id) {
  std::vector<Resource>& resources = party_->characters[edit.who].resources;
  check_new_id(edit, id, std::span<const Entry>(), resources, "resource");
  if (!find_key(resources, id.key)) {
    resources.push_back({.id = id});
  }
  return find_key(resources, id.key).value_or(0);
}

Index NumberEdits::skill(const Edit& edit, const Id& id) {
  std::vector<Skill>& skills = party_->characters[edit.who].skills;
  check_new_id(edit, id, rules_->skills, skills, "skill");
  const Index index = find_key(skills, id.key).value_or(size_of(skills));
  if (index == skills.size()) {
    skills.push_back({id});
    touch({edit.who, Part::skill, index}).from.reset();
  }
  return index;
}

Index NumberEdits::condition(const Edit& edit, const Edit::Number& number) {
  Character& character = party_->characters[edit.who];
  check_new_id(edit, number.id, rules_->conditions, character.conditions, "condition");
  const auto rule = find_key(rules_->conditions, number.id.key);
  const Index index = condition_entry(character, rule ? rules_->conditions[*rule].id : number.id);
  if (Condition& entry = character.conditions[index]; !entry.held) {
    entry = {.id = entry.id, .held = false};
  }
  return index;
}

/// Nothing if the edit is to all, and this character has no such number to add to.
std::optional<Place> NumberEdits::place_of(const Edit& edit, const Edit::Number& number) {
  Place place{edit.who, number.part, number.index};
  if (number.part >= Part::item_count && number.part <= Part::item_die) {
    place.index = item(edit, number.id);
    return place;
  }
  if (edit.who == nobody) {
    return place;
  }
  Character& character = party_->characters[edit.who];
  const bool relative = edit.op != Edit::Op::set;
  const auto lacks = [&](std::string_view what, std::string_view fix) {
    return pass_over(edit, character, what, fix);
  };
  if (number.part == Part::condition) {
    place.index = condition(edit, number);
  } else if (number.part == Part::resource_left || number.part == Part::resource_max) {
    if (relative && !find_key(character.resources, number.id.key)) {
      return lacks("resource " + quote(number.id.text),
                   suggest(number.id.text, names_of(character.resources)));
    }
    place.index = resource(edit, number.id);
  } else if (number.part == Part::skill) {
    if (relative && !find_key(character.skills, number.id.key)) {
      return lacks("skill " + quote(number.id.text), "");
    }
    place.index = skill(edit, number.id);
  } else if ((number.part == Part::dice_left || number.part == Part::dice_max) &&
             place.index == 0) {
    if (character.hit_dice.size() != 1) {
      return lacks("single size of hit die", "; name the size, as in hit_dice.d8");
    }
    place.index = static_cast<Index>(character.hit_dice.front().sides);
  }
  return relative && !get(*party_, place) ? lacks(quote(field_name(*rules_, *party_, place)), "")
                                          : place;
}

void NumberEdits::apply(const Edit& edit, const Edit::Number& number) {
  const auto place = place_of(edit, number);
  if (!place) {
    return;
  }
  int value = number.value;
  if (const auto part = partner_of(place->part)) {
    const Place partner{place->owner, *part, place->index};
    const Place max = is_what_is_left(place->part) ? partner : *place;
    // A pool that is new is full, unless both of its numbers are given.
    if (number.maximum || (edit.op == Edit::Op::set && get(*party_, max) == 0 && !touched(max))) {
      change(edit, partner, Edit::Op::set, number.maximum.value_or(value));
    }
  }
  if (const Place temp{place->owner, Part::temp_hp};
      place->part == Part::hp && edit.op == Edit::Op::subtract) {
    const int absorbed = std::max(0, std::min(value, get(*party_, temp).value_or(0)));
    change(edit, temp, Edit::Op::subtract, absorbed);
    value -= absorbed;
  }
  const bool describes_item = place->part > Part::item_count && place->part <= Part::item_die;
  if (const Place count{place->owner, Part::item_count, place->index};
      describes_item && get(*party_, count) == 0 && !touched(count)) {
    change(edit, count, Edit::Op::set, 1);
  }
  change(edit, *place, edit.op, value);
  if (place->part == Part::level) {
    follow_level(edit);
  }
}

void NumberEdits::apply(const Edit& edit, const Edit::AllHitDice& dice) {
  Character& character = party_->characters[edit.who];
  const auto put = [&](const HitDice& pool) {
    change(edit, {edit.who, Part::dice_max, static_cast<Index>(pool.sides)}, Edit::Op::set,
           pool.max);
    change(edit, {edit.who, Part::dice_left, static_cast<Index>(pool.sides)}, Edit::Op::set,
           pool.left);
  };
  for (const HitDice& old : std::vector(character.hit_dice)) {
    put({.sides = old.sides});
  }
  std::ranges::for_each(dice.dice, put);
  std::erase_if(character.hit_dice, [](const HitDice& pool) { return pool.max == 0; });
  character.hit_dice_follow_level = dice.follow_level;
  follow_level(edit);
}

void NumberEdits::follow_level(const Edit& edit) {
  const Index who = edit.who;
  const Character& character = party_->characters[who];
  if (character.hit_dice_follow_level && character.hit_dice.size() == 1) {
    const HitDice pool = character.hit_dice.front();
    const int more = std::clamp(character.level.value_or(1), 1, limits::number) - pool.max;
    for (const Part part : {Part::dice_max, Part::dice_left}) {
      change(edit, {who, part, static_cast<Index>(pool.sides)}, Edit::Op::add, more);
    }
  }
}

void NumberEdits::change(const Edit& edit, Place place, Edit::Op op, int value) {
  constexpr int far_out_of_range = 1000 * limits::number;
  touch(place).set_by = op == Edit::Op::set ? &edit : nullptr;
  const int base = op == Edit::Op::set ? 0 : get(*party_, place).value_or(0);
  set(*party_, place,
      std::clamp(base + (op == Edit::Op::subtract ? -value : value), -far_out_of_range,
                 far_out_of_range));
}

NumberEdits::Touch& NumberEdits::touch(Place place) {
  const auto [position, is_new] =
      positions_.try_emplace({place.owner, place.part, place.index}, size_of(touches_));
  if (is_new) {
    touches_.push_back({place, get(*party_, place)});
  }
  return touches_[position->second];
}

bool NumberEdits::touched(Place place) const {
  return positions_.contains({place.owner, place.part, place.index});
}

std::pair<int, int> NumberEdits::range_of(Place place) const {
  switch (place.part) {
    case Part::hp:
      return {0, current_maximum(*rules_, *party_, place.owner)};
    case Part::dice_left:
    case Part::resource_left:
      return {0,
              get(*party_, {place.owner, partner_of(place.part).value_or(place.part), place.index})
                  .value_or(0)};
    case Part::track:
      return {rules_->tracks[place.index].min, rules_->tracks[place.index].max};
    case Part::half_points:
      return {0, 2 * limits::number};
    case Part::skill:
    case Part::save:
      return {-limits::number, limits::number};
    default:
      return {0, limits::number};
  }
}

void NumberEdits::limit(const Touch& touch) {
  const auto [low, high] = range_of(touch.place);
  const int value = get(*party_, touch.place).value_or(0);
  if (value >= low && value <= high) {
    return;
  }
  if (touch.set_by != nullptr) {
    const Index owner = touch.place.owner;
    fail_edit(
        *touch.set_by,
        fmt::format("{}{} must be from {} to {}{}",
                    owner == nobody ? "" : printable(party_->characters[owner].id.text) + "'s ",
                    printable(field_name(*rules_, *party_, touch.place)), low,
                    field_json(touch.place.part, high),
                    is_what_is_left(touch.place.part) && value > high
                        ? fmt::format("; to set the maximum too, write ={0}/{0}", value)
                        : ""));
  }
  set(*party_, touch.place, std::clamp(value, low, high));
}

void NumberEdits::keep_a_die_for_each_level(const Touch& level) {
  const Index who = level.place.owner;
  const Character& character = party_->characters[who];
  if (character.hit_dice.size() != 1 || character.hit_dice.front().max != level.from) {
    return;
  }
  const auto sides = static_cast<Index>(character.hit_dice.front().sides);
  if (touched({who, Part::dice_max, sides})) {
    return;
  }
  const int more =
      std::clamp(character.level.value_or(1), 1, limits::number) - character.hit_dice.front().max;
  for (const Place place :
       {Place{who, Part::dice_max, sides}, Place{who, Part::dice_left, sides}}) {
    if (!touched(place)) {
      set(*party_, place, touch(place).from.value_or(0) + more);
    }
  }
}

void NumberEdits::finish() {
  // A new maximum limits what is left, and much besides max_hp can lower that of hit points.
  for (const Touch& edited : std::vector(touches_)) {
    const auto [owner, part, index] = edited.place;
    if (part == Part::level) {
      keep_a_die_for_each_level(edited);
    }
    if (part == Part::dice_max || part == Part::resource_max) {
      touch({owner, partner_of(part).value_or(part), index});
    } else if (owner != nobody && (part <= Part::damage || part == Part::condition)) {
      touch({owner, Part::hp});
    }
  }
  for (const bool pools : {false, true}) {
    for (const Touch& edited : touches_) {
      if (is_what_is_left(edited.place.part) == pools) {
        limit(edited);
      }
    }
  }
  for (const Touch& edited : touches_) {
    if (const std::optional<int> now = get(*party_, edited.place); now && now != edited.from) {
      journal_->events.push_back(
          {.who = edited.place.owner, .what = event::Change{edited.place, edited.from, *now}});
    }
  }
}

}  // namespace rest

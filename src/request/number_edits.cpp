#include "request/number_edits.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "model/fields.hpp"
#include "model/recharge.hpp"
#include "rest/error.hpp"
#include "rest/party_file.hpp"
#include "text/suggest.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

/// An edit to all skips one who lacks the number, and any other is an error.
std::nullopt_t skip_or_fail(const Edit& edit, const Character& character, std::string_view what,
                            std::string_view fix = "; set it with =") {
  if (!edit.for_all) {
    fail_edit(edit, fmt::format("{} has no {}{}", printable(character.id.text), what, fix));
  }
  return std::nullopt;
}

/// Whether the edit would raise a number that is 0.
bool raises(const Edit& edit, const Edit::Number& number) {
  return number.maximum > 0 ||
         (edit.op == Edit::Op::subtract ? number.value < 0 : number.value > 0);
}

void take_oldest(std::vector<Batch>& batches, int count) {
  for (Batch& batch : batches) {
    const int taken = std::clamp(count, 0, batch.count);
    batch.count -= taken;
    count -= taken;
  }
  std::erase_if(batches, [](const Batch& batch) { return batch.count == 0; });
}

}  // namespace

void fail_edit(const Edit& edit, std::string_view cause) {
  throw Error(Fault::usage, fmt::format("{}: {}", quote(edit.word), cause));
}

void expect_not_own(const Edit& edit, const Character& character, std::string_view key) {
  if (character.keeps_as_own(fold(key))) {
    fail_edit(
        edit,
        fmt::format(
            R"(this would overwrite what you keep under {}'s {}; move that under "notes" first)",
            printable(character.id.text), quote(key)));
  }
}

void NumberEdits::note(const Edit& edit, std::string text) {
  journal_->events.push_back(
      {.who = edit.who, .what = event::Note{journal_->keep(std::move(text))}});
}

void NumberEdits::note_new(const Edit& edit, const Id& id, std::string_view what) {
  note(edit, fmt::format("{} is a new {}", id.text, what));
}

void NumberEdits::note_absent(const Edit& edit, std::string_view what) {
  if (!edit.for_all) {
    note(edit, fmt::format("{}has no {}", edit.who == the_party ? "the stock " : "", what));
  }
}

template <class Rule, class Entry>
bool NumberEdits::is_new_entry(const Edit& edit, const Id& id, const std::vector<Rule>& known,
                               Field field, const std::vector<Entry>& list, std::string_view what) {
  EntryIndex& index = index_of(edit.who, field, list);
  return !index.find(list, id) && is_new_id(edit, id, known, index.older(list), what);
}

std::optional<Index> NumberEdits::item(const Edit& edit, const Id& id, bool add) {
  std::vector<Item>& items = party_->items_of(edit.who);
  const bool is_new =
      !index_of(the_party, Field::item_count, party_->stock).find(party_->stock, id) &&
      is_new_entry(edit, id, rules_->items, Field::item_count, items, "item");
  const auto found = index_of(edit.who, Field::item_count, items).find(items, id);
  if (!add && !found) {
    note_absent(edit, id.text);
    return std::nullopt;
  }
  if (is_new) {
    note_new(edit, id, "item");
  }
  if (!found) {
    items.push_back({.id = id});
    return size_of(items) - 1;
  }
  // Only an item of the rules can be listed under several spellings.
  return find_key(rules_->items, id.key) ? item_entry(*party_, edit.who, id) : *found;
}

Index NumberEdits::resource(const Edit& edit, const Id& id) {
  std::vector<Resource>& resources = party_->characters[edit.who].resources;
  if (is_new_entry(edit, id, std::vector<Entry>(), Field::resource_left, resources, "resource")) {
    new_pools_.emplace_back(FieldRef{edit.who, Field::resource_max, size_of(resources)}, &edit);
    resources.push_back({.id = id});
  }
  return index_of(edit.who, Field::resource_left, resources).find(resources, id).value_or(0);
}

std::optional<Index> NumberEdits::pool(const Edit& edit, const Edit::Number& number) {
  const Character& character = party_->characters[edit.who];
  const std::vector<Resource>& pools = character.resources;
  const bool may_add = edit.op == Edit::Op::set && (raises(edit, number) || !edit.for_all);
  if (!may_add && !index_of(edit.who, Field::resource_left, pools).find(pools, number.id)) {
    return skip_or_fail(
        edit, character, "resource " + quote(number.id.text),
        pools.empty() ? "; set it with =" : suggest(number.id.text, names_of(pools)));
  }
  return resource(edit, number.id);
}

std::optional<Index> NumberEdits::skill(const Edit& edit, const Id& id) {
  Character& character = party_->characters[edit.who];
  if (const auto found =
          index_of(edit.who, Field::skill, character.skills).find(character.skills, id)) {
    return found;
  }
  if (edit.op != Edit::Op::set) {
    return skip_or_fail(edit, character, "skill " + quote(id.text));
  }
  if (is_new_entry(edit, id, rules_->skills, Field::skill, character.skills, "skill")) {
    note_new(edit, id, "skill");
  }
  const Index index = size_of(character.skills);
  character.skills.push_back({id});
  mark_edited({edit.who, Field::skill, index}).from.reset();
  return index;
}

std::optional<Index> NumberEdits::condition(const Edit& edit, const Edit::Number& number) {
  Character& character = party_->characters[edit.who];
  const Id& id = number.id;
  const bool is_new = is_new_entry(edit, id, rules_->conditions, Field::condition,
                                   character.conditions, "condition");
  if (const auto track = find_key(rules_->tracks, id.key); track && is_new) {
    fail_edit(edit, fmt::format("{0} is a number, not a condition; write {0}{1}",
                                rules_->tracks[*track].id.text, number.value > 0 ? "+=1" : "=0"));
  }
  if (number.value == 0 && !character.has(id.key)) {
    note_absent(edit, "condition " + id.text);
    return std::nullopt;
  }
  if (is_new) {
    note_new(edit, id, "condition");
  }
  const auto rule = find_key(rules_->conditions, id.key);
  std::vector<Condition>& conditions = character.conditions;
  const Index index = index_of(edit.who, Field::condition, conditions)
                          .find(conditions, id)
                          .value_or(size_of(conditions));
  if (index == size_of(conditions)) {
    conditions.push_back({.id = rule ? rules_->conditions[*rule].id : id, .held = false});
  }
  if (Condition& entry = character.conditions[index]; !entry.held) {
    entry = {.id = entry.id, .held = false};
  }
  return index;
}

std::optional<Index> NumberEdits::hit_die(const Edit& edit, const Edit::Number& number) {
  const Character& character = party_->characters[edit.who];
  if (number.index == 0) {
    if (character.hit_dice.size() != 1) {
      return skip_or_fail(edit, character, "single size of hit die",
                          "; name the size, as in hit_dice.d8");
    }
    return static_cast<Index>(character.hit_dice.front().sides);
  }
  if (!raises(edit, number) &&
      std::ranges::count(character.hit_dice, static_cast<int>(number.index), &HitDice::sides) ==
          0) {
    note_absent(edit, fmt::format("d{} hit dice", number.index));
    return std::nullopt;
  }
  return number.index;
}

/// Nothing if there is no such number to change, and the edit does not add one.
std::optional<FieldRef> NumberEdits::place_of(const Edit& edit, const Edit::Number& number) {
  const FieldSpec& spec = spec_of(number.field);
  if (number.field == Field::track) {
    expect_not_own(edit, party_->characters[edit.who], rules_->tracks[number.index].id.text);
  }
  std::optional<Index> index = number.index;
  if (spec.is_of<Item>()) {
    // Rules can ask whether one of their items is listed, even at 0.
    const bool lists = spec.shape == Shape::count && edit.op == Edit::Op::set &&
                       find_key(rules_->items, number.id.key);
    index = item(edit, number.id, lists || raises(edit, number));
  } else if (spec.is_of<Condition>()) {
    index = condition(edit, number);
  } else if (spec.is_of<Resource>()) {
    index = pool(edit, number);
  } else if (spec.is_of<Skill>()) {
    index = skill(edit, number.id);
  } else if (spec.is_of<HitDice>()) {
    index = hit_die(edit, number);
  }
  if (!index) {
    return std::nullopt;
  }
  const FieldRef ref{edit.who, number.field, *index};
  if (edit.op != Edit::Op::set && !get(*party_, ref)) {
    return skip_or_fail(edit, party_->characters[edit.who],
                        quote(field_name(*rules_, *party_, ref)));
  }
  return ref;
}

void NumberEdits::apply(const Edit& edit, const Edit::Number& number) {
  const auto ref = place_of(edit, number);
  if (!ref) {
    return;
  }
  int value = number.value;
  const FieldSpec& spec = spec_of(ref->field);
  if (const auto field = spec.maximum ? spec.maximum : limited_by(ref->field)) {
    const FieldRef partner{ref->owner, *field, ref->index};
    const FieldRef max = spec.maximum ? partner : *ref;
    // A pool that is new is full, unless both of its numbers are given.
    if (number.maximum || (edit.op == Edit::Op::set && get(*party_, max) == 0 && !is_edited(max))) {
      change(edit, partner, Edit::Op::set, number.maximum.value_or(value));
    }
  }
  if (const FieldRef temp{ref->owner, Field::temp_hp};
      ref->field == Field::hp && edit.op == Edit::Op::subtract) {
    const int absorbed = std::max(0, std::min(value, get(*party_, temp).value_or(0)));
    change(edit, temp, Edit::Op::subtract, absorbed);
    value -= absorbed;
  }
  const bool describes_item = spec.is_of<Item>() && spec.shape != Shape::count;
  if (const FieldRef count{ref->owner, Field::item_count, ref->index};
      describes_item && raises(edit, number) && get(*party_, count) == 0 && !is_edited(count)) {
    change(edit, count, Edit::Op::set, 1);
  }
  change(edit, *ref, edit.op, value);
  if (ref->field == Field::level) {
    follow_level(edit);
  }
}

void NumberEdits::apply(const Edit& edit, const WrittenHitDice& dice) {
  Character& character = party_->characters[edit.who];
  const auto put = [&](const HitDice& pool) {
    change(edit, {edit.who, Field::dice_max, static_cast<Index>(pool.sides)}, Edit::Op::set,
           pool.max);
    change(edit, {edit.who, Field::dice_left, static_cast<Index>(pool.sides)}, Edit::Op::set,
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

void NumberEdits::assign(const Edit& cause, FieldRef ref, int value) {
  change(cause, ref, Edit::Op::set, value);
  mark_edited(ref).set_by = nullptr;
  if (ref.field == Field::level) {
    follow_level(cause);
  }
}

void NumberEdits::follow_level(const Edit& edit) {
  const Index who = edit.who;
  const Character& character = party_->characters[who];
  if (character.hit_dice_follow_level && character.hit_dice.size() == 1) {
    const HitDice pool = character.hit_dice.front();
    const int more = std::clamp(character.level.value_or(1), 1, limits::number) - pool.max;
    for (const Field field : {Field::dice_max, Field::dice_left}) {
      change(edit, {who, field, static_cast<Index>(pool.sides)}, Edit::Op::add, more);
    }
  }
}

void NumberEdits::change(const Edit& edit, FieldRef ref, Edit::Op op, int value) {
  constexpr int far_out_of_range = 1000 * limits::number;
  mark_edited(ref).set_by = op == Edit::Op::set ? &edit : nullptr;
  const int before = get(*party_, ref).value_or(0);
  const int base = op == Edit::Op::set ? 0 : before;
  const int after = std::clamp(base + (op == Edit::Op::subtract ? -value : value),
                               -far_out_of_range, far_out_of_range);
  set(*party_, ref, after);
  if (ref.field == Field::item_count) {
    take_oldest(party_->items_of(ref.owner)[ref.index].batches, before - after);
  }
}

NumberEdits::EditedNumber& NumberEdits::mark_edited(FieldRef ref) {
  const auto [position, is_new] = positions_.try_emplace(ref, size_of(edited_));
  if (is_new) {
    edited_.push_back({ref, get(*party_, ref)});
  }
  return edited_[position->second];
}

bool NumberEdits::is_edited(FieldRef ref) const { return positions_.contains(ref); }

}  // namespace rest

#include "request/number_edits.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "evaluation/sheet_values.hpp"
#include "model/fields.hpp"
#include "model/recharge.hpp"
#include "rest/error.hpp"
#include "rest/party_file.hpp"
#include "text/suggest.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

/// The number that a maximum limits: hp for max_hp. Nothing for any other.
std::optional<Field> limited_by(Field maximum) {
  const auto* const left = std::ranges::find(all_fields, maximum, &FieldSpec::maximum);
  return left == all_fields.end() ? std::nullopt : left->field;
}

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

std::pair<int, int> NumberEdits::range_of(FieldRef ref) const {
  const FieldSpec& spec = spec_of(ref.field);
  if (ref.field == Field::hp) {
    return {spec.min, current_maximum(*rules_, *party_, ref.owner)};
  }
  if (spec.has(field_flag::named_by_rules)) {
    return {rules_->track(ref.field, ref.index).min, current_maximum(*rules_, *party_, ref)};
  }
  const auto most = spec.maximum ? get(*party_, {ref.owner, *spec.maximum, ref.index}) : spec.max;
  return {spec.min, most.value_or(0)};
}

std::string NumberEdits::explain_excess(const EditedNumber& edited, int value, int most) const {
  if (!spec_of(edited.ref.field).maximum || value <= most) {
    return "";
  }
  if (const int on_sheet = party_->characters[edited.ref.owner].max_hp;
      edited.ref.field == Field::hp && most != on_sheet) {
    return fmt::format("; max_hp is {}, but under the rules the maximum is now {}", on_sheet, most);
  }
  const auto* const number = std::get_if<Edit::Number>(&edited.set_by->what);
  const bool maximum_typed = number != nullptr && number->maximum;
  return maximum_typed ? "; what is left comes first, and then the maximum"
                       : fmt::format("; to set the maximum too, write ={0}/{0}", value);
}

void NumberEdits::limit(const EditedNumber& edited) {
  const auto [low, high] = range_of(edited.ref);
  const int value = get(*party_, edited.ref).value_or(0);
  if (value >= low && value <= high) {
    return;
  }
  if (edited.set_by != nullptr) {
    const Index owner = edited.ref.owner;
    fail_edit(
        *edited.set_by,
        fmt::format("{}{} must be from {} to {}{}",
                    owner == the_party ? "" : printable(party_->characters[owner].id.text) + "'s ",
                    printable(field_name(*rules_, *party_, edited.ref)), low,
                    field_json(edited.ref.field, high), explain_excess(edited, value, high)));
  }
  set(*party_, edited.ref, std::clamp(value, low, high));
}

void NumberEdits::keep_a_die_for_each_level(const EditedNumber& level) {
  const Index who = level.ref.owner;
  const Character& character = party_->characters[who];
  if (character.hit_dice.size() != 1 || character.hit_dice.front().max != level.from) {
    return;
  }
  const auto sides = static_cast<Index>(character.hit_dice.front().sides);
  if (is_edited({who, Field::dice_max, sides})) {
    return;
  }
  const int more =
      std::clamp(character.level.value_or(1), 1, limits::number) - character.hit_dice.front().max;
  for (const FieldRef ref :
       {FieldRef{who, Field::dice_max, sides}, FieldRef{who, Field::dice_left, sides}}) {
    if (!is_edited(ref)) {
      set(*party_, ref, mark_edited(ref).from.value_or(0) + more);
    }
  }
}

void NumberEdits::apply_limits() {
  // Maxima come first, since they limit what is left of the pools.
  for (const bool pools : {false, true}) {
    for (const EditedNumber& edited : edited_) {
      if (spec_of(edited.ref.field).maximum.has_value() == pools) {
        limit(edited);
      }
    }
  }
}

void NumberEdits::finish() {
  for (const auto& [max, edit] : new_pools_) {
    if (get(*party_, max) == 0) {
      const Character& character = party_->characters[max.owner];
      fail_edit(*edit, fmt::format("{} has no resource {}; to add it, give its size, as in =0/3",
                                   printable(character.id.text),
                                   quote(character.resources[max.index].id.text)));
    }
    const Resource& pool = party_->characters[max.owner].resources[max.index];
    note_new(*edit, pool.id,
             pool.recharge == Resource().recharge
                 ? fmt::format("resource; its recharge is {} unless you set {}.recharge=",
                               to_text(pool.recharge), pool.id.text)
                 : "resource");
  }
  // A new maximum limits what is left. That of hit points is a formula, which may read much.
  for (const EditedNumber& edited : std::vector(edited_)) {
    const auto [owner, field, index] = edited.ref;
    if (field == Field::level) {
      keep_a_die_for_each_level(edited);
    }
    if (const auto left = limited_by(field)) {
      mark_edited({owner, *left, index});
    }
    if (owner != the_party && spec_of(field).has(field_flag::in_formulas)) {
      mark_edited({owner, Field::hp});
    }
  }
  // What passes max_hp may rest on anything that was edited.
  for (Index who = 0; who < size_of(party_->characters); ++who) {
    if (party_->characters[who].hp > party_->characters[who].max_hp) {
      mark_edited({who, Field::hp});
    }
  }
  apply_limits();
  for (const EditedNumber& edited : edited_) {
    if (const std::optional<int> now = get(*party_, edited.ref); now && now != edited.from) {
      journal_->events.push_back(
          {.who = edited.ref.owner, .what = event::Change{edited.ref, edited.from, *now}});
    }
  }
}

}  // namespace rest

// After the edits: bringing each number within its limits, and recording what changed.

#include <algorithm>

#include <fmt/format.h>

#include "evaluation/sheet_values.hpp"
#include "model/fields.hpp"
#include "request/number_edits.hpp"
#include "rest/party_file.hpp"
#include "text/unicode.hpp"

namespace rest {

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

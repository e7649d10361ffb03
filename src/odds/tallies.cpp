#include "odds/tallies.hpp"

#include <algorithm>
#include <variant>

#include "engine/write_set.hpp"
#include "rest/party_file.hpp"

namespace rest {
namespace {

std::string tally_name(const Plan& plan, FieldRef ref) {
  if (ref.field == Field::condition) {
    return plan.party.characters[ref.owner].conditions[ref.index].id.text;
  }
  if (ref.field == Field::hp || is_track(ref.field)) {
    return ref.field == Field::hp ? "hp" : plan.rules->track(ref.field, ref.index).id.text;
  }
  const std::string name = field_name(*plan.rules, plan.party, ref);
  return ref.owner == the_party ? name.substr(name.find('.') + 1) : name;
}

/// Whether it is followed day by day.
bool is_risk(FieldRef ref) {
  return ref.field == Field::condition || ref.field == Field::hp ||
         (ref.owner == the_party && ref.field == Field::item_count);
}

bool is_tallied(const Plan& plan, FieldRef ref) {
  if (ref.owner != the_party && plan.is_away(ref.owner)) {
    return false;
  }
  if (is_risk(ref) || is_track(ref.field)) {
    return true;
  }
  if (ref.owner != the_party && !std::ranges::binary_search(plan.members, ref.owner)) {
    return false;
  }
  const std::optional<int> now = get(plan.party, ref);
  return now && std::ranges::any_of(plan.writes, [&](const auto& writes) {
           const auto written = writes->fields.find(ref.field);
           return written != writes->fields.end() && (written->second || now != 0);
         });
}

/// Whether an edit to this number changes nothing but numbers that the party already has.
bool has_number(const Party& party, Index who, const Edit::Number& number) {
  switch (number.field) {
    case Field::hp:
    case Field::temp_hp:
    case Field::track:
    case Field::damage:
    case Field::condition:
      return true;
    case Field::item_count:
      return find_key(party.items_of(who), number.id.key).has_value();
    case Field::resource_left:
      return find_key(party.characters[who].resources, number.id.key).has_value();
    default:
      return false;
  }
}

}  // namespace

void reserve_conditions(Plan& plan) {
  for (Character& character : plan.party.characters) {
    condition_entry(character, Id(dead_condition));
  }
  for (const Fight& fight : plan.request.fights) {
    for (const Edit& edit : fight.edits) {
      const auto* const number = std::get_if<Edit::Number>(&edit.what);
      if (number != nullptr && number->field == Field::condition) {
        condition_entry(plan.party.characters[edit.who], number->id);
      } else if (number != nullptr && number->field == Field::item_count &&
                 edit.op == Edit::Op::add) {
        item_entry(plan.party, edit.who, number->id);
      }
    }
  }
}

bool fights_fit_lanes(const Plan& plan) {
  return std::ranges::all_of(plan.request.fights, [&](const Fight& fight) {
    return std::ranges::all_of(fight.edits, [&](const Edit& edit) {
      const auto* const number = std::get_if<Edit::Number>(&edit.what);
      return number != nullptr && has_number(plan.party, edit.who, *number);
    });
  });
}

Odds blank_odds(const Plan& plan) {
  constexpr int most_days = 100;
  Odds odds;
  const int count = std::min(plan.request.days, most_days);
  for (int step = 1; step <= count; ++step) {
    odds.days.push_back(plan.request.days * step / count);
  }
  const Index characters = size_of(plan.party.characters);
  for (Index owner = 0; owner <= characters; ++owner) {
    for (const FieldRef ref : refs_of(plan.party, owner == characters ? the_party : owner)) {
      if (is_tallied(plan, ref)) {
        odds.tallies.push_back(
            {.ref = ref,
             .name = tally_name(plan, ref),
             .before = get(plan.party, ref).value_or(0),
             .at_risk = std::vector<std::uint64_t>(is_risk(ref) ? odds.days.size() : 0)});
      }
    }
  }
  return odds;
}

}  // namespace rest

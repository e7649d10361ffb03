#include "odds/tallies.hpp"

#include <algorithm>
#include <variant>

#include "engine/write_set.hpp"
#include "rest/party_file.hpp"

namespace rest {
namespace {

std::string tally_name(const Plan& plan, Place place) {
  if (place.part == Part::condition) {
    return plan.party.characters[place.owner].conditions[place.index].id.text;
  }
  if (place.part == Part::hp || place.part == Part::track) {
    return place.part == Part::hp ? "hp" : plan.rules->tracks[place.index].id.text;
  }
  const std::string name = field_name(*plan.rules, plan.party, place);
  return place.owner == nobody ? name.substr(name.find('.') + 1) : name;
}

/// Whether it is followed day by day.
bool is_risk(Place place) {
  return place.part == Part::condition || place.part == Part::hp ||
         (place.owner == nobody && place.part == Part::item_count);
}

bool is_tallied(const Plan& plan, Place place) {
  if (is_risk(place) || place.part == Part::track) {
    return true;
  }
  if (!plan.writes ||
      (place.owner != nobody && !std::ranges::binary_search(plan.members, place.owner))) {
    return false;
  }
  const auto written = plan.writes->fields.find(place.part);
  const std::optional<int> now = get(plan.party, place);
  return written != plan.writes->fields.end() && now && (written->second || now != 0);
}

}  // namespace

void reserve_conditions(Plan& plan) {
  for (Character& character : plan.party.characters) {
    condition_entry(character, Id(dead_condition));
  }
  for (const Fight& fight : plan.request.fights) {
    for (const Edit& edit : fight.edits) {
      const auto* const number = std::get_if<Edit::Number>(&edit.what);
      if (number != nullptr && number->part == Part::condition) {
        condition_entry(plan.party.characters[edit.who], number->id);
      }
    }
  }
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
    for (const Place place : places_of(plan.party, owner == characters ? nobody : owner)) {
      if (is_tallied(plan, place)) {
        odds.tallies.push_back(
            {.place = place,
             .name = tally_name(plan, place),
             .before = get(plan.party, place).value_or(0),
             .at_risk = std::vector<std::uint64_t>(is_risk(place) ? odds.days.size() : 0)});
      }
    }
  }
  return odds;
}

}  // namespace rest

#include "odds/gauges.hpp"

#include <map>
#include <tuple>
#include <variant>

#include "rest/party_file.hpp"

namespace rest::odds {
namespace {

/// The plan's party, with an entry for each condition that a fight may bring.
Party with_room_for_fights(const Plan& plan) {
  Party party = plan.party;
  for (Character& character : party.characters) {
    condition_entry(character, Id(dead_condition));
  }
  for (const Fight& fight : plan.request.fights) {
    for (const Edit& edit : fight.edits) {
      const auto* const number = std::get_if<Edit::Number>(&edit.what);
      if (number != nullptr && number->part == Part::condition) {
        condition_entry(party.characters[edit.who], number->id);
      }
    }
  }
  return party;
}

Gauge gauge_at(const Rules& rules, const Party& party, Place place, std::optional<Index> cell) {
  Gauge gauge{.place = place, .cell = cell, .before = get(party, place).value_or(0)};
  if (gauge.is_condition()) {
    const Id& id = party.characters[place.owner].conditions[place.index].id;
    gauge.name = id.text;
    gauge.condition = id.key;
  } else if (place.part == Part::hp) {
    gauge.name = "hp";
  } else if (place.part == Part::track) {
    gauge.name = rules.tracks[place.index].id.text;
  } else {
    gauge.name = field_name(rules, party, place);
    if (place.owner == nobody) {
      gauge.name.erase(0, gauge.name.find('.') + 1);
    }
  }
  return gauge;
}

}  // namespace

std::vector<Gauge> gauges_for(const Plan& plan) {
  const Party party = with_room_for_fights(plan);
  std::map<std::tuple<Index, Part, Index>, std::optional<Index>> cells;
  const auto add = [&](Index owner, Part part, Index count) {
    for (Index index = 0; index < count; ++index) {
      cells.try_emplace({owner, part, index});
    }
  };
  for (Index who = 0; who < size_of(party.characters); ++who) {
    add(who, Part::hp, 1);
    add(who, Part::track, size_of(plan.rules->tracks));
    add(who, Part::condition, size_of(party.characters[who].conditions));
  }
  add(nobody, Part::item_count, size_of(party.stock));
  for (const auto& [place, cell] : changing_places(plan)) {
    if (place.part != Part::day) {
      cells[{place.owner, place.part, place.index}] = cell;
    }
  }
  std::vector<Gauge> gauges;
  gauges.reserve(cells.size());
  for (const auto& [key, cell] : cells) {
    const auto [owner, part, index] = key;
    gauges.push_back(gauge_at(*plan.rules, party, {owner, part, index}, cell));
  }
  return gauges;
}

}  // namespace rest::odds

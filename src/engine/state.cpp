#include "engine/state.hpp"

#include <utility>

#include "engine/edits.hpp"
#include "engine/program.hpp"

namespace rest {
namespace {

void write_cell(const Plan& plan, Party& party, Place place, int value) {
  set(party, place, value);
  if (place.part == Part::condition && value >= Grant::first_grant) {
    const Grant& grant = plan.program->grants[static_cast<Index>(value - Grant::first_grant)];
    Condition& condition = party.characters[place.owner].conditions[place.index];
    condition.from = grant.from == nobody || grant.from == place.owner
                         ? ""
                         : party.characters[grant.from].id.text;
    condition.detail = grant.detail;
  }
}

}  // namespace

State start(const Plan& plan) { return {.cells = plan.program->cells}; }

Party party_in(const Plan& plan, const State& state) {
  const Program& program = *plan.program;
  Party party = state.after_fight ? *state.after_fight : plan.party;
  for (Index cell = 0; cell < size_of(program.homes); ++cell) {
    const int value = state.cells[cell];
    if (const auto* const place = std::get_if<Place>(&program.homes[cell])) {
      write_cell(plan, party, *place, value);
    } else if (const auto* const list = std::get_if<ListPlace>(&program.homes[cell]);
               list != nullptr && value > 0) {
      party.characters[list->who].lists[list->list] =
          program.list_values[static_cast<Index>(value - 1)];
    }
  }
  return party;
}

std::vector<std::pair<Place, Index>> changing_places(const Plan& plan) {
  std::vector<std::pair<Place, Index>> places;
  for (Index cell = 0; cell < size_of(plan.program->homes); ++cell) {
    if (const auto* const place = std::get_if<Place>(&plan.program->homes[cell])) {
      places.emplace_back(*place, cell);
    }
  }
  return places;
}

void apply_fight(const Plan& plan, State& state, const Fight& fight, Journal& journal) {
  if (fight.edits.empty()) {
    return;
  }
  auto party = std::make_shared<Party>(party_in(plan, state));
  apply_edits(*plan.rules, *party, fight.edits, journal);
  for (const auto& [place, cell] : changing_places(plan)) {
    state.cells[cell] = get(*party, place).value_or(0);
  }
  state.after_fight = std::move(party);
}

}  // namespace rest

#include <optional>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/program.hpp"
#include "rest/engine.hpp"

namespace rest {
namespace {

/// What the GM or a player gave, and the night had no use for.
void note_leftovers(const Plan& plan, const State& state, const PlayersDice& players,
                    Journal& journal) {
  const auto note = [&](Index who, std::string text) {
    journal.events.push_back(
        {.who = who, .day = state.days_done, .what = event::Note{journal.keep(std::move(text))}});
  };
  for (Index who = 0; who < size_of(plan.request.players_rolls); ++who) {
    if (const auto unused = players.unused(who); !unused.empty()) {
      note(who, fmt::format("rolls left over: {}", fmt::join(unused, ", ")));
    }
  }
  for (Index fight = state.fights_done; fight < size_of(plan.request.fights); ++fight) {
    note(nobody,
         fmt::format("there was no encounter {}, so its --encounter was not used", fight + 1));
  }
}

}  // namespace

Result resolve(Plan plan, Chooser* chooser, Dice* dice) {
  const Request& request = plan.request;
  SeededDice seeded(request.seed);
  ExtremeDice extreme(request.extreme.value_or(Extreme::lowest));
  ListedDice listed(request.rolls ? std::span(*request.rolls) : std::span<const int>());
  if (dice == nullptr) {
    dice = request.extreme ? static_cast<Dice*>(&extreme) : &seeded;
    dice = request.rolls ? &listed : dice;
  }
  PlayersDice players(request.players_rolls, *dice);

  Journal journal = plan.prologue;
  journal.events.reserve(plan.program->actions.size() / 2);
  if (chooser != nullptr) {
    chooser->follow(journal);
  }
  State state = start(plan);
  run(plan, state, {&players, chooser, &journal}, request.days);
  if (dice == &listed) {
    listed.expect_all_used();
  }
  note_leftovers(plan, state, players, journal);
  Party after = party_in(plan, state);
  return {std::move(plan), std::move(after), std::move(journal)};
}

}  // namespace rest

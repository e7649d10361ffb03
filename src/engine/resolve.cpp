#include <algorithm>
#include <optional>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/program.hpp"
#include "rest/engine.hpp"
#include "rest/error.hpp"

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

void check_length(const Plan& plan) {
  const std::int64_t told = std::ssize(plan.members) * std::int64_t{plan.request.days};
  if (told > limits::character_days) {
    throw Error(Fault::usage,
                fmt::format("{} characters for {} days are more than the limit of {} "
                            "character-days; take up to {} days at a time",
                            plan.members.size(), plan.request.days, limits::character_days,
                            limits::character_days / std::ssize(plan.members)));
  }
}

/// Plays the days in stretches, and makes room for the events to come at the rate so far. Left to
/// double, a long journal would need three times its size while it moved.
void run_all(const Plan& plan, State& state, const Table& table) {
  constexpr int stretch = 1000;
  std::vector<Event>& events = table.journal->events;
  for (int left = plan.request.days; left > 0; left -= stretch) {
    const std::size_t before = events.size();
    run(plan, state, table, std::min(left, stretch));
    const std::size_t rate = events.size() - before;
    if (left > stretch && events.size() + (2 * rate) > events.capacity()) {
      const std::size_t expected = rate * static_cast<std::size_t>(left / stretch);
      events.reserve(events.size() + expected + (expected / 8));
    }
  }
}

}  // namespace

Result resolve(Plan plan, Chooser* chooser, Dice* dice) {
  check_length(plan);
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
  run_all(plan, state, {&players, chooser, &journal});
  if (dice == &listed) {
    listed.expect_all_used();
  }
  note_leftovers(plan, state, players, journal);
  Party after = party_in(plan, state);
  return {std::move(plan), std::move(after), std::move(journal)};
}

}  // namespace rest

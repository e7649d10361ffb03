#include <algorithm>
#include <optional>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/interpreter.hpp"
#include "rest/engine.hpp"
#include "rest/error.hpp"

namespace rest {
namespace {

/// What the GM or a player gave, and the night had no use for.
void note_leftovers(const Request& request, const Interpreter& interpreter, Journal& journal) {
  const auto note = [&](Index who, std::string text) {
    journal.events.push_back(
        {.who = who, .day = request.days, .what = event::Note{journal.keep(std::move(text))}});
  };
  for (Index who = 0; who < size_of(request.players_rolls); ++who) {
    for (Index at = 0; at < size_of(request.players_rolls[who]); ++at) {
      const std::string& purpose = request.players_rolls[who][at].purpose.text;
      if (const auto unused = interpreter.dice().unused_faces(who, at); !unused.empty()) {
        note(who, fmt::format("rolls{}{} left over: {}", purpose.empty() ? "" : " for ", purpose,
                              fmt::join(unused, ", ")));
      }
    }
  }
  for (int fight = interpreter.fights_done().single(); fight < std::ssize(request.fights);
       ++fight) {
    note(the_party,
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

/// Every so often, makes room for the events to come at the rate so far. Left to double, a long
/// journal would need three times its size while it moved.
void reserve_events(std::vector<Event>& events, int days_done, int days) {
  constexpr int interval = 1000;
  if (days_done % interval != 0) {
    return;
  }
  const std::size_t per_day = (events.size() / static_cast<std::size_t>(days_done)) + 1;
  if (events.size() + (std::size_t{2} * interval * per_day) > events.capacity()) {
    const std::size_t expected = per_day * static_cast<std::size_t>(days - days_done);
    events.reserve(events.size() + expected + (expected / 8));
  }
}

Party play(const Plan& plan, const RunContext& context, const DayReader& read_day) {
  Interpreter interpreter(plan, context);
  for (int day = 1; day <= plan.request.days; ++day) {
    interpreter.play_night();
    if (read_day) {
      read_day(plan, interpreter.state().party(), *context.journal);
      *context.journal = plan.prologue;
    } else {
      reserve_events(context.journal->events, day, plan.request.days);
    }
  }
  note_leftovers(plan.request, interpreter, *context.journal);
  return std::move(interpreter.state().edit_party());
}

}  // namespace

Result resolve(Plan plan, Chooser* chooser, Dice* dice, const DayReader& read_day) {
  check_length(plan);
  const Request& request = plan.request;
  SeededDice seeded(request.seed);
  ExtremeDice extreme(request.extreme.value_or(Extreme::lowest));
  ListedDice listed(request.rolls ? std::span(*request.rolls) : std::span<const int>());
  if (dice == nullptr) {
    dice = request.extreme ? static_cast<Dice*>(&extreme) : &seeded;
    dice = request.rolls ? &listed : dice;
  }
  Journal journal = plan.prologue;
  if (chooser != nullptr) {
    chooser->follow(journal);
  }
  Party after = play(plan, {.dice = dice, .journal = &journal, .chooser = chooser}, read_day);
  if (dice == &listed) {
    listed.expect_all_used();
  }
  return {std::move(plan), std::move(after), std::move(journal), nullptr};
}

}  // namespace rest

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/admission.hpp"
#include "engine/clock.hpp"
#include "engine/interpreter.hpp"
#include "engine/write_set.hpp"
#include "evaluation/grants.hpp"
#include "request/edits.hpp"
#include "rest/engine.hpp"
#include "rest/error.hpp"
#include "text/shell.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

void edit_party(Plan& plan) {
  change_roster(*plan.rules, plan.party, plan.request, plan.prologue);
  apply_edits(*plan.rules, plan.party, plan.request.edits, plan.prologue, Granting::yes);
  const Index count = size_of(plan.party.characters);
  for (Index who = count - size_of(plan.request.joining); who < count; ++who) {
    if (const Character& newcomer = plan.party.characters[who]; newcomer.max_hp == 0) {
      const std::vector<std::string> lacking = lacking_words(*plan.rules, plan.party, who);
      throw Error(
          Fault::usage,
          fmt::format(
              "{} needs hit points to join; add a word such as {}{}", printable(newcomer.id.text),
              shell_word(name_in_words(newcomer) + ":hp=10/10"),
              lacking.empty() ? ""
                              : fmt::format(", or for the average {}", fmt::join(lacking, " "))));
    }
  }
}

void check_calendar(const Plan& plan) {
  if (plan.party.day + (std::int64_t{plan.days_in_a_night()} * plan.request.days) >
      limits::number) {
    throw Error(
        Fault::usage,
        fmt::format("this would take the party past day {}, which is the limit", limits::number));
  }
}

/// The party as the stages that are planned leave it, with the highest dice and no fights. That
/// does not depend on the request's dice, so a forecast and a replay settle the same choices.
Party look_ahead(const Plan& plan) {
  Plan earlier = plan;
  earlier.request.stages.resize(plan.writes.size());
  earlier.request.fights.clear();
  earlier.request.players_rolls.clear();
  ExtremeDice dice(Extreme::highest);
  Interpreter interpreter(earlier, {.dice = &dice});
  interpreter.play_night();
  return interpreter.state().party();
}

void plan_stage(Plan& plan, Stage& stage, Situation& situation) {
  const auto found = plan.writes.empty() ? std::nullopt : std::optional(look_ahead(plan));
  situation.party = found ? &*found : &plan.party;
  admit(situation, stage);
  stage.minutes = situation.minutes;
  stage.days = Passage(*stage.procedure, stage.minutes).days;
  check_calendar(plan);
  situation.party = &plan.party;
  for (const Remark& remark : stage.remarks) {
    const Index text = plan.prologue.keep(remark.text);
    Event& event = plan.prologue.events.emplace_back(Event{{nullptr, remark.skipped, remark.who},
                                                           remark.who,
                                                           0,
                                                           event::Note{text, Prominence::verbose}});
    if (remark.skipped != nullptr) {
      event.what = event::Skipped{text};
    }
  }
  plan.writes.push_back(std::make_shared<const WriteSet>(reserve_slots(situation, plan.party)));
}

/// Otherwise `--only` would quietly rest nobody.
void check_named_are_present(const Plan& plan) {
  for (Index who = 0; who < size_of(plan.request.only); ++who) {
    if (const Character& named = plan.party.characters[who];
        plan.request.only[who] && named.away()) {
      throw Error(Fault::refused, fmt::format("--only: {} is away; to bring them back, add {}",
                                              printable(named.id.text),
                                              shell_word(name_in_words(named) + ":-away")));
    }
  }
}

/// A mistake in a fight's words must show even on a night with no encounter.
void check_fights(const Plan& plan) {
  for (const Fight& fight : plan.request.fights) {
    Party party = plan.party;
    Journal unread;
    apply_edits(*plan.rules, party, fight.edits, unread);
  }
}

}  // namespace

Plan prepare(const BoundRules& rules, Party party, Request request) {
  Plan plan{.rules = &rules, .request = std::move(request), .party = std::move(party)};
  edit_party(plan);
  reserve_spoiled_items(rules, plan.party);
  check_fights(plan);
  check_named_are_present(plan);

  Situation situation(rules, plan.party, plan.request.inputs);
  situation.request = &plan.request;
  plan.members = situation.members();
  plan.inputs = situation.inputs;
  for (Stage& stage : plan.request.stages) {
    plan_stage(plan, stage, situation);
  }
  return plan;
}

int Plan::minutes() const {
  return std::transform_reduce(request.stages.begin(), request.stages.end(), 0, std::plus(),
                               std::mem_fn(&Stage::minutes));
}

int Plan::days_in_a_night() const {
  return std::transform_reduce(request.stages.begin(), request.stages.end(), 0, std::plus(),
                               std::mem_fn(&Stage::days));
}

}  // namespace rest

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/admission.hpp"
#include "engine/write_set.hpp"
#include "evaluation/grants.hpp"
#include "request/edits.hpp"
#include "rest/engine.hpp"
#include "rest/error.hpp"
#include "text/parse.hpp"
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

int length_of(const Request& request) {
  const Procedure& procedure = *request.procedure;
  const int minutes = request.minutes.value_or(procedure.least_minutes);
  if (minutes >= procedure.least_minutes && minutes <= procedure.most_minutes.value_or(minutes)) {
    return minutes;
  }
  std::string range = format_time(procedure.least_minutes);
  if (procedure.most_minutes != procedure.least_minutes) {
    range += procedure.most_minutes ? " to " + format_time(*procedure.most_minutes) : " or more";
  }
  throw Error(Fault::refused, fmt::format("{} takes {} hours, not {}; change --hours",
                                          quote(procedure.id.text), range, format_time(minutes)));
}

int days_in_a_night(const Plan& plan) {
  const int days = std::max(plan.request.procedure->days, plan.minutes / minutes_in_day);
  if (plan.party.day + (std::int64_t{days} * plan.request.days) > limits::number) {
    throw Error(
        Fault::usage,
        fmt::format("this would take the party past day {}, which is the limit", limits::number));
  }
  return days;
}

void plan_procedure(Plan& plan, Situation& situation) {
  Request& request = plan.request;
  situation.minutes = plan.minutes = length_of(request);
  plan.days_in_a_night = days_in_a_night(plan);
  admit(situation, request);
  for (const Remark& remark : request.remarks) {
    const Index text = plan.prologue.keep(remark.text);
    Event& event = plan.prologue.events.emplace_back(Event{{nullptr, remark.skipped, remark.who},
                                                           remark.who,
                                                           0,
                                                           event::Note{text, Prominence::verbose}});
    if (remark.skipped != nullptr) {
      event.what = event::Skipped{text};
    }
  }
  plan.writes = std::make_shared<const WriteSet>(reserve_slots(situation, plan.party));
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
  check_fights(plan);

  Situation situation(rules, plan.party, plan.request.inputs);
  situation.request = &plan.request;
  if (plan.request.procedure != nullptr) {
    plan_procedure(plan, situation);
  }
  plan.members = situation.members();
  plan.inputs = std::move(situation.inputs);
  return plan;
}

}  // namespace rest

// One day's events as headlines and a line for each character.

#include <algorithm>
#include <set>

#include "report/gist.hpp"
#include "report/remarks.hpp"
#include "report/summary.hpp"
#include "report/timeline.hpp"

namespace rest::report {
namespace {

class NightTeller {
 public:
  NightTeller(const Journal& journal, const Wording& wording)
      : journal_(&journal), wording_(&wording) {}

  void add(Turn turn) {
    const Event& first = turn.front();
    if (const auto* const rota = std::get_if<event::Rota>(&first.what)) {
      add_rota(*rota, *first.scene.step);
    } else if (const auto* const encounter = std::get_if<event::Encounter>(&first.what)) {
      story_.encounters.push_back(encounter_row(*encounter, *journal_, *wording_));
    } else if (in_watch(first)) {
      add_to_encounter(turn);
    } else {
      add_gist(turn);
    }
  }

  Story finish() {
    for (const Clause& clause : clauses_) {
      // A shift says as much as the bare choice to keep watch.
      if (clause.bare_activity == nullptr ||
          !on_rota_.contains({clause.who, clause.bare_activity})) {
        add_clause(clause.who == the_party ? story_.party : story_.characters[clause.who],
                   clause.text);
      }
    }
    story_.headlines = headlines_.take_rows(*wording_);
    return std::move(story_);
  }

 private:
  struct Clause {
    Index who = the_party;
    Text text;
    /// The activity, if all that there is to say is that it was done.
    const Activity* bare_activity = nullptr;
  };

  void add_gist(Turn turn) {
    const Index actor = actor_of(turn);
    const Gist gist = gist_of(turn, *journal_, *wording_);
    if (!is_headline(turn, *wording_)) {
      const bool bare = gist.checks.empty() && gist.outcome.empty();
      clauses_.push_back({actor, gist.whole(), bare ? turn.front().scene.activity : nullptr});
    } else if (actor == the_party) {
      headlines_.add({}, gist.whole());
    } else {
      headlines_.add(actor, gist.outcome, {gist.label, gist.checks});
    }
  }

  void add_rota(const event::Rota& rota, const Step& step) {
    const Activity& activity = wording_->rules().activities[step.watch.rota.value()];
    const auto shifts = rota.shifts.of(journal_->shifts);
    for (const Shift& shift : shifts) {
      if (shift.who) {
        on_rota_.emplace(*shift.who, &activity);
        clauses_.push_back({*shift.who, id_words(activity.id.text) + " " + format_shift(shift)});
      } else {
        const std::string when = shifts.size() > 1 ? " in hours " + format_shift(shift) : "";
        clauses_.push_back({the_party, {"nobody keeps watch" + when, Role::warning}});
      }
    }
  }

  void add_to_encounter(Turn turn) {
    const Gist gist = gist_of(turn, *journal_, *wording_);
    const Index actor = actor_of(turn);
    const auto* const check = std::get_if<event::Check>(&turn.front().what);
    if (gist.checks.empty() && gist.outcome.empty()) {
      return;
    }
    if (story_.encounters.empty()) {
      story_.encounters.push_back({.label = {"In the night", Role::bad}});
    }
    Row& row = story_.encounters.back();
    if (check != nullptr && !check->skill.empty()) {
      row.label += " (" + id_words(check->skill) + " " + gist.checks + ")";
    } else {
      add_clause(row.text, gist.checks);
    }
    if (actor != the_party && !gist.outcome.empty()) {
      add_clause(row.text, wording_->name(actor) + " " + gist.outcome);
    } else if (!std::holds_alternative<event::Note>(turn.back().what) ||
               said_.insert(gist.outcome.plain()).second) {
      add_clause(row.text, gist.outcome);
    }
  }

  const Journal* journal_;
  const Wording* wording_;
  Story story_;
  Remarks headlines_;
  std::vector<Clause> clauses_;
  std::set<std::pair<Index, const Activity*>> on_rota_;
  /// The notes of earlier encounters.
  std::set<std::string> said_;
};

}  // namespace

Story tell_night(std::span<const Event> events, const Journal& journal, const Wording& wording) {
  NightTeller teller(journal, wording);
  while (!events.empty()) {
    teller.add(take_turn(events));
  }
  return teller.finish();
}

}  // namespace rest::report

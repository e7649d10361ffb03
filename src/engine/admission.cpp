#include "engine/admission.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "engine/bonus.hpp"
#include "engine/clock.hpp"
#include "engine/length.hpp"
#include "engine/refusals.hpp"
#include "engine/requirements.hpp"
#include "engine/rota.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

using Origin = Choice::Origin;

class Admission {
 public:
  Admission(Situation& situation, Stage& stage) : situation_(&situation), stage_(&stage) {}

  void run() {
    std::erase_if(stage_->remarks, [&](const Remark& remark) { return !is_member(remark.who); });
    situation_->set_stage(*stage_);
    check_arguments();
    keep_the_best();
    add_unasked();
    if (procedure().most_tasks || procedure().sleeps) {
      find_obstacles();
      limit_tasks();
      keep_asleep();
    }
    yield_to_names();
    check_length_of_rest(evaluator());
    check_needs(evaluator());
    check_demands(evaluator());
  }

 private:
  [[nodiscard]] bool is_member(Index who) const {
    return situation_->member_position(who).has_value();
  }
  [[nodiscard]] const Procedure& procedure() const { return *stage_->procedure; }

  /// Answers for the choices as they stand, once the waking hours before a night have passed.
  Evaluator& evaluator() {
    if (!evaluator_) {
      situation_->minutes = length_of_rest(evaluator_.emplace(*situation_));
      Clock(*evaluator_).begin_rest(Passage(procedure(), situation_->minutes));
      plan_rota(*evaluator_);
    }
    return *evaluator_;
  }

  void choices_changed() {
    situation_->set_choices(stage_->choices);
    evaluator_.reset();
  }

  [[nodiscard]] const Character& sheet(Index who) const {
    return situation_->party->characters[who];
  }

  /// Why the sheet rules a character out.
  [[nodiscard]] std::string absence(Index who) const { return sheet(who).dead() ? "dead" : "away"; }

  /// Refuses a choice that was made by name, and marks any other for `remove_rejected`.
  void reject(const Choice& choice, const std::string& reason) {
    if (choice.origin == Origin::by_name) {
      refuse(*situation_, choice, printable(reason));
    }
    const auto obstacle = obstacles_.find(&choice);
    if (is_member(choice.who)) {
      stage_->remarks.push_back(
          {choice.who, choice.activity, obstacle == obstacles_.end() ? reason : obstacle->second});
    }
    rejected_.insert(&choice);
  }

  void remove_rejected() {
    if (rejected_.empty()) {
      return;
    }
    std::vector<Choice> kept;
    for (Choice& choice : stage_->choices) {
      if (!rejected_.contains(&choice)) {
        kept.push_back(std::move(choice));
      }
    }
    rejected_.clear();
    stage_->choices = std::move(kept);
    choices_changed();
    if (!obstacles_.empty()) {
      find_obstacles();
    }
  }

  [[nodiscard]] std::optional<std::string> fault_in(const Parameter& parameter,
                                                    const std::vector<Argument>& values) const {
    const int count = static_cast<int>(values.size());
    if (count > 0 && (count < parameter.fewest || count > parameter.most)) {
      const std::string range =
          parameter.fewest == parameter.most ? "" : fmt::format("{} to ", parameter.fewest);
      return fmt::format("it takes {}{} as its {}, not {}", range, parameter.most,
                         parameter.id.text, count);
    }
    for (const Argument& value : values) {
      const bool character = parameter.kind == Parameter::Kind::character;
      const auto who = static_cast<Index>(value.number);
      if (character && value.number < 0) {
        return fmt::format("nobody in the party is called {}", value.id.text);
      }
      if (character && !is_member(who)) {
        return fmt::format(
            "{} {}", sheet(who).id.text,
            situation_->request->takes_part(who) ? "is " + absence(who) : "takes no part");
      }
      if (character && std::ranges::count(values, value.number, &Argument::number) > 1) {
        return fmt::format("{} is named twice", sheet(who).id.text);
      }
    }
    return std::nullopt;
  }

  void check_arguments() {
    for (const Choice& choice : stage_->choices) {
      std::optional<std::string> fault =
          is_member(choice.who) ? std::nullopt : std::optional("they are " + absence(choice.who));
      for (Index index = 0; index < size_of(choice.arguments) && !fault; ++index) {
        fault = fault_in(choice.activity->parameters[index], choice.arguments[index]);
      }
      if (fault) {
        reject(choice, *fault);
      }
    }
    remove_rejected();
  }

  [[nodiscard]] Choice unasked_choice(const Activity& activity, Index who) const {
    Choice choice{.who = who, .activity = &activity, .origin = Origin::unasked};
    if (activity.default_option) {
      choice.option = &activity.options[*activity.default_option];
    }
    for (const Parameter& parameter : activity.parameters) {
      choice.arguments.push_back(preset_arguments(*situation_->rules, parameter, who));
    }
    return choice;
  }

  [[nodiscard]] bool is_too_busy_for(const Choice& choice) {
    const std::optional<Formula>& limit = procedure().most_tasks;
    const auto is_task = [&](const Choice* other) {
      return !other->activity->free && other->activity != choice.activity;
    };
    return limit && !choice.activity->free &&
           evaluator().try_evaluate(*limit, {.rule = &procedure(), .who = choice.who}) <=
               std::ranges::count_if(situation_->choices_of(choice.who), is_task);
  }

  /// The bonus in an activity's check, or the least of all for one who cannot make it.
  [[nodiscard]] int aptitude(const Choice& choice) {
    const Scope scope{.rule = choice.activity, .who = choice.who, .choice = &choice};
    const auto& check = choice.block().check;
    if (!check || is_too_busy_for(choice) ||
        can_attempt(evaluator(), *check, scope, evaluator().alive(choice.who)).none()) {
      return -Value::largest;
    }
    const auto bonus = [&] { return check_bonus(evaluator(), *check, scope, all_lanes()).amount; };
    return evaluator().try_compute(bonus).value_or(-Value::largest);
  }

  /// Of those whom `all:` asks to do what only one does, keeps the best, unless someone is named.
  void keep_the_best() {
    std::map<const Activity*, std::pair<std::pair<bool, int>, const Choice*>> best;
    for (const Choice& choice : stage_->choices) {
      if (choice.is_for_the_best()) {
        const std::pair fitness(!first_unmet(choice), aptitude(choice));
        auto& leader = best.try_emplace(choice.activity, fitness, &choice).first->second;
        if (fitness > leader.first) {
          leader = {fitness, &choice};
        }
      }
    }
    for (const Choice& choice : stage_->choices) {
      if (choice.origin == Origin::by_name) {
        best.erase(choice.activity);
      }
    }
    for (const Choice& choice : stage_->choices) {
      if (choice.is_for_the_best() && best[choice.activity].second != &choice) {
        rejected_.insert(&choice);
      }
    }
    remove_rejected();
  }

  void add_unasked() {
    for (const Activity& activity : situation_->rules->activities) {
      if (activity.unasked == Activity::Unasked::no_one || !procedure().offers(activity)) {
        continue;
      }
      std::vector<Choice> added;
      bool asked = false;
      for (const Index who : situation_->members()) {
        if (std::ranges::count(situation_->choices_of(who), &activity, &Choice::activity) > 0) {
          asked = true;
        } else if (activity.unlocked_by.empty() || is_unlocked(evaluator(), activity, who).any()) {
          added.push_back(unasked_choice(activity, who));
        }
      }
      if (activity.unasked == Activity::Unasked::everyone) {
        std::ranges::move(added, std::back_inserter(stage_->choices));
      } else if (!added.empty() && !asked) {
        stage_->choices.push_back(*std::ranges::max_element(
            added, {}, [&](const Choice& choice) { return aptitude(choice); }));
      }
      choices_changed();
    }
  }

  /// The first requirement that a choice is known not to meet.
  std::optional<Requirement> first_unmet(const Choice& choice) {
    for (const Requirement& requirement : requirements_of(*situation_->rules, choice)) {
      if (try_meets(evaluator(), requirement) == false) {
        return requirement;
      }
    }
    return std::nullopt;
  }

  /// Finds the choices that could not go ahead as things stand, and so have the least claim.
  void find_obstacles() {
    obstacles_.clear();
    for (const Choice& choice : stage_->choices) {
      if (const auto unmet =
              choice.origin != Origin::by_name ? first_unmet(choice) : std::nullopt) {
        obstacles_[&choice] = "needs " + describe(evaluator(), *unmet);
      }
    }
  }

  /// What `all:` or a routine asks must not get a choice by name refused, so where one would be,
  /// those that cannot go ahead either give way first.
  void yield_to_names() {
    const auto named = [](const Choice& choice) { return choice.origin == Origin::by_name; };
    if (std::ranges::all_of(stage_->choices, named) ||
        std::ranges::none_of(stage_->choices, named)) {
      return;
    }
    if (std::ranges::any_of(stage_->choices, [&](const Choice& choice) {
          return named(choice) && first_unmet(choice);
        })) {
      find_obstacles();
      for (const auto& [choice, reason] : obstacles_) {
        reject(*choice, reason);
      }
      remove_rejected();
    }
  }

  /// A character's tasks, those with the best claim first.
  [[nodiscard]] std::vector<const Choice*> tasks_by_claim(Index who) const {
    std::vector<const Choice*> tasks;
    std::ranges::copy_if(situation_->choices_of(who), std::back_inserter(tasks),
                         [](const Choice* choice) { return !choice->activity->free; });
    std::ranges::stable_sort(tasks, {}, [&](const Choice* choice) {
      return std::pair(obstacles_.contains(choice), choice->origin);
    });
    return tasks;
  }

  void limit_tasks() {
    const std::optional<Formula>& limit = procedure().most_tasks;
    if (!limit) {
      return;
    }
    for (const Index who : situation_->members()) {
      const auto most = static_cast<std::size_t>(
          max(evaluator().evaluate(*limit, {.rule = &procedure(), .who = who}), 0).single());
      const std::vector<const Choice*> tasks = tasks_by_claim(who);
      for (std::size_t index = most; index < tasks.size(); ++index) {
        reject(*tasks[index], fmt::format("there is time for only {} {}", most,
                                          most == 1 ? "activity" : "activities"));
      }
    }
    remove_rejected();
  }

  bool sleeps(Index who) {
    return evaluator().test(procedure().sleeps, {.rule = &procedure(), .who = who}).any();
  }

  /// Whether someone would sleep without the tasks that `all:` gave them, and the shifts that
  /// those bring. The others' shifts stay as they are.
  bool would_sleep_without_all(Index who) {
    using Nightly = NightlyRef::Kind;
    State& state = evaluator().state();
    std::vector<std::pair<NightlyRef, Value>> saved;
    for (const Choice* const choice : situation_->choices_of(who)) {
      if (choice->origin == Origin::all && !choice->activity->free) {
        for (const Nightly kind : {Nightly::dropped, Nightly::shift_start, Nightly::shift_end}) {
          const NightlyRef ref = evaluator().of_choice(kind, *choice);
          saved.emplace_back(ref, state.get(ref));
          state.set(ref, kind == Nightly::dropped ? 1 : 0);
        }
      }
    }
    const bool would = !saved.empty() && sleeps(who);
    for (const auto& [ref, value] : saved) {
      state.set(ref, value);
    }
    return would;
  }

  /// Each round takes one task from each who is kept awake. That lengthens the others' shifts.
  void keep_asleep() {
    for (bool changed = true; changed; remove_rejected()) {
      for (const Index who : situation_->members()) {
        if (!sleeps(who) && would_sleep_without_all(who)) {
          const std::vector<const Choice*> tasks = tasks_by_claim(who);
          const auto last =
              std::ranges::find(tasks.rbegin(), tasks.rend(), Origin::all, &Choice::origin);
          reject(**last, "it would leave too little time to sleep");
        }
      }
      changed = !rejected_.empty();
    }
  }

  Situation* situation_;
  Stage* stage_;
  std::optional<Evaluator> evaluator_;
  std::set<const Choice*> rejected_;
  /// Why some choices could not go ahead as things stand.
  std::map<const Choice*, std::string> obstacles_;
};

}  // namespace

void admit(Situation& situation, Stage& stage) { Admission(situation, stage).run(); }

}  // namespace rest

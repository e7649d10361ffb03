#include "engine/admission.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "engine/bonus.hpp"
#include "engine/refusals.hpp"
#include "engine/requirements.hpp"
#include "engine/rota.hpp"
#include "rules/walk.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

using Origin = Choice::Origin;

class Admission {
 public:
  Admission(Situation& situation, Request& request) : situation_(&situation), request_(&request) {}

  void run() {
    std::erase_if(request_->remarks, [&](const Remark& remark) { return !is_member(remark.who); });
    situation_->adopt(request_->choices);
    check_arguments();
    add_unasked();
    if (situation_->procedure->most_tasks || situation_->procedure->sleeps) {
      note_doubts();
      limit_tasks();
      keep_asleep();
    }
    yield_to_names();
    check_needs(*situation_);
    check_demands(*situation_);
  }

 private:
  [[nodiscard]] bool is_member(Index who) const {
    return std::ranges::binary_search(situation_->members, who);
  }
  [[nodiscard]] const Character& sheet(Index who) const {
    return situation_->party->characters[who];
  }

  /// Refuses a choice that was made by name, and marks any other to be swept away.
  void reject(const Choice& choice, const std::string& reason) {
    if (choice.origin == Origin::by_name) {
      refuse(*situation_, choice, printable(reason));
    }
    const auto doubt = doubts_.find(&choice);
    if (is_member(choice.who)) {
      request_->remarks.push_back(
          {choice.who, choice.activity, doubt == doubts_.end() ? reason : doubt->second});
    }
    rejected_.insert(&choice);
  }

  void sweep() {
    if (rejected_.empty()) {
      return;
    }
    std::vector<Choice> kept;
    for (Choice& choice : request_->choices) {
      if (!rejected_.contains(&choice)) {
        kept.push_back(std::move(choice));
      }
    }
    rejected_.clear();
    request_->choices = std::move(kept);
    situation_->adopt(request_->choices);
    if (!doubts_.empty()) {
      note_doubts();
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
        return fmt::format("{} {}", sheet(who).id.text,
                           sheet(who).dead() ? "is dead" : "takes no part");
      }
      if (character && std::ranges::count(values, value.number, &Argument::number) > 1) {
        return fmt::format("{} is named twice", sheet(who).id.text);
      }
    }
    return std::nullopt;
  }

  void check_arguments() {
    for (const Choice& choice : request_->choices) {
      std::optional<std::string> fault =
          is_member(choice.who) ? std::nullopt : std::optional("they are dead");
      for (Index index = 0; index < size_of(choice.arguments) && !fault; ++index) {
        fault = fault_in(choice.activity->parameters[index], choice.arguments[index]);
      }
      if (fault) {
        reject(choice, *fault);
      }
    }
    sweep();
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

  [[nodiscard]] int aptitude(const Choice& choice) const {
    Present present(*situation_);
    const Scope scope{.who = choice.who, .choice = &choice};
    const auto& check = choice.block().check;
    const auto skill = check ? best_skill(present, *check, scope) : std::nullopt;
    if (!check || !skill) {
      return -Term::highest;
    }
    const Term bonus = bonus_of(present.lowering().terms(),
                                check_addends(present.lowering(), *check, *skill, scope));
    return bonus.failed() ? -Term::highest : bonus.value;
  }

  void add_unasked() {
    for (const Activity& activity : situation_->rules->activities) {
      if (activity.unasked == Activity::Unasked::no_one ||
          !situation_->procedure->offers(activity)) {
        continue;
      }
      std::vector<Choice> added;
      for (const Index who : situation_->members) {
        if (std::ranges::count(situation_->choices_of(who), &activity, &Choice::activity) == 0) {
          added.push_back(unasked_choice(activity, who));
        }
      }
      if (activity.unasked == Activity::Unasked::everyone) {
        std::ranges::move(added, std::back_inserter(request_->choices));
      } else if (!added.empty() && added.size() == situation_->members.size()) {
        request_->choices.push_back(*std::ranges::max_element(
            added, {}, [&](const Choice& choice) { return aptitude(choice); }));
      }
      situation_->adopt(request_->choices);
    }
  }

  /// Finds the choices that could not go ahead as things stand, and so have the least claim.
  void note_doubts() {
    doubts_.clear();
    Present present(*situation_);
    for (const Choice& choice : request_->choices) {
      if (choice.origin == Origin::by_name) {
        continue;
      }
      for (const Requirement& requirement : requirements_of(present.lowering(), present, choice)) {
        if (requirement.met.is(0)) {
          doubts_.try_emplace(&choice, "needs " + describe(present, requirement));
        }
      }
    }
  }

  /// What `all:` or a routine asks must not get a choice by name refused, so where one would be,
  /// those that cannot go ahead either give way first.
  void yield_to_names() {
    const auto named = [](const Choice& choice) { return choice.origin == Origin::by_name; };
    if (std::ranges::all_of(request_->choices, named) ||
        std::ranges::none_of(request_->choices, named)) {
      return;
    }
    Present present(*situation_);
    const auto unmet = [](const Requirement& requirement) { return requirement.met.is(0); };
    if (std::ranges::any_of(request_->choices, [&](const Choice& choice) {
          return named(choice) &&
                 std::ranges::any_of(requirements_of(present.lowering(), present, choice), unmet);
        })) {
      note_doubts();
      for (const auto& [choice, reason] : doubts_) {
        reject(*choice, reason);
      }
      sweep();
    }
  }

  /// A character's tasks, those with the best claim first.
  [[nodiscard]] std::vector<const Choice*> tasks_by_claim(Index who) const {
    std::vector<const Choice*> tasks;
    std::ranges::copy_if(situation_->choices_of(who), std::back_inserter(tasks),
                         [](const Choice* choice) { return !choice->activity->free; });
    std::ranges::stable_sort(tasks, {}, [&](const Choice* choice) {
      return std::pair(doubts_.contains(choice), choice->origin);
    });
    return tasks;
  }

  void limit_tasks() {
    const auto most =
        static_cast<std::size_t>(situation_->procedure->most_tasks.value_or(Term::highest));
    for (const Index who : situation_->members) {
      const std::vector<const Choice*> tasks = tasks_by_claim(who);
      for (std::size_t index = most; index < tasks.size(); ++index) {
        reject(*tasks[index], fmt::format("there is time for only {} {}", most,
                                          most == 1 ? "activity" : "activities"));
      }
    }
    sweep();
  }

  void note_watch_minutes() {
    const Step* const night = watch_step(*situation_->rules, *situation_->procedure);
    if (night == nullptr) {
      return;
    }
    Present present(*situation_);
    const RotaRequest rota = rota_request(present, *night);
    const int until = present.require(rota_end(present.lowering(), *night), night->id.text);
    situation_->watch_minutes.assign(situation_->party->characters.size(), 0);
    lay_out_rota(
        rota.slots, until, rota.longest, [](const Slot&) { return true; },
        [&](const Slot& slot, int from, int to) {
          situation_->watch_minutes[slot.who] += to - from;
        });
  }

  /// Whether someone would sleep without the tasks that `all:` gave them. The rota is left as it
  /// is, unless their shift is one of those.
  bool would_sleep_without_all(Present& present, Index who) {
    std::vector<const Choice*> own = situation_->by_character[who];
    const auto from_all = [](const Choice* choice) {
      return choice->origin == Origin::all && !choice->activity->free;
    };
    const Step* const night = watch_step(*situation_->rules, *situation_->procedure);
    const bool loses_shift =
        night != nullptr && night->watch.rota &&
        std::ranges::any_of(own, [&](const Choice* choice) {
          return from_all(choice) &&
                 choice->activity == &situation_->rules->activities[*night->watch.rota];
        });
    const int minutes = loses_shift ? std::exchange(situation_->watch_minutes[who], 0) : 0;
    const bool loses_some = std::erase_if(situation_->by_character[who], from_all) > 0;
    const bool sleeps = loses_some && sleeps_now(present, who);
    situation_->by_character[who] = std::move(own);
    if (loses_shift) {
      situation_->watch_minutes[who] = minutes;
    }
    return sleeps;
  }

  bool sleeps_now(Present& present, Index who) const {
    return present.require(present.lowering().test(situation_->procedure->sleeps, {.who = who}),
                           situation_->procedure->id.text) != 0;
  }

  /// Each round takes one task from each who is kept awake. That lengthens the others' shifts.
  void keep_asleep() {
    for (bool changed = true; changed; sweep()) {
      note_watch_minutes();
      Present present(*situation_);
      for (const Index who : situation_->members) {
        if (!sleeps_now(present, who) && would_sleep_without_all(present, who)) {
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
  Request* request_;
  std::set<const Choice*> rejected_;
  std::map<const Choice*, std::string> doubts_;
};

}  // namespace

void admit(Situation& situation, Request& request) { Admission(situation, request).run(); }

}  // namespace rest

#include "app/ask_choices.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/completions.hpp"
#include "engine/interpreter.hpp"
#include "engine/rota.hpp"
#include "request/choice_words.hpp"
#include "text/parse.hpp"
#include "text/suggest.hpp"

namespace rest::app {
namespace {

constexpr std::string_view no_routine_answer = "-";

bool takes_hit_dice(const Activity* activity) {
  return activity->options.empty() && !activity->parameters.empty() &&
         activity->parameters.front().kind == Parameter::Kind::hit_dice;
}

/// The activity that a bare number is for.
const Activity* usual_use_of_hit_dice(const Plan& plan) {
  const auto found = std::ranges::find_if(plan.rules->activities, [&](const Activity& activity) {
    return takes_hit_dice(&activity) && is_offered(activity, plan.request.procedures());
  });
  return found != plan.rules->activities.end() ? &*found : nullptr;
}

bool starts_with_digit(std::string_view word) { return word.find_first_of("0123456789") == 0; }

/// "2" is two hit dice, and "2 6 3" gives their faces too.
void spell_out_hit_dice(Words& words, const Activity& activity) {
  const auto count = std::ranges::find_if(words, starts_with_digit);
  if (count == words.end()) {
    return;
  }
  const auto end = std::find_if_not(count + 1, words.end(), starts_with_digit);
  const Words faces(count + 1, end);
  if (!faces.empty() && parse_whole(*count) != std::ssize(faces)) {
    throw Error(Fault::usage, "give the number of hit dice, then all their faces or none: 2 6 3");
  }
  count->insert(0, activity.id.text + "=");
  if (const auto next = words.erase(count + 1, end); !faces.empty()) {
    words.insert(next, fmt::format("rolls.{}={}", activity.id.text, fmt::join(faces, ",")));
  }
}

bool names_its_subject(std::string_view word) { return word.find(':') < word.find('='); }

/// Those whose choices leave them no time to sleep.
Names sleepless(const Plan& plan) {
  Names names;
  for (const Stage& stage : plan.request.stages) {
    Situation situation = situation_of(plan, plan.party);
    situation.set_stage(stage);
    Evaluator evaluator(situation);
    plan_rota(evaluator);
    const Procedure& procedure = *stage.procedure;
    for (const Index who : plan.members) {
      if (procedure.sleeps &&
          evaluator.try_evaluate(*procedure.sleeps, {.rule = &procedure, .who = who}) == 0) {
        names.emplace_back(plan.party.characters[who].id.text);
      }
    }
  }
  return names;
}

}  // namespace

ChoiceAsker::ChoiceAsker(Dialogue& dialogue, Planner planner, const Answers& so_far)
    : dialogue_(&dialogue),
      planner_(std::move(planner)),
      so_far_(&so_far),
      plan_(planner_({})),
      order_(order_of_play(plan_)) {
  std::ignore = checked({});
}

ChoiceAsker::Amended ChoiceAsker::with(const Words& more) const {
  Words words = words_;
  words.insert(words.end(), more.begin(), more.end());
  Plan plan = planner_(words);
  return {std::move(words), std::move(plan)};
}

/// Plays on with the worst dice and the best, to meet any error now.
ChoiceAsker::Amended ChoiceAsker::checked(const Words& more) const {
  Amended next = with(more);
  if (next.plan.members != plan_.members ||
      !std::ranges::equal(next.plan.party.characters, plan_.party.characters, {}, &Character::id,
                          &Character::id)) {
    throw Error(Fault::usage, "say who takes part in the command, and not in an answer");
  }
  for (const Extreme extreme : {Extreme::lowest, Extreme::highest}) {
    Answers answers = *so_far_;
    rehearse(next.plan, answers, extreme);
  }
  return next;
}

bool ChoiceAsker::opens(const Choice& choice) const {
  return std::ranges::count(order_.opening, choice.activity) > 0;
}

std::vector<const Choice*> ChoiceAsker::choices_of(Index who) const {
  std::vector<const Choice*> own;
  for (const Stage& stage : plan_.request.stages) {
    for (const Choice& choice : stage.choices) {
      if (choice.who == who) {
        own.push_back(&choice);
      }
    }
  }
  return own;
}

bool ChoiceAsker::has_chosen(Index who) const {
  return std::ranges::count(plan_.request.without_routine, who) > 0 ||
         std::ranges::any_of(choices_of(who), [&](const Choice* choice) {
           return !opens(*choice) && !choice->is_for_the_best() &&
                  (choice->origin == Choice::Origin::by_name ||
                   choice->origin == Choice::Origin::all);
         });
}

/// The words of a routine that are in force: those that open the rest, or the others.
Words ChoiceAsker::routine_of(Index who, bool opening) const {
  Words words;
  for (const Choice* const choice : choices_of(who)) {
    if (choice->origin == Choice::Origin::routine && opens(*choice) == opening) {
      words.push_back(choice->activity->id.text + (choice->typed.empty() ? "" : "=") +
                      choice->typed);
    }
  }
  return words;
}

Menu ChoiceAsker::menu_of(Index who) const {
  Menu menu = menu_for(plan_, who, [&](const std::string& word) {
    Words words = read_answer(who, no_routine_answer);
    words.push_back(word);
    Plan plan = with(words).plan;
    plan.request.days = 1;
    Answers answers = *so_far_;
    return rehearse(plan, answers, Extreme::highest);
  });
  return without(std::move(menu), order_.opening);
}

Words ChoiceAsker::read_answer(Index who, std::string_view answer) const {
  Words words = split_words(answer);
  std::ranges::replace(words, no_routine_answer, no_routine_word);
  if (const Activity* const activity = usual_use_of_hit_dice(plan_)) {
    spell_out_hit_dice(words, *activity);
  }
  const std::string subject = name_in_words(plan_.party.characters[who]) + ":";
  if (!words.empty() && !names_its_subject(words.front())) {
    words.front().insert(0, subject);
    // The answer may set aside a routine of which these have been played.
    for (const std::string& played : routine_of(who, true)) {
      words.push_back(subject + played);
    }
  }
  return words;
}

/// Offers the menu first, then whatever else a word about `subject` might be.
Completer ChoiceAsker::completer(Menu menu, std::string subject) const {
  return [this, menu = std::move(menu), subject = std::move(subject)](std::string_view typed) {
    const std::string lead = names_its_subject(typed) ? "" : subject;
    Words all = complete_word(*plan_.rules, plan_.party, plan_.request.procedures(),
                              lead + std::string(typed));
    Words on_menu;
    for (std::string& word : all) {
      word.erase(0, lead.size());
      const std::string_view name = std::string_view(word).substr(0, word.find('='));
      if (word.starts_with(typed) && std::ranges::any_of(menu, [&](const Activity* activity) {
            return activity->id.text == name;
          })) {
        on_menu.push_back(word);
      }
    }
    if (!lead.empty()) {
      std::ranges::move(complete_word(*plan_.rules, plan_.party, {}, typed),
                        std::back_inserter(all));
    }
    return on_menu.empty() ? all : on_menu;
  };
}

void ChoiceAsker::ask_about_opening() {
  Words lines;
  for (const Activity* const activity : order_.opening) {
    Names doers;
    for (const Index who : plan_.members) {
      if (std::ranges::count(choices_of(who), activity, &Choice::activity) > 0) {
        doers.emplace_back(plan_.party.characters[who].id.text);
      }
    }
    if (leaves_a_choice(*activity) && (!doers.empty() || activity->unlocked_by.empty())) {
      const bool all = doers.size() == plan_.members.size();
      const std::string who = all ? "all" : list_of(doers, "and");
      lines.push_back(fmt::format("{}:{}", doers.empty() ? "nobody" : who, usage_of(*activity)));
    }
  }
  if (lines.empty()) {
    return;
  }
  dialogue_->tell(printable(fmt::format("To begin:  {}", fmt::join(lines, "  "))) + "\n");
  Amended next = dialogue_->ask({"Any change, as NAME:WORD? (Enter for none)", completer({}, "")},
                                [&](std::string_view answer) {
                                  const Words words = split_words(answer);
                                  if (!words.empty() && !names_its_subject(words.front())) {
                                    throw Error(Fault::usage, "begin with a name and a colon");
                                  }
                                  return checked(words);
                                });
  words_ = std::move(next.words);
  plan_ = std::move(next.plan);
}

bool ChoiceAsker::confirm_lost_sleep(const Plan& next) {
  const Names before = sleepless(plan_);
  Names newly = sleepless(next);
  std::erase_if(newly, [&](std::string_view name) { return std::ranges::count(before, name) > 0; });
  return newly.empty() ||
         dialogue_->ask_yes_or_no(
             fmt::format("  That costs {} their sleep. Go ahead?", list_of(newly, "and")), false);
}

void ChoiceAsker::ask_one(const Character& now, Index who, const Menu& menu) {
  std::string text = fmt::format("{}, {}/{} hp", now.id.text, now.hp, now.max_hp);
  if (std::ranges::any_of(menu, takes_hit_dice)) {
    for (const HitDice& pool : now.hit_dice) {
      text += fmt::format(", {}d{}", pool.left, pool.sides);
    }
  }
  if (const Words routine = routine_of(who, false); !routine.empty()) {
    text += fmt::format(" [{}]", fmt::join(routine, " "));
  }
  const auto parse = [&](std::string_view answer) {
    for (const std::string& typed : split_words(answer)) {
      if (typed != no_routine_answer &&
          std::ranges::count(order_.opening, find_activity(*plan_.rules, split_word(typed))) > 0) {
        throw too_late();
      }
    }
    return checked(read_answer(who, answer));
  };
  while (true) {
    Amended next = dialogue_->ask({text + ":", completer(menu, name_in_words(now) + ":")}, parse);
    if (confirm_lost_sleep(next.plan)) {
      words_ = std::move(next.words);
      plan_ = std::move(next.plan);
      return;
    }
  }
}

void ChoiceAsker::ask_each(const Party& now, const std::function<void()>& before_asking) {
  std::map<Index, Menu> menus;
  for (const Index who : plan_.members) {
    if (!now.characters[who].dead() && !has_chosen(who)) {
      if (Menu menu = menu_of(who); !menu.empty()) {
        menus[who] = std::move(menu);
      }
    }
  }
  if (menus.empty()) {
    return;
  }
  const Menu usual = usual_menu(*plan_.rules, menus);
  const bool any_hit_dice = std::ranges::any_of(menus, [&](const auto& each) {
    return std::ranges::count(each.second, usual_use_of_hit_dice(plan_)) > 0;
  });
  const bool any_routine = std::ranges::any_of(
      menus, [&](const auto& each) { return !routine_of(each.first, false).empty(); });
  before_asking();
  const std::size_t width = dialogue_->style().width;
  dialogue_->tell(fmt::format("\nWhat does each do? (Enter: {}{}; {}: back)\n{}",
                              any_routine ? "the [routine]; -: nothing" : "nothing",
                              any_hit_dice ? "; 2: two hit dice" : "", back_answer,
                              format_menu("", usual, width)));
  for (const auto& each : menus) {
    const Index who = each.first;
    // An earlier answer may have spoken for them, or taken the last of something.
    const Menu menu = has_chosen(who) ? Menu() : menu_of(who);
    if (!menu.empty()) {
      dialogue_->tell(format_own_menu(printable(now.characters[who].id.text), menu, usual, width));
      ask_one(now.characters[who], who, menu);
    }
  }
}

}  // namespace rest::app

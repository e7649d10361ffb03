#include <algorithm>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/console.hpp"
#include "app/play.hpp"
#include "request/choice_words.hpp"
#include "rules/bound_rules.hpp"

namespace rest::app {
namespace {

/// Plays the call through with the worst dice and the best, to meet its errors now.
Plan dry_run(const BoundRules& rules, const Party& party, const Call& call) {
  Plan plan = prepare(rules, party, read_request(rules, party, call));
  for (const Extreme extreme : {Extreme::lowest, Extreme::highest}) {
    ExtremeDice dice(extreme);
    std::ignore = resolve(plan, nullptr, &dice);
  }
  return plan;
}

bool has_chosen(const Plan& plan, Index who) {
  return std::ranges::any_of(plan.request.stages, [&](const Stage& stage) {
    return std::ranges::any_of(stage.choices, [&](const Choice& choice) {
      return choice.who == who && !choice.is_for_the_best() &&
             (choice.origin == Choice::Origin::by_name || choice.origin == Choice::Origin::all);
    });
  });
}

/// How to type each activity, as many to a line as fit. Empty if there are none.
std::string activity_menu(const Plan& plan) {
  constexpr std::size_t width = 78;
  std::string text;
  std::size_t column = width;
  for (const Activity& activity : plan.rules->activities) {
    if (is_offered(activity, plan.request.procedures())) {
      const std::string entry = "  " + printable(usage_of(activity));
      if (column + display_width(entry) > width) {
        text += '\n';
        column = 0;
      }
      text += entry;
      column += display_width(entry);
    }
  }
  return text;
}

std::string question_for(const Plan& plan, Index who) {
  const Character& character = plan.party.characters[who];
  std::string usual;
  for (const Stage& stage : plan.request.stages) {
    if (const std::optional<Index> routine = find_routine(character, *stage.procedure)) {
      usual += fmt::format(" [{}]", fmt::join(character.routines[*routine].words, " "));
    }
  }
  return printable(
      fmt::format("{}, {}/{} hp{}:", character.id.text, character.hp, character.max_hp, usual));
}

Call with_answer(Call call, const Character& character, std::string_view answer) {
  std::vector<std::string> words = split_words(answer);
  if (!words.empty() && words.front().find(':') >= words.front().find('=')) {
    words.front().insert(0, name_in_words(character) + ":");
  }
  std::ranges::move(words, std::back_inserter(call.words));
  return call;
}

}  // namespace

void ask_choices(const Console& console, const BoundRules& rules, const Party& party, Call& call) {
  Plan plan = dry_run(rules, party, call);
  std::string activities = activity_menu(plan);
  if (activities.empty()) {
    return;
  }
  for (Index who = 0; who < size_of(plan.party.characters); ++who) {
    if (!std::ranges::binary_search(plan.members, who) || has_chosen(plan, who)) {
      continue;
    }
    if (!activities.empty()) {
      console.tell(fmt::format("What does each do? Enter takes the [routine], or nothing.{}\n\n",
                               std::exchange(activities, "")));
    }
    ask(console, question_for(plan, who), [&](std::string_view answer) {
      Call answered = with_answer(call, plan.party.characters[who], answer);
      plan = dry_run(rules, party, answered);
      call = std::move(answered);
    });
  }
}

}  // namespace rest::app

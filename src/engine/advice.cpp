// What reports ask of the rules about a party as it stands.

#include <algorithm>

#include "engine/interpreter.hpp"
#include "engine/requirements.hpp"
#include "rest/engine.hpp"

namespace rest {
namespace {

bool surely_holds(Evaluator& evaluator, const std::optional<Formula>& test, const Scope& scope) {
  return !test || evaluator.try_evaluate(*test, scope).value_or(0) != 0;
}

void add_status(Evaluator& evaluator, Index who, std::vector<Reminder>& all) {
  for (const StatusRule& status : evaluator.rules().status) {
    if (status.for_party != (who == the_party) ||
        !surely_holds(evaluator, status.when, {.who = who})) {
      continue;
    }
    // A line that the sheet cannot fill in is left out. The rest that needs the value will say so.
    std::string text;
    if (evaluator.attempt([&] { text = evaluator.fill_in(status.note, {.who = who}); })
            .lanes()
            .none()) {
      all.push_back({.who = who, .text = std::move(text)});
    }
  }
}

bool is_scratch(const std::optional<Formula>& formula) {
  return formula && formula->op == Op::name && formula->reference.kind == Reference::Kind::scratch;
}

/// For each character, whether a step passed over them or remarked on their rest.
std::vector<bool> hindered_in(const Result& result) {
  std::vector<bool> hindered(result.after.characters.size());
  for (const Event& event : result.journal.events) {
    if (event.scene.step != nullptr && event.scene.activity == nullptr && event.who != the_party &&
        (std::holds_alternative<event::Skipped>(event.what) ||
         std::holds_alternative<event::Note>(event.what))) {
      hindered[event.who] = true;
    }
  }
  return hindered;
}

/// Whether an activity, asked for with no arguments, would spend a hit die to some purpose.
bool would_use_dice(Evaluator& evaluator, const Activity& activity, Index who) {
  const Character& character = evaluator.sheet(who);
  const auto pool =
      std::ranges::find_if(character.hit_dice, [](const HitDice& dice) { return dice.left > 0; });
  const auto spending = std::ranges::find_if(activity.block.effects, [](const Effect& effect) {
    const auto* const spend = std::get_if<Effect::Spend>(&effect.verb);
    return spend != nullptr && spend->dice_argument;
  });
  if (pool == character.hit_dice.end() || spending == activity.block.effects.end() ||
      activity.parameters.size() != 1) {
    return false;
  }
  const Choice choice{.who = who, .activity = &activity, .arguments = {{}}};
  const Scope scope{.who = who, .choice = &choice, .die = pool->sides};
  const auto& spend = std::get<Effect::Spend>(spending->verb);
  return surely_holds(evaluator, spend.only_while, scope) &&
         surely_holds(evaluator, spend.worth, scope) &&
         std::ranges::all_of(requirements_of(evaluator.rules(), choice),
                             [&](const Requirement& requirement) {
                               return try_meets(evaluator, requirement) == true;
                             });
}

}  // namespace

std::vector<Reminder> reminders(const BoundRules& rules, const Party& party,
                                std::span<const std::optional<int>> inputs) {
  const Situation situation(rules, party, inputs);
  Evaluator evaluator(situation);
  std::vector<Reminder> all;
  for (Index who = 0; who < size_of(party.characters); ++who) {
    const bool dead = party.characters[who].dead();
    for (const Condition& condition : party.characters[who].conditions) {
      if (condition.held && (!dead || condition.id.key == dead_condition)) {
        const auto rule = find_key(rules.conditions, condition.id.key);
        all.push_back(
            {who, &condition,
             rule ? evaluator.fill_in_leniently(rules.conditions[*rule].effect, {.who = who})
                  : ""});
      }
    }
    if (!dead) {
      add_status(evaluator, who, all);
    }
  }
  add_status(evaluator, the_party, all);
  return all;
}

std::vector<Hint> hit_dice_hints(const Result& result) {
  const Plan& plan = result.plan;
  std::vector<Hint> hints;
  if (plan.request.procedure == nullptr) {
    return hints;
  }
  const Situation situation = situation_of(plan, result.after);
  Evaluator evaluator(situation);
  // Scratch numbers are gone by now, so a step that waits on one is judged by how the rest went.
  const std::vector<bool> hindered = hindered_in(result);
  for (const Index who : situation.members()) {
    for (const Activity& activity : plan.rules->activities) {
      const auto& open = plan.rules->steps[activity.step].block.when;
      if (plan.request.procedure->offers(activity) &&
          std::ranges::count(situation.choices_of(who), &activity, &Choice::activity) == 0 &&
          would_use_dice(evaluator, activity, who) &&
          (is_scratch(open) ? !hindered[who] : surely_holds(evaluator, open, {.who = who}))) {
        hints.push_back({who, &activity});
      }
    }
  }
  return hints;
}

}  // namespace rest

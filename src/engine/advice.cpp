// What reports ask of the rules about a party as it stands.

#include <algorithm>

#include "engine/requirements.hpp"
#include "rest/engine.hpp"

namespace rest {
namespace {

void add_status(Present& present, Index who, std::vector<Reminder>& all) {
  for (const StatusRule& status : present.situation().rules->status) {
    if (status.for_party != (who == nobody) ||
        !present.lowering().test(status.when, {.who = who}).surely_true()) {
      continue;
    }
    // A line that the sheet cannot fill in is left out. The rest that needs the value will say so.
    bool complete = true;
    std::string text = present.text(status.note, {.who = who}, &complete);
    if (complete) {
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
    if (event.scene.step != nullptr && event.scene.activity == nullptr && event.who != nobody &&
        (std::holds_alternative<event::Skipped>(event.what) ||
         std::holds_alternative<event::Note>(event.what))) {
      hindered[event.who] = true;
    }
  }
  return hindered;
}

/// Whether an activity, asked for with no arguments, would spend a hit die to some purpose.
bool would_use_dice(Present& present, const Activity& activity, Index who) {
  const Character& character = present.situation().party->characters[who];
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
  Lowering& lowering = present.lowering();
  return lowering.test(spend.only_while, scope).surely_true() &&
         lowering.test(spend.worth, scope).surely_true() &&
         requirements_of(lowering, present, choice).empty();
}

}  // namespace

int current_maximum(const Rules& rules, const Party& party, Index who) {
  const Situation situation(rules, party, Situation::Members::none);
  Present present(situation);
  const Term maximum = present.lowering().maximum(who);
  return maximum.is_constant() ? maximum.value : party.characters[who].max_hp;
}

std::vector<Reminder> reminders(const Rules& rules, const Party& party,
                                std::span<const std::optional<int>> inputs) {
  Situation situation(rules, party);
  situation.inputs = input_values(rules, party.setting, inputs);
  Present present(situation);
  std::vector<Reminder> all;
  for (Index who = 0; who < size_of(party.characters); ++who) {
    const bool dead = party.characters[who].dead();
    for (const Condition& condition : party.characters[who].conditions) {
      if (condition.held && (!dead || condition.id.key == dead_condition)) {
        const auto rule = find_key(rules.conditions, condition.id.key);
        all.push_back({who, &condition,
                       rule ? present.text(rules.conditions[*rule].effect, {.who = who}) : ""});
      }
    }
    if (!dead) {
      add_status(present, who, all);
    }
  }
  add_status(present, nobody, all);
  return all;
}

std::vector<Hint> hit_dice_hints(const Result& result) {
  const Plan& plan = result.plan;
  std::vector<Hint> hints;
  if (plan.request.procedure == nullptr) {
    return hints;
  }
  Situation situation(*plan.rules, result.after);
  situation.inputs = plan.inputs;
  situation.minutes = plan.minutes;
  situation.adopt(plan.request.choices);
  Present present(situation);
  // Scratch numbers are gone by now, so a step that waits on one is judged by how the rest went.
  const std::vector<bool> hindered = hindered_in(result);
  for (const Index who : situation.members) {
    for (const Activity& activity : plan.rules->activities) {
      const auto& open = plan.rules->steps[activity.step].block.when;
      if (plan.request.takes_part(who) && plan.request.procedure->offers(activity) &&
          std::ranges::count(situation.choices_of(who), &activity, &Choice::activity) == 0 &&
          would_use_dice(present, activity, who) &&
          (is_scratch(open) ? !hindered[who]
                            : present.lowering().test(open, {.who = who}).surely_true())) {
        hints.push_back({who, &activity});
      }
    }
  }
  return hints;
}

}  // namespace rest

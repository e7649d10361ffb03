// What reports ask of the rules about a party as it stands.

#include <algorithm>
#include <functional>

#include <fmt/format.h>

#include "engine/interpreter.hpp"
#include "engine/requirements.hpp"
#include "model/notation.hpp"
#include "rest/engine.hpp"
#include "rest/error.hpp"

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
      all.push_back({.who = who, .text = std::move(text), .prominence = status.note.prominence});
    }
  }
}

std::string reminder_text(Evaluator& evaluator, Index who, const Condition& condition) {
  const std::vector<ConditionRule>& rules = evaluator.rules().conditions;
  const auto rule = find_key(rules, condition.id.key);
  std::string text = rule ? evaluator.fill_in_leniently(rules[*rule].effect, {.who = who}) : "";
  if (condition.lasts) {
    text += (text.empty() ? "" : "; ") + span_in_words(*condition.lasts);
  }
  return text;
}

/// The oldest batch of each item.
void add_perishables(const Party& party, Index owner, std::vector<Reminder>& all) {
  for (const Item& item : party.items_of(owner)) {
    if (!item.batches.empty()) {
      const Batch& oldest = item.batches.front();
      all.push_back({.who = owner,
                     .text = fmt::format("{} {} will spoil in {}", oldest.count, item.id.text,
                                         to_text(oldest.lasts))});
    }
  }
}

bool spends_hit_dice(const Effect& effect) {
  const auto* const spend = std::get_if<Effect::Spend>(&effect.verb);
  return spend != nullptr && spend->dice_argument;
}

/// The activity as its bare name asks for it. Nothing if it needs more words than that.
std::optional<Choice> bare_choice(const BoundRules& rules, const Activity& activity, Index who) {
  Choice choice{.who = who, .activity = &activity, .origin = Choice::Origin::routine};
  if (activity.default_option) {
    choice.option = &activity.options[*activity.default_option];
  } else if (!activity.options.empty()) {
    return std::nullopt;
  }
  for (const Parameter& parameter : activity.parameters) {
    if (!parameter.optional && !parameter.preset) {
      return std::nullopt;
    }
    choice.arguments.push_back(preset_arguments(rules, parameter, who));
  }
  return choice;
}

/// The same rest, with these choices added.
Result replayed_with(const Plan& plan, std::span<const Choice> choices) {
  Request request = plan.request;
  // The plan's party has had these already.
  request.leaving.clear();
  request.joining.clear();
  request.edits.clear();
  std::vector<Choice>& all = request.stages.front().choices;
  for (Choice& choice : all) {
    choice.origin = choice.origin == Choice::Origin::by_name ? Choice::Origin::all : choice.origin;
  }
  all.insert(all.end(), choices.begin(), choices.end());
  return resolve(prepare(*plan.rules, plan.party, std::move(request)));
}

/// Whether a change in `trial` is more than a cost, and left the party other than `actual`.
bool made_a_difference(const event::Change& change, const Party& trial, const Party& actual) {
  const Field field = change.ref.field;
  if (field == Field::dice_left || field == Field::resource_left || field == Field::item_count) {
    if (change.to < change.from) {
      return false;
    }
  }
  // The actual party may have no entry for these.
  return field == Field::item_count || field == Field::condition ||
         get(trial, change.ref) != get(actual, change.ref);
}

/// Adds a hint for each of the choices, all of one activity, that helps.
void add_hints(const Result& result, std::span<const Choice> choices, std::vector<Hint>& all) {
  enum class Use : std::uint8_t { none, unseen, wasted, helped };
  const Activity* const activity = choices.front().activity;
  const Result trial = replayed_with(result.plan, choices);
  std::vector<Use> uses(trial.after.characters.size());
  for (const Event& event : trial.journal.events) {
    if (event.scene.activity == activity && uses[event.scene.actor] != Use::helped) {
      Use& use = uses[event.scene.actor];
      if (const auto* const change = std::get_if<event::Change>(&event.what)) {
        use = made_a_difference(*change, trial.after, result.after) ? Use::helped : Use::wasted;
      } else if (std::holds_alternative<event::Began>(event.what)) {
        use = Use::unseen;
      } else if (std::holds_alternative<event::Skipped>(event.what)) {
        use = Use::wasted;
      }
    }
  }
  // What changes nothing itself may act through a later step.
  const bool healthier = !std::ranges::equal(trial.after.characters, result.after.characters,
                                             std::less_equal(), &Character::hp, &Character::hp);
  for (const Choice& choice : choices) {
    if (uses[choice.who] == Use::helped || (uses[choice.who] == Use::unseen && healthier)) {
      all.push_back({choice.who, activity});
    }
  }
}

}  // namespace

std::vector<Reminder> reminders(const BoundRules& rules, const Party& party,
                                std::span<const std::optional<int>> inputs) {
  const Situation situation(rules, party, inputs);
  Evaluator evaluator(situation);
  // The batches may not agree with a count that was changed by hand.
  Clock(evaluator).store();
  std::vector<Reminder> all;
  for (Index who = 0; who < size_of(party.characters); ++who) {
    if (party.characters[who].away()) {
      continue;
    }
    const bool dead = party.characters[who].dead();
    for (const Condition& condition : party.characters[who].conditions) {
      if (condition.held && (!dead || condition.id.key == dead_condition)) {
        all.push_back({who, &condition, reminder_text(evaluator, who, condition)});
      }
    }
    if (!dead) {
      add_status(evaluator, who, all);
      add_perishables(evaluator.state().party(), who, all);
    }
  }
  add_status(evaluator, the_party, all);
  add_perishables(evaluator.state().party(), the_party, all);
  return all;
}

std::vector<Hint> hints(const Result& result) {
  const Plan& plan = result.plan;
  const Request& request = plan.request;
  std::vector<Hint> all;
  // Another word would put listed dice out of step, and players who were asked have chosen.
  // Each hint costs another rest, which only a party that sits at a table is worth.
  if (request.stages.size() != 1 || request.days > 1 || request.rolls || request.offer_hit_dice ||
      plan.members.size() > limits::hinted_characters) {
    return all;
  }
  Situation situation = situation_of(plan, plan.party);
  situation.set_stage(request.stages.front());
  Evaluator evaluator(situation);
  for (const Activity& activity : plan.rules->activities) {
    if ((activity.unlocked_by.empty() &&
         std::ranges::none_of(activity.block.effects, spends_hit_dice)) ||
        !situation.stage->procedure->offers(activity)) {
      continue;
    }
    std::vector<Choice> unused;
    for (const Index who : plan.members) {
      const auto unlocked = [&] { return is_unlocked(evaluator, activity, who).as_value(); };
      if (auto choice = bare_choice(*plan.rules, activity, who);
          choice && evaluator.try_compute(unlocked) == 1 &&
          std::ranges::count(situation.choices_of(who), &activity, &Choice::activity) == 0) {
        unused.push_back(std::move(*choice));
      }
    }
    try {
      if (!unused.empty()) {
        add_hints(result, unused, all);
      }
    } catch (const Error&) {
      continue;  // What would be refused would not have helped.
    }
  }
  std::ranges::stable_sort(all, {}, &Hint::who);
  return all;
}

}  // namespace rest

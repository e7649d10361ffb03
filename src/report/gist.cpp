#include "report/gist.hpp"

#include <algorithm>
#include <map>
#include <vector>

#include <fmt/format.h>

#include "report/rolls.hpp"

namespace rest::report {
namespace {

const ConditionRule* condition_rule(FieldRef ref, const Wording& wording) {
  const auto& rules = wording.rules().conditions;
  const auto known =
      find_key(rules, wording.party().characters[ref.owner].conditions[ref.index].id.key);
  return known ? &rules[*known] : nullptr;
}

/// It goes without saying that a long rest fills the pools, unless some are left short.
bool is_full_recharge(const Scene& scene, const Party& party) {
  const auto recharges = [](const Effect& effect) {
    const auto* const recharge = std::get_if<Effect::Recharge>(&effect.verb);
    return recharge != nullptr && recharge->period != Period::short_rest;
  };
  const auto full = [](const Resource& resource) { return resource.left >= resource.max; };
  return scene.actor != the_party && std::ranges::any_of(scene.step->block.effects, recharges) &&
         std::ranges::all_of(party.characters[scene.actor].resources, full);
}

/// Whether a change that is no headline is told in its turn. `eventful` is for an activity, a
/// feature, a fight or a turn with dice.
bool is_told(const Event& event, const event::Change& change, bool eventful,
             const Wording& wording) {
  const FieldRef ref = change.ref;
  const Party& party = wording.party();
  switch (ref.field) {
    case Field::condition: {
      // One that is held is a reminder, and those in a group end as a matter of course.
      const bool held = party.characters[ref.owner].conditions[ref.index].held;
      const ConditionRule* const rule = condition_rule(ref, wording);
      return change.to != 0 ? !held || ref.owner != event.scene.actor
                            : !held && (rule == nullptr || rule->group.key.empty());
    }
    case Field::item_count:
      return change.to > change.from || (eventful && event.scene.activity == nullptr) ||
             as_supply(wording.rules(), party.items_of(ref.owner)[ref.index]) == nullptr;
    case Field::hp:
    case Field::temp_hp:
    case Field::track:
    case Field::dice_left:
    case Field::damage:
      return eventful;
    case Field::resource_left:
      return eventful || change.to < change.from || !is_full_recharge(event.scene, party);
    default:
      return ref.field != Field::day;
  }
}

bool rolls_an_input(const Scene& scene) {
  return scene.step != nullptr && !scene.step->block.effects.empty() &&
         std::holds_alternative<Effect::RollInput>(scene.step->block.effects.front().verb);
}

using DiceBySize = std::map<Index, int, std::greater<>>;

/// "2d10+1d6".
std::string dice_in_words(const DiceBySize& dice) {
  std::string text;
  for (const auto& [sides, count] : dice) {
    extend(text, "+", fmt::format("{}d{}", count, sides));
  }
  return text;
}

}  // namespace

Text Gist::whole() const {
  Text text = label;
  extend(text, " ", checks);
  extend(text, skipped ? ", " : ": ", outcome);
  return text;
}

bool is_death(const Party& party, const event::Change& change) {
  const FieldRef ref = change.ref;
  return ref.field == Field::condition && change.to != 0 &&
         party.characters[ref.owner].conditions[ref.index].id.key == dead_condition;
}

Prominence prominence_of(const Event& event, const Wording& wording) {
  if (const auto* const note = std::get_if<event::Note>(&event.what)) {
    return note->prominence;
  }
  if (const auto* const skipped = std::get_if<event::Skipped>(&event.what)) {
    return skipped->prominence;
  }
  const auto* const change = std::get_if<event::Change>(&event.what);
  Prominence given = Prominence::usual;
  if (change != nullptr && is_track(change->ref.field)) {
    given = wording.rules().track(change->ref.field, change->ref.index).prominence;
  } else if (change != nullptr && change->ref.field == Field::condition) {
    const ConditionRule* const rule = condition_rule(change->ref, wording);
    given = rule != nullptr ? rule->prominence : given;
    given = is_death(wording.party(), *change) ? Prominence::verbose : given;
  }
  return given == Prominence::headline && change->to < change->from ? Prominence::usual : given;
}

bool is_headline(Turn turn, const Wording& wording) {
  return std::ranges::any_of(turn, [&](const Event& event) {
    return prominence_of(event, wording) == Prominence::headline;
  });
}

Gist gist_of(Turn turn, const Journal& journal, const Wording& wording) {
  const Scene& scene = turn.front().scene;
  const Index actor = actor_of(turn);
  const bool eventful = is_named(scene) || has_dice(turn) || in_watch(turn.front());
  Gist gist;
  std::vector<Event> told;
  DiceBySize dice_spent;
  bool changed = false;
  for (const Event& event : turn) {
    const Prominence prominence = prominence_of(event, wording);
    const auto* const change = std::get_if<event::Change>(&event.what);
    gist.skipped = std::holds_alternative<event::Skipped>(event.what);
    // An activity's label has the arguments that it wrote.
    if (prominence == Prominence::verbose ||
        (scene.activity != nullptr && std::holds_alternative<event::Rewrite>(event.what))) {
      continue;
    }
    if (const auto* const check = std::get_if<event::Check>(&event.what)) {
      extend(
          gist.checks, ", ",
          (event.who == actor ? "" : wording.name(event.who) + " ") + format_check_briefly(*check));
    } else if (change != nullptr && change->ref.field == Field::dice_left &&
               scene.activity != nullptr && event.who == actor && change->to < change->from) {
      dice_spent[change->ref.index] += *change->from - change->to;
    } else if (change != nullptr ? prominence == Prominence::headline ||
                                       is_told(event, *change, eventful, wording)
                                 : !std::holds_alternative<event::Roll>(event.what)) {
      told.push_back(event);
      changed = changed || change != nullptr;
    }
  }
  gist.outcome = format_turn(told, actor, journal, wording, ", ");
  if (const auto* const roll = std::get_if<event::Roll>(&turn.back().what);
      roll != nullptr && rolls_an_input(scene)) {
    gist.outcome = std::to_string(roll->total);
  }
  const bool says_something = !gist.checks.empty() || !gist.outcome.empty();
  if (!dice_spent.empty()) {
    gist.label = id_words(rule_of(scene).id.text) + " " + dice_in_words(dice_spent);
  } else if (scene.activity != nullptr ? says_something || !gist.skipped
                                       : says_something && (eventful || rolls_an_input(scene) ||
                                                            (changed && actor == the_party))) {
    gist.label = turn_label(turn, journal, gist.outcome);
  }
  return gist;
}

}  // namespace rest::report

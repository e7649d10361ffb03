// What each kind of name in a formula stands for.

#include <algorithm>

#include "evaluation/evaluator.hpp"
#include "model/fields.hpp"
#include "text/parse.hpp"

namespace rest {
namespace {

using Nightly = NightlyRef::Kind;

/// The value of an argument that a scope is about, if it has one.
const Argument* argument_in(const Scope& scope, Index parameter) {
  const std::vector<Argument>& values = scope.choice->arguments[parameter];
  if (std::ranges::any_of(values, [&](const Argument& value) { return &value == scope.each; })) {
    return scope.each;
  }
  return values.empty() ? nullptr : &values.front();
}

/// The scope of a value that the engine itself asks for, which can name only the character.
Scope sheet_scope(const Scope& scope, Index ability = 0) {
  return {.rule = scope.rule, .who = scope.who, .ability = ability};
}

}  // namespace

Value Evaluator::name(const Formula& formula, const Scope& scope, const Mask& active) {
  using Kind = Reference::Kind;
  const Reference& reference = formula.reference;
  const Index index = reference.index;
  switch (reference.kind) {
    case Kind::fact:
      return fact(formula, scope, active);
    case Kind::sheet:
      return field(reference.on_sheet(scope.who), scope, active);
    case Kind::word_track:
      return word_track(formula, scope, active);
    case Kind::score:
      return score(index, scope, active);
    case Kind::modifier:
      return modifier(index, sheet_scope(scope), active);
    case Kind::sheet_score:
      return sheet_score(index, scope, active);
    case Kind::scratch:
      return state_.get(scratch(index, scope.who));
    case Kind::value:
      return scope.undamaged && index == rules_->score
                 ? sheet_score(scope.ability, scope, active)
                 : named_value(index, reference.detail, scope, active);
    case Kind::table:
      return table_cell(formula, scope, active);
    case Kind::input:
      return input(formula, scope, active);
    case Kind::argument:
      return argument(formula, scope, active);
    case Kind::chosen:
      return chosen_argument(formula, scope);
    case Kind::condition:
      return has_condition(scope.who, rules_->conditions[index].id.key).as_value();
    case Kind::skill: {
      const auto listed = find_key(sheet(scope.who).skills, rules_->skills[index].id.key);
      return listed ? state_.get(FieldRef{scope.who, Field::skill, *listed})
                    : absent(formula, scope, active);
    }
    case Kind::feature:
      return has_feature(index, scope, active).as_value();
    case Kind::resource:
    case Kind::pool: {
      const std::optional<FieldRef> ref = pool_ref(reference, scope);
      return ref ? state_.get(*ref) : 0;
    }
    case Kind::family:
    case Kind::period:
      break;  // Only `each` and `sum` take these.
    case Kind::stock:
    case Kind::gear:
      return item_number(reference, reference.kind == Kind::stock ? the_party : scope.who);
  }
  return 0;
}

Value Evaluator::fact(const Formula& formula, const Scope& scope, const Mask& active) {
  const Index who = scope.who;
  const auto tasks = [&](const Choice& choice) {
    return choice.activity->free ? 0 : stands(choice).as_value();
  };
  const auto watch_time = [&](const Choice& choice) {
    return state_.get(of_choice(Nightly::shift_end, choice)) -
           state_.get(of_choice(Nightly::shift_start, choice));
  };
  const auto on_watch = [&](const Choice& choice) {
    return covers(choice, *scope.minute).as_value();
  };
  const auto all_damage = [&] {
    Value sum;
    for (Index ability = 0; ability < size_of(rules_->abilities); ++ability) {
      sum = sum + state_.get(FieldRef{who, Field::damage, ability});
    }
    return sum;
  };
  // clang-format off
  switch (formula.reference.fact) {
    case Fact::hours:                return situation_->minutes / minutes_in_hour;
    case Fact::duration:             return situation_->minutes;
    case Fact::day:                  return state_.get(FieldRef{the_party, Field::day});
    case Fact::encounters:           return state_.get(NightlyRef{the_party, Nightly::encounters});
    case Fact::stressful_encounters: return state_.get(NightlyRef{the_party, Nightly::stressful_encounters});
    case Fact::class_name:           return intern(sheet(who).class_name);
    case Fact::hit_die:              return hit_die(scope, active);
    case Fact::hit_dice:             return hit_dice(Field::dice_left, scope, active);
    case Fact::hit_dice_max:         return hit_dice(Field::dice_max, scope, active);
    case Fact::ability_damage:       return all_damage();
    case Fact::tasks:                return sum_over_choices(who, tasks);
    case Fact::watch_time:           return sum_over_choices(who, watch_time);
    case Fact::on_watch:             return sum_over_choices(who, on_watch);
    case Fact::guarded:              return scope.guarded->as_value();
    case Fact::die:                  return scope.die;
    case Fact::attempt:              return scope.attempt;
    case Fact::natural:              return scope.check->natural;
    case Fact::bonus:                return scope.check->bonus;
    case Fact::total:                return scope.check->total;
    case Fact::dc:                   return scope.check->dc;
    case Fact::check_score:          return scope.check->score;
    case Fact::pool_number:          return scope.pool->number;
    case Fact::fights_described:     return situation_->stage != nullptr ? situation_->stage->fights_described : 0;
    case Fact::self:                 return who == scope.actor() ? 1 : 0;
    case Fact::ability:              return rules_->abilities[scope.ability].word;
    case Fact::sheet_score:          return sheet_score(scope.ability, scope, active);
    case Fact::damage:               return state_.get(FieldRef{who, Field::damage, scope.ability});
  }
  // clang-format on
  return 0;
}

Value Evaluator::field(FieldRef ref, const Scope& scope, const Mask& active) {
  std::optional<Value> value = state_.find(ref);
  return value ? *std::move(value)
               : fail({.kind = Failure::Kind::not_on_sheet, .lacking = ref}, scope, active);
}

Value Evaluator::maximum(const Scope& scope, const Mask& active) {
  const Value own = named_value(rules_->maximum, std::nullopt, sheet_scope(scope), active);
  return max(min(own, limits::number), 0);
}

Value Evaluator::track_maximum(FieldRef ref, const Scope& scope, const Mask& active) {
  const Track& track = rules_->track(ref.field, ref.index);
  const Scope own = sheet_scope(scope.about(ref.owner));
  return track.limit ? max(min(evaluate(*track.limit, own, active), track.max), 0) : track.max;
}

Value Evaluator::word_track(const Formula& formula, const Scope& scope, const Mask& active) {
  const Parameter& track = rules_->word_tracks[formula.reference.index];
  std::optional<int> choice = sheet(scope.who).word_tracks[formula.reference.index];
  if (!choice && track.preset) {
    choice = parse_value(track, *track.preset);
  }
  const auto value = choice ? track.read(*choice, formula.reference.detail) : std::nullopt;
  return value ? *value : absent(formula, scope, active);
}

/// 0 for an item that is missing or used up.
Value Evaluator::item_number(const Reference& reference, Index owner) const {
  const Id& item = rules_->items[reference.index].id;
  if (reference.field == Field::item_count) {
    return carried(owner, item);
  }
  const auto entry = find_key(state_.party().items_of(owner), item.key);
  return entry ? select(state_.get(FieldRef{owner, Field::item_count, *entry}) > 0,
                        state_.get(FieldRef{owner, reference.field, *entry}), 0)
               : 0;
}

Value Evaluator::named_value(Index index, std::optional<Index> overrides, const Scope& scope,
                             const Mask& active) {
  const NamedValue& value = rules_->values[index];
  for (Index depth = overrides.value_or(size_of(value.overrides)); depth-- > 0;) {
    const auto& [feature, formula] = value.overrides[depth];
    if (const Mask has = has_feature(feature, scope, active); has.any()) {
      const Value changed = evaluate(formula, scope, has);
      return (active - has).none()
                 ? changed
                 : select(has, changed, named_value(index, depth, scope, active - has));
    }
  }
  return evaluate(value.formula, scope, active);
}

Mask Evaluator::has_feature(Index index, const Scope& scope, const Mask& active) {
  const Feature& feature = rules_->features[index];
  if (scope.who == the_party) {
    return {};
  }
  const auto is_it = [&](const Id& listed) {
    return listed == feature.id || std::ranges::count(feature.spellings, listed) > 0;
  };
  if (std::ranges::any_of(sheet(scope.who).features, is_it)) {
    return active;
  }
  return feature.from ? test(*feature.from, sheet_scope(scope), active) : Mask();
}

Value Evaluator::score(Index ability, const Scope& scope, const Mask& active) {
  return named_value(rules_->score, std::nullopt, sheet_scope(scope, ability), active);
}

Value Evaluator::modifier(Index ability, const Scope& scope, const Mask& active) {
  Scope own = sheet_scope(scope, ability);
  own.undamaged = scope.undamaged;
  return named_value(rules_->modifier, std::nullopt, own, active);
}

Value Evaluator::sheet_score(Index ability, const Scope& scope, const Mask& active) {
  return field({scope.who, Field::half_points, ability}, scope, active) / 2;
}

Value Evaluator::hit_die(const Scope& scope, const Mask& active) {
  const std::vector<HitDice>& pools = sheet(scope.who).hit_dice;
  if (pools.empty()) {
    return hit_dice(Field::dice_max, scope, active);
  }
  const auto largest =
      std::ranges::find_if(pools, [](const HitDice& pool) { return pool.max > 0; });
  return (largest != pools.end() ? *largest : pools.front()).sides;
}

Value Evaluator::hit_dice(Field field, const Scope& scope, const Mask& active) {
  if (sheet(scope.who).hit_dice.empty()) {
    return fail({.kind = Failure::Kind::not_on_sheet, .lacking = {scope.who, Field::dice_max}},
                scope, active);
  }
  Value sum;
  for (const HitDice& pool : sheet(scope.who).hit_dice) {
    sum = sum + state_.get(FieldRef{scope.who, field, static_cast<Index>(pool.sides)});
  }
  return sum;
}

NightlyRef Evaluator::scratch(Index index, Index who) const {
  return {rules_->scratch[index].shared ? the_party : who, Nightly::scratch, index};
}

Mask Evaluator::has_condition(Index who, std::string_view key) const {
  const auto entry = find_key(sheet(who).conditions, key);
  return entry ? Mask(state_.get(FieldRef{who, Field::condition, *entry})) : Mask();
}

Mask Evaluator::alive(Index who) const {
  return who == the_party ? all_lanes() : ~has_condition(who, dead_condition);
}

Mask Evaluator::stands(const Choice& choice) const {
  return ~Mask(state_.get(of_choice(Nightly::dropped, choice)));
}

Mask Evaluator::covers(const Choice& choice, const Value& minute) const {
  const Mask before_end = minute < state_.get(of_choice(Nightly::shift_end, choice));
  return before_end.none()
             ? before_end
             : before_end & (state_.get(of_choice(Nightly::shift_start, choice)) <= minute) &
                   alive(choice.who);
}

Value Evaluator::input(const Formula& formula, const Scope& scope, const Mask& active) {
  const Index index = formula.reference.index;
  const Parameter& input = rules_->inputs[index];
  const auto read = [&](std::optional<int> given, const Mask& lanes) {
    const auto value = given ? input.read(*given, formula.reference.detail) : std::nullopt;
    return value ? *value : absent(formula, scope, lanes);
  };
  if (!input.rolled || situation_->inputs[index]) {
    return read(situation_->inputs[index], active);
  }
  if (state_.get(NightlyRef{the_party, Nightly::input_is_rolled, index}).is(0)) {
    return fail({.kind = Failure::Kind::not_rolled_yet, .formula = &formula}, scope, active);
  }
  Value result;
  for_each_distinct(
      state_.get(NightlyRef{the_party, Nightly::input, index}), active,
      [&](int rolled, const Mask& lanes) { result = select(lanes, read(rolled, lanes), result); });
  return result;
}

Value Evaluator::argument(const Formula& formula, const Scope& scope, const Mask& active) {
  const Reference& reference = formula.reference;
  const Parameter& parameter = scope.choice->activity->parameters[reference.index];
  std::optional<Value> value;
  if (parameter.kind == Parameter::Kind::item && reference.detail) {
    value = item_detail(reference, scope);
  } else if (const Argument* const given = argument_in(scope, reference.index)) {
    value = value_of(parameter, *given, reference.detail, scope.choice->who);
  }
  return value ? *std::move(value) : absent(formula, scope, active);
}

/// `read.hours`: the sum of the numbers that a character gave an activity, or the first word.
Value Evaluator::chosen_argument(const Formula& formula, const Scope& scope) {
  const Activity& activity = rules_->activities[formula.reference.index];
  const Index parameter = formula.reference.parameter;
  Value sum;
  for (const Choice* const choice : situation_->choices_of(scope.who)) {
    if (choice->activity != &activity || choice->arguments[parameter].empty()) {
      continue;
    }
    Value value = *value_of(activity.parameters[parameter], choice->arguments[parameter].front(),
                            std::nullopt, scope.who);
    if (formula.type == Type::word) {
      return value;
    }
    sum = add(sum, select(stands(*choice), value, 0), scope, all_lanes());
  }
  return formula.type == Type::word ? no_word : sum;
}

std::optional<Value> Evaluator::value_of(const Parameter& parameter, const Argument& argument,
                                         std::optional<Index> column, Index who) {
  using Kind = Parameter::Kind;
  if (parameter.kind == Kind::character) {
    return words_.intern(sheet(static_cast<Index>(argument.number)).id);
  }
  if (parameter.kind == Kind::item || parameter.kind == Kind::skill ||
      parameter.kind == Kind::text) {
    return words_.intern(argument.id);
  }
  if (parameter.kind == Kind::hit_dice && argument.number == Argument::until_full) {
    return sheet(who).hit_dice.empty() ? 0 : hit_dice(Field::dice_max, {.who = who});
  }
  return parameter.read(argument.number, column);
}

std::optional<Value> Evaluator::item_detail(const Reference& reference, const Scope& scope) {
  const std::optional<FieldRef> ref = argument_ref(reference, scope);
  const FieldSpec& spec = fields_of<Item>[*reference.detail];
  if (spec.field) {
    return ref ? state_.find(*ref) : std::nullopt;
  }
  if (ref) {
    const Item& item = state_.party().items_of(ref->owner)[ref->index];
    if (const std::string& text = item.*std::get<std::string Item::*>(spec.member); !text.empty()) {
      return intern(text);
    }
  }
  if (spec.name.text() == "tool" && rules_->usual_tool &&
      argument_in(scope, reference.index) != nullptr) {
    return evaluate(rules_->values[*rules_->usual_tool].formula, {.rule = scope.rule});
  }
  return std::nullopt;
}

std::optional<FieldRef> Evaluator::argument_ref(const Reference& reference,
                                                const Scope& scope) const {
  const Argument* const argument = argument_in(scope, reference.index);
  // An argument goes on naming the same item, even when the rules use the last of it up.
  auto ref = argument != nullptr ? locate_item(*situation_->party, scope.choice->who, argument->id)
                                 : std::nullopt;
  if (ref) {
    ref->field = reference.field;
  }
  return ref;
}

/// A word that is not given is simply unequal to all, but a number is a failure.
Value Evaluator::absent(const Formula& formula, const Scope& scope, const Mask& active) {
  return formula.type == Type::word
             ? no_word
             : fail({.kind = Failure::Kind::not_given, .formula = &formula}, scope, active);
}

int Evaluator::intern(std::string_view text) {
  return text.empty() ? no_word : words_.intern(Id(text));
}

}  // namespace rest

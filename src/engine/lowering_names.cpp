// What each kind of name in a formula comes to.

#include <algorithm>

#include "engine/lowering.hpp"

namespace rest {
namespace {

/// The value of an argument that a scope is about, if it has one.
const Argument* argument_in(const Scope& scope, Index parameter) {
  const std::vector<Argument>& values = scope.choice->arguments[parameter];
  const auto each =
      std::ranges::find_if(values, [&](const Argument& value) { return &value == scope.each; });
  if (each != values.end()) {
    return scope.each;
  }
  return values.empty() ? nullptr : &values.front();
}

/// A parameter and its value, for a reference to an input, an argument or a chosen activity's.
struct Given {
  const Parameter* parameter = nullptr;
  std::optional<Argument> value;

  [[nodiscard]] const Parameter::Choice& choice() const {
    return parameter->choices[static_cast<Index>(value->number)];
  }
};

Given given_for(const Situation& situation, const Reference& reference, const Scope& scope) {
  const Rules& rules = *situation.rules;
  if (reference.kind == Reference::Kind::input) {
    const std::optional<int> value = situation.inputs[reference.index];
    return {&rules.inputs[reference.index],
            value ? std::optional(Argument{.number = *value}) : std::nullopt};
  }
  if (reference.kind == Reference::Kind::argument) {
    const Argument* const value = argument_in(scope, reference.index);
    return {&scope.choice->activity->parameters[reference.index],
            value != nullptr ? std::optional(*value) : std::nullopt};
  }
  const Activity& activity = rules.activities[reference.index];
  for (const Choice* const choice : situation.choices_of(scope.who)) {
    if (choice->activity == &activity && !choice->arguments[reference.parameter].empty()) {
      return {&activity.parameters[reference.parameter],
              choice->arguments[reference.parameter].front()};
    }
  }
  return {};
}

}  // namespace

Term Lowering::name(const Formula& formula, const Scope& scope) {
  const Reference& reference = formula.reference;
  switch (reference.kind) {
    case Reference::Kind::fact:
      return fact(formula, scope);
    case Reference::Kind::sheet:
      return read({scope.who, reference.part, reference.index}, &formula);
    case Reference::Kind::score:
      return number(rules().values[rules().score].formula,
                    {.who = scope.who, .ability = reference.index});
    case Reference::Kind::modifier:
      return modifier(reference.index, {.who = scope.who});
    case Reference::Kind::sheet_score:
      return sheet_score(scope.who, reference.index, &formula);
    case Reference::Kind::scratch:
      return scratch(reference.index, scope.who);
    case Reference::Kind::value:
      if (scope.unreduced && reference.index == rules().score) {
        return sheet_score(scope.who, scope.ability, &formula);
      }
      return number(rules().values[reference.index].formula, scope);
    case Reference::Kind::chosen:
      return chosen(reference, scope.who);
    case Reference::Kind::stock:
    case Reference::Kind::gear:
      return items_of(reference.kind == Reference::Kind::stock ? nobody : scope.who,
                      rules().items[reference.index].id.key);
    default:
      return parameter(formula, scope);
  }
}

Term Lowering::fact(const Formula& formula, const Scope& scope) {
  constexpr int minutes_in_hour = 60;
  const Index who = scope.who;
  // clang-format off
  switch (formula.reference.fact) {
    case Fact::hours:                return Term::constant(situation_->minutes / minutes_in_hour);
    case Fact::duration:             return Term::constant(situation_->minutes);
    case Fact::day:                  return read({});
    case Fact::encounters:           return counter(Cells::Counter::encounters);
    case Fact::stressful_encounters: return counter(Cells::Counter::stressful_encounters);
    case Fact::hit_dice:             return hit_dice(who, Part::dice_left, &formula);
    case Fact::hit_dice_max:         return hit_dice(who, Part::dice_max, &formula);
    case Fact::tasks:                return tasks(who);
    case Fact::watch_time:           return watch_time(who);
    case Fact::on_watch:             return on_watch(who, scope.minute);
    case Fact::guarded:              return scope.guarded;
    case Fact::die:                  return Term::constant(scope.die);
    case Fact::attempt:              return scope.attempt;
    case Fact::total:                return scope.total;
    case Fact::self:                 return Term::constant(who == scope.choice->who ? 1 : 0);
    case Fact::sheet_score:          return sheet_score(who, scope.ability, &formula);
    case Fact::damage:               return read({who, Part::damage, scope.ability});
    case Fact::hit_die:              return hit_die(who, &formula);
    default:                         return ability_damage(who);
  }
  // clang-format on
}

Term Lowering::parameter(const Formula& formula, const Scope& scope) {
  const Reference& reference = formula.reference;
  const Given given = given_for(*situation_, reference, scope);
  if (!given.value) {
    return not_given(formula);
  }
  if (!reference.detail) {
    return Term::constant(given.value->number);
  }
  if (given.parameter->kind == Parameter::Kind::item) {
    const auto place = argument_place(reference, scope);
    if (place && get(*situation_->party, *place)) {
      return read(*place);
    }
    return not_given(formula);
  }
  const int* const cell = std::get_if<int>(&given.choice().cells[*reference.detail]);
  return cell != nullptr ? Term::constant(*cell) : not_given(formula);
}

std::optional<Id> Lowering::word(const Formula& formula, const Scope& scope) {
  if (formula.op == Op::word) {
    return formula.id;
  }
  if (formula.op == Op::either) {
    const auto first = word(formula.operands[0], scope);
    return first ? first : word(formula.operands[1], scope);
  }
  const Reference& reference = formula.reference;
  if (reference.kind == Reference::Kind::value) {
    return word(rules().values[reference.index].formula, scope);
  }
  if (reference.kind != Reference::Kind::fact) {
    return named_word(formula, scope);
  }
  const std::string_view text =
      reference.fact == Fact::ability ? ability_names[scope.ability] : sheet(scope.who).class_name;
  return text.empty() ? std::nullopt : std::optional(Id(text));
}

std::optional<Id> Lowering::item(const Formula& formula, const Scope& scope) {
  const auto named = word(formula, scope);
  return named && formula.op != Op::word ? rules().item_id(named->text) : named;
}

std::optional<Id> Lowering::named_word(const Formula& formula, const Scope& scope) {
  const Reference& reference = formula.reference;
  const Given given = given_for(*situation_, reference, scope);
  if (!given.value) {
    return std::nullopt;
  }
  if (given.parameter->kind == Parameter::Kind::character) {
    return sheet(static_cast<Index>(given.value->number)).id;
  }
  if (given.parameter->kind != Parameter::Kind::choice) {
    return reference.detail ? item_word(reference, scope) : given.value->id;
  }
  const Id* const cell = reference.detail
                             ? std::get_if<Id>(&given.choice().cells[*reference.detail])
                             : &given.choice().id;
  return cell != nullptr ? std::optional(*cell) : std::nullopt;
}

std::optional<Id> Lowering::item_word(const Reference& reference, const Scope& scope) {
  const bool tool = reference.detail == static_cast<Index>(ItemDetail::tool);
  if (const auto place = locate_item(*situation_->party, scope.choice->who,
                                     argument_in(scope, reference.index)->id)) {
    const Item& found = situation_->party->items_of(place->owner)[place->index];
    if (const std::string& text = tool ? found.tool : found.kind; !text.empty()) {
      return Id(text);
    }
  }
  return tool && rules().usual_tool ? word(rules().values[*rules().usual_tool].formula, {})
                                    : std::nullopt;
}

std::optional<Place> Lowering::argument_place(const Reference& reference,
                                              const Scope& scope) const {
  const Argument* const argument = argument_in(scope, reference.index);
  auto place = argument != nullptr
                   ? locate_item(*situation_->party, scope.choice->who, argument->id)
                   : std::nullopt;
  if (place) {
    place->part =
        static_cast<Part>(static_cast<Index>(Part::item_count) + reference.detail.value_or(0));
  }
  return place;
}

Term Lowering::read(Place place, const Formula* source) {
  if (cells_ != nullptr && cells_->changes().can_change(place)) {
    const bool track = place.part == Part::track;
    return Term::of_cell(cells_->of(place), track ? rules().tracks[place.index].min : 0,
                         track ? rules().tracks[place.index].max : limits::number);
  }
  const auto value = get(*situation_->party, place);
  return value ? Term::constant(*value)
               : terms_->fail(
                     {Failure::Kind::not_on_sheet, source, place.owner, place.part, place.index});
}

Term Lowering::scratch(Index index, Index who) {
  if (cells_ == nullptr || !cells_->changes().can_raise_scratch(index)) {
    return {};
  }
  return Term::of_cell(
      cells_->of(Cells::Counter::scratch, rules().scratch[index].shared ? nobody : who, index), 0,
      Term::highest);
}

Term Lowering::counter(Cells::Counter counter) {
  return cells_ == nullptr ? Term() : Term::of_cell(cells_->of(counter), 0, Term::highest);
}

template <class Lower>
Term Lowering::recall(Recent& recent, Index who, Lower lower) {
  // Only a night's situation is sure to stay as it is between two questions.
  if (recent.who != who || cells_ == nullptr) {
    recent = {who, lower()};
  }
  return recent.term;
}

Term Lowering::maximum(Index who) {
  return recall(maximum_, who, [&] {
    const Term own = number(rules().values[rules().maximum].formula, {.who = who});
    // Whatever the rules say, a party with more than max_hp, or less than none, is no party.
    return terms_->calculate(Op::max, terms_->calculate(Op::min, own, read({who, Part::max_hp})),
                             Term());
  });
}

Term Lowering::modifier(Index ability, Scope scope) {
  scope.ability = ability;
  const auto lower = [&] { return number(rules().values[rules().modifier].formula, scope); };
  return scope.unreduced ? lower() : recall(modifiers_[ability], scope.who, lower);
}

Term Lowering::sheet_score(Index who, Index ability, const Formula* source) {
  return terms_->calculate(Op::divide, read({who, Part::half_points, ability}, source),
                           Term::constant(2));
}

Term Lowering::hit_die(Index who, const Formula* source) {
  const auto largest =
      std::ranges::find_if(sheet(who).hit_dice, [](const HitDice& pool) { return pool.max > 0; });
  if (sheet(who).hit_dice.empty()) {
    return hit_dice(who, Part::dice_max, source);
  }
  return Term::constant(
      (largest != sheet(who).hit_dice.end() ? *largest : sheet(who).hit_dice.front()).sides);
}

Term Lowering::hit_dice(Index who, Part part, const Formula* source) {
  if (sheet(who).hit_dice.empty()) {
    return terms_->fail({Failure::Kind::not_on_sheet, source, who, Part::dice_max});
  }
  Term total;
  for (const HitDice& pool : sheet(who).hit_dice) {
    total = terms_->add(total, read({who, part, static_cast<Index>(pool.sides)}));
  }
  return total;
}

Term Lowering::ability_damage(Index who) {
  Term total;
  for (Index ability = 0; ability < ability_count; ++ability) {
    total = terms_->add(total, read({who, Part::damage, ability}));
  }
  return total;
}

Term Lowering::condition(Index who, std::string_view key) {
  const auto index = find_key(sheet(who).conditions, key);
  return index ? read({who, Part::condition, *index}) : Term();
}

Term Lowering::dead(Index who) { return who == nobody ? Term() : condition(who, dead_condition); }

Term Lowering::items_of(Index owner, std::string_view key) {
  const std::vector<Item>& items = situation_->party->items_of(owner);
  Term total;
  for (Index index = 0; index < size_of(items); ++index) {
    if (items[index].id.key == key) {
      total = terms_->add(total, read({owner, Part::item_count, index}));
    }
  }
  return total;
}

std::vector<Place> Lowering::supplies(Index who, const Id& item) const {
  const auto add_those_of = [&](Index owner, std::vector<Place>& places) {
    const std::vector<Item>& items = situation_->party->items_of(owner);
    for (Index index = 0; index < size_of(items); ++index) {
      if (items[index].id == item) {
        places.push_back({owner, Part::item_count, index});
      }
    }
  };
  std::vector<Place> places;
  for (const Index owner :
       who == nobody ? std::span(situation_->members) : std::span<const Index>(&who, 1)) {
    add_those_of(owner, places);
  }
  const auto [stocked, is_new] = stocked_.try_emplace(item.key);
  if (is_new) {
    add_those_of(nobody, stocked->second);
  }
  places.insert(places.end(), stocked->second.begin(), stocked->second.end());
  return places;
}

Term Lowering::have(Index who, const Id& item) {
  std::vector<Term> counts;
  for (const Place place : supplies(who, item)) {
    counts.push_back(
        terms_->choose(place.owner == who ? Term() : dead(place.owner), Term(), read(place)));
  }
  return terms_->sum(counts);
}

Term Lowering::not_given(const Formula& formula) {
  return terms_->fail({.kind = Failure::Kind::not_given, .formula = &formula});
}

}  // namespace rest

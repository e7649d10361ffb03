// The verbs, but for "spend".

#include <algorithm>

#include "engine/compiler.hpp"

namespace rest {
namespace {

/// Whether a sentence could differ from one character to the next.
bool is_personal(const Sentence& sentence) {
  return std::ranges::any_of(sentence.pieces, [](const Sentence::Piece& piece) {
    return piece.then &&
           (piece.then->op != Op::name || piece.then->reference.kind != Reference::Kind::argument);
  });
}

}  // namespace

void NightCompiler::effects(std::span<const Effect> effects, const Scope& scope) {
  for (const Effect& each : effects) {
    if (each.on == Effect::On::self) {
      effect(each, scope);
      continue;
    }
    const auto* const gift = std::get_if<Effect::Give>(&each.verb);
    if (each.on == Effect::On::all && gift != nullptr && !each.when && !each.into &&
        !is_personal(gift->detail)) {
      give(*gift, situation_->members, uncounted, scope);
      continue;
    }
    std::vector<Index> subjects =
        each.on == Effect::On::all ? situation_->members : std::vector<Index>();
    if (each.on == Effect::On::argument) {
      for (const Argument& named : scope.choice->arguments[each.on_argument]) {
        subjects.push_back(static_cast<Index>(named.number));
      }
    }
    for (const Index subject : subjects) {
      const Label next = code_.new_label();
      turn_to(subject);
      code_.jump_unless(terms_.is_zero(night_.dead(subject)), next);
      effect(each, scope.about(subject));
      code_.place(next);
    }
    turn_to(scope.who);
  }
}

void NightCompiler::effect(const Effect& effect, const Scope& scope) {
  const Term when = night_.test(effect.when, scope);
  if (when.is(0)) {
    return;
  }
  const Label done = code_.new_label();
  code_.jump_unless(when, done);
  const Index into =
      effect.into ? static_cast<Index>(night_.scratch(*effect.into, scope.who).value) : uncounted;
  std::visit([&](const auto& verb) { this->apply(verb, into, scope); }, effect.verb);
  code_.place(done);
}

void NightCompiler::apply(const Effect::Change& change, Index into, const Scope& scope) {
  using Kind = Reference::Kind;
  const Reference& target = change.target;
  Term amount = night_.number(change.amount, scope);
  const Slice<Reason> parts =
      amount.rolls ? reasons(roll_addends(night_, change.amount, scope)) : Slice<Reason>();
  std::optional<Place> place;
  if (target.kind == Kind::fact && target.fact == Fact::hit_dice) {
    change_hit_dice(change.verb, amount, parts, into, scope.who);
  } else if (target.kind == Kind::fact) {
    change_damage(change.verb, amount, parts, into, scope.who);
  } else if (target.kind == Kind::scratch) {
    if (const Term scratch = night_.scratch(target.index, scope.who); !scratch.is_constant()) {
      this->change(change.verb, {static_cast<Index>(scratch.value)}, amount, into, parts);
    }
  } else if (target.kind == Kind::sheet) {
    place = Place{scope.who, target.part, target.index};
  } else if (target.kind == Kind::argument) {
    place = night_.argument_place(target, scope);
  } else {
    const Index owner = target.kind == Kind::stock ? nobody : scope.who;
    place = Place{owner, Part::item_count,
                  find_key(situation_->party->items_of(owner), rules().items[target.index].id.key)
                      .value_or(0)};
  }
  if (!place || !get(*situation_->party, *place)) {
    return;
  }
  // A usage die grows and shrinks by sizes, which are two sides apart.
  if (place->part == Part::item_die && change.verb != Verb::set) {
    amount = terms_.calculate(Op::multiply, amount, Term::constant(2), &change.amount);
  }
  change_place(change.verb, *place, amount, into, parts);
  if (place->part == Part::max_hp) {
    const Place hp{scope.who, Part::hp};
    change_place(Verb::set, hp, night_.read(hp), uncounted);
  }
}

void NightCompiler::apply(const Effect::SetList& list, Index /*into*/, const Scope& scope) {
  std::vector<std::string>& names = program_->list_values.emplace_back();
  for (const Argument& item : scope.choice->arguments[list.argument]) {
    const auto place = locate_item(*situation_->party, scope.choice->who, item.id);
    names.push_back(place ? situation_->party->items_of(place->owner)[place->index].id.text
                          : item.id.text);
  }
  change(Verb::set, {cells_.of(ListPlace{scope.who, list.list})},
         Term::constant(static_cast<int>(program_->list_values.size())), uncounted);
}

void NightCompiler::apply(const Effect::Give& give, Index into, const Scope& scope) {
  this->give(give, {&scope.who, 1}, into, scope);
}

void NightCompiler::give(const Effect::Give& give, std::span<const Index> to, Index into,
                         const Scope& scope) {
  Slice<Recipient> alone;
  Slice<Recipient>& recipients = to.size() > 1 ? everyone_[give.condition] : alone;
  if (recipients.count == 0) {
    const Index first = size_of(program_->recipients);
    for (const Index who : to) {
      const Index entry =
          find_key(sheet(who).conditions, rules().conditions[give.condition].id.key).value_or(0);
      program_->recipients.push_back(
          {cells_.of(Place{who, Part::condition, entry}), terms_.operand(night_.dead(who))});
    }
    recipients = Slice<Recipient>::since(first, program_->recipients);
  }
  program_->grants.push_back({code_.site().scene.actor, present_.text(give.detail, scope)});
  code_.add(action::Give{recipients,
                         Grant::first_grant + static_cast<int>(program_->grants.size()) - 1, into});
}

void NightCompiler::apply(const Effect::Remove& remove, Index into, const Scope& scope) {
  for (const Index condition : remove.conditions) {
    if (const auto entry =
            find_key(sheet(scope.who).conditions, rules().conditions[condition].id.key)) {
      const Place place{scope.who, Part::condition, *entry};
      if (into != uncounted) {
        change(Verb::raise, {into}, terms_.truth(night_.read(place)), uncounted);
      }
      change_place(Verb::set, place, Term(), uncounted);
    }
  }
}

void NightCompiler::apply(const Effect::Recharge& recharge, Index into, const Scope& scope) {
  const std::vector<Resource>& resources = sheet(scope.who).resources;
  for (Index index = 0; index < size_of(resources); ++index) {
    const Resource& resource = resources[index];
    // What is full stays so: no rule spends a resource.
    if (resource.recharge > recharge.period || resource.left == resource.max) {
      continue;
    }
    const Place left{scope.who, Part::resource_left, index};
    const DiceRoll regain = resource.regain.value_or(DiceRoll{.plus = resource.max});
    if (regain.count == 0) {
      change_place(Verb::raise, left, Term::constant(regain.plus), into);
      continue;
    }
    const Label full = code_.new_label();
    code_.jump_unless(terms_.calculate(Op::less, night_.read(left), Term::constant(resource.max)),
                      full);
    const Term rolled =
        terms_.roll(Term::constant(regain.count), Term::constant(regain.sides), stream(), nullptr);
    change_place(Verb::raise, left, terms_.add(rolled, Term::constant(regain.plus)), into,
                 reasons({{Term::constant(regain.plus)}}));
    code_.place(full);
  }
}

void NightCompiler::apply(const Effect::Note& note, Index /*into*/, const Scope& scope) {
  say(action::Say::As::note, night_.phrases(note.text, scope));
}

/// Largest first.
void NightCompiler::change_hit_dice(Verb verb, Term amount, Slice<Reason> reasons, Index into,
                                    Index who) {
  const Term held = night_.hit_dice(who, Part::dice_max, nullptr);
  const Term wanted =
      settle(held.failed() ? held : terms_.calculate(Op::max, amount, Term()), reasons);
  const Index done = new_counter();
  for (const HitDice& pool : sheet(who).hit_dice) {
    change_place(verb, {who, Part::dice_left, static_cast<Index>(pool.sides)},
                 terms_.subtract(wanted, Term::of_cell(done, 0, Term::highest)), done);
  }
  change(Verb::raise, {into}, Term::of_cell(done), uncounted);
}

void NightCompiler::change_damage(Verb verb, Term amount, Slice<Reason> reasons, Index into,
                                  Index who) {
  amount = settle(amount, reasons);
  const Index first = size_of(program_->cell_lists);
  for (Index ability = 0; ability < ability_count; ++ability) {
    const Place place{who, Part::damage, ability};
    if (verb == Verb::set) {
      change_place(verb, place, amount, into);
    } else if (cells_.changes().can_change(place)) {
      program_->cell_lists.push_back(cells_.of(place));
    }
  }
  if (const auto cells = Slice<Index>::since(first, program_->cell_lists); cells.count > 0) {
    code_.add(action::LowerWorst{cells, terms_.operand(amount), into});
  }
}

void NightCompiler::change_place(Verb verb, Place place, Term amount, Index into,
                                 Slice<Reason> reasons) {
  if (cells_.changes().can_change(place)) {
    change(verb, target_for(place), amount, into, reasons);
  } else if (amount.rolls || amount.failed()) {
    settle(amount, reasons);  // Nothing can come of it, but its dice are still rolled.
  }
}

NightCompiler::Target NightCompiler::target_for(Place place) {
  constexpr int smallest_usage_die = 4;
  constexpr int largest_usage_die = 12;
  const Index cell = cells_.of(place);
  switch (place.part) {
    case Part::hp:
      return {cell, 0, night_.maximum(place.owner)};
    case Part::track:
      return {cell, rules().tracks[place.index].min,
              Term::constant(rules().tracks[place.index].max)};
    case Part::dice_left:
      return {cell, 0, night_.read({place.owner, Part::dice_max, place.index})};
    case Part::resource_left:
      return {cell, 0, night_.read({place.owner, Part::resource_max, place.index})};
    case Part::item_improved:
      return {cell, 0, Term::constant(1)};
    case Part::item_die:
      return {cell, smallest_usage_die, Term::constant(largest_usage_die)};
    default:
      return {cell, 0, Term::constant(limits::number)};
  }
}

void NightCompiler::change(Verb verb, const Target& target, Term amount, Index into,
                           Slice<Reason> reasons) {
  const bool does_nothing = verb != Verb::set && amount.is_constant() && amount.value <= 0;
  if (does_nothing || target.cell == uncounted) {
    return;
  }
  const auto add = [&]<Verb Which>(action::Change<Which> action) {
    action = {target.cell, terms_.operand(amount), target.low, terms_.operand(target.high), into,
              reasons};
    code_.add(action);
  };
  if (verb == Verb::raise) {
    add(action::Change<Verb::raise>());
  } else if (verb == Verb::lower) {
    add(action::Change<Verb::lower>());
  } else {
    add(action::Change<Verb::set>());
  }
}

Term NightCompiler::settle(Term term, Slice<Reason> reasons) {
  if (term.is_constant()) {
    return term;
  }
  const Index cell = terms_.new_cell(0);
  change(Verb::set, {cell, -Term::highest}, term, uncounted, reasons);
  return Term::of_cell(cell, term.low, term.high);
}

Index NightCompiler::new_counter(Term start) {
  const Index cell = terms_.new_cell(0);
  change(Verb::set, {cell}, start, uncounted);
  return cell;
}

}  // namespace rest

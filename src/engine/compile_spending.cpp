// The verb "spend".

#include <algorithm>

#include <fmt/format.h>

#include "engine/compiler.hpp"

namespace rest {

void NightCompiler::apply(const Effect::Spend& spend, Index into, const Scope& scope) {
  if (spend.sources.empty()) {
    spend_hit_dice(spend, into, scope);
    return;
  }
  const Term count = night_.number(spend.count, scope);
  const std::vector<Source> sources = sources_of(spend.sources, scope);
  if (spend.then.empty() && !spend.only_while) {
    spend_at_once(sources, count, into);
  } else {
    spend_one_by_one(spend, sources, count, into, scope);
  }
}

std::vector<NightCompiler::Source> NightCompiler::sources_of(std::span<const Formula> named,
                                                             const Scope& scope) {
  std::vector<Source> sources;
  for (const Formula& source : named) {
    if (source.type != Type::word) {
      const Term left = night_.number(source, scope);
      sources.push_back({left, static_cast<Index>(left.value)});
      continue;
    }
    for (const Place place :
         night_.supplies(scope.who, night_.item(source, scope).value_or(Id()))) {
      // The dead keep what they carry.
      const Term left = terms_.choose(place.owner == scope.who ? Term() : night_.dead(place.owner),
                                      Term(), night_.read(place));
      const std::optional<int> die = situation_->party->items_of(place.owner)[place.index].die;
      sources.push_back({left, die || left.is(0) ? std::nullopt : std::optional(cells_.of(place)),
                         die.value_or(0)});
    }
  }
  std::erase_if(sources, [](const Source& source) { return source.left.is(0); });
  return sources;
}

void NightCompiler::take(const Source& source, Term count, Index into) {
  if (source.cell) {
    const bool plain = source.left.value == static_cast<int>(*source.cell);
    change(Verb::lower, {*source.cell},
           plain ? count : terms_.calculate(Op::min, count, source.left), into);
    return;
  }
  const Label done = code_.new_label();
  code_.jump_unless(terms_.both(source.left, terms_.calculate(Op::greater, count, Term())), done);
  say(action::Say::As::note,
      Phrase{.name = fmt::format("roll the d{} usage die for what was used", source.sides)});
  change(Verb::raise, {into}, count, uncounted);
  code_.place(done);
}

void NightCompiler::spend_at_once(const std::vector<Source>& sources, Term count, Index into) {
  if (sources.size() == 1 && !count.rolls) {
    take(sources.front(), count, into);
    return;
  }
  const Term wanted = settle(terms_.calculate(Op::max, count, Term()));
  const Index taken = new_counter();
  for (const Source& source : sources) {
    take(source, terms_.subtract(wanted, Term::of_cell(taken, 0, Term::highest)), taken);
  }
  change(Verb::raise, {into}, Term::of_cell(taken), uncounted);
}

void NightCompiler::spend_one_by_one(const Effect::Spend& spend, const std::vector<Source>& sources,
                                     Term count, Index into, Scope scope) {
  const bool of_dice = spend.sources.empty();
  const bool open_ended =
      spend.dice_argument && scope.choice->arguments[*spend.dice_argument].empty();
  const bool offers = spend.dice_argument && request_->offer_hit_dice;
  // What follows a spending may refill its source, so the count has a limit.
  const Term wanted =
      settle(terms_.calculate(Op::min, count, Term::constant(limits::dice_in_a_roll)));
  const Index counter = new_counter();
  const Term spent = Term::of_cell(counter, 0, Term::highest);
  const Label done = code_.new_label();
  for (const Source& source : sources) {
    scope.die = of_dice ? source.sides : scope.die;
    const Label next = code_.new_label();
    const Label again = code_.label_here();
    code_.jump_unless(source.left, next);
    code_.jump_unless(night_.test(spend.only_while, scope), done);
    const Term worth =
        open_ended || !spend.dice_argument ? night_.test(spend.worth, scope) : Term::constant(1);
    const Term advised = terms_.both(terms_.calculate(Op::less, spent, wanted), worth);
    if (offers) {
      // Dice that were counted out, and a first that is worth it, need no asking.
      const Label agreed = code_.new_label();
      code_.jump_unless(
          terms_.is_zero(open_ended ? terms_.both(terms_.is_zero(spent), advised) : advised),
          agreed);
      code_.add(action::Offer{source.sides, terms_.operand(advised), done});
      code_.place(agreed);
    } else {
      code_.jump_unless(advised, done);
    }
    take(source, Term::constant(1), counter);
    effects(spend.then, scope);
    code_.jump(again);
    code_.place(next);
  }
  code_.place(done);
  change(Verb::raise, {into}, spent, uncounted);
  if (spend.dice_argument) {
    explain_none_spent(spend, sources, spent, scope);
  }
}

void NightCompiler::explain_none_spent(const Effect::Spend& spend,
                                       const std::vector<Source>& sources, Term spent,
                                       const Scope& scope) {
  const Label done = code_.new_label();
  const auto explain = [&](Term test, std::string_view reason) {
    if (!test.is(0)) {
      const Label next = code_.new_label();
      code_.jump_unless(test, next);
      say(action::Say::As::skipped, Phrase{reason});
      code_.jump(done);
      code_.place(next);
    }
  };
  Term left;
  for (const Source& source : sources) {
    left = terms_.add(left, source.left);
  }
  code_.jump_unless(terms_.is_zero(spent), done);
  explain(terms_.is_zero(night_.test(spend.only_while, scope)), "nothing to gain");
  explain(terms_.is_zero(left), "no hit dice left");
  explain(Term::constant(1), "not worth a hit die");
  code_.place(done);
}

void NightCompiler::spend_hit_dice(const Effect::Spend& spend, Index into, const Scope& scope) {
  Argument asked{.number = Argument::until_full};
  if (spend.dice_argument && !scope.choice->arguments[*spend.dice_argument].empty()) {
    asked = scope.choice->arguments[*spend.dice_argument].front();
  }
  Term count = Term::constant(asked.number == Argument::until_full ? Term::highest : asked.number);
  if (!spend.dice_argument) {
    count = night_.number(spend.count, scope);
  }
  if (const Term held = night_.hit_dice(scope.who, Part::dice_max, nullptr); held.failed()) {
    count = terms_.choose(night_.test(spend.only_while, scope), held, Term());
  }
  std::vector<Source> sources;
  for (const HitDice& pool : sheet(scope.who).hit_dice) {
    const Place place{scope.who, Part::dice_left, static_cast<Index>(pool.sides)};
    if (const Term left = night_.read(place);
        !left.is(0) && (asked.sides == 0 || asked.sides == pool.sides)) {
      sources.push_back({left, cells_.of(place), pool.sides});
    }
  }
  if (spend.smallest_first) {
    std::ranges::reverse(sources);
  }
  spend_one_by_one(spend, sources, count, into, scope);
}

}  // namespace rest

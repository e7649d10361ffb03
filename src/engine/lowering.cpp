#include "engine/lowering.hpp"

#include <algorithm>

#include "rules/walk.hpp"
#include "text/parse.hpp"

namespace rest {
namespace {

/// "b" is one of the classes of "A 3 / B 2".
bool is_one_of_classes(std::string_view classes, const Id& wanted) {
  while (!classes.empty()) {
    const std::string_view one = classes.substr(0, classes.find_first_of("/+,"));
    if (fold(one.substr(0, one.find_first_of("0123456789("))) == wanted.key ||
        fold(one) == wanted.key) {
      return true;
    }
    classes.remove_prefix(std::min(classes.size(), one.size() + 1));
  }
  return false;
}

Term truth_of(bool so) { return Term::constant(so ? 1 : 0); }

}  // namespace

Term Lowering::number(const Formula& formula, const Scope& scope) {
  if (formula.op == Op::number) {
    return Term::constant(formula.number);
  }
  if (formula.op == Op::name) {
    return name(formula, scope);
  }
  if (formula.op >= Op::count) {
    return question(formula, scope);
  }
  if (formula.op >= Op::both && formula.op <= Op::given) {
    return logic(formula, scope);
  }
  const auto& operands = formula.operands;
  if (operands[0].type == Type::word) {
    const auto left = word(operands[0], scope);
    return truth_of((left && left == word(operands[1], scope)) == (formula.op == Op::equal));
  }
  const Term left = number(operands[0], scope);
  const Term right = number(operands[1], scope);
  if (formula.op != Op::roll) {
    return terms_->calculate(formula.op, left, right, &formula);
  }
  return scope.dice != nullptr ? terms_->roll(left, right, scope.dice->stream(), &formula)
                               : not_given(formula);
}

Term Lowering::test(const std::optional<Formula>& formula, const Scope& scope) {
  return formula ? number(*formula, scope) : Term::constant(1);
}

Term Lowering::logic(const Formula& formula, const Scope& scope) {
  const auto& operands = formula.operands;
  if (formula.op == Op::given && operands[0].type == Type::word) {
    return truth_of(word(operands[0], scope).has_value());
  }
  const Term first = number(operands[0], scope);
  const auto lower = [&](std::size_t index) { return number(operands[index], scope); };
  switch (formula.op) {
    case Op::both:
      return first.is(0) ? first : terms_->both(first, lower(1));
    case Op::one_of:
      return first.surely_true() ? truth_of(true) : terms_->one_of(first, lower(1));
    case Op::either:
      return terms_->missing(first) ? lower(1) : first;
    case Op::given:
      return truth_of(!terms_->missing(first));
    default: {
      const Term then = first.is(0) ? Term() : lower(1);
      return terms_->choose(first, then, first.surely_true() ? Term() : lower(2));
    }
  }
}

template <class Each>
Term Lowering::over_choices(Index who, Each term) {
  std::vector<Term> each;
  for (const Choice* const choice : situation_->choices_of(who)) {
    if (const Term one = term(*choice); !one.is(0)) {
      each.push_back(one);
    }
  }
  return terms_->sum(each);
}

Term Lowering::question(const Formula& formula, const Scope& scope) {
  const Formula& subject = formula.operands.back();
  const auto index = static_cast<Index>(formula.number);
  switch (formula.op) {
    case Op::count:
      return count(subject);
    case Op::has:
      return terms_->truth(condition(scope.who, rules().conditions[index].id.key));
    case Op::chose:
      return over_choices(scope.who, [&](const Choice& choice) {
        return choice.activity == &rules().activities[index] ? kept(choice) : Term();
      });
    case Op::is_class:
      return truth_of(is_one_of_classes(sheet(scope.who).class_name, subject.id));
    case Op::proficient: {
      const auto named = word(subject, scope);
      return truth_of(named && std::ranges::count(sheet(scope.who).proficiencies,
                                                  rules().training_id(named->text)) > 0);
    }
    default: {
      const auto named = item(subject, scope);
      if (!named) {
        return {};
      }
      return formula.op == Op::have ? have(scope.who, *named) : items_of(scope.who, named->key);
    }
  }
}

Term Lowering::count(const Formula& test) {
  if (const auto known = counts_.find(&test); known != counts_.end()) {
    return known->second;
  }
  std::vector<Term> each;
  for (const Index who : situation_->members) {
    const Term alive = terms_->is_zero(dead(who));
    each.push_back(terms_->both(alive, number(test, {.who = who})));
  }
  return counts_[&test] = terms_->sum(each);
}

Term Lowering::chosen(const Reference& reference, Index who) {
  return over_choices(who, [&](const Choice& choice) {
    if (choice.activity != &rules().activities[reference.index] ||
        choice.arguments[reference.parameter].empty()) {
      return Term();
    }
    return terms_->choose(
        kept(choice), Term::constant(choice.arguments[reference.parameter].front().number), Term());
  });
}

Term Lowering::tasks(Index who) {
  return over_choices(
      who, [&](const Choice& choice) { return choice.activity->free ? Term() : kept(choice); });
}

Term Lowering::kept(const Choice& choice) {
  const Block& gate = rules().steps[choice.activity->step].block;
  const bool can_fall =
      gate.when || !gate.needs.empty() || !choice.block().needs.empty() || choice.block().uses;
  return cells_ != nullptr && can_fall
             ? Term::of_cell(cells_->of(Cells::Counter::kept, choice), 0, 1)
             : Term::constant(1);
}

Term Lowering::over_shifts(Index who, const std::function<Term(Term from, Term to)>& term) {
  const Step* const night = watch_step(rules(), *situation_->procedure);
  return over_choices(who, [&](const Choice& choice) {
    if (night == nullptr || !night->watch.rota ||
        choice.activity != &rules().activities[*night->watch.rota]) {
      return Term();
    }
    const Term from =
        Term::of_cell(cells_->of(Cells::Counter::shift_from, choice), 0, situation_->minutes);
    return term(
        from, Term::of_cell(cells_->of(Cells::Counter::shift_to, choice), 0, situation_->minutes));
  });
}

Term Lowering::watch_time(Index who) {
  if (cells_ == nullptr) {
    return Term::constant(situation_->watch_minutes.empty() ? 0 : situation_->watch_minutes[who]);
  }
  return over_shifts(who, [&](Term from, Term to) { return terms_->subtract(to, from); });
}

Term Lowering::on_watch(Index who, Term minute) {
  const Term on_shift = over_shifts(who, [&](Term from, Term to) {
    const Term begun = terms_->calculate(Op::less_equal, from, minute);
    return terms_->both(begun, terms_->calculate(Op::less, minute, to));
  });
  return terms_->both(on_shift, terms_->is_zero(dead(who)));
}

std::vector<Phrase> Lowering::phrases(const Sentence& sentence, const Scope& scope) {
  std::vector<Phrase> phrases;
  for (const Sentence::Piece& piece : sentence.pieces) {
    Phrase& phrase = phrases.emplace_back(Phrase{.words = piece.words});
    if (piece.then && piece.then->type == Type::word) {
      phrase.name = word(*piece.then, scope).value_or(Id()).text;
    } else if (piece.then) {
      phrase.then = terms_->operand(number(*piece.then, scope));
      phrase.type = piece.then->type;
    }
  }
  return phrases;
}

std::string render(std::span<const Phrase> phrases, const std::function<int(Operand)>& value) {
  constexpr std::string_view plural = "(s)";
  constexpr int one_hour = 60;
  std::string text;
  bool one = false;
  for (const Phrase& phrase : phrases) {
    std::string_view words = phrase.words;
    for (std::size_t at = words.find(plural); at != std::string_view::npos;
         at = words.find(plural)) {
      text.append(words.substr(0, at)).append(one ? "" : "s");
      words.remove_prefix(at + plural.size());
    }
    text.append(words).append(phrase.name);
    if (phrase.then) {
      const int number = value(*phrase.then);
      const bool time = phrase.type == Type::time;
      text += time ? format_time(number) : std::to_string(number);
      one = number == (time ? one_hour : 1);
    }
  }
  return text;
}

}  // namespace rest

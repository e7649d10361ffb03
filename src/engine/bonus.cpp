#include "engine/bonus.hpp"

#include <algorithm>

namespace rest {
namespace {

/// The total that the sheet gives for a skill or a save, if it does.
std::optional<int> sheet_total(const BoundRules& rules, const Character& sheet, const Id& skill,
                               bool save) {
  if (const auto ability = save ? rules.find_ability(skill.key) : std::nullopt) {
    return sheet.saves[*ability];
  }
  std::optional<int> best;
  for (const Skill& listed : sheet.skills) {
    best = listed.id == skill ? std::max(best, std::optional(listed.total)) : best;
  }
  return best;
}

/// Adds up the bonus in one skill.
class BonusSum {
 public:
  BonusSum(Evaluator& evaluator, const Check& check, const Scope& scope, const Mask& active,
           Journal* journal)
      : evaluator_(&evaluator),
        check_(&check),
        scope_(&scope),
        active_(&active),
        journal_(journal) {}

  /// A flat check has no skill, and only its own adjustments.
  CheckBonus in_skill(const Id* skill) && {
    const Index first = journal_ != nullptr ? size_of(journal_->modifiers) : 0;
    std::optional<int> total;
    if (skill != nullptr) {
      total =
          sheet_total(evaluator_->rules(), evaluator_->sheet(scope_->who), *skill, check_->save);
      add_skill(*skill, total);
    }
    const auto add_each = [&](const std::vector<Adjustment>& adjustments) {
      for (const Adjustment& adjustment : adjustments) {
        if ((adjustment.skill.empty() || (skill != nullptr && adjustment.skill == skill->key)) &&
            !(adjustment.unless_listed && total)) {
          add_adjustment(adjustment);
        }
      }
    };
    add_each(check_->adjustments);
    if (skill != nullptr) {
      add_each(evaluator_->rules().adjustments);
    }
    if (journal_ != nullptr) {
      bonus_.modifiers = Slice<Modifier>::since(first, journal_->modifiers);
    }
    return std::move(bonus_);
  }

 private:
  void add_skill(const Id& skill, std::optional<int> total) {
    const BoundRules& rules = evaluator_->rules();
    const auto own_ability = rules.find_ability(skill.key);
    const auto rule = find_key(rules.skills, skill.key);
    const auto ability = rule ? rules.skills[*rule].ability : own_ability;
    const bool scored = ability && evaluator_->sheet(scope_->who).half_points[*ability];
    if (ability && rules.check_kinds[check_->kind].reads_score) {
      bonus_.score = evaluator_->score(*ability, *scope_, *active_);
    }
    std::string_view name;
    if (journal_ != nullptr) {
      if (rule) {
        name = rules.skills[*rule].id.text;
      } else if (!own_ability || total) {
        name = journal_->keep_label(skill.text);
      }
      bonus_.skill = own_ability ? std::string_view(rules.abilities[*own_ability].label) : name;
    }
    if (total) {
      start_with(*total, check_->save ? "save" : name);
      if (scored) {
        const Value now = evaluator_->modifier(*ability, *scope_, *active_);
        Scope undamaged = *scope_;
        undamaged.undamaged = true;
        const Value whole = evaluator_->modifier(*ability, undamaged, *active_);
        if (const Value lost = evaluator_->add(now, 0 - whole, *scope_, *active_); !lost.is(0)) {
          add(lost, ability_words(*ability, "lowered ", ""));
        }
      }
    } else if (!ability || (rule && !scored)) {
      // A skill without its score is +0, but the ability itself is never guessed.
      start_with(0, ability ? ability_words(*ability, "no ", " given") : name);
    } else {
      start_with(evaluator_->modifier(*ability, *scope_, *active_),
                 rules.abilities[*ability].label);
    }
  }

  /// An ability's label between two words, for a journal.
  std::string_view ability_words(Index ability, std::string_view before, std::string_view after) {
    const std::string& label = evaluator_->rules().abilities[ability].label;
    return journal_ != nullptr
               ? journal_->keep_label(std::string(before).append(label).append(after))
               : std::string_view();
  }

  void add_adjustment(const Adjustment& adjustment) {
    const Mask applies = evaluator_->test(adjustment.when, *scope_, *active_);
    if (applies.none()) {
      return;
    }
    if (adjustment.by) {
      add(select(applies, evaluator_->evaluate(*adjustment.by, *scope_, applies), 0),
          adjustment.id.text);
    }
    if (adjustment.edge != Edge::none) {
      Mask& side = adjustment.edge == Edge::advantage ? bonus_.advantage : bonus_.disadvantage;
      side = side | applies;
      list({0, adjustment.id.text, adjustment.edge});
    }
  }

  /// The skill's own bonus is listed even when it is 0.
  void start_with(const Value& amount, std::string_view because) {
    bonus_.amount = amount;
    list({amount.single(), because});
  }

  void add(const Value& amount, std::string_view because) {
    if (!amount.is(0)) {
      bonus_.amount = evaluator_->add(bonus_.amount, amount, *scope_, *active_);
      list({amount.single(), because});
    }
  }

  void list(const Modifier& modifier) {
    if (journal_ != nullptr) {
      journal_->modifiers.push_back(modifier);
    }
  }

  Evaluator* evaluator_;
  const Check* check_;
  const Scope* scope_;
  const Mask* active_;
  Journal* journal_;
  CheckBonus bonus_;
};

/// Calls `visit(skill, lanes)` with each of a check's skills that the character may use.
template <class Visit>
void for_each_usable_skill(Evaluator& evaluator, const Check& check, const Scope& scope,
                           const Mask& active, Visit visit) {
  for (const Formula& formula : check.skills) {
    const auto offer = [&](const Id& skill, const Mask& lanes) {
      if (!check.trained ||
          std::ranges::count(evaluator.sheet(scope.who).proficiencies, skill) > 0) {
        visit(skill, lanes);
      }
    };
    if (formula.op == Op::word) {
      offer(formula.id, active);
      continue;
    }
    for_each_distinct(
        evaluator.evaluate(formula, scope, active), active, [&](int number, const Mask& lanes) {
          const Id* const word = evaluator.word(number);
          offer(evaluator.rules().skill_id(word != nullptr ? word->text : formula.text), lanes);
        });
  }
}

/// In each lane, the position of the best of the usable skills. The first of equals is the best.
Value best_skill(Evaluator& evaluator, const Check& check, const Scope& scope, const Mask& active) {
  Value best;
  Value best_bonus;
  Mask seen;
  int position = 0;
  for_each_usable_skill(evaluator, check, scope, active, [&](const Id& skill, const Mask& lanes) {
    Value bonus;
    const Mask failed = evaluator
                            .attempt([&] {
                              bonus =
                                  BonusSum(evaluator, check, scope.without_dice(), lanes, nullptr)
                                      .in_skill(&skill)
                                      .amount;
                            })
                            .lanes();
    // One that the sheet cannot answer for is used only if there is no other.
    bonus = select(failed, -Value::largest, bonus);
    const Mask better = lanes & (~seen | (bonus > best_bonus));
    best = select(better, position++, best);
    best_bonus = select(better, bonus, best_bonus);
    seen = seen | lanes;
  });
  return best;
}

/// What a named value is for the character in hand.
const Formula* written_out(Evaluator& evaluator, const Formula* formula, const Scope& scope) {
  while (formula->reference.kind == Reference::Kind::value) {
    const NamedValue& value = evaluator.rules().values[formula->reference.index];
    Index depth = formula->reference.detail.value_or(size_of(value.overrides));
    while (depth > 0 &&
           evaluator.has_feature(value.overrides[depth - 1].feature, scope, all_lanes()).none()) {
      --depth;
    }
    formula = depth > 0 ? &value.overrides[depth - 1].formula : &value.formula;
  }
  return formula;
}

/// The first name in a formula; nothing for plain numbers.
std::string_view label_of(const BoundRules& rules, const Formula& formula) {
  if (formula.op == Op::name) {
    return formula.reference.kind == Reference::Kind::modifier
               ? std::string_view(rules.abilities[formula.reference.index].label)
               : formula.text;
  }
  for (const Formula& operand : formula.operands) {
    if (const std::string_view label = label_of(rules, operand); !label.empty()) {
      return label;
    }
  }
  return "";
}

void list_addends(Evaluator& evaluator, const Formula& named, const Scope& scope,
                  Journal& journal) {
  const Formula& formula = *written_out(evaluator, &named, scope);
  const bool sums = formula.op == Op::add || formula.op == Op::subtract;
  if (!sums && formula.op != Op::min && formula.op != Op::max) {
    return;
  }
  for (const Formula& operand : formula.operands) {
    if (operand.rolls) {
      list_addends(evaluator, operand, scope, journal);
    } else if (const int amount = sums ? evaluator.evaluate(operand, scope).single() : 0;
               amount != 0) {
      const bool taken_off = formula.op == Op::subtract && &operand == &formula.operands.back();
      journal.modifiers.push_back(
          {taken_off ? -amount : amount, label_of(evaluator.rules(), operand)});
    }
  }
}

}  // namespace

Mask can_attempt(Evaluator& evaluator, const Check& check, const Scope& scope, const Mask& active) {
  if (!check.trained) {
    return active;
  }
  Mask able;
  for_each_usable_skill(evaluator, check, scope, active,
                        [&](const Id& /*skill*/, const Mask& lanes) { able = able | lanes; });
  return able;
}

CheckBonus check_bonus(Evaluator& evaluator, const Check& check, const Scope& scope,
                       const Mask& active, Journal* journal) {
  if (check.skills.empty()) {
    return BonusSum(evaluator, check, scope, active, journal).in_skill(nullptr);
  }
  const bool has_choice = check.skills.size() > 1;
  const Value best = has_choice ? best_skill(evaluator, check, scope, active) : 0;
  CheckBonus all;
  int position = 0;
  for_each_usable_skill(evaluator, check, scope, active, [&](const Id& skill, const Mask& usable) {
    if (const Mask lanes = has_choice ? usable & equal(best, position++) : usable; lanes.any()) {
      const CheckBonus own = BonusSum(evaluator, check, scope, lanes, journal).in_skill(&skill);
      const auto merged = [&](const Value& here, const Value& elsewhere) {
        return (active - lanes).any() ? select(lanes, here, elsewhere) : here;
      };
      all = {merged(own.amount, all.amount),
             merged(own.score, all.score),
             all.advantage | own.advantage,
             all.disadvantage | own.disadvantage,
             own.skill,
             own.modifiers};
    }
  });
  return all;
}

Slice<Modifier> roll_modifiers(Evaluator& evaluator, const Formula& formula, const Scope& scope,
                               Journal& journal) {
  const Index first = size_of(journal.modifiers);
  list_addends(evaluator, formula, scope, journal);
  return Slice<Modifier>::since(first, journal.modifiers);
}

}  // namespace rest

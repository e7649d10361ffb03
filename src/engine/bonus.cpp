#include "engine/bonus.hpp"

#include <algorithm>

#include "text/unicode.hpp"

namespace rest {
namespace {

constexpr PerAbility<std::string_view> lowered_labels{"lowered STR", "lowered DEX", "lowered CON",
                                                      "lowered INT", "lowered WIS", "lowered CHA"};
constexpr PerAbility<std::string_view> absent_labels{
    "no STR given", "no DEX given", "no CON given", "no INT given", "no WIS given", "no CHA given"};

/// The total that the sheet gives for a skill or a save, if it does.
std::optional<int> sheet_total(const Character& sheet, const Id& skill, bool save) {
  if (const auto ability = find_ability(skill.key); ability && save) {
    return sheet.saves[*ability];
  }
  std::optional<int> best;
  for (const Skill& listed : sheet.skills) {
    best = listed.id == skill ? std::max(best, std::optional(listed.total)) : best;
  }
  return best;
}

std::vector<Addend> skill_addends(Lowering& lowering, const Id& skill, bool save, Index who) {
  const Rules& rules = *lowering.situation().rules;
  const Character& sheet = lowering.situation().party->characters[who];
  const auto rule = find_key(rules.skills, skill.key);
  const auto ability = rule ? rules.skills[*rule].ability : find_ability(skill.key);
  const bool scored = ability && sheet.half_points[*ability];
  const auto total = sheet_total(sheet, skill, save);
  if (!total) {
    // A skill without its score is +0, but the ability itself is never guessed.
    if (!ability || (rule && !scored)) {
      return {{Term(), ability ? absent_labels[*ability] : skill.text}};
    }
    return {{lowering.modifier(*ability, {.who = who}), ability_labels[*ability]}};
  }
  std::vector<Addend> addends{
      {Term::constant(*total), rule ? rules.skills[*rule].id.text : skill.text}};
  if (save) {
    addends.front().because = "save";
  }
  if (scored) {
    const Term now = lowering.modifier(*ability, {.who = who});
    const Term whole = lowering.modifier(*ability, {.who = who, .unreduced = true});
    addends.push_back({lowering.terms().subtract(now, whole), lowered_labels[*ability]});
  }
  return addends;
}

const Formula& written_out(const Rules& rules, const Formula& formula) {
  const bool value = formula.op == Op::name && formula.reference.kind == Reference::Kind::value;
  return value ? written_out(rules, rules.values[formula.reference.index].formula) : formula;
}

bool rolls_dice(const Rules& rules, const Formula& named) {
  const Formula& formula = written_out(rules, named);
  return formula.op == Op::roll ||
         std::ranges::any_of(formula.operands,
                             [&](const Formula& operand) { return rolls_dice(rules, operand); });
}

/// The first name in a formula; nothing for plain numbers.
std::string_view label_of(const Formula& formula) {
  if (formula.op == Op::name) {
    return formula.reference.kind == Reference::Kind::modifier
               ? ability_labels[formula.reference.index]
               : formula.text;
  }
  for (const Formula& operand : formula.operands) {
    if (const std::string_view label = label_of(operand); !label.empty()) {
      return label;
    }
  }
  return "";
}

void gather_addends(Lowering& lowering, const Formula& named, const Scope& scope,
                    std::vector<Addend>& addends) {
  const Rules& rules = *lowering.situation().rules;
  const Formula& formula = written_out(rules, named);
  const bool sums = formula.op == Op::add || formula.op == Op::subtract;
  if (!sums && formula.op != Op::min && formula.op != Op::max) {
    return;
  }
  for (const Formula& operand : formula.operands) {
    if (rolls_dice(rules, operand)) {
      gather_addends(lowering, operand, scope, addends);
    } else if (sums) {
      const bool taken_off = formula.op == Op::subtract && &operand == &formula.operands.back();
      const Term amount = lowering.number(operand, scope);
      addends.push_back(
          {taken_off ? lowering.terms().subtract(Term(), amount) : amount, label_of(operand)});
    }
  }
}

}  // namespace

std::optional<Id> best_skill(Present& present, const Check& check, const Scope& scope) {
  Lowering& lowering = present.lowering();
  const Character& sheet = present.situation().party->characters[scope.who];
  std::optional<Id> best;
  int best_bonus = 0;
  for (const Formula& formula : check.skills) {
    const auto word = lowering.word(formula, scope);
    const Id skill = present.situation().rules->skill_id(word ? word->text : formula.text);
    if (check.trained && std::ranges::count(sheet.proficiencies, skill) == 0) {
      continue;
    }
    const Term bonus =
        check.skills.size() == 1
            ? Term()
            : bonus_of(lowering.terms(), check_addends(lowering, check, skill, scope));
    // One that the sheet cannot answer for stands only if there is no other.
    const int value = bonus.failed() ? -Term::highest : bonus.value;
    if (!best || value > best_bonus) {
      best = skill;
      best_bonus = value;
    }
  }
  return best;
}

std::vector<Addend> check_addends(Lowering& lowering, const Check& check, const Id& skill,
                                  const Scope& scope) {
  std::vector<Addend> addends = skill_addends(lowering, skill, check.save, scope.who);
  const Character& sheet = lowering.situation().party->characters[scope.who];
  for (const auto* const list : {&check.adjustments, &lowering.situation().rules->adjustments}) {
    for (const Adjustment& adjustment : *list) {
      const bool in_skill = adjustment.skill.empty() || adjustment.skill == skill.key;
      const bool in_total = adjustment.unless_listed && sheet_total(sheet, skill, check.save);
      const Term applies = in_skill && !in_total ? lowering.test(adjustment.when, scope) : Term();
      if (adjustment.by && !applies.is(0)) {
        addends.push_back(
            {lowering.terms().choose(applies, lowering.number(*adjustment.by, scope), Term()),
             adjustment.id.text});
      }
      if (adjustment.edge != Adjustment::Edge::none && !applies.is(0)) {
        addends.push_back({applies, adjustment.id.text, adjustment.edge});
      }
    }
  }
  return addends;
}

Term bonus_of(Terms& terms, const std::vector<Addend>& addends) {
  Term bonus;
  for (const Addend& addend : addends) {
    bonus = addend.edge == Adjustment::Edge::none ? terms.add(bonus, addend.amount) : bonus;
  }
  return bonus;
}

std::vector<Addend> roll_addends(Lowering& lowering, const Formula& formula, const Scope& scope) {
  std::vector<Addend> addends;
  gather_addends(lowering, formula, scope, addends);
  return addends;
}

}  // namespace rest

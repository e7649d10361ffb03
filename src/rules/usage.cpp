#include <variant>

#include "rest/rules.hpp"
#include "rules/walk.hpp"
#include "text/overloaded.hpp"

namespace rest {
namespace {

class Surveyor {
 public:
  explicit Surveyor(const Rules& rules)
      : rules_(&rules),

        found_{.inputs = std::vector<bool>(rules.inputs.size()),
               .tracks = std::vector<bool>(rules.tracks.size()),
               .skills = std::vector<bool>(rules.skills.size()),
               .items = std::vector<bool>(rules.items.size()),
               .values = std::vector<bool>(rules.values.size())} {}

  [[nodiscard]] const RuleUsage& found() const { return found_; }

  void visit(const Procedure& procedure) {
    visit(procedure.needs);
    for (const Index index : procedure.steps) {
      const Step& step = rules_->steps[index];
      visit(step.block);
      const Watch& watch = step.watch;
      for (const auto* const formula : {&watch.shift, &watch.until, &watch.every, &watch.at,
                                        &watch.encounter, &watch.surprised, &watch.reported}) {
        visit(*formula);
      }
    }
    for (const Activity& activity : rules_->activities) {
      if (procedure.offers(activity)) {
        visit(activity);
      }
    }
  }

 private:
  template <class T>
  void visit(const std::optional<T>& maybe) {
    if (maybe) {
      visit(*maybe);
    }
  }

  template <class T>
  void visit(const std::vector<T>& list) {
    for (const T& each : list) {
      visit(each);
    }
  }

  void visit(const Activity& activity) {
    visit(activity.block);
    for (const Activity::Option& option : activity.options) {
      visit(option.block);
    }
    for (const Parameter& parameter : activity.parameters) {
      visit(parameter.needs);
      if (parameter.kind == Parameter::Kind::skill && parameter.preset) {
        visit_skill(rules_->skill_id(*parameter.preset));
      }
    }
  }

  void visit(const Block& block) {
    visit(block.needs);
    visit(block.when);
    visit_item(block.uses.value_or(Formula()));
    visit(block.check);
    for_each_effect(block, [&](const Effect& effect) { visit(effect); });
  }

  void visit(const Need& need) { visit(need.met); }

  void visit(const Adjustment& adjustment) {
    visit(adjustment.when);
    visit(adjustment.by);
  }

  void visit(const Check& check) {
    visit(check.dc);
    visit(check.times);
    visit(check.adjustments);
    visit(rules_->adjustments);
    visit(check.skills);
    found_.proficiencies = found_.proficiencies || check.trained;
    for (const Formula& skill : check.skills) {
      visit_skill(skill.id);
      const Reference& column = skill.reference;
      if (column.kind != Reference::Kind::input || !column.detail) {
        continue;
      }
      for (const Parameter::Choice& choice : rules_->inputs[column.index].choices) {
        if (const auto word = choice.cells[*column.detail]) {
          visit_skill(rules_->skill_id(rules_->words[*word].text));
        }
      }
    }
  }

  void visit(const TextTemplate& sentence) {
    for (const TextTemplate::Piece& piece : sentence.pieces) {
      visit(piece.then);
    }
  }

  void visit(const Effect& effect) {
    visit(effect.when);
    std::visit(Overloaded{[&](const Effect::Change& change) {
                            visit(change.target);
                            visit(change.amount);
                          },
                          [&](const Effect::Spend& spend) {
                            found_.hit_dice = found_.hit_dice || spend.sources.empty();
                            for (const Formula& source : spend.sources) {
                              visit_item(source);
                            }
                            visit(spend.count);
                            visit(spend.only_while);
                            visit(spend.worth);
                          },
                          [&](const Effect::Note& note) { visit(note.text); },
                          [](const auto& /*reads nothing*/) {}},
               effect.verb);
  }

  void visit(const Formula& formula) {
    if (formula.op == Op::name) {
      visit(formula.reference);
    } else if (formula.op == Op::have || formula.op == Op::carried) {
      visit_item(formula.operands.front());
    }
    found_.proficiencies = found_.proficiencies || formula.op == Op::proficient;
    visit(formula.operands);
  }

  void visit(const Reference& reference) {
    using Kind = Reference::Kind;
    switch (reference.kind) {
      case Kind::fact:
        found_.class_name = found_.class_name || reference.fact == Fact::class_name;
        found_.hit_dice = found_.hit_dice ||
                          (reference.fact >= Fact::hit_die && reference.fact <= Fact::hit_dice_max);
        break;
      case Kind::sheet:
        found_.level = found_.level || reference.part == Part::level;
        if (reference.part == Part::track) {
          found_.tracks[reference.index] = true;
        } else if (reference.part == Part::hp) {
          visit_value(rules_->maximum);
        }
        break;
      case Kind::score:
      case Kind::modifier:
      case Kind::sheet_score:
        found_.scores.at(reference.index) = true;
        visit_ability(reference.index);
        break;
      case Kind::value:
        visit_value(reference.index);
        break;
      case Kind::input:
        found_.inputs[reference.index] = true;
        break;
      case Kind::stock:
      case Kind::gear:
        found_.items[reference.index] = true;
        break;
      default:
        break;
    }
  }

  void visit_value(Index value) {
    if (!found_.values[value]) {
      found_.values[value] = true;
      visit(rules_->values[value].formula);
    }
  }

  void visit_ability(Index ability) {
    found_.abilities[ability] = true;
    visit_value(rules_->modifier);
  }

  void visit_skill(const Id& skill) {
    if (const auto ability = find_ability(skill.key)) {
      visit_ability(*ability);
    } else if (const auto found = find_key(rules_->skills, skill.key)) {
      found_.skills[*found] = true;
    }
  }

  void visit_item(const Formula& item) {
    if (const auto found = find_key(rules_->items, item.id.key); found && item.op == Op::word) {
      found_.items[*found] = true;
    }
  }

  const Rules* rules_;

  RuleUsage found_;
};

}  // namespace

RuleUsage rule_usage(const Rules& rules, std::span<const Procedure> procedures) {
  Surveyor surveyor(rules);
  for (const Procedure& procedure : procedures) {
    surveyor.visit(procedure);
  }
  return surveyor.found();
}

}  // namespace rest

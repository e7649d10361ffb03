#include "engine/refusals.hpp"

#include <map>

#include <fmt/format.h>

#include "engine/fixing_word.hpp"
#include "engine/requirements.hpp"
#include "rest/error.hpp"
#include "rules/walk.hpp"
#include "text/shell.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

/// "needs a healing kit; add stock:healing-kit+=1", for the first that is not met.
std::optional<std::string> first_unmet(Evaluator& evaluator, const Requirements& requirements) {
  for (const Requirement& requirement : requirements) {
    Mask met;
    const Evaluator::Failures failures =
        evaluator.attempt([&] { met = meets(evaluator, requirement); });
    // What depends on a roll is left to the night, which skips what it rules out.
    if (failures.lanes().any() && failures.last.kind == Failure::Kind::not_rolled_yet) {
      continue;
    }
    evaluator.fail(failures.last, requirement.scope, failures.lanes());
    if (met.none()) {
      const std::string word = fixing_word(evaluator, requirement);
      return fmt::format(
          "needs {}{}", printable(describe(evaluator, requirement)),
          word.empty() ? "" : fmt::format("; if that is at hand, say so with {}", word));
    }
  }
  return std::nullopt;
}

void check_steps(Evaluator& evaluator) {
  const Procedure& procedure = *evaluator.situation().stage->procedure;
  const auto check = [&](const Requirements& requirements, Index who) {
    if (const auto unmet = first_unmet(evaluator, requirements)) {
      const std::string whom =
          who == the_party ? "" : " for " + printable(evaluator.sheet(who).id.text);
      throw Error(Fault::refused, fmt::format("{}{} {}", quote(procedure.id.text), whom, *unmet));
    }
  };
  check(requirements_of(procedure.needs, {.rule = &procedure}), the_party);
  for (const Index index : procedure.steps) {
    const Step& step = evaluator.rules().steps[index];
    if (step.kind == Step::Kind::party) {
      check(requirements_of(step.block, {.rule = &step}), the_party);
    } else if (step.kind == Step::Kind::each) {
      for (const Index who : evaluator.situation().members()) {
        check(requirements_of(step.block, {.rule = &step, .who = who}), who);
      }
    }
  }
}

/// Counts down what choices will take.
class Demands {
 public:
  explicit Demands(Evaluator& evaluator)
      : situation_(&evaluator.situation()), evaluator_(&evaluator) {}

  void take(const Choice& choice) {
    const Scope scope{.rule = choice.activity, .who = choice.who, .choice = &choice};
    if (const auto& uses = choice.block().uses) {
      take_supply(choice, *uses, scope);
    }
    for_each_effect(choice.block(), [&](const Effect& effect) {
      const auto* const spend = std::get_if<Effect::Spend>(&effect.verb);
      if (spend != nullptr && spend->dice_argument && effect.on == Effect::On::self) {
        for (const Argument& dice : choice.arguments[*spend->dice_argument]) {
          take_dice(choice, dice);
        }
      }
    });
  }

 private:
  void take_supply(const Choice& choice, const Formula& supply, const Scope& scope) {
    const Party& party = *situation_->party;
    for (const FieldRef ref : evaluator_->supplies(supply, scope)) {
      if (taken_[ref] < evaluator_->state().get(ref).single()) {
        const bool by_die =
            ref.field == Field::item_count && party.items_of(ref.owner)[ref.index].die;
        taken_[ref] += by_die ? 0 : 1;
        return;
      }
    }
    const std::string name = supply_name(*evaluator_, supply, scope);
    const std::string fix =
        fmt::format("; if there is more, say so with {}", shell_word("stock:" + name + "+=1"));
    refuse(*situation_, choice,
           fmt::format("the last {} is spoken for{}", printable(name),
                       supply.type == Type::word ? fix : ""));
  }

  void take_dice(const Choice& choice, const Argument& dice) {
    const auto take_from = [&](int sides, int left) {
      int& asked = taken_[{choice.who, Field::dice_left, static_cast<Index>(sides)}];
      asked += std::max(dice.number, 0);
      if (asked > left) {
        refuse(*situation_, choice,
               fmt::format("that makes {} {}hit {}, and they have {} left", asked,
                           sides == 0 ? "" : fmt::format("d{} ", sides),
                           asked == 1 ? "die" : "dice", left));
      }
    };
    const Scope scope{.rule = choice.activity, .who = choice.who};
    take_from(0, evaluator_->hit_dice(Field::dice_left, scope).single());
    if (dice.sides != 0) {
      const FieldRef left{choice.who, Field::dice_left, static_cast<Index>(dice.sides)};
      take_from(dice.sides, evaluator_->state().get(left).single());
    }
  }

  const Situation* situation_;
  Evaluator* evaluator_;
  std::map<FieldRef, int> taken_;
};

}  // namespace

void refuse(const Situation& situation, const Choice& choice, std::string_view reason) {
  throw Error(Fault::refused,
              fmt::format("{} cannot take {}: {}",
                          printable(situation.party->characters[choice.who].id.text),
                          quote(choice.activity->id.text), reason));
}

void check_needs(Evaluator& evaluator) {
  for (const Choice& choice : evaluator.situation().choices()) {
    if (choice.origin != Choice::Origin::by_name) {
      continue;
    }
    if (const auto unmet = first_unmet(evaluator, requirements_of(evaluator.rules(), choice))) {
      refuse(evaluator.situation(), choice, "it " + *unmet);
    }
  }
  check_steps(evaluator);
}

void check_demands(Evaluator& evaluator) {
  Demands demands(evaluator);
  for (const Choice& choice : evaluator.situation().choices()) {
    if (choice.origin == Choice::Origin::by_name) {
      demands.take(choice);
    }
  }
}

}  // namespace rest

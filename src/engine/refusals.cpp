#include "engine/refusals.hpp"

#include <map>
#include <tuple>

#include <fmt/format.h>

#include "engine/requirements.hpp"
#include "rest/error.hpp"
#include "rules/walk.hpp"
#include "text/shell.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

/// "needs a healing kit; add stock:healing-kit+=1", for the first that is not met.
std::optional<std::string> first_unmet(Present& present,
                                       const std::vector<Requirement>& requirements,
                                       std::string_view rule) {
  for (const Requirement& requirement : requirements) {
    if (present.require(requirement.met, rule) == 0) {
      const std::string word = remedy(present, requirement);
      return fmt::format(
          "needs {}{}", printable(describe(present, requirement)),
          word.empty() ? "" : fmt::format("; if that is at hand, say so with {}", word));
    }
  }
  return std::nullopt;
}

void check_steps(Present& present) {
  const Situation& situation = present.situation();
  const auto check = [&](const std::vector<Requirement>& requirements, const Entry& rule,
                         Index who) {
    if (const auto unmet = first_unmet(present, requirements, rule.id.text)) {
      const std::string whom =
          who == nobody ? "" : " for " + printable(situation.party->characters[who].id.text);
      throw Error(Fault::refused,
                  fmt::format("{}{} {}", quote(situation.procedure->id.text), whom, *unmet));
    }
  };
  check(requirements_of(present.lowering(), situation.procedure->needs, {}), *situation.procedure,
        nobody);
  for (const Index index : situation.procedure->steps) {
    const Step& step = situation.rules->steps[index];
    if (step.kind == Step::Kind::party) {
      check(requirements_of(present.lowering(), present, step.block, {}), step, nobody);
    } else if (step.kind == Step::Kind::each) {
      for (const Index who : situation.members) {
        check(requirements_of(present.lowering(), present, step.block, {.who = who}), step, who);
      }
    }
  }
}

/// Counts down what choices will take.
class Demands {
 public:
  explicit Demands(const Situation& situation) : situation_(&situation), present_(situation) {}

  void take(const Choice& choice) {
    const Scope scope{.who = choice.who, .choice = &choice};
    if (const auto& uses = choice.block().uses) {
      take_item(choice, present_.lowering().item(*uses, scope).value_or(Id()));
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
  int& taken(Place place) { return taken_[{place.owner, place.part, place.index}]; }

  void take_item(const Choice& choice, const Id& item) {
    for (const Place place : present_.lowering().supplies(choice.who, item)) {
      const Item& held = situation_->party->items_of(place.owner)[place.index];
      if (taken(place) < held.count) {
        taken(place) += held.die ? 0 : 1;
        return;
      }
    }
    refuse(*situation_, choice,
           fmt::format("the last {} is spoken for; if there is more, say so with {}",
                       printable(item.text), shell_word("stock:" + item.text + "+=1")));
  }

  void take_dice(const Choice& choice, const Argument& dice) {
    const auto take_from = [&](int sides, int left) {
      int& asked = taken({choice.who, Part::dice_left, static_cast<Index>(sides)});
      asked += std::max(dice.number, 0);
      if (asked > left) {
        refuse(*situation_, choice,
               fmt::format("that makes {} {}hit {}, and they have {} left", asked,
                           sides == 0 ? "" : fmt::format("d{} ", sides),
                           asked == 1 ? "die" : "dice", left));
      }
    };
    Lowering& lowering = present_.lowering();
    take_from(0, present_.require(lowering.hit_dice(choice.who, Part::dice_left, nullptr),
                                  choice.activity->id.text));
    if (dice.sides != 0) {
      take_from(dice.sides,
                lowering.read({choice.who, Part::dice_left, static_cast<Index>(dice.sides)}).value);
    }
  }

  const Situation* situation_;
  Present present_;
  std::map<std::tuple<Index, Part, Index>, int> taken_;
};

}  // namespace

void refuse(const Situation& situation, const Choice& choice, std::string_view reason) {
  throw Error(Fault::refused,
              fmt::format("{} cannot take {}: {}",
                          printable(situation.party->characters[choice.who].id.text),
                          quote(choice.activity->id.text), reason));
}

void check_needs(const Situation& situation) {
  Present present(situation);
  for (const Choice& choice : situation.choices) {
    if (choice.origin != Choice::Origin::by_name) {
      continue;
    }
    if (const auto unmet =
            first_unmet(present, requirements_of(present.lowering(), present, choice),
                        choice.activity->id.text)) {
      refuse(situation, choice, "it " + *unmet);
    }
  }
  check_steps(present);
}

void check_demands(const Situation& situation) {
  Demands demands(situation);
  for (const Choice& choice : situation.choices) {
    if (choice.origin == Choice::Origin::by_name) {
      demands.take(choice);
    }
  }
}

}  // namespace rest

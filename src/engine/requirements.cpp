#include "engine/requirements.hpp"

#include <algorithm>
#include <iterator>

#include <fmt/format.h>

#include "engine/bonus.hpp"
#include "rest/party_file.hpp"
#include "text/shell.hpp"
#include "text/suggest.hpp"

namespace rest {
namespace {

void append(std::vector<Requirement>& all, const std::vector<Requirement>& more) {
  std::ranges::copy(more, std::back_inserter(all));
}

std::vector<Id> skills_of(Lowering& lowering, const Requirement& requirement) {
  std::vector<Id> skills;
  for (const Formula& skill : requirement.block->check.value_or(Check()).skills) {
    skills.push_back(lowering.word(skill, requirement.scope).value_or(Id()));
  }
  return skills;
}

/// Works out from a formula that is false which word would make it true.
class FixingWords {
 public:
  FixingWords(Present& present, const Scope& scope)
      : lowering_(&present.lowering()), scope_(&scope) {}

  [[nodiscard]] std::string word(std::string_view rest) const {
    const Character& character = situation().party->characters[scope_->who];
    return shell_word(fmt::format("{}:{}", name_in_words(character), rest));
  }

  [[nodiscard]] std::string more_of(const Formula& item, int count) const {
    const Id id = lowering_->item(item, *scope_).value_or(Id());
    return shell_word(fmt::format("stock:{}+={}", id.text, std::max(count, 1)));
  }

  [[nodiscard]] std::string of(const Formula& formula) const {
    const auto& operands = formula.operands;
    switch (formula.op) {
      case Op::name:
        return formula.reference.kind == Reference::Kind::value
                   ? of(situation().rules->values[formula.reference.index].formula)
                   : "";
      case Op::both:
        return of(operands[value(operands[0]) == 0 ? 0 : 1]);
      case Op::one_of: {
        // The last is usually the point, and those before it say when it matters.
        const std::string last = of(operands[1]);
        return last.empty() ? of(operands[0]) : last;
      }
      case Op::have:
        return more_of(operands[0], 1);
      case Op::carried:
        return word(fmt::format("gear.{}+=1", text(operands[0])));
      case Op::proficient:
        return word(fmt::format("proficiencies+={}", text(operands[0])));
      case Op::equal:
        return of_equality(operands[0], operands[1]);
      case Op::greater:
      case Op::greater_equal:
        return of_shortfall(operands[0], value(operands[1]) + (formula.op == Op::greater ? 1 : 0));
      default:
        return "";
    }
  }

 private:
  [[nodiscard]] const Situation& situation() const { return lowering_->situation(); }
  [[nodiscard]] std::string text(const Formula& formula) const {
    return lowering_->word(formula, *scope_).value_or(Id()).text;
  }
  [[nodiscard]] int value(const Formula& formula) const {
    const Term term = lowering_->number(formula, *scope_);
    return term.is_constant() ? std::clamp(term.value, -limits::number, limits::number) : 0;
  }

  [[nodiscard]] std::string of_equality(const Formula& left, const Formula& right) const {
    const Reference& name = left.reference;
    if (left.op == Op::is_class && right.number == 1) {
      return word("class=" + left.operands.back().id.text);
    }
    if (left.op != Op::name || right.op != Op::word) {
      return "";
    }
    if (name.kind == Reference::Kind::input && !name.detail) {
      return fmt::format("{} {}", flag_of(situation().rules->inputs[name.index]),
                         shell_word(right.id.text));
    }
    const bool of_kind = name.kind == Reference::Kind::argument &&
                         name.detail == static_cast<Index>(ItemDetail::kind);
    const auto item =
        of_kind ? lowering_->argument_place({.index = name.index}, *scope_) : std::nullopt;
    return item ? edit(*item, ".kind=" + right.id.text) : "";
  }

  [[nodiscard]] std::string of_shortfall(const Formula& left, int least) const {
    const Reference& name = left.reference;
    if (left.op == Op::have) {
      return more_of(left.operands[0], least - value(left));
    }
    if (left.op == Op::name && name.kind == Reference::Kind::sheet) {
      return edit({scope_->who, name.part, name.index}, "=N");
    }
    const bool of_item =
        left.op == Op::name && name.kind == Reference::Kind::argument &&
        scope_->choice->activity->parameters[name.index].kind == Parameter::Kind::item;
    const auto item = of_item ? lowering_->argument_place(name, *scope_) : std::nullopt;
    return item ? edit(*item, "=N") : "";
  }

  [[nodiscard]] std::string edit(Place place, std::string_view ending) const {
    std::string field = field_name(*situation().rules, *situation().party, place).append(ending);
    return place.owner == nobody ? shell_word(field.replace(field.find('.'), 1, ":")) : word(field);
  }

  Lowering* lowering_;
  const Scope* scope_;
};

}  // namespace

std::vector<Requirement> requirements_of(Lowering& lowering, std::span<const Need> needs,
                                         const Scope& scope) {
  std::vector<Requirement> all;
  for (const Need& need : needs) {
    if (const Term met = lowering.number(need.met, scope); !met.surely_true()) {
      all.push_back({.met = met, .scope = scope, .need = &need});
    }
  }
  return all;
}

std::vector<Requirement> requirements_of(Lowering& lowering, Present& present, const Block& block,
                                         const Scope& scope) {
  std::vector<Requirement> all = requirements_of(lowering, block.needs, scope);
  if (block.uses) {
    const auto item = lowering.item(*block.uses, scope);
    if (const Term owned = item ? lowering.have(scope.who, *item) : Term(); !owned.surely_true()) {
      all.push_back(
          {.kind = Requirement::Kind::item, .met = owned, .scope = scope, .block = &block});
    }
  }
  if (block.check && block.check->trained && scope.who != nobody &&
      !best_skill(present, *block.check, scope)) {
    all.push_back({.kind = Requirement::Kind::training, .scope = scope, .block = &block});
  }
  return all;
}

std::vector<Requirement> requirements_of(Lowering& lowering, Present& present,
                                         const Choice& choice) {
  const Activity& activity = *choice.activity;
  const Scope scope{.who = choice.who, .choice = &choice};
  std::vector<Requirement> all = requirements_of(
      lowering, lowering.situation().rules->steps[activity.step].block.needs, scope);
  append(all, requirements_of(lowering, present, choice.block(), scope));
  for (Index index = 0; index < size_of(activity.parameters); ++index) {
    const Parameter& parameter = activity.parameters[index];
    for (const Argument& value : choice.arguments[index]) {
      Scope each = scope;
      each.each = &value;
      if (parameter.kind == Parameter::Kind::character) {
        each.who = static_cast<Index>(value.number);
        if (const Term alive = lowering.terms().is_zero(lowering.dead(each.who));
            !alive.surely_true()) {
          all.push_back({.kind = Requirement::Kind::living_target, .met = alive, .scope = each});
        }
      }
      append(all, requirements_of(lowering, parameter.needs, each));
    }
  }
  return all;
}

std::string describe(Present& present, const Requirement& requirement) {
  switch (requirement.kind) {
    case Requirement::Kind::need:
      return present.text(requirement.need->what, requirement.scope);
    case Requirement::Kind::item:
      return "one " + present.lowering()
                          .item(requirement.block->uses.value_or(Formula()), requirement.scope)
                          .value_or(Id())
                          .text;
    case Requirement::Kind::training: {
      const std::vector<Id> skills = skills_of(present.lowering(), requirement);
      Names names(skills.size());
      std::ranges::transform(skills, names.begin(), &Id::text);
      return "proficiency in " + list_of(names);
    }
    default:
      return present.situation().party->characters[requirement.scope.who].id.text + " to be alive";
  }
}

std::string remedy(Present& present, const Requirement& requirement) {
  const FixingWords remedy(present, requirement.scope);
  switch (requirement.kind) {
    case Requirement::Kind::need:
      return remedy.of(requirement.need->met);
    case Requirement::Kind::item:
      return remedy.more_of(requirement.block->uses.value_or(Formula()), 1);
    case Requirement::Kind::training:
      return remedy.word("proficiencies+=" +
                         skills_of(present.lowering(), requirement).back().text);
    default:
      return "";
  }
}

}  // namespace rest

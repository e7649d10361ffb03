#include "engine/requirements.hpp"

#include "engine/bonus.hpp"
#include "text/suggest.hpp"

namespace rest {
namespace {

void add_needs(Requirements& all, std::span<const Need> needs, const Scope& scope) {
  for (const Need& need : needs) {
    all.push_back({.scope = scope, .need = &need});
  }
}

void add_block(Requirements& all, const Block& block, const Scope& scope) {
  add_needs(all, block.needs, scope);
  if (block.uses) {
    all.push_back({.kind = Requirement::Kind::item, .scope = scope, .block = &block});
  }
  if (block.check && block.check->trained && scope.who != the_party) {
    all.push_back({.kind = Requirement::Kind::training, .scope = scope, .block = &block});
  }
}

}  // namespace

Requirements requirements_of(std::span<const Need> needs, const Scope& scope) {
  Requirements all;
  add_needs(all, needs, scope);
  return all;
}

Requirements requirements_of(const Block& block, const Scope& scope) {
  Requirements all;
  add_block(all, block, scope);
  return all;
}

Requirements requirements_of(const BoundRules& rules, const Choice& choice) {
  const Activity& activity = *choice.activity;
  const Scope scope{.rule = &activity, .who = choice.who, .choice = &choice};
  Requirements all = requirements_of(rules.steps[activity.step].block.needs, scope);
  if (!activity.unlocked_by.empty()) {
    all.insert(all.begin(), {.kind = Requirement::Kind::feature, .scope = scope});
  }
  add_block(all, choice.block(), scope);
  for (Index index = 0; index < size_of(activity.parameters); ++index) {
    const Parameter& parameter = activity.parameters[index];
    for (const Argument& value : choice.arguments[index]) {
      Scope each = scope;
      each.each = &value;
      if (parameter.kind == Parameter::Kind::character) {
        each.who = static_cast<Index>(value.number);
        all.push_back({.kind = Requirement::Kind::living_target, .scope = each});
      }
      add_needs(all, parameter.needs, each);
    }
  }
  return all;
}

Mask is_unlocked(Evaluator& evaluator, const Activity& activity, Index who, const Mask& active) {
  Mask unlocked = activity.unlocked_by.empty() ? active : Mask();
  for (const Index feature : activity.unlocked_by) {
    unlocked = unlocked | evaluator.has_feature(feature, {.rule = &activity, .who = who}, active);
  }
  return unlocked;
}

std::string supply_name(Evaluator& evaluator, const Formula& supply, const Scope& scope) {
  return supply.type == Type::word ? evaluator.item_of(supply, scope).text
                                   : std::string(supply.text.substr(supply.text.find('.') + 1));
}

Mask meets(Evaluator& evaluator, const Requirement& requirement, const Mask& active) {
  const Scope& scope = requirement.scope;
  switch (requirement.kind) {
    case Requirement::Kind::need:
      return evaluator.test(requirement.need->met, scope, active);
    case Requirement::Kind::item:
      return active & Mask(evaluator.total_of(evaluator.supplies(*requirement.block->uses, scope),
                                              scope.who));
    case Requirement::Kind::training:
      return can_attempt(evaluator, *requirement.block->check, scope, active);
    case Requirement::Kind::feature:
      return is_unlocked(evaluator, *scope.choice->activity, scope.who, active);
    case Requirement::Kind::living_target:
      return active & evaluator.alive(scope.who);
  }
  return active;
}

std::optional<bool> try_meets(Evaluator& evaluator, const Requirement& requirement) {
  const auto met = evaluator.try_compute([&] { return meets(evaluator, requirement).as_value(); });
  return met ? std::optional(*met != 0) : std::nullopt;
}

std::string describe(Evaluator& evaluator, const Requirement& requirement) {
  const Scope& scope = requirement.scope;
  switch (requirement.kind) {
    case Requirement::Kind::need:
      return evaluator.fill_in_leniently(requirement.need->what, scope);
    case Requirement::Kind::item:
      return "one " + supply_name(evaluator, *requirement.block->uses, scope);
    case Requirement::Kind::training: {
      std::vector<std::string> skills;
      for (const Formula& skill : requirement.block->check->skills) {
        skills.push_back(evaluator.word_of(skill, scope).text);
      }
      return "proficiency in " + list_of(Names(skills.begin(), skills.end()));
    }
    case Requirement::Kind::feature:
      return "the feature " +
             evaluator.rules().features[scope.choice->activity->unlocked_by.front()].id.text;
    case Requirement::Kind::living_target:
      return evaluator.sheet(scope.who).id.text + " to be alive";
  }
  return "";
}

}  // namespace rest

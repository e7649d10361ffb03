#include "report/mechanics.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "model/notation.hpp"
#include "model/recharge.hpp"
#include "report/wording.hpp"
#include "rules/walk.hpp"
#include "text/overloaded.hpp"
#include "text/parse.hpp"

namespace rest::report {
namespace {

std::optional<std::string> constant_of(const BoundRules& rules, const Formula& formula) {
  if (formula.op == Op::name && formula.reference.kind == Reference::Kind::value) {
    return constant_of(rules, rules.values[formula.reference.index].formula);
  }
  if (formula.op != Op::number) {
    return std::nullopt;
  }
  return formula.type == Type::time ? format_time(formula.number) : std::to_string(formula.number);
}

Text amount_in_words(const BoundRules& rules, const Formula& formula) {
  const auto constant = constant_of(rules, formula);
  return constant ? *constant : code(formula.text);
}

Text check_in_words(const BoundRules& rules, const Check& check) {
  Text skills;
  for (const Formula& skill : check.skills) {
    const auto ability = rules.find_ability(skill.id.key);
    const Text name =
        skill.op == Op::word ? capitalized(id_words(skill.id.text)) : code(skill.text);
    extend(skills, " or ", ability ? rules.abilities[*ability].label : name);
  }
  const CheckKind& kind = rules.check_kinds[check.kind];
  extend(skills, ", ", check.kind == rules.usual_check ? "" : code(kind.id.text));
  Text text = (check.save ? "Save: " : "Check: ") + skills;
  extend(text, ", ",
         check.dc ? "DC " + amount_in_words(rules, *check.dc) : Text(kind.reads_dc ? "no DC" : ""));
  for (const Adjustment& adjustment : check.adjustments) {
    extend(text, "; ", adjustment_in_words(adjustment));
  }
  return text;
}

Text effect_in_words(const BoundRules& rules, const Effect& effect);

std::string branch_lead(const Branch& branch) { return "on a " + id_words(branch.name) + ", "; }

Text block_in_words(const BoundRules& rules, const Block& block) {
  Text text = block.uses ? "uses one " + code(block.uses->text) : "";
  extend(text, "; ", effects_in_words(rules, block.effects));
  extend(text, "; ", block.check ? check_in_words(rules, *block.check) : "");
  for (const Branch& branch : block.branches) {
    extend(text, "; ", branch_lead(branch) + effects_in_words(rules, branch.effects));
  }
  return "(" + text + ")";
}

/// "3 times, for one at random, ".
Text loops_in_words(const BoundRules& rules, const Effect& effect) {
  Text text;
  if (effect.on != Effect::On::self) {
    const std::string others = effect.on == Effect::On::all ? "everyone" : "the one named";
    text = "for " + (effect.on == Effect::On::random ? "one at random" : others) + ", ";
  }
  if (effect.each && effect.each->kind == Reference::Kind::family) {
    text += "for each " + code(rules.resources[effect.each->index].id.text) + ", ";
  } else if (effect.each && effect.each->kind == Reference::Kind::period) {
    text += fmt::format("for each {} pool, ", period_names.at(effect.each->index));
  } else if (effect.each) {
    text += "for each one named, ";
  }
  return effect.times ? text + amount_in_words(rules, *effect.times) + " times, " : text;
}

Text verb_in_words(const BoundRules& rules, const Effect& effect) {
  using Verb = Effect::Change::Verb;
  const auto condition = [&](Index index) { return code(rules.conditions[index].id.text); };
  return std::visit(
      Overloaded{
          [&](const Effect::Change& change) {
            const Text target = code(change.target_name);
            const Text amount = amount_in_words(rules, change.amount);
            if (change.verb == Verb::set) {
              return "sets " + target + " to " + amount;
            }
            return (change.verb == Verb::raise ? "raises " : "lowers ") + target + " by " + amount;
          },
          [&](const Effect::SetList& list) {
            return "sets " + code(rules.lists[list.list].id.text);
          },
          [&](const Effect::Give& give) {
            Text text = "gives " + condition(give.condition);
            extend(text, " for ", give.lasts_count ? code(give.lasts_count->text) : Text());
            extend(text, ", ", give.lasts && !give.lasts_count ? span_in_words(*give.lasts) : "");
            return text;
          },
          [&](const Effect::Remove& remove) {
            return "removes " + condition(remove.conditions.front()) +
                   (remove.conditions.size() > 1 ? " and its like" : "");
          },
          [&](const Effect::Spend& spend) {
            return "spends " +
                   (spend.sources.empty() ? "hit dice" : code(spend.sources.front().text));
          },
          [&](const Effect::Recharge& recharge) {
            return Text(fmt::format("recharges {} resources",
                                    period_names[static_cast<std::size_t>(recharge.period)]));
          },
          [&](const Effect::Note& note) {
            return Text("notes: " + with_placeholders(rules, note.text));
          },
          [&](const Effect::RollTable& roll) {
            return "rolls on " + code(rules.tables[roll.table].id.text);
          },
          [&](const Effect::RollInput& roll) {
            return "rolls " + code(roll.value.text) + " unless " +
                   code(flag_of(rules.inputs[roll.input])) + " is given";
          },
          [&](const Block& block) { return block_in_words(rules, block); }},
      effect.verb);
}

Text effect_in_words(const BoundRules& rules, const Effect& effect) {
  const Text action = loops_in_words(rules, effect) + verb_in_words(rules, effect);
  return effect.when ? action + " if " + code(effect.when->text) : action;
}

}  // namespace

Text effects_in_words(const BoundRules& rules, std::span<const Effect> effects) {
  Text list;
  for (const Effect& effect : effects) {
    extend(list, "; ", effect_in_words(rules, effect));
    if (const auto* const spend = std::get_if<Effect::Spend>(&effect.verb)) {
      extend(list, "; ", effects_in_words(rules, spend->then));
    }
  }
  return list;
}

std::string with_placeholders(const BoundRules& rules, const TextTemplate& sentence) {
  std::string text;
  for (const TextTemplate::Piece& piece : sentence.pieces) {
    text += piece.words;
    if (piece.then) {
      const bool named = piece.then->op == Op::name;
      text += constant_of(rules, *piece.then)
                  .value_or(named ? "[" + id_words(piece.then->text) + "]" : "[as it may be]");
    }
  }
  return text;
}

Text length_in_words(const Procedure& procedure) {
  const auto hours = [](const Formula& time) {
    return time.op == Op::number ? Text(duration(time.number)) : code(time.text);
  };
  const Formula& fewest = procedure.fewest_hours;
  const std::optional<Formula>& most = procedure.most_hours;
  Text text = most ? "It takes " : "It takes at least ";
  if (most && !procedure.has_one_length()) {
    text = text + (fewest.op == Op::number ? Text(format_time(fewest.number)) : hours(fewest)) +
           " to ";
  }
  text = text + hours(most ? *most : fewest);
  extend(text, ", and usually ", procedure.usual_hours ? hours(*procedure.usual_hours) : Text());
  return text + ".";
}

Text needs_in_words(const BoundRules& rules, const std::vector<Need>& needs) {
  std::string list;
  for (const Need& need : needs) {
    extend(list, "; ", with_placeholders(rules, need.what));
  }
  return list.empty() ? "" : "Needs " + list + ".";
}

Text adjustment_in_words(const Adjustment& adjustment) {
  Text text = adjustment.by ? "add " + code(adjustment.by->text) : "";
  if (adjustment.edge != Edge::none) {
    extend(text, " and ", adjustment.edge == Edge::advantage ? "advantage" : "disadvantage");
  }
  extend(text, " if ", adjustment.when ? code(adjustment.when->text) : "");
  extend(text, " for ", adjustment.skill.empty() ? "" : code(adjustment.skill));
  extend(text, ", ", adjustment.unless_listed ? "unless the sheet gives the total" : "");
  return text;
}

Text feature_in_words(const BoundRules& rules, Index feature) {
  Text text;
  for (const Step& step : rules.steps) {
    for (const Effect& addition : step.block.additions) {
      if (addition.when->reference.index == feature) {
        extend(text, "; ",
               "after " + code(step.id.text) + " " +
                   effects_in_words(rules, std::get<Block>(addition.verb).effects));
      }
    }
  }
  for (const NamedValue& value : rules.values) {
    for (const NamedValue::Override& each : value.overrides) {
      extend(text, "; ",
             each.feature == feature
                 ? code(fmt::format("{} = {}", value.id.text, each.formula.text))
                 : "");
    }
  }
  for (const Activity& activity : rules.activities) {
    extend(text, "; ",
           std::ranges::count(activity.unlocked_by, feature) > 0
               ? "unlocks " + code(activity.id.text)
               : "");
  }
  for (const PoolGrant& grant : rules.features[feature].grants) {
    extend(text, "; ",
           "grants " + amount_in_words(rules, grant.max) + " " +
               code(rules.resources[grant.resource].id.text) + " (" + to_text(grant.recharge) +
               ")");
  }
  return text;
}

Text ruling_in_words(std::string_view ruling) {
  return ruling.empty() ? "" : Text("Ruling:", Role::warning) + " " + std::string(ruling);
}

std::vector<Text> mechanics(const BoundRules& rules, const Block& block, bool in_full) {
  std::vector<Text> lines{needs_in_words(rules, block.needs)};
  const auto add_prose = [&](std::string_view text, std::string_view ruling) {
    lines.emplace_back(std::string(text));
    lines.push_back(ruling_in_words(ruling));
  };
  const auto add_effects = [&](const std::string& lead, const std::vector<Effect>& effects) {
    Text list = in_full ? effects_in_words(rules, effects) : "";
    for_each_effect(effects, [&](const Effect& effect) {
      if (!in_full && std::holds_alternative<Effect::Give>(effect.verb)) {
        extend(list, "; ", effect_in_words(rules, effect));
      }
      add_prose(effect.text, effect.ruling);
    });
    lines.push_back(list.empty() ? "" : capitalized(lead + list) + ".");
  };
  if (block.when && in_full) {
    lines.push_back("Only if " + code(block.when->text) + ".");
  }
  if (block.uses) {
    lines.push_back("Uses up one " + code(block.uses->text) + ".");
  }
  add_effects("", block.effects);
  if (block.check) {
    lines.push_back(check_in_words(rules, *block.check) + ".");
    add_prose(block.check->text, block.check->ruling);
  }
  for (const Branch& branch : block.branches) {
    add_effects(branch_lead(branch), branch.effects);
  }
  return lines;
}

}  // namespace rest::report

#include "report/mechanics.hpp"

#include <array>

#include <fmt/format.h>

#include "report/wording.hpp"
#include "rules/walk.hpp"
#include "text/overloaded.hpp"
#include "text/parse.hpp"

namespace rest::report {
namespace {

std::optional<std::string> constant_of(const Rules& rules, const Formula& formula) {
  if (formula.op == Op::name && formula.reference.kind == Reference::Kind::value) {
    return constant_of(rules, rules.values[formula.reference.index].formula);
  }
  if (formula.op != Op::number) {
    return std::nullopt;
  }
  return formula.type == Type::time ? format_time(formula.number) : std::to_string(formula.number);
}

std::string amount_in_words(const Leaflet& leaflet, const Rules& rules, const Formula& formula) {
  return constant_of(rules, formula).value_or(leaflet.code(formula.text));
}

std::string check_in_words(const Leaflet& leaflet, const Rules& rules, const Check& check) {
  std::string skills;
  for (const Formula& skill : check.skills) {
    const auto ability = find_ability(skill.id.key);
    const std::string name = skill.op == Op::word
                                 ? leaflet.prose(capitalized(spoken(skill.id.text)))
                                 : leaflet.code(skill.text);
    extend(skills, " or ", ability ? ability_labels[*ability] : name);
  }
  std::string text = fmt::format("{}: {}", check.save ? "Save" : "Check", skills);
  extend(text, ", ", check.dc ? "DC " + amount_in_words(leaflet, rules, *check.dc) : "no DC");
  for (const Adjustment& adjustment : check.adjustments) {
    extend(text, "; ", adjustment_in_words(leaflet, adjustment));
  }
  return text + ".";
}

std::string effect_in_words(const Leaflet& leaflet, const Rules& rules, const Effect& effect) {
  static constexpr std::array<std::string_view, 3> verbs{"raises", "lowers", "sets"};
  const auto condition = [&](Index index) { return leaflet.code(rules.conditions[index].id.text); };
  const std::string deed = std::visit(
      Overloaded{
          [&](const Effect::Change& change) {
            return fmt::format("{} {} {} {}", verbs.at(static_cast<std::size_t>(change.verb)),
                               leaflet.code(change.target_name),
                               change.verb == Effect::Change::Verb::set ? "to" : "by",
                               amount_in_words(leaflet, rules, change.amount));
          },
          [&](const Effect::SetList& list) {
            return "sets " + leaflet.code(rules.lists[list.list].id.text);
          },
          [&](const Effect::Give& give) { return "gives " + condition(give.condition); },
          [&](const Effect::Remove& remove) {
            return "removes " + condition(remove.conditions.front()) +
                   (remove.conditions.size() > 1 ? " and its like" : "");
          },
          [&](const Effect::Spend& spend) {
            return "spends " +
                   (spend.sources.empty() ? "hit dice" : leaflet.code(spend.sources.front().text));
          },
          [&](const Effect::Recharge& recharge) {
            return fmt::format("recharges {} resources",
                               period_names[static_cast<std::size_t>(recharge.period)]);
          },
          [&](const Effect::Note& note) {
            return "notes: " + leaflet.prose(with_placeholders(rules, note.text));
          }},
      effect.verb);
  return effect.when ? fmt::format("{} if {}", deed, leaflet.code(effect.when->text)) : deed;
}

}  // namespace

std::string with_placeholders(const Rules& rules, const Sentence& sentence) {
  std::string text;
  for (const Sentence::Piece& piece : sentence.pieces) {
    text += piece.words;
    if (piece.then) {
      const bool named = piece.then->op == Op::name;
      text += constant_of(rules, *piece.then)
                  .value_or(named ? "[" + spoken(piece.then->text) + "]" : "[as it may be]");
    }
  }
  return text;
}

std::string needs_in_words(const Leaflet& leaflet, const Rules& rules,
                           const std::vector<Need>& needs) {
  std::string list;
  for (const Need& need : needs) {
    extend(list, "; ", leaflet.prose(with_placeholders(rules, need.what)));
  }
  return list.empty() ? "" : "Needs " + list + ".";
}

std::string adjustment_in_words(const Leaflet& leaflet, const Adjustment& adjustment) {
  std::string text = adjustment.by ? "add " + leaflet.code(adjustment.by->text) : "";
  if (adjustment.edge != Adjustment::Edge::none) {
    extend(text, " and ",
           adjustment.edge == Adjustment::Edge::advantage ? "advantage" : "disadvantage");
  }
  extend(text, " if ", adjustment.when ? leaflet.code(adjustment.when->text) : "");
  extend(text, " for ", adjustment.skill.empty() ? "" : leaflet.code(adjustment.skill));
  extend(text, ", ", adjustment.unless_listed ? "unless the sheet gives the total" : "");
  return text;
}

std::vector<std::string> mechanics(const Leaflet& leaflet, const Rules& rules, const Block& block,
                                   bool in_full) {
  std::vector<std::string> lines{needs_in_words(leaflet, rules, block.needs)};
  const auto add_prose = [&](std::string_view text, std::string_view ruling) {
    lines.push_back(leaflet.prose(text));
    lines.push_back(ruling.empty() ? "" : leaflet.strong("Ruling:") + " " + leaflet.prose(ruling));
  };
  const auto add_effects = [&](std::string_view lead, const std::vector<Effect>& effects) {
    std::string list;
    for_each_effect(effects, [&](const Effect& effect) {
      if (in_full || std::holds_alternative<Effect::Give>(effect.verb)) {
        extend(list, "; ", effect_in_words(leaflet, rules, effect));
      }
      add_prose(effect.text, effect.ruling);
    });
    lines.push_back(list.empty() ? "" : capitalized(std::string(lead) + list) + ".");
  };
  if (block.when && in_full) {
    lines.push_back("Only if " + leaflet.code(block.when->text) + ".");
  }
  if (block.uses) {
    lines.push_back("Uses up one " + leaflet.code(block.uses->text) + ".");
  }
  add_effects("", block.effects);
  if (block.check) {
    lines.push_back(check_in_words(leaflet, rules, *block.check));
    add_prose(block.check->text, block.check->ruling);
  }
  add_effects("on a success, ", block.success);
  add_effects("on a failure, ", block.failure);
  return lines;
}

}  // namespace rest::report

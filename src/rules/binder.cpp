#include "rules/binder.hpp"

#include <algorithm>
#include <string>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "rules/types.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

bool is_fact(const Formula& formula, Fact fact) {
  return formula.op == Op::name && formula.reference.kind == Reference::Kind::fact &&
         formula.reference.fact == fact;
}

bool can_change_at_night(const Reference& name) {
  using Kind = Reference::Kind;
  return name.kind == Kind::scratch || name.kind == Kind::stock ||
         (name.kind == Kind::fact &&
          (name.fact == Fact::encounters || name.fact == Fact::stressful_encounters));
}

/// The id of a skill or an ability that the rules know. Anything else throws.
Id known_skill(const Rules& rules, std::string_view written, Location where) {
  Id id = rules.skill_id(written);
  if (!find_ability(id.key) && !find_key(rules.skills, id.key)) {
    Names names = names_of(rules.skills);
    names.insert(names.end(), ability_names.begin(), ability_names.end());
    fail_unknown("skill", written, where, names);
  }
  return id;
}

/// An id such as "short-rests" reads as a subtraction. Both its halves give the same one error.
Meaning meaning_of(const Rules& rules, const Formula& name, Context context) {
  try {
    return resolve_name(rules, context.parameters, name.id.text, name.where);
  } catch (const Error& unknown) {
    const Excerpt whole = hyphenated_at(name.where);
    try {
      std::ignore = resolve_name(rules, context.parameters, whole.text, whole.where);
    } catch (const Error&) {
      throw Error(unknown);
    }
    std::string mended(whole.text);
    std::ranges::replace(mended, '-', '_');
    fail_at(whole.where, fmt::format("in a formula a hyphen subtracts; write {}", quote(mended)));
  }
}

void check_roll(const Formula& roll) {
  const Formula& count = roll.operands[0];
  const Formula& sides = roll.operands[1];
  if (count.op == Op::number && count.number > limits::dice_in_a_roll) {
    fail_at(roll.where, fmt::format("this is more than the limit of {} dice in a roll",
                                    limits::dice_in_a_roll));
  }
  if (sides.op == Op::number && sides.number < 1) {
    fail_at(roll.where, "a die needs at least one side");
  }
}

}  // namespace

Binder::Binder(Rules& rules, const std::vector<std::optional<Excerpt>>& values,
               Diagnostics& diagnostics)
    : rules_(&rules), diagnostics_(&diagnostics) {
  for (const auto& excerpt : values) {
    values_.push_back({.excerpt = excerpt});
  }
  for (Index ability = 0; ability < ability_count; ++ability) {
    rules.ability_words[ability] = rules.words.intern(Id(ability_names[ability]));
  }
}

Formula Binder::formula(const Excerpt& excerpt, Context context, Type wanted) {
  Formula formula;
  diagnostics_->attempt([&] {
    formula = parse_formula(excerpt);
    if (!bind(formula, context).broken) {
      expect_type(formula, wanted);
    }
  });
  return formula;
}

TextTemplate Binder::sentence(const Excerpt& excerpt, Context context) {
  TextTemplate sentence;
  diagnostics_->attempt([&] { sentence = parse_template(excerpt); });
  for (TextTemplate::Piece& piece : sentence.pieces) {
    if (piece.then) {
      bind(*piece.then, context.without_dice());
    }
  }
  return sentence;
}

Formula Binder::skill(const Excerpt& excerpt, Context context) {
  const bool is_formula = excerpt.text.find_first_of(".('") != std::string_view::npos ||
                          find_key(context.parameters, fold(excerpt.text)) ||
                          find_key(rules_->inputs, fold(excerpt.text));
  Formula skill = is_formula ? formula(excerpt, context, Type::word)
                             : Formula{.op = Op::word,
                                       .type = Type::word,
                                       .id = Id(excerpt.text),
                                       .text = excerpt.text,
                                       .where = excerpt.where};
  if (skill.op == Op::word) {
    skill.id = known_skill(*rules_, skill.id.text, skill.where);
    intern_word(skill);
  }
  const Parameter* const table = parameter_of(skill, context);
  if (table != nullptr && table->kind == Parameter::Kind::choice) {
    for (const Parameter::Choice& choice : table->choices) {
      const auto column = skill.reference.detail;
      if (const auto word = column ? choice.cells[*column] : choice.word;
          word && skill.type == Type::word) {
        diagnostics_->attempt(
            [&] { known_skill(*rules_, rules_->words[*word].text, choice.where); });
      }
    }
  }
  return skill;
}

Formula Binder::name(const Excerpt& excerpt, Context context) {
  Formula formula{
      .op = Op::name, .id = Id(excerpt.text), .text = excerpt.text, .where = excerpt.where};
  bind_name(formula, context);
  return formula;
}

void Binder::bind_values() {
  for (Index index = 0; index < size_of(values_); ++index) {
    diagnostics_->attempt([&] { bind_value(index, {}); });
  }
}

void Binder::expect_value(Index value, Uses allowed, Type wanted) {
  diagnostics_->attempt([&] {
    if (const Shape shape = bind_value(value, {}); !shape.broken) {
      expect_allowed(rules_->values[value].formula, shape.uses, allowed);
      expect_type(rules_->values[value].formula, wanted);
    }
  });
}

Binder::Shape Binder::bind(Formula& formula, Context context) {
  // Inside count(), names are about each character in turn, and no longer about this activity.
  const Context inner = formula.op == Op::count ? Context{Uses::character} : context;
  Shape shape;
  for (Formula& operand : formula.operands) {
    const Shape part = bind(operand, inner);
    shape = {shape.uses | part.uses, shape.size + part.size, shape.broken || part.broken};
    formula.reads_party = formula.reads_party || operand.reads_party;
  }
  intern_word(formula);
  if (shape.broken) {
    return shape;
  }
  shape.broken = true;
  diagnostics_->attempt([&] {
    if (formula.op == Op::name) {
      shape = bind_name(formula, context);
      return;
    }
    if (!formula.operands.empty()) {
      formula.type = result_type(formula);
      const Uses own = bind_question(formula, context);
      expect_allowed(formula, own, context.allowed);
      shape.uses = formula.op == Op::count ? Uses::nothing : shape.uses | own;
      formula.rolls = includes(shape.uses, Uses::dice);
      formula.reads_party =
          formula.reads_party || formula.op == Op::count || formula.op == Op::have;
      // The question may have given a word the rules' own key.
      std::ranges::for_each(formula.operands, [&](Formula& operand) { intern_word(operand); });
    }
    if (shape.size > limits::formula_size) {
      fail_at(formula.where,
              fmt::format("with its values written out, this is longer than the limit of {} parts",
                          limits::formula_size));
    }
    shape.broken = false;
  });
  return shape;
}

Binder::Shape Binder::bind_name(Formula& formula, Context context) {
  const Meaning meaning = meaning_of(*rules_, formula, context);
  const Reference& reference = formula.reference = meaning.reference;
  formula.type = meaning.type;
  formula.reads_party = !includes(meaning.uses, Uses::character) && can_change_at_night(reference);
  Shape shape{.uses = meaning.uses};
  if (reference.kind == Reference::Kind::value) {
    shape = bind_value(reference.index, formula.where);
    ++shape.size;
    const Formula& named = rules_->values[reference.index].formula;
    formula.type = named.type;
    formula.rolls = named.rolls;
    formula.reads_party = named.reads_party;
  } else if (reference.kind == Reference::Kind::score ||
             reference.kind == Reference::Kind::modifier) {
    const Index value = reference.kind == Reference::Kind::score ? rules_->score : rules_->modifier;
    shape.size += bind_value(value, formula.where).size;
    formula.reads_party = rules_->values[value].formula.reads_party;
  }
  expect_allowed(formula, shape.uses, context.allowed);
  return shape;
}

Binder::Shape Binder::bind_value(Index index, Location named_at) {
  Value& value = values_[index];
  NamedValue& named = rules_->values[index];
  if (value.stage == Value::Stage::binding) {
    fail_at(named_at,
            fmt::format("this makes a cycle: {} would depend on itself", quote(named.id.text)));
  }
  if (value.stage == Value::Stage::waiting) {
    if (value_depth_ == limits::formula_depth) {
      fail_at(named_at, fmt::format("values name each other deeper than the limit of {}",
                                    limits::formula_depth));
    }
    value.stage = Value::Stage::binding;
    value.shape.broken = true;
    ++value_depth_;
    diagnostics_->attempt([&] {
      if (value.excerpt) {
        named.formula = parse_formula(*value.excerpt);
        value.shape = bind(named.formula, {Uses::anything});
      }
    });
    --value_depth_;
    value.stage = Value::Stage::bound;
  }
  return value.shape;
}

void Binder::intern_word(Formula& formula) const {
  if (formula.op == Op::word) {
    formula.number = rules_->words.intern(formula.id);
  }
}

Uses Binder::bind_question(Formula& formula, Context context) const {
  Formula& subject = formula.operands.front();
  const bool literal = subject.op == Op::word;
  const auto entry = [&](const auto& list, std::string_view what) {
    if (!literal) {
      fail_at(subject.where, fmt::format("name the {} in single quotes", what));
    }
    return static_cast<int>(require_entry(list, what, subject.id, subject.where));
  };
  switch (formula.op) {
    case Op::roll:
      check_roll(formula);
      return Uses::dice;
    case Op::has:
      formula.reference =
          condition_reference(static_cast<Index>(entry(rules_->conditions, "condition")));
      return Uses::character;
    case Op::chose:
      formula.number = entry(rules_->activities, "activity");
      return Uses::character;
    case Op::have:
    case Op::carried:
      if (literal) {
        subject.id = rules_->item_id(subject.id.text);
        entry(rules_->items, "item");
      }
      return formula.op == Op::carried ? Uses::character : Uses::nothing;
    case Op::proficient:
      if (literal) {
        subject.id = rules_->training_id(subject.id.text);
        if (!find_key(rules_->skills, subject.id.key)) {
          entry(rules_->items, "skill or item");
        }
      }
      return Uses::character;
    case Op::equal:
    case Op::not_equal:
      check_words(formula, context);
      return Uses::nothing;
    default:
      return Uses::nothing;
  }
}

/// A misspelt word would just never be equal, so it is checked against what the name can be.
void Binder::check_words(Formula& comparison, Context context) const {
  auto& operands = comparison.operands;
  if (operands[0].op == Op::word) {
    std::swap(operands[0], operands[1]);
  }
  const Formula& name = operands[0];
  Formula& word = operands[1];
  if (word.op != Op::word) {
    return;
  }
  const Parameter* const parameter = parameter_of(name, context);
  if (is_fact(name, Fact::class_name)) {
    // One of several classes counts, so this is its own question.
    Formula question{.op = Op::is_class,
                     .text = comparison.text,
                     .where = comparison.where,
                     .operands = operands};
    operands = {std::move(question), Formula{.number = 1}};
  } else if (is_fact(name, Fact::ability) ||
             (parameter != nullptr && parameter->kind == Parameter::Kind::skill)) {
    word.id = known_skill(*rules_, word.id.text, word.where);
  } else if (parameter != nullptr && !name.reference.detail &&
             parameter->kind == Parameter::Kind::choice) {
    require_entry(parameter->choices, parameter->id.text, word.id, word.where);
  } else if (parameter != nullptr && !name.reference.detail &&
             parameter->kind == Parameter::Kind::item) {
    word.id = rules_->item_id(word.id.text);
  }
}

const Parameter* Binder::parameter_of(const Formula& formula, Context context) const {
  const Reference& reference = formula.reference;
  if (formula.op != Op::name) {
    return nullptr;
  }
  switch (reference.kind) {
    case Reference::Kind::input:
      return &rules_->inputs[reference.index];
    case Reference::Kind::argument:
      return &context.parameters[reference.index];
    case Reference::Kind::chosen:
      return &rules_->activities[reference.index].parameters[reference.parameter];
    default:
      return nullptr;
  }
}

}  // namespace rest

// Operators and names.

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

using Topic = Footprint::Topic;

bool can_change_at_night(const BoundRules& rules, const Reference& name) {
  using Kind = Reference::Kind;
  return name.kind == Kind::scratch || name.kind == Kind::stock ||
         name.field == Field::shared_track ||
         (name.kind == Kind::input && rules.inputs[name.index].rolled) ||
         name.is(Fact::encounters) || name.is(Fact::stressful_encounters);
}

/// An id such as "short-rests" reads as a subtraction. Both its halves give the same one error.
Meaning meaning_of(const BoundRules& rules, const Formula& name, const Context& context) {
  try {
    return resolve_name(rules, context, name.id.text, name.where);
  } catch (const Error& unknown) {
    const Excerpt whole = hyphenated_at(name.where);
    try {
      std::ignore = resolve_name(rules, context, whole.text, whole.where);
    } catch (const Error&) {
      throw Error(unknown);
    }
    std::string mended(whole.text);
    std::ranges::replace(mended, '-', '_');
    fail_at(whole.where, fmt::format("in a formula a hyphen subtracts; write {}", quote(mended)));
  }
}

void mention_name(const BoundRules& rules, const Reference& name, const Context& context) {
  using Kind = Reference::Kind;
  const bool field = name.kind == Kind::sheet;
  if (name.is(Fact::class_name)) {
    context.mention(Topic::class_name);
  } else if (name.is(Fact::hit_die) || name.is(Fact::hit_dice) || name.is(Fact::hit_dice_max)) {
    context.mention(Topic::hit_dice);
  } else if (field && name.field == Field::level) {
    context.mention(Topic::level);
  } else if (field && name.field == Field::track) {
    context.mention(Topic::track, name.index);
  } else if (field && name.field == Field::shared_track) {
    context.mention(Topic::shared_track, name.index);
  } else if (field && name.field == Field::hp) {
    context.mention(Topic::value, rules.maximum);
  } else if (name.kind == Kind::score || name.kind == Kind::modifier ||
             name.kind == Kind::sheet_score) {
    context.mention(Topic::score, name.index);
    context.mention(Topic::ability, name.index);
    context.mention(Topic::value, rules.modifier);
  } else if (name.kind == Kind::value || name.kind == Kind::input) {
    context.mention(name.kind == Kind::value ? Topic::value : Topic::input, name.index);
  } else if (name.kind == Kind::skill) {
    context.mention(Topic::skill, name.index);
  } else if (name.kind == Kind::stock || name.kind == Kind::gear) {
    context.mention(Topic::item, name.index);
  } else if (name.kind == Kind::chosen) {
    context.mention(Topic::activity, name.index);
  } else if (name.is(Fact::tasks) || name.is(Fact::watch_time)) {
    context.mention(Topic::all_choices);
  } else if (name.is(Fact::stressful_encounters)) {
    context.mention(Topic::stressful_encounters);
  }
}

/// Where the operands of an operator stand.
Context inner_context(const Formula& formula, const Context& context) {
  if (formula.op == Op::count || formula.op == Op::sum) {
    // Names are about each character in turn, and no longer about this activity.
    Context inner = context.only(Uses::character);
    inner.parameters = {};
    return inner;
  }
  if (formula.op == Op::sum_each && formula.reference.kind != Reference::Kind::argument) {
    return context.with(Uses::pool);
  }
  return formula.op == Op::actor ? context.with(Uses::character) : context;
}

}  // namespace

void Binder::Summary::include(const Summary& part) {
  *this = {uses | part.uses, size + part.size, broken || part.broken,
           reads_party || part.reads_party};
}

Binder::Binder(BoundRules& rules, Diagnostics& diagnostics)
    : rules_(&rules),
      diagnostics_(&diagnostics),
      values_(rules.values.size()),
      tables_(rules.tables.size()),
      features_(rules.features.size()) {}

Formula Binder::formula(const Excerpt& excerpt, const Context& context, Type wanted) {
  Formula formula;
  diagnostics_->attempt([&] {
    formula = parse_formula(excerpt);
    if (!bind(formula, context).broken) {
      expect_type(formula, wanted);
    }
  });
  return formula;
}

Formula Binder::duration(const Excerpt& excerpt, const Context& context) {
  Formula formula = parse_formula(excerpt);
  if (!bind(formula, context).broken && formula.type != Type::days) {
    expect_type(formula, Type::time);
  }
  return formula;
}

TextTemplate Binder::sentence(const Excerpt& excerpt, const Context& context) {
  TextTemplate sentence;
  diagnostics_->attempt([&] { sentence = parse_template(excerpt); });
  for (TextTemplate::Piece& piece : sentence.pieces) {
    if (piece.then) {
      bind(*piece.then, context);
      sentence.rolls = sentence.rolls || piece.then->rolls;
    }
  }
  return sentence;
}

Formula Binder::name(const Excerpt& excerpt, const Context& context) {
  Formula formula{
      .op = Op::name, .id = Id(excerpt.text), .text = excerpt.text, .where = excerpt.where};
  settle(formula, context, bind_name(formula, context));
  return formula;
}

Binder::Summary Binder::bind(Formula& formula, const Context& context) {
  Summary summary{.broken = true};
  diagnostics_->attempt([&] {
    if (formula.op == Op::name) {
      summary = settle(formula, context, bind_name(formula, context));
      return;
    }
    if (formula.op == Op::sum_each) {
      const Formula& over = formula.operands.front();
      formula.reference = resolve_collection(
          *rules_, context, over.op == Op::word ? over.id.text : over.text, over.where);
      formula.operands.erase(formula.operands.begin());
    }
    Summary operands;
    for (Formula& operand : formula.operands) {
      operands.include(bind(operand, inner_context(formula, context)));
    }
    intern_word(formula);
    summary = operands.broken || formula.operands.empty()
                  ? operands
                  : bind_operator(formula, context, operands);
  });
  return summary;
}

Binder::Summary Binder::bind_operator(Formula& formula, const Context& context, Summary operands) {
  formula.type = result_type(formula);
  if (formula.op == Op::count || formula.op == Op::sum) {
    operands.uses = Uses::nothing;
  } else if (formula.op == Op::sum_each || formula.op == Op::actor) {
    operands.uses = without(operands.uses, formula.op == Op::actor ? Uses::character : Uses::pool);
  }
  Summary summary = bind_question(formula, context);
  --summary.size;
  summary.include(operands);
  // The question may have given a word the rules' own key.
  std::ranges::for_each(formula.operands, [&](Formula& operand) { intern_word(operand); });
  return settle(formula, context, summary);
}

Binder::Summary Binder::bind_name(Formula& formula, const Context& context) {
  using Kind = Reference::Kind;
  const Meaning meaning = meaning_of(*rules_, formula, context);
  const Reference& reference = formula.reference = meaning.reference;
  formula.type = meaning.type;
  mention_name(*rules_, reference, context);
  Summary summary{.uses = meaning.uses,
                  .reads_party = !includes(meaning.uses, Uses::character) &&
                                 can_change_at_night(*rules_, reference)};
  if (reference.kind == Kind::value) {
    const bool own = context.overridden && context.overridden->index == reference.index;
    formula.reference = own ? *context.overridden : reference;
    // While a value is being bound, its summary is of the overrides so far.
    summary.include(own ? values_[reference.index].summary
                        : bind_value(reference.index, formula.where));
    formula.type = rules_->values[reference.index].formula.type;
  } else if (reference.kind == Kind::table) {
    summary.include(bind_table_name(formula, context));
  } else if (reference.kind == Kind::score || reference.kind == Kind::modifier) {
    const Summary value =
        bind_value(reference.kind == Kind::score ? rules_->score : rules_->modifier, formula.where);
    summary.include({.size = value.size, .reads_party = value.reads_party});
  }
  return summary;
}

Binder::Summary Binder::settle(Formula& formula, const Context& context, const Summary& summary) {
  expect_allowed(formula, summary.uses, context.allowed);
  if (summary.size > limits::formula_size) {
    fail_at(formula.where,
            fmt::format("with its values written out, this is longer than the limit of {} parts",
                        limits::formula_size));
  }
  formula.rolls = includes(summary.uses, Uses::dice);
  formula.about_character = includes(summary.uses, Uses::character);
  formula.reads_party = summary.reads_party;
  return summary;
}

void Binder::intern_word(Formula& formula) const {
  if (formula.op == Op::word) {
    formula.number = rules_->words.intern(formula.id);
  }
}

}  // namespace rest

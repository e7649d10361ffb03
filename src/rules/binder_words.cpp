// Functions that take a word, and the checking of words against what they can be.

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "rules/binder.hpp"
#include "rules/tables.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

/// The id of a skill or an ability that the rules know. Anything else throws.
Id known_skill(const BoundRules& rules, std::string_view written, Location where) {
  Id id = rules.skill_id(written);
  if (!rules.find_ability(id.key) && !find_key(rules.skills, id.key)) {
    Names names = names_of(rules.skills);
    std::ranges::copy(names_of(rules.abilities), std::back_inserter(names));
    fail_unknown("skill", written, where, names);
  }
  return id;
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

const Id& literal(const Formula& word, std::string_view what) {
  if (word.op != Op::word) {
    fail_at(word.where, fmt::format("name the {} in single quotes", what));
  }
  return word.id;
}

Reference condition_or_feature(const BoundRules& rules, const Formula& word) {
  const Id& id = literal(word, "condition or feature");
  if (const auto condition = find_key(rules.conditions, id.key)) {
    return condition_reference(*condition);
  }
  const auto feature = find_key(rules.features, id.key);
  if (!feature) {
    Names names = names_of(rules.conditions);
    std::ranges::copy(names_of(rules.features), std::back_inserter(names));
    fail_unknown(rules.features.empty() ? "condition" : "condition or feature", id.text, word.where,
                 names);
  }
  return {.kind = Reference::Kind::feature, .index = *feature};
}

}  // namespace

Formula Binder::skill(const Excerpt& excerpt, const Context& context) {
  const std::string key = fold(excerpt.text);
  const bool is_formula = excerpt.text.find_first_of(".('") != std::string_view::npos ||
                          find_key(context.parameters, key) || find_key(rules_->inputs, key) ||
                          find_key(rules_->tables, key) || find_key(rules_->word_tracks, key);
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
  for (const std::string_view word : words_of(*rules_, skill)) {
    mention_skill(known_skill(*rules_, word, skill.where), context);
  }
  const Parameter* const table = parameter_of(skill, context);
  if (table != nullptr && table->kind == Parameter::Kind::choice && skill.type == Type::word) {
    for (const Parameter::ChoiceRow& choice : table->choices) {
      const auto column = skill.reference.detail;
      if (const auto word = column ? choice.cells[*column] : choice.word) {
        diagnostics_->attempt([&] {
          mention_skill(known_skill(*rules_, rules_->words[*word].text, choice.where), context);
        });
      }
    }
  }
  return skill;
}

void Binder::mention_skill(const Id& skill, const Context& context) const {
  if (const auto ability = rules_->find_ability(skill.key)) {
    context.mention(Footprint::Topic::ability, *ability);
    context.mention(Footprint::Topic::value, rules_->modifier);
  } else if (const auto found = find_key(rules_->skills, skill.key)) {
    context.mention(Footprint::Topic::skill, *found);
  }
}

Binder::Summary Binder::bind_question(Formula& formula, const Context& context) {
  Formula& subject = formula.operands.front();
  const Summary about_character{.uses = Uses::character};
  switch (formula.op) {
    case Op::roll:
    case Op::hits:
    case Op::highest:
    case Op::lowest:
      check_roll(formula);
      return {.uses = Uses::dice};
    case Op::showing:
      if (!context.in_check_kind) {
        fail_at(formula.where, "showing() is for the results of an entry of 'checks'");
      }
      return {.uses = Uses::total};
    case Op::count:
    case Op::sum:
      return {.reads_party = true};
    case Op::sum_each:
      return formula.reference.kind == Reference::Kind::argument ? Summary() : about_character;
    case Op::actor:
      return {.uses = Uses::actor};
    case Op::levels:
      if (const Id& id = literal(subject, "class"); !rules_->classes.empty()) {
        require_entry(rules_->classes, "class", id, subject.where);
      }
      rules_->reads_class_levels = true;
      context.mention(Footprint::Topic::class_name);
      context.mention(Footprint::Topic::level);
      return about_character;
    case Op::has:
      formula.reference = condition_or_feature(*rules_, subject);
      if (formula.reference.kind == Reference::Kind::condition) {
        return about_character;
      }
      context.mention(Footprint::Topic::feature, formula.reference.index);
      return bind_feature(formula.reference.index, formula.where);
    case Op::chose:
      formula.number = static_cast<int>(require_entry(rules_->activities, "activity",
                                                      literal(subject, "activity"), subject.where));
      context.mention(Footprint::Topic::activity, static_cast<Index>(formula.number));
      return about_character;
    case Op::have:
    case Op::carried:
      if (subject.op == Op::word) {
        subject.id = rules_->item_id(subject.id.text);
        context.mention(Footprint::Topic::item,
                        require_entry(rules_->items, "item", subject.id, subject.where));
      }
      return formula.op == Op::carried ? about_character : Summary{.reads_party = true};
    case Op::proficient:
      context.mention(Footprint::Topic::proficiencies);
      if (subject.op == Op::word) {
        subject.id = rules_->training_id(subject.id.text);
        if (!find_key(rules_->skills, subject.id.key)) {
          require_entry(rules_->items, "skill or item", subject.id, subject.where);
        }
      }
      return about_character;
    case Op::equal:
    case Op::not_equal:
      check_words(formula, context);
      return {};
    default:
      return {};
  }
}

/// A misspelt word would just never be equal, so it is checked against what the name can be.
void Binder::check_words(Formula& comparison, const Context& context) const {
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
  if (name.reference.is(Fact::class_name)) {
    // One of several classes counts, so this is its own question.
    Formula question{.op = Op::is_class,
                     .text = comparison.text,
                     .where = comparison.where,
                     .operands = operands};
    operands = {std::move(question), Formula{.number = 1}};
  } else if (name.reference.is(Fact::ability) ||
             (parameter != nullptr && parameter->kind == Parameter::Kind::skill)) {
    word.id = known_skill(*rules_, word.id.text, word.where);
  } else if (parameter != nullptr && !name.reference.detail &&
             parameter->kind == Parameter::Kind::choice) {
    require_entry(parameter->choices, parameter->id.text, word.id, word.where);
  } else if (parameter != nullptr && !name.reference.detail &&
             parameter->kind == Parameter::Kind::item) {
    word.id = rules_->item_id(word.id.text);
  } else if (const Names words = words_of(*rules_, name);
             !words.empty() && std::ranges::find(words, word.id.key, fold) == words.end()) {
    fail_unknown(name.text, word.id.text, word.where, words);
  }
}

const Parameter* Binder::parameter_of(const Formula& formula, const Context& context) const {
  const Reference& reference = formula.reference;
  if (formula.op != Op::name) {
    return nullptr;
  }
  switch (reference.kind) {
    case Reference::Kind::input:
      return &rules_->inputs[reference.index];
    case Reference::Kind::word_track:
      return &rules_->word_tracks[reference.index];
    case Reference::Kind::argument:
      return &context.parameters[reference.index];
    case Reference::Kind::chosen:
      return &rules_->activities[reference.index].parameters[reference.parameter];
    default:
      return nullptr;
  }
}

}  // namespace rest

// The table of verbs, and a reader for each.

#include "rules/verbs.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "model/fields.hpp"
#include "model/notation.hpp"
#include "rules/walk.hpp"
#include "text/json_read.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

using Verb = Effect::Change::Verb;

Reference field_reference(Field field) { return {.kind = Reference::Kind::sheet, .field = field}; }

Formula amount_or_one(const VerbSite& site, std::string_view key) {
  return site.reader.formula(site.effect, key, site.context)
      .value_or(Formula{.number = 1, .text = "1", .where = site.verb.value.where()});
}

bool can_change(const Reference& target, Verb verb, const Context& context) {
  switch (target.kind) {
    case Reference::Kind::sheet:
      return !spec_of(target.field).has(field_flag::read_only);
    case Reference::Kind::scratch:
    case Reference::Kind::resource:
    case Reference::Kind::pool:
    case Reference::Kind::stock:
    case Reference::Kind::gear:
      return true;
    case Reference::Kind::fact:
      return (target.fact == Fact::hit_dice && verb != Verb::set) ||
             (target.fact == Fact::ability_damage && verb != Verb::raise);
    case Reference::Kind::argument:
      return context.parameters[target.index].kind == Parameter::Kind::item && target.detail &&
             fields_of<Item>[*target.detail].field;
    default:
      return false;
  }
}

Effect::Verb read_change(const VerbSite& site, Verb verb) {
  const auto& [reader, effect, named, context] = site;
  Effect::Change change{.verb = verb,
                        .target_name = named.value.text(),
                        .amount = amount_or_one(site, verb == Verb::set ? "to" : "by")};
  const Reference& target = change.target =
      reader.binder().name(named.excerpt(), context).reference;
  if (!can_change(target, verb, context)) {
    fail_at(
        named.value.where(),
        fmt::format("a rule cannot {} {}{}", named.key, quote(change.target_name),
                    target.kind == Reference::Kind::score
                        ? fmt::format("; change ability_damage.{}", printable(change.target_name))
                        : ""));
  }
  const bool clears =
      verb == Verb::set && change.amount.op == Op::number && change.amount.number == 0;
  const Field whole = target.is(Fact::hit_dice) ? Field::dice_left : Field::damage;
  context.may_write(target.kind == Reference::Kind::fact ? field_reference(whole) : target,
                    verb != Verb::lower && !clears);
  return change;
}

Effect::Verb read_raise(const VerbSite& site) { return read_change(site, Verb::raise); }

Effect::Verb read_lower(const VerbSite& site) { return read_change(site, Verb::lower); }

Effect::Verb read_set(const VerbSite& site) {
  const auto& [reader, effect, verb, context] = site;
  const auto list = find_key(reader.rules().lists, verb.id().key);
  if (!list) {
    Effect::Verb change = read_change(site, Verb::set);
    if (effect.find("to") == nullptr && effect.find("by") == nullptr) {
      fail_at(verb.value.key_where(), "'set' needs 'to'");
    }
    return change;
  }
  expect_character(verb, context);
  const MergedJson& to = effect.require("to");
  const auto argument = argument_named(to, context, Parameter::Kind::item);
  if (!argument) {
    json::fail_kind(to.value, "an argument that is items");
  }
  return Effect::SetList{*list, *argument};
}

/// Whether a name has a value only once the rest is under way.
bool comes_of_the_night(const BoundRules& rules, const Reference& name) {
  static constexpr std::array facts{
      Fact::natural, Fact::bonus,    Fact::total,      Fact::dc,
      Fact::guarded, Fact::on_watch, Fact::encounters, Fact::stressful_encounters};
  return name.kind == Reference::Kind::scratch ||
         (name.kind == Reference::Kind::input && rules.inputs[name.index].rolled) ||
         std::ranges::any_of(facts, [&](Fact fact) { return name.is(fact); });
}

Effect::Verb read_give(const VerbSite& site) {
  const BoundRules& rules = site.reader.rules();
  expect_character(site.verb, site.context);
  Effect::Give give;
  if (const MergedJson* const detail = site.effect.find("detail")) {
    give.detail = site.reader.binder().sentence(detail->excerpt(), site.context);
  }
  if (const MergedJson* const lasts = site.effect.find("lasts")) {
    give.lasts = parse_duration(lasts->value.text());
    if (!give.lasts) {
      give.lasts_count = site.reader.binder().duration(lasts->excerpt(), site.context);
      const bool in_days = give.lasts_count->type == Type::days;
      give.lasts = Duration{in_days ? Duration::Unit::days : Duration::Unit::minutes};
    }
  }
  const auto any_formula = [&](auto test) {
    return std::ranges::any_of(give.detail.pieces,
                               [&](const auto& piece) { return piece.then && test(*piece.then); });
  };
  give.detail_at_dusk = !any_formula([&](const Formula& formula) {
    return formula.rolls || any_name(rules, formula, [&](const Reference& name) {
             return comes_of_the_night(rules, name);
           });
  }) && any_formula([](const Formula& formula) { return formula.type != Type::word; });
  site.context.footprint->reads_dusk |= give.detail_at_dusk;
  give.condition =
      require_entry(rules.conditions, "condition", site.verb.id(), site.verb.value.where());
  site.context.may_write(condition_reference(give.condition));
  return give;
}

Effect::Verb read_remove(const VerbSite& site) {
  const std::vector<ConditionRule>& conditions = site.reader.rules().conditions;
  expect_character(site.verb, site.context);
  const Id id = site.verb.id();
  Effect::Remove removal;
  Names names = names_of(conditions);
  for (Index index = 0; index < size_of(conditions); ++index) {
    const ConditionRule& condition = conditions[index];
    if (!condition.group.text.empty() && std::ranges::count(names, condition.group.text) == 0) {
      names.emplace_back(condition.group.text);
    }
    if (condition.id == id || condition.group == id) {
      removal.conditions.push_back(index);
    }
  }
  if (removal.conditions.empty()) {
    fail_unknown("condition or group", id.text, site.verb.value.where(), names);
  }
  return removal;
}

Effect::Verb read_spend(const VerbSite& site) {
  const auto& [reader, effect, verb, context] = site;
  Effect::Spend spend;
  const bool hit_dice = fold(verb.value.text()) == "hitdice";
  if (hit_dice) {
    expect_character(verb, context);
    context.mention(Footprint::Topic::hit_dice);
    context.may_write(field_reference(Field::dice_left), false);
    if (const MergedJson* const count = effect.find("count")) {
      spend.dice_argument = argument_named(*count, context, Parameter::Kind::hit_dice);
    }
  } else {
    for (const MergedJson& source : verb.one_or_many()) {
      reader.diagnostics().attempt(
          [&] { spend.sources.push_back(site.reader.supply(source, site.context)); });
    }
    if (verb.one_or_many().empty() || effect.find("worth") != nullptr) {
      fail_at(verb.value.where(), "name what to spend; 'worth' is only for hit_dice");
    }
  }
  if (!spend.dice_argument) {
    spend.count = amount_or_one(site, "count");
  }
  const Context each = hit_dice ? context.with(Uses::die) : context;
  spend.only_while = reader.formula(effect, "while", each.except(Uses::dice));
  spend.worth = reader.formula(effect, "worth", each.except(Uses::dice));
  spend.then = reader.effects(effect, "then", each);
  return spend;
}

Effect::Verb read_recharge_verb(const VerbSite& site) {
  expect_character(site.verb, site.context);
  site.context.may_write(field_reference(Field::resource_left));
  return Effect::Recharge{static_cast<Period>(site.verb.pick(period_names))};
}

Effect::Verb read_note(const VerbSite& site) {
  Effect::Note note{site.reader.binder().sentence(site.verb.excerpt(), site.context)};
  note.text.prominence = prominence_of(site.effect);
  return note;
}

Effect::Verb read_roll(const VerbSite& site) {
  const auto& [reader, effect, verb, context] = site;
  if (starts_as_figure(verb.value.text()) && !find_key(reader.rules().tables, verb.id().key)) {
    fail_at(verb.value.where(),
            fmt::format(R"('roll' names a table; to show dice, write "note": "{{{}}}")",
                        printable(verb.value.text())));
  }
  const Index table = require_entry(reader.rules().tables, "table", verb.id(), verb.value.where());
  std::ignore = reader.binder().table(table, verb.excerpt(), context);
  if (!context.has(Uses::character)) {
    reader.read_rows(table, /*for_party=*/true);
  }
  return Effect::RollTable{table};
}

constexpr auto verb_specs = std::to_array<VerbSpec>({
    {"raise", {"by"}, read_raise},
    {"lower", {"by"}, read_lower},
    {"set", {"to"}, read_set},
    {"give", {"detail", "lasts"}, read_give},
    {"remove", {}, read_remove},
    {"spend", {"count", "while", "worth", "then"}, read_spend},
    {"recharge", {}, read_recharge_verb},
    {"note", {"show"}, read_note},
    {"roll", {}, read_roll},
});

}  // namespace

std::span<const VerbSpec> all_verbs() { return verb_specs; }

bool is_verb(std::string_view key) {
  return std::ranges::find(verb_specs, key, &VerbSpec::name) != verb_specs.end();
}

}  // namespace rest

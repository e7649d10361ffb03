#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "rules/block_reader.hpp"
#include "text/json_read.hpp"
#include "text/overloaded.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

using namespace std::string_view_literals;
using Verb = Effect::Change::Verb;

constexpr std::array verbs{"raise"sv,  "lower"sv, "set"sv,      "give"sv,
                           "remove"sv, "spend"sv, "recharge"sv, "note"sv};
constexpr std::array shared_keys{"when"sv, "on"sv, "into"sv};

Keys keys_of(std::string_view verb) {
  static constexpr std::array by{"by"sv};
  static constexpr std::array to{"to"sv};
  static constexpr std::array detail{"detail"sv};
  static constexpr std::array spending{"count"sv, "first"sv, "while"sv, "worth"sv, "then"sv};
  if (verb == "raise" || verb == "lower") {
    return by;
  }
  if (verb == "set") {
    return to;
  }
  if (verb == "give") {
    return detail;
  }
  return verb == "spend" ? Keys(spending) : Keys();
}

Id id_of(const Outline& outline) { return Id(json::as_text(outline.value)); }

/// The argument that a string names, if it is one of this kind.
std::optional<Index> argument_named(const Outline& outline, Context context, Parameter::Kind kind) {
  const auto found = find_key(context.parameters, fold(outline.value.text()));
  return found && context.parameters[*found].kind == kind ? found : std::nullopt;
}

bool can_change(const Reference& target, Verb verb, Context context) {
  switch (target.kind) {
    case Reference::Kind::sheet:
      return target.part != Part::level && target.part != Part::proficiency_bonus;
    case Reference::Kind::scratch:
    case Reference::Kind::stock:
    case Reference::Kind::gear:
      return true;
    case Reference::Kind::fact:
      return (target.fact == Fact::hit_dice && verb != Verb::set) ||
             (target.fact == Fact::ability_damage && verb != Verb::raise);
    case Reference::Kind::argument:
      return context.parameters[target.index].kind == Parameter::Kind::item && target.detail &&
             static_cast<ItemDetail>(*target.detail) <= ItemDetail::die;
    default:
      return false;
  }
}

/// Whether a formula reads what has no value until dice are rolled.
bool comes_of_the_night(const Formula& formula, const Rules& rules, std::vector<bool>& seen) {
  const Reference& name = formula.reference;
  if (formula.op != Op::name) {
    return std::ranges::any_of(formula.operands, [&](const Formula& operand) {
      return comes_of_the_night(operand, rules, seen);
    });
  }
  if (name.kind == Reference::Kind::value && !seen[name.index]) {
    seen[name.index] = true;
    return comes_of_the_night(rules.values[name.index].formula, rules, seen);
  }
  return name.kind == Reference::Kind::scratch ||
         (name.kind == Reference::Kind::fact &&
          (name.fact == Fact::total || name.fact == Fact::guarded || name.fact == Fact::on_watch ||
           name.fact == Fact::encounters || name.fact == Fact::stressful_encounters));
}

std::vector<Effect::Write> writes_of(const Effect& effect) {
  using Writes = std::vector<Effect::Write>;
  const auto field = [](Part part) {
    return Reference{.kind = Reference::Kind::sheet, .part = part};
  };
  Writes writes = std::visit(
      Overloaded{
          [&](const Effect::Change& change) {
            const bool clears = change.verb == Verb::set && change.amount.op == Op::number &&
                                change.amount.number == 0;
            Reference target = change.target;
            if (target.kind == Reference::Kind::fact) {
              target = field(target.fact == Fact::hit_dice ? Part::dice_left : Part::damage);
            }
            return Writes{{target, change.verb != Verb::lower && !clears}};
          },
          [&](const Effect::Give& give) { return Writes{{condition_reference(give.condition)}}; },
          [&](const Effect::Spend& spend) {
            return Writes{
                {field(spend.sources.empty() ? Part::dice_left : Part::item_count), false}};
          },
          [&](const Effect::Recharge&) { return Writes{{field(Part::resource_left)}}; },
          [](const Effect::Remove&) { return Writes(); },
          [](const Effect::SetList&) { return Writes(); },
          [](const Effect::Note&) { return Writes(); }},
      effect.verb);
  if (effect.into) {
    writes.push_back({{.kind = Reference::Kind::scratch, .index = *effect.into}});
  }
  return writes;
}

void expect_character(const Outline& verb, Context context) {
  if (!includes(context.allowed, Uses::character)) {
    fail_at(verb.value.key_where(),
            R"(this needs a character; add "on": "all", or use a step for "each")");
  }
}

void read_subject(const Outline& on, Effect& effect, Context context) {
  if (const auto argument = argument_named(on, context, Parameter::Kind::character)) {
    effect.on = Effect::On::argument;
    effect.on_argument = *argument;
  } else if (id_of(on).key == "all") {
    effect.on = Effect::On::all;
  } else {
    json::fail_kind(on.value, "\"all\" or an argument that is a character");
  }
}

}  // namespace

std::vector<Effect> BlockReader::effects(const Outline& parent, std::string_view key,
                                         Context context) {
  std::vector<Effect> effects;
  if (const Outline* const list = parent.find(key)) {
    effects.reserve(list->one_or_many().size());
    for (const Outline& outline : list->one_or_many()) {
      mistakes_->attempt([&] { effects.push_back(effect(outline, context)); });
    }
  }
  return effects;
}

Effect BlockReader::effect(const Outline& outline, Context context) {
  json::as_object(outline.value);
  const auto is_verb = [](const Outline& member) {
    return std::ranges::find(verbs, member.key) != verbs.end();
  };
  const auto verb = std::ranges::find_if(outline.members, is_verb);
  if (verb == outline.members.end()) {
    std::string fix;
    for (const Outline& member : outline.members) {
      fix = fix.empty() ? did_you_mean(member.value.key(), verbs) : fix;
    }
    fail_at(outline.value.where(), fmt::format("this needs a verb: {}{}", list_of(verbs), fix));
  }
  if (const auto second = std::find_if(verb + 1, outline.members.end(), is_verb);
      second != outline.members.end()) {
    fail_at(second->value.key_where(),
            "an effect has one verb; put this one in an effect of its own");
  }
  const std::array<std::string_view, 1> own{verb->key};
  check_keys(outline, {own, keys_of(verb->key), shared_keys}, *mistakes_);

  Effect effect{
      .verb = Effect::Note{}, .text = outline.text("text"), .ruling = outline.text("ruling")};
  if (const Outline* const on = outline.find("on")) {
    mistakes_->attempt([&] { read_subject(*on, effect, context); });
    context = context.with(Uses::character);
  }
  effect.when = formula(outline, "when", context);
  if (const Outline* const into = outline.find("into")) {
    mistakes_->attempt([&] {
      effect.into =
          require_entry(rules_->scratch, "scratch number", id_of(*into), into->value.where());
      if (!rules_->scratch[*effect.into].shared) {
        expect_character(*into, context);
      }
    });
  }
  read_verb(outline, *verb, effect, context);
  effect.writes = writes_of(effect);
  return effect;
}

void BlockReader::read_verb(const Outline& outline, const Outline& verb, Effect& effect,
                            Context context) {
  const auto list = verb.key == "set" ? find_key(rules_->lists, id_of(verb).key) : std::nullopt;
  if (list || verb.key == "give" || verb.key == "remove" || verb.key == "recharge") {
    expect_character(verb, context);
  }
  if (list) {
    const Outline& to = outline.require("to");
    const auto argument = argument_named(to, context, Parameter::Kind::item);
    if (!argument) {
      json::fail_kind(to.value, "an argument that is items");
    }
    effect.verb = Effect::SetList{*list, *argument};
  } else if (verb.key == "give") {
    const Outline* const detail = outline.find("detail");
    Sentence said = detail != nullptr ? binder_->sentence(detail->excerpt(), context) : Sentence();
    for (const Sentence::Piece& piece : said.pieces) {
      std::vector<bool> seen(rules_->values.size());
      if (piece.then && comes_of_the_night(*piece.then, *rules_, seen)) {
        mistakes_->add(
            piece.then->where,
            fmt::format(
                "a 'detail' is written before the rest begins, when {} is not known; use a 'note'",
                quote(piece.then->text)));
      }
    }
    effect.verb = Effect::Give{
        require_entry(rules_->conditions, "condition", id_of(verb), verb.value.where()),
        std::move(said)};
  } else if (verb.key == "remove") {
    effect.verb = removal(verb);
  } else if (verb.key == "spend") {
    effect.verb = spending(outline, verb, context);
  } else if (verb.key == "recharge") {
    effect.verb = Effect::Recharge{
        static_cast<Period>(verb.pick(Keys(period_names).first(period_names.size() - 1)))};
  } else if (verb.key == "note") {
    effect.verb = Effect::Note{binder_->sentence(verb.excerpt(), context)};
  } else {
    effect.verb = change(outline, verb, context);
  }
}

Effect::Change BlockReader::change(const Outline& outline, const Outline& verb, Context context) {
  Effect::Change change{.verb = verb.key == "raise" ? Verb::raise : Verb::lower};
  if (verb.key == "set") {
    change.verb = Verb::set;
  }
  change.amount = formula(outline, change.verb == Verb::set ? "to" : "by", context)
                      .value_or(Formula{.number = 1, .text = "1", .where = verb.value.where()});
  change.target_name = verb.value.text();
  change.target = binder_->name(verb.excerpt(), context).reference;
  if (!can_change(change.target, change.verb, context)) {
    fail_at(verb.value.where(),
            fmt::format("a rule cannot {} {}", verb.key, quote(verb.value.text())));
  }
  if (change.verb == Verb::set && outline.find("to") == nullptr && outline.find("by") == nullptr) {
    fail_at(verb.value.key_where(), "'set' needs 'to'");
  }
  return change;
}

Effect::Remove BlockReader::removal(const Outline& verb) const {
  const Id id = id_of(verb);
  Effect::Remove removal;
  Names names = names_of(rules_->conditions);
  for (Index index = 0; index < size_of(rules_->conditions); ++index) {
    const ConditionRule& condition = rules_->conditions[index];
    if (!condition.group.text.empty()) {
      names.emplace_back(condition.group.text);
    }
    if (condition.id == id || condition.group == id) {
      removal.conditions.push_back(index);
    }
  }
  if (removal.conditions.empty()) {
    fail_unknown("condition or group", id.text, verb.value.where(), names);
  }
  return removal;
}

Effect::Spend BlockReader::spending(const Outline& outline, const Outline& verb, Context context) {
  Effect::Spend spend{.count = {.number = 1, .text = "1", .where = verb.value.where()}};
  const bool hit_dice = fold(verb.value.text()) == "hitdice";
  if (hit_dice) {
    expect_character(verb, context);
    if (const Outline* const count = outline.find("count")) {
      spend.dice_argument = argument_named(*count, context, Parameter::Kind::hit_dice);
    }
    const Outline* const first = outline.find("first");
    spend.smallest_first = first != nullptr && first->pick({{"largest"sv, "smallest"sv}}) == 1;
  } else {
    for (const Outline& source : verb.one_or_many()) {
      mistakes_->attempt([&] { spend.sources.push_back(supply(source, context)); });
    }
    if (verb.one_or_many().empty() || outline.find("first") != nullptr ||
        outline.find("worth") != nullptr) {
      fail_at(verb.value.where(), "name what to spend; 'first' and 'worth' are only for hit_dice");
    }
  }
  if (!spend.dice_argument) {
    spend.count = formula(outline, "count", context).value_or(spend.count);
  }
  const Context each = hit_dice ? context.with(Uses::die) : context;
  spend.only_while = formula(outline, "while", each.without_dice());
  spend.worth = formula(outline, "worth", each.without_dice());
  spend.then = effects(outline, "then", each);
  return spend;
}

Formula BlockReader::supply(const Outline& outline, Context context) {
  const Id id = id_of(outline);
  if (argument_named(outline, context, Parameter::Kind::item) ||
      (find_key(rules_->scratch, id.key) && !find_key(context.parameters, id.key))) {
    return binder_->name(outline.excerpt(), context);
  }
  const Index index =
      require_entry(rules_->items, "item", rules_->item_id(id.text), outline.value.where());
  ItemRule& item = rules_->items[index];
  item.supply = true;
  return {.op = Op::word,
          .type = Type::word,
          .id = item.id,
          .text = outline.value.text(),
          .where = outline.value.where()};
}

}  // namespace rest

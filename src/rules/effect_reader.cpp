#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "model/fields.hpp"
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

Id id_of(const MergedJson& node) { return Id(json::as_text(node.value)); }

/// The argument that a string names, if it is one of this kind.
std::optional<Index> argument_named(const MergedJson& node, Context context, Parameter::Kind kind) {
  const auto found = find_key(context.parameters, fold(node.value.text()));
  return found && context.parameters[*found].kind == kind ? found : std::nullopt;
}

bool can_change(const Reference& target, Verb verb, Context context) {
  switch (target.kind) {
    case Reference::Kind::sheet:
      return !spec_of(target.part).has(field_flag::read_only);
    case Reference::Kind::scratch:
    case Reference::Kind::stock:
    case Reference::Kind::gear:
      return true;
    case Reference::Kind::fact:
      return (target.fact == Fact::hit_dice && verb != Verb::set) ||
             (target.fact == Fact::ability_damage && verb != Verb::raise);
    case Reference::Kind::argument:
      return context.parameters[target.index].kind == Parameter::Kind::item && target.detail &&
             fields_of<Item>[*target.detail].part;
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

void expect_character(const MergedJson& verb, Context context) {
  if (!includes(context.allowed, Uses::character)) {
    fail_at(verb.value.key_where(),
            R"(this needs a character; add "on": "all", or use a step for "each")");
  }
}

void read_subject(const MergedJson& on, Effect& effect, Context context) {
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

std::vector<Effect> BlockReader::effects(const MergedJson& parent, std::string_view key,
                                         Context context) {
  std::vector<Effect> effects;
  if (const MergedJson* const list = parent.find(key)) {
    effects.reserve(list->one_or_many().size());
    for (const MergedJson& node : list->one_or_many()) {
      diagnostics_->attempt([&] { effects.push_back(effect(node, context)); });
    }
  }
  return effects;
}

Effect BlockReader::effect(const MergedJson& node, Context context) {
  json::as_object(node.value);
  const auto is_verb = [](const MergedJson& member) {
    return std::ranges::find(verbs, member.key) != verbs.end();
  };
  const auto verb = std::ranges::find_if(node.members, is_verb);
  if (verb == node.members.end()) {
    std::string fix;
    for (const MergedJson& member : node.members) {
      fix = fix.empty() ? did_you_mean(member.value.key(), verbs) : fix;
    }
    fail_at(node.value.where(), fmt::format("this needs a verb: {}{}", list_of(verbs), fix));
  }
  if (const auto second = std::find_if(verb + 1, node.members.end(), is_verb);
      second != node.members.end()) {
    fail_at(second->value.key_where(),
            "an effect has one verb; put this one in an effect of its own");
  }
  const std::array<std::string_view, 1> own{verb->key};
  check_keys(node, {own, keys_of(verb->key), shared_keys}, *diagnostics_);

  Effect effect{.verb = Effect::Note{}, .text = node.text("text"), .ruling = node.text("ruling")};
  if (const MergedJson* const on = node.find("on")) {
    diagnostics_->attempt([&] { read_subject(*on, effect, context); });
    context = context.with(Uses::character);
  }
  effect.when = formula(node, "when", context);
  if (const MergedJson* const into = node.find("into")) {
    diagnostics_->attempt([&] {
      effect.into =
          require_entry(rules_->scratch, "scratch number", id_of(*into), into->value.where());
      if (!rules_->scratch[*effect.into].shared) {
        expect_character(*into, context);
      }
    });
  }
  read_verb(node, *verb, effect, context);
  effect.writes = writes_of(effect);
  return effect;
}

void BlockReader::read_verb(const MergedJson& node, const MergedJson& verb, Effect& effect,
                            Context context) {
  const auto list = verb.key == "set" ? find_key(rules_->lists, id_of(verb).key) : std::nullopt;
  if (list || verb.key == "give" || verb.key == "remove" || verb.key == "recharge") {
    expect_character(verb, context);
  }
  if (list) {
    const MergedJson& to = node.require("to");
    const auto argument = argument_named(to, context, Parameter::Kind::item);
    if (!argument) {
      json::fail_kind(to.value, "an argument that is items");
    }
    effect.verb = Effect::SetList{*list, *argument};
  } else if (verb.key == "give") {
    const MergedJson* const detail = node.find("detail");
    TextTemplate said =
        detail != nullptr ? binder_->sentence(detail->excerpt(), context) : TextTemplate();
    for (const TextTemplate::Piece& piece : said.pieces) {
      std::vector<bool> seen(rules_->values.size());
      if (piece.then && comes_of_the_night(*piece.then, *rules_, seen)) {
        diagnostics_->add(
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
    effect.verb = spending(node, verb, context);
  } else if (verb.key == "recharge") {
    effect.verb = Effect::Recharge{
        static_cast<Period>(verb.pick(Keys(period_names).first(period_names.size() - 1)))};
  } else if (verb.key == "note") {
    effect.verb = Effect::Note{binder_->sentence(verb.excerpt(), context)};
  } else {
    effect.verb = change(node, verb, context);
  }
}

Effect::Change BlockReader::change(const MergedJson& node, const MergedJson& verb,
                                   Context context) {
  Effect::Change change{.verb = verb.key == "raise" ? Verb::raise : Verb::lower};
  if (verb.key == "set") {
    change.verb = Verb::set;
  }
  change.amount = formula(node, change.verb == Verb::set ? "to" : "by", context)
                      .value_or(Formula{.number = 1, .text = "1", .where = verb.value.where()});
  change.target_name = verb.value.text();
  change.target = binder_->name(verb.excerpt(), context).reference;
  if (!can_change(change.target, change.verb, context)) {
    fail_at(verb.value.where(),
            fmt::format("a rule cannot {} {}", verb.key, quote(verb.value.text())));
  }
  if (change.verb == Verb::set && node.find("to") == nullptr && node.find("by") == nullptr) {
    fail_at(verb.value.key_where(), "'set' needs 'to'");
  }
  return change;
}

Effect::Remove BlockReader::removal(const MergedJson& verb) const {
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

Effect::Spend BlockReader::spending(const MergedJson& node, const MergedJson& verb,
                                    Context context) {
  Effect::Spend spend{.count = {.number = 1, .text = "1", .where = verb.value.where()}};
  const bool hit_dice = fold(verb.value.text()) == "hitdice";
  if (hit_dice) {
    expect_character(verb, context);
    if (const MergedJson* const count = node.find("count")) {
      spend.dice_argument = argument_named(*count, context, Parameter::Kind::hit_dice);
    }
    const MergedJson* const first = node.find("first");
    spend.smallest_first = first != nullptr && first->pick({{"largest"sv, "smallest"sv}}) == 1;
  } else {
    for (const MergedJson& source : verb.one_or_many()) {
      diagnostics_->attempt([&] { spend.sources.push_back(supply(source, context)); });
    }
    if (verb.one_or_many().empty() || node.find("first") != nullptr ||
        node.find("worth") != nullptr) {
      fail_at(verb.value.where(), "name what to spend; 'first' and 'worth' are only for hit_dice");
    }
  }
  if (!spend.dice_argument) {
    spend.count = formula(node, "count", context).value_or(spend.count);
  }
  const Context each = hit_dice ? context.with(Uses::die) : context;
  spend.only_while = formula(node, "while", each.without_dice());
  spend.worth = formula(node, "worth", each.without_dice());
  spend.then = effects(node, "then", each);
  return spend;
}

Formula BlockReader::supply(const MergedJson& node, Context context) {
  const Id id = id_of(node);
  if (argument_named(node, context, Parameter::Kind::item) ||
      (find_key(rules_->scratch, id.key) && !find_key(context.parameters, id.key))) {
    return binder_->name(node.excerpt(), context);
  }
  const Index index =
      require_entry(rules_->items, "item", rules_->item_id(id.text), node.value.where());
  ItemRule& item = rules_->items[index];
  item.supply = true;
  return {.op = Op::word,
          .type = Type::word,
          .id = item.id,
          .text = node.value.text(),
          .where = node.value.where()};
}

}  // namespace rest

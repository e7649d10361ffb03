// What any effect has, whatever its verb.

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "rules/block_reader.hpp"
#include "rules/verbs.hpp"
#include "text/json_read.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

using namespace std::string_view_literals;

constexpr std::array loop_keys{"on"sv, "among"sv, "each"sv, "first"sv, "times"sv, "into"sv};

[[noreturn]] void fail_without_verb(const MergedJson& node) {
  Names verbs;
  for (const VerbSpec& verb : all_verbs()) {
    verbs.push_back(verb.name);
  }
  verbs.insert(verbs.end(), {"do", "check"});
  std::string fix;
  for (const MergedJson& member : node.members) {
    fix = fix.empty() ? did_you_mean(member.value.key(), verbs) : fix;
  }
  fail_at(node.value.where(), fmt::format("this needs a verb: {}{}", list_of(verbs), fix));
}

/// The member whose key is the verb; null for a block.
const MergedJson* verb_of(const MergedJson& node) {
  const auto starts_block = [](const MergedJson& member) {
    return member.key == "do" || member.key == "check" || member.key == "uses";
  };
  const auto acts = [&](const MergedJson& member) {
    return is_verb(member.key) || starts_block(member);
  };
  const auto first = std::ranges::find_if(node.members, acts);
  if (first == node.members.end()) {
    fail_without_verb(node);
  }
  const auto second = std::find_if(first + 1, node.members.end(), [&](const MergedJson& member) {
    return starts_block(*first) ? is_verb(member.key) : acts(member);
  });
  if (second != node.members.end()) {
    fail_at(second->value.key_where(),
            "an effect has one verb; put this one in an effect of its own");
  }
  return starts_block(*first) ? nullptr : &*first;
}

void read_subject(const MergedJson& on, Effect& effect, const Context& context) {
  if (const auto argument = argument_named(on, context, Parameter::Kind::character)) {
    effect.on = Effect::On::argument;
    effect.on_argument = *argument;
  } else if (on.id().key == "all" || on.id().key == "random") {
    effect.on = on.id().key == "all" ? Effect::On::all : Effect::On::random;
  } else {
    json::fail_kind(on.value, R"("all", "random" or an argument that is a character)");
  }
}

}  // namespace

void expect_character(const MergedJson& node, const Context& context) {
  if (!context.has(Uses::character)) {
    fail_at(node.value.key_where(),
            R"(this needs a character; add "on": "all", or use a step for "each")");
  }
}

std::optional<Index> argument_named(const MergedJson& node, const Context& context,
                                    Parameter::Kind kind) {
  const auto found = find_key(context.parameters, fold(node.value.text()));
  return found && context.parameters[*found].kind == kind ? found : std::nullopt;
}

std::vector<Effect> BlockReader::effects(const MergedJson& parent, std::string_view key,
                                         const Context& context) {
  std::vector<Effect> effects;
  if (const MergedJson* const list = key.empty() ? &parent : parent.find(key)) {
    effects.reserve(list->one_or_many().size());
    for (const MergedJson& node : list->one_or_many()) {
      diagnostics_->attempt([&] { effects.push_back(effect(node, context)); });
    }
  }
  return effects;
}

Effect BlockReader::effect(const MergedJson& node, const Context& context) {
  json::as_object(node.value);
  const MergedJson* const verb = verb_of(node);
  const VerbSpec* const spec =
      verb != nullptr ? &*std::ranges::find(all_verbs(), verb->key, &VerbSpec::name) : nullptr;
  if (spec != nullptr) {
    const Keys own(spec->keys.begin(), std::ranges::find(spec->keys, ""sv));
    check_keys(node, {{&spec->name, 1}, own, {{"when"sv}}, loop_keys}, *diagnostics_);
  } else {
    check_keys(node, {block_keys(), loop_keys}, *diagnostics_);
  }
  Effect effect{.verb = Block(), .text = node.text("text"), .ruling = node.text("ruling")};
  const Context inner = read_loops(node, effect, context);
  if (const MergedJson* const into = node.find("into")) {
    diagnostics_->attempt([&] {
      effect.into =
          require_entry(rules_->scratch, "scratch number", into->id(), into->value.where());
      context.may_write({.kind = Reference::Kind::scratch, .index = *effect.into});
      if (!rules_->scratch[*effect.into].shared) {
        expect_character(*into, inner);
      }
    });
  }
  if (spec != nullptr) {
    effect.when = formula(node, "when", inner);
    effect.verb = spec->read({*this, node, *verb, inner});
  } else {
    Effect block = nested(node, inner);
    effect.when = std::move(block.when);
    effect.otherwise = std::move(block.otherwise);
    effect.verb = std::move(block.verb);
  }
  return effect;
}

Effect BlockReader::nested(const MergedJson& node, const Context& context) {
  Block own = block(node, context, context);
  Effect effect{.verb = Block(),
                .when = std::exchange(own.when, std::nullopt),
                .otherwise = std::exchange(own.otherwise, std::nullopt)};
  effect.verb = std::move(own);
  return effect;
}

Context BlockReader::read_loops(const MergedJson& node, Effect& effect, Context context) {
  if (const MergedJson* const on = node.find("on")) {
    diagnostics_->attempt([&] { read_subject(*on, effect, context); });
    context = context.with(Uses::character);
  }
  effect.among = formula(node, "among", context.except(Uses::dice));
  if (effect.among && effect.on != Effect::On::random) {
    diagnostics_->add(node.require("among").value.key_where(),
                      R"('among' needs "on": "random"; for others, use 'when')");
  }
  if (const MergedJson* const each = node.find("each")) {
    effect.each =
        resolve_collection(*rules_, context, json::as_text(each->value), each->value.where());
    if (effect.each->kind != Reference::Kind::argument) {
      expect_character(*each, context);
      context = context.with(Uses::pool);
    }
  }
  if (const MergedJson* const first = node.find("first")) {
    const MergedJson* const spent = node.find("spend");
    if (!context.has(Uses::pool) && (spent == nullptr || fold(spent->value.text()) != "hitdice")) {
      diagnostics_->add(first->value.key_where(),
                        "'first' is only for spending hit_dice, and for 'each' of some pools");
    }
    effect.smallest_first = first->pick({{"largest"sv, "smallest"sv}}) == 1;
  }
  effect.times = formula(node, "times", context);
  if (effect.times && effect.times->op == Op::number && effect.times->number > limits::repeats) {
    diagnostics_->add(effect.times->where,
                      fmt::format("this is more than the limit of {} times", limits::repeats));
  }
  return effect.times ? context.with(Uses::attempt) : context;
}

Formula BlockReader::supply(const MergedJson& node, const Context& context) {
  const Id id = node.id();
  const auto item = find_key(rules_->items, rules_->item_id(id.text).key);
  const bool is_pool =
      id.text.starts_with("resources.") || (id.key == "pool" && context.has(Uses::pool));
  if (!item && (find_key(rules_->tracks, id.key) || find_key(rules_->shared_tracks, id.key)) &&
      !find_key(context.parameters, id.key)) {
    Formula track = binder_->name(node.excerpt(), context);
    context.may_write(track.reference, false);
    return track;
  }
  context.may_write(
      {.kind = Reference::Kind::sheet, .field = is_pool ? Field::resource_left : Field::item_count},
      false);
  if (is_pool || argument_named(node, context, Parameter::Kind::item) ||
      (find_key(rules_->scratch, id.key) && !find_key(context.parameters, id.key))) {
    Formula named = binder_->name(node.excerpt(), context);
    if (is_pool && named.reference.field != Field::resource_left) {
      json::fail_kind(node.value, "a pool itself");
    }
    return named;
  }
  if (!item && find_key(rules_->resources, id.key)) {
    json::fail_kind(node.value,
                    fmt::format("an item; for the pool, write {}", quote("resources." + id.text)));
  }
  const Index index =
      require_entry(rules_->items, "item", rules_->item_id(id.text), node.value.where());
  context.mention(Footprint::Topic::item, index);
  rules_->items[index].supply = true;
  return {.op = Op::word,
          .type = Type::word,
          .id = rules_->items[index].id,
          .text = node.value.text(),
          .where = node.value.where()};
}

void BlockReader::read_rows(Index table, bool for_party) {
  const MergedJson* const rows = root_->entries("tables")[table].find("rows");
  if (rows == nullptr || (for_party && !checked_for_party_.insert(table).second)) {
    return;
  }
  LookupTable& own = rules_->tables[table];
  const Context context(own, for_party ? Uses::dice : Uses::dice | Uses::character);
  for (LookupTable::Row& row : own.rows) {
    const auto node =
        std::ranges::find(rows->members, row.where.offset,
                          [](const MergedJson& each) { return each.value.key_where().offset; });
    std::vector<Effect> read = row_effects(*node, context);
    if (!for_party) {
      row.effects = std::move(read);
    }
  }
}

/// A row says its `note`, does its `do`, and then rolls on the next table.
std::vector<Effect> BlockReader::row_effects(const MergedJson& row, const Context& context) {
  if (row.value.is(json::Kind::array)) {
    return effects(row, "", context);
  }
  std::vector<Effect> all = effects(row, "do", context);
  for (const std::string_view name : {"note", "roll"}) {
    if (const MergedJson* const verb = row.find(name)) {
      diagnostics_->attempt([&] {
        const VerbSpec& spec = *std::ranges::find(all_verbs(), name, &VerbSpec::name);
        all.insert(name == "note" ? all.begin() : all.end(),
                   Effect{spec.read({*this, row, *verb, context})});
      });
    }
  }
  return all;
}

}  // namespace rest

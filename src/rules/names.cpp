#include "rules/names.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <string>

#include <fmt/format.h>

#include "model/fields.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

struct BuiltIn {
  Id id;
  Meaning meaning;
};

std::vector<BuiltIn> list_built_ins() {
  std::vector<BuiltIn> all;
  const auto fact = [&](std::string_view name, Fact which, Uses uses, Type type = Type::number) {
    all.push_back({Id(name), {{.fact = which}, type, uses}});
  };
  const auto own = [&](std::string_view name, Reference reference) {
    all.push_back({Id(name), {reference, Type::number, Uses::character}});
  };
  for (const FieldSpec& field : fields_of<Character>) {
    if (field.has(field_flag::in_formulas) && field.shape == Shape::number &&
        !field.has(field_flag::named_by_rules)) {
      own(field.name.text(), {.kind = Reference::Kind::sheet, .part = *field.part});
    }
  }
  for (Index ability = 0; ability < ability_count; ++ability) {
    const std::string name(ability_names[ability]);
    own(name, {.kind = Reference::Kind::score, .index = ability});
    own(name + "_mod", {.kind = Reference::Kind::modifier, .index = ability});
    own(name + "_sheet", {.kind = Reference::Kind::sheet_score, .index = ability});
  }
  fact("hours", Fact::hours, Uses::nothing);
  fact("duration", Fact::duration, Uses::nothing, Type::time);
  fact("day", Fact::day, Uses::nothing);
  fact("encounters", Fact::encounters, Uses::nothing);
  fact("stressful_encounters", Fact::stressful_encounters, Uses::nothing);
  fact("class", Fact::class_name, Uses::character, Type::word);
  fact("hit_die", Fact::hit_die, Uses::character);
  fact("hit_dice", Fact::hit_dice, Uses::character);
  fact("hit_dice_max", Fact::hit_dice_max, Uses::character);
  fact("ability_damage", Fact::ability_damage, Uses::character);
  fact("tasks", Fact::tasks, Uses::character);
  fact("watch_time", Fact::watch_time, Uses::character, Type::time);
  fact("on_watch", Fact::on_watch, Uses::character | Uses::watch);
  fact("guarded", Fact::guarded, Uses::watch);
  fact("die", Fact::die, Uses::die);
  fact("attempt", Fact::attempt, Uses::attempt);
  fact("total", Fact::total, Uses::total);
  fact("self", Fact::self, Uses::character | Uses::target);
  fact("ability", Fact::ability, Uses::ability, Type::word);
  fact("sheet_score", Fact::sheet_score, Uses::character | Uses::ability);
  fact("damage", Fact::damage, Uses::character | Uses::ability);
  return all;
}

const std::vector<BuiltIn>& built_ins() {
  static const std::vector<BuiltIn> all = list_built_ins();
  return all;
}

Type type_of(const Parameter& parameter) {
  switch (parameter.kind) {
    case Parameter::Kind::time:
      return Type::time;
    case Parameter::Kind::number:
    case Parameter::Kind::flag:
    case Parameter::Kind::die:
    case Parameter::Kind::hit_dice:
      return Type::number;
    default:
      return Type::word;
  }
}

/// A name and what follows its dot.
struct Name {
  Id head;
  std::optional<Id> tail;
  Location where;
};

Meaning item_detail(Reference reference, const Id& tail, Location where) {
  const FieldSpec* const field = find_field<Item>(tail.key);
  if (field == nullptr) {
    fail_unknown("detail of an item", tail.text, where, field_names<Item>());
  }
  reference.detail = static_cast<Index>(field - fields_of<Item>.data());
  reference.part = field->part.value_or(Part::item_count);
  return {reference, field->part ? Type::number : Type::word};
}

Meaning parameter_meaning(const Parameter& parameter, Reference reference, const Name& name) {
  if (!name.tail) {
    return {reference, type_of(parameter)};
  }
  if (parameter.kind == Parameter::Kind::item) {
    return item_detail(reference, *name.tail, name.where);
  }
  reference.detail = require_entry(parameter.columns, "column", *name.tail, name.where);
  return {reference, parameter.columns[*reference.detail].type};
}

std::optional<Meaning> plain_meaning(const Rules& rules, std::string_view key) {
  if (const auto found = find_key(rules.values, key)) {
    return Meaning{{.kind = Reference::Kind::value, .index = *found}};
  }
  if (const auto found = find_key(rules.tracks, key)) {
    return Meaning{{.kind = Reference::Kind::sheet, .part = Part::track, .index = *found},
                   Type::number,
                   Uses::character};
  }
  if (const auto found = find_key(rules.scratch, key)) {
    return Meaning{{.kind = Reference::Kind::scratch, .index = *found},
                   Type::number,
                   rules.scratch[*found].shared ? Uses::nothing : Uses::character};
  }
  if (const auto found = find_key(built_ins(), key)) {
    return built_ins()[*found].meaning;
  }
  return std::nullopt;
}

std::optional<Meaning> dotted_meaning(const Rules& rules, const Id& head, const Id& tail,
                                      Location where) {
  if (head.key == "stock" || head.key == "gear") {
    const bool stock = head.key == "stock";
    const Index item = require_entry(rules.items, "item", rules.item_id(tail.text), where);
    return Meaning{{.kind = stock ? Reference::Kind::stock : Reference::Kind::gear,
                    .part = Part::item_count,
                    .index = item},
                   Type::number,
                   stock ? Uses::nothing : Uses::character};
  }
  if (head.key == "abilitydamage") {
    const auto ability = find_ability(tail.key);
    if (!ability) {
      fail_unknown("ability", tail.text, where, ability_names);
    }
    return Meaning{{.kind = Reference::Kind::sheet, .part = Part::damage, .index = *ability},
                   Type::number,
                   Uses::character};
  }
  if (const auto activity = find_key(rules.activities, head.key)) {
    const auto& parameters = rules.activities[*activity].parameters;
    const Index parameter = require_entry(parameters, "argument", tail, where);
    return Meaning{{.kind = Reference::Kind::chosen, .index = *activity, .parameter = parameter},
                   type_of(parameters[parameter]),
                   Uses::character};
  }
  return std::nullopt;
}

}  // namespace

Meaning resolve_name(const Rules& rules, std::span<const Parameter> parameters,
                     std::string_view name, Location where) {
  const std::size_t dot = name.find('.');
  const Name parts{
      Id(name.substr(0, dot)),
      dot == std::string_view::npos ? std::nullopt : std::optional(Id(name.substr(dot + 1))),
      where};
  if (const auto found = find_key(parameters, parts.head.key)) {
    return parameter_meaning(parameters[*found],
                             {.kind = Reference::Kind::argument, .index = *found}, parts);
  }
  if (const auto found = find_key(rules.inputs, parts.head.key)) {
    return parameter_meaning(rules.inputs[*found],
                             {.kind = Reference::Kind::input, .index = *found}, parts);
  }
  if (const auto meaning = parts.tail ? dotted_meaning(rules, parts.head, *parts.tail, where)
                                      : plain_meaning(rules, parts.head.key)) {
    return *meaning;
  }
  Names names = names_of(parameters);
  for (const Names& more :
       {names_of(rules.values), names_of(rules.tracks), names_of(rules.scratch),
        names_of(rules.inputs), names_of(built_ins()), Names{"stock", "gear"}}) {
    names.insert(names.end(), more.begin(), more.end());
  }
  const std::string fix = did_you_mean(parts.head.text, names);
  fail_at(where, fmt::format("unknown name {}{}", quote(name),
                             fix.empty() ? "; declare it, or put a word in single quotes" : fix));
}

bool is_built_in_name(std::string_view key) {
  static constexpr std::array<std::string_view, 7> others{"stock", "gear", "and",  "or",
                                                          "not",   "true", "false"};
  return find_key(built_ins(), key) || std::ranges::find(others, key) != others.end();
}

void fail_unknown(std::string_view what, std::string_view written, Location where,
                  std::span<const std::string_view> names) {
  fail_at(where, fmt::format("unknown {} {}{}", what, quote(written), suggest(written, names)));
}

}  // namespace rest

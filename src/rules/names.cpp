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

/// What may follow an ability's id.
constexpr auto ability_endings = std::to_array<std::pair<std::string_view, Reference::Kind>>(
    {{"", Reference::Kind::score},
     {"mod", Reference::Kind::modifier},
     {"sheet", Reference::Kind::sheet_score}});

struct BuiltIn {
  Id id;
  Meaning meaning;
  /// A rule file may declare this name, and its own then counts.
  bool yields = false;
};

std::vector<BuiltIn> list_built_ins() {
  std::vector<BuiltIn> all;
  const auto fact = [&](std::string_view name, Fact which, Uses uses, Type type = Type::number) {
    all.push_back({Id(name), {{.fact = which}, type, uses}});
  };
  const auto own = [&](std::string_view name, Reference reference) {
    all.push_back({Id(name), {reference, Type::number, Uses::character}});
  };
  for (const FieldSpec& spec : fields_of<Character>) {
    if (spec.has(field_flag::in_formulas) && spec.shape == Shape::number &&
        !spec.has(field_flag::named_by_rules)) {
      own(spec.name.text(), {.kind = Reference::Kind::sheet, .field = *spec.field});
    }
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
  fact("self", Fact::self, Uses::character | Uses::actor);
  fact("ability", Fact::ability, Uses::ability, Type::word);
  fact("sheet_score", Fact::sheet_score, Uses::character | Uses::ability);
  fact("damage", Fact::damage, Uses::character | Uses::ability);
  const std::size_t reserved = all.size();
  fact("natural", Fact::natural, Uses::total);
  fact("bonus", Fact::bonus, Uses::bonus);
  fact("dc", Fact::dc, Uses::bonus);
  fact("fights_described", Fact::fights_described, Uses::nothing);
  for (BuiltIn& name : std::span(all).subspan(reserved)) {
    name.yields = true;
  }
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
  const FieldSpec* const spec = find_field<Item>(tail.key);
  if (spec == nullptr) {
    fail_unknown("detail of an item", tail.text, where, field_names<Item>());
  }
  reference.detail = static_cast<Index>(spec - fields_of<Item>.data());
  reference.field = spec->field.value_or(Field::item_count);
  return {reference, spec->field ? Type::number : Type::word};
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

std::optional<Meaning> plain_meaning(const BoundRules& rules, std::string_view key) {
  if (const auto found = find_key(rules.values, key)) {
    return Meaning{{.kind = Reference::Kind::value, .index = *found}};
  }
  if (const auto found = find_key(rules.tracks, key)) {
    return Meaning{{.kind = Reference::Kind::sheet, .field = Field::track, .index = *found},
                   Type::number,
                   Uses::character};
  }
  if (const auto found = find_key(rules.shared_tracks, key)) {
    return Meaning{{.kind = Reference::Kind::sheet, .field = Field::shared_track, .index = *found}};
  }
  if (const auto found = find_key(rules.scratch, key)) {
    return Meaning{{.kind = Reference::Kind::scratch, .index = *found},
                   Type::number,
                   rules.scratch[*found].shared ? Uses::nothing : Uses::character};
  }
  if (const auto found = find_key(built_ins(), key)) {
    return built_ins()[*found].meaning;
  }
  const auto ability = ability_named(rules, key);
  return ability ? std::optional(Meaning{*ability, Type::number, Uses::character}) : std::nullopt;
}

/// What follows "stock." or "gear.": an item, and perhaps one of its numbers.
Meaning item_meaning(const BoundRules& rules, bool stock, std::string_view path, Location where) {
  Reference reference{.kind = stock ? Reference::Kind::stock : Reference::Kind::gear,
                      .field = Field::item_count};
  if (const std::size_t dot = path.rfind('.');
      dot != std::string_view::npos && !find_key(rules.items, rules.item_id(path).key)) {
    const Meaning detail = item_detail({}, Id(path.substr(dot + 1)), where);
    if (detail.type != Type::number) {
      fail_at(where, "only an item's numbers can be named here");
    }
    reference.field = detail.reference.field;
    path = path.substr(0, dot);
  }
  reference.index = require_entry(rules.items, "item", rules.item_id(path), where);
  return {reference, Type::number, stock ? Uses::nothing : Uses::character};
}

/// The part of a pool that follows its name and a dot, if anything does.
Field pool_field(std::string_view detail, Location where) {
  static constexpr std::array<std::string_view, 2> details{"left", "max"};
  const std::string key = fold(detail);
  if (!detail.empty() && key != "left" && key != "max") {
    fail_unknown("detail of a pool", detail, where, details);
  }
  return key == "max" ? Field::resource_max : Field::resource_left;
}

Meaning pool_in_hand(const Name& name) {
  if (name.tail && name.tail->key == "n") {
    return {{.fact = Fact::pool_number}, Type::number, Uses::pool};
  }
  return {{.kind = Reference::Kind::pool,
           .field = pool_field(name.tail.value_or(Id()).text, name.where)},
          Type::number,
          Uses::pool};
}

[[noreturn]] void fail_undeclared_pool(const BoundRules& rules, std::string_view name,
                                       Location where) {
  const std::string fix = did_you_mean(name, names_of(rules.resources));
  fail_at(where, fmt::format("unknown pool {}{}", quote(name),
                             fix.empty() ? R"(; declare it under "resources")" : fix));
}

/// What follows "resources.".
Meaning named_pool(const BoundRules& rules, std::string_view path, Location where) {
  const std::string_view name = path.substr(0, path.find('.'));
  const Field field = pool_field(path.substr(std::min(path.size(), name.size() + 1)), where);
  const std::string key = fold(name);
  for (Index index = 0; index < size_of(rules.resources); ++index) {
    if (const auto number = rules.resources[index].number_of(key)) {
      return {{.kind = Reference::Kind::resource,
               .field = field,
               .index = index,
               .parameter = static_cast<Index>(*number)},
              Type::number,
              Uses::character};
    }
  }
  fail_undeclared_pool(rules, name, where);
}

/// The names that a check kind, or `each`, brings with it.
std::optional<Meaning> local_meaning(const Context& context, const Name& name) {
  if (name.head.key == "pool" && context.has(Uses::pool) && context.allowed != Uses::anything) {
    return pool_in_hand(name);
  }
  if (!context.in_check_kind || name.tail) {
    return std::nullopt;
  }
  if (name.head.key == "score") {
    return Meaning{{.fact = Fact::check_score}, Type::number, Uses::character};
  }
  const auto found = find_key(built_ins(), name.head.key);
  return found ? std::optional(built_ins()[*found].meaning) : std::nullopt;
}

std::optional<Meaning> dotted_meaning(const BoundRules& rules, const Id& head, const Id& tail,
                                      Location where) {
  if (head.key == "stock" || head.key == "gear") {
    return item_meaning(rules, head.key == "stock", tail.text, where);
  }
  if (head.key == "skills" && !find_key(rules.activities, head.key)) {
    const Index skill = require_entry(rules.skills, "skill", rules.skill_id(tail.text), where);
    return Meaning{{.kind = Reference::Kind::skill, .index = skill}, Type::number, Uses::character};
  }
  if (head.key == "abilitydamage") {
    const auto ability = rules.find_ability(tail.key);
    if (!ability) {
      fail_unknown("ability", tail.text, where, names_of(rules.abilities));
    }
    return Meaning{{.kind = Reference::Kind::sheet, .field = Field::damage, .index = *ability},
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
  return head.key == "resources" ? std::optional(named_pool(rules, tail.text, where))
                                 : std::nullopt;
}

}  // namespace

Meaning resolve_name(const BoundRules& rules, const Context& context, std::string_view name,
                     Location where) {
  const std::size_t dot = name.find('.');
  const Name fields{
      Id(name.substr(0, dot)),
      dot == std::string_view::npos ? std::nullopt : std::optional(Id(name.substr(dot + 1))),
      where};
  if (const auto meaning = local_meaning(context, fields)) {
    return *meaning;
  }
  const std::span<const Parameter> parameters = context.parameters;
  if (const auto found = find_key(parameters, fields.head.key)) {
    return parameter_meaning(parameters[*found],
                             {.kind = Reference::Kind::argument, .index = *found}, fields);
  }
  if (const auto found = find_key(rules.inputs, fields.head.key)) {
    return parameter_meaning(rules.inputs[*found],
                             {.kind = Reference::Kind::input, .index = *found}, fields);
  }
  if (const auto found = find_key(rules.word_tracks, fields.head.key)) {
    Meaning meaning = parameter_meaning(
        rules.word_tracks[*found], {.kind = Reference::Kind::word_track, .index = *found}, fields);
    meaning.uses = Uses::character;
    return meaning;
  }
  if (const auto found = find_key(rules.tables, fields.head.key)) {
    return {{.kind = Reference::Kind::table, .index = *found}};
  }
  if (const auto meaning = fields.tail ? dotted_meaning(rules, fields.head, *fields.tail, where)
                                       : plain_meaning(rules, fields.head.key)) {
    return *meaning;
  }
  if (fields.head.key == "pool") {
    return pool_in_hand(fields);
  }
  Names names = names_of(parameters);
  for (const Names& more : {names_of(rules.values), names_of(rules.tracks), names_of(rules.scratch),
                            names_of(rules.inputs), names_of(rules.tables), names_of(built_ins()),
                            names_of(rules.shared_tracks), names_of(rules.word_tracks),
                            Names{"stock", "gear", "resources"}}) {
    names.insert(names.end(), more.begin(), more.end());
  }
  std::vector<std::string> of_abilities;
  for (const AbilityRule& ability : rules.abilities) {
    for (const auto& [ending, kind] : ability_endings) {
      of_abilities.push_back(ability.id.text + (ending.empty() ? "" : "_") + std::string(ending));
    }
  }
  names.insert(names.end(), of_abilities.begin(), of_abilities.end());
  const std::string fix =
      find_key(rules.skills, fields.head.key)
          ? "; for the sheet's total, write " + quote("skills." + fields.head.text)
          : did_you_mean(fields.head.text, names);
  fail_at(where, fmt::format("unknown name {}{}", quote(name),
                             fix.empty() ? "; declare it, or put a word in single quotes" : fix));
}

Reference resolve_collection(const BoundRules& rules, const Context& context, std::string_view name,
                             Location where) {
  const std::string key = fold(name);
  if (const auto argument = find_key(context.parameters, key)) {
    return {.kind = Reference::Kind::argument, .index = *argument};
  }
  if (const auto family = find_key(rules.resources, key)) {
    return {.kind = Reference::Kind::family, .index = *family};
  }
  const auto* const period = std::ranges::find(period_names, key);
  if (period == period_names.end()) {
    Names names = names_of(rules.resources);
    names.insert(names.end(), period_names.begin(), period_names.end());
    std::ranges::copy(names_of(context.parameters), std::back_inserter(names));
    fail_unknown("pools or argument", name, where, names);
  }
  return {.kind = Reference::Kind::period,
          .index = static_cast<Index>(period - period_names.begin())};
}

std::optional<Reference> ability_named(const BoundRules& rules, std::string_view key) {
  for (const auto& [ending, kind] : ability_endings) {
    if (const auto found =
            key.ends_with(ending)
                ? find_key(rules.abilities, key.substr(0, key.size() - ending.size()))
                : std::nullopt) {
      return Reference{.kind = kind, .index = *found};
    }
  }
  return std::nullopt;
}

bool is_built_in_name(std::string_view key) {
  static constexpr std::array<std::string_view, 7> others{"stock", "gear", "and",  "or",
                                                          "not",   "true", "false"};
  const auto found = find_key(built_ins(), key);
  return (found && !built_ins()[*found].yields) || std::ranges::find(others, key) != others.end();
}

void fail_unknown(std::string_view what, std::string_view written, Location where,
                  std::span<const std::string_view> names) {
  fail_at(where, fmt::format("unknown {} {}{}", what, quote(written), suggest(written, names)));
}

}  // namespace rest

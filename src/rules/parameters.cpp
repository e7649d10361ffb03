#include "rules/parameters.hpp"

#include <array>

#include <fmt/format.h>

#include "rules/declarations.hpp"
#include "rules/names.hpp"
#include "text/json_read.hpp"
#include "text/parse.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

using namespace std::string_view_literals;

constexpr std::array kinds{"number"sv,   "time"sv,      "flag"sv, "choice"sv, "die"sv,
                           "hit_dice"sv, "character"sv, "item"sv, "skill"sv,  "text"sv};
constexpr std::array parameter_keys{"is"sv,  "default"sv, "optional"sv,
                                    "min"sv, "max"sv,     "choices"sv};

std::pair<int, Type> read_cell(json::Value value, WordTable& words) {
  const std::string_view text = json::as_typed(value);
  if (value.is(json::Kind::boolean)) {
    return {json::as_flag(value) ? 1 : 0, Type::number};
  }
  if (value.is(json::Kind::number) || parse_whole(text)) {
    return {json::as_whole(value), Type::number};
  }
  if (const auto minutes = parse_time(text);
      minutes && (text.ends_with('h') || text.ends_with('m'))) {
    return {*minutes, Type::time};
  }
  return {words.intern(Id(text)), Type::word};
}

void add_cell(const MergedJson& node, Parameter& parameter, Parameter::ChoiceRow& choice,
              WordTable& words) {
  const auto [cell, type] = read_cell(node.value, words);
  const Index column = find_key(parameter.columns, node.key).value_or(size_of(parameter.columns));
  if (column == limits::rule_entries) {
    fail_at(node.value.key_where(),
            fmt::format("this is more than the limit of {} columns", limits::rule_entries));
  }
  if (column == parameter.columns.size()) {
    // A misspelt column would leave a gap in the real one.
    for (const Column& other : parameter.columns) {
      const Index index = *find_key(parameter.columns, other.id.key);
      const bool filled = index < choice.cells.size() && choice.cells[index];
      if (!filled && &choice != parameter.choices.data() && near_miss(node.key, other.id.key)) {
        fail_unknown("column", node.value.key(), node.value.key_where(),
                     names_of(parameter.columns));
      }
    }
    parameter.columns.push_back({Id(node.value.key()), type});
  } else if (parameter.columns[column].type != type) {
    json::fail_kind(node.value,
                    "of the same kind as in the other choices (a number, a time or a word)");
  }
  choice.cells.resize(parameter.columns.size());
  choice.cells[column] = cell;
}

void add_bare_choice(json::Value word, Parameter& parameter) {
  const Id id(json::as_text(word));
  if (id.text.empty() || id.text != printable(id.text) || find_key(parameter.choices, id.key)) {
    json::fail_kind(word, "a word that is not yet in the list");
  }
  parameter.choices.push_back({{.id = id, .where = word.where()}});
}

void read_choices(const MergedJson& node, Parameter& parameter, WordTable& words,
                  Diagnostics& diagnostics) {
  if (const MergedJson* const list = node.find("choices");
      list != nullptr && list->value.is(json::Kind::array)) {
    for (const MergedJson& word : list->members) {
      diagnostics.attempt([&] { add_bare_choice(word.value, parameter); });
    }
    return;
  }
  read_section(node, "choices", parameter.choices, diagnostics,
               [&](const MergedJson& row, Parameter::ChoiceRow& choice) {
                 json::as_object(row.value);
                 for (const MergedJson& cell : row.members) {
                   if (cell.key != "text" && cell.key != "ruling") {
                     diagnostics.attempt([&] { add_cell(cell, parameter, choice, words); });
                   }
                 }
               });
}

void read_shared(const MergedJson& node, Parameter& parameter, Keys allowed_kinds, WordTable& words,
                 Diagnostics& diagnostics) {
  read_choices(node, parameter, words, diagnostics);
  for (Parameter::ChoiceRow& choice : parameter.choices) {
    choice.word = words.intern(choice.id);
    choice.cells.resize(parameter.columns.size());
  }
  parameter.kind = parameter.choices.empty() ? Parameter::Kind::number : Parameter::Kind::choice;
  if (const MergedJson* const kind = node.find("is")) {
    const auto index = kind->guess(allowed_kinds, diagnostics);
    if (!index) {
      parameter.optional = true;  // Nothing can be said of its default.
      return;
    }
    parameter.kind = static_cast<Parameter::Kind>(*index);
  }
  if ((parameter.kind == Parameter::Kind::choice) == parameter.choices.empty()) {
    fail_at(parameter.where,
            R"('choices' and "is": "choice" go together, with at least one choice)");
  }
  parameter.optional = node.flag("optional");
  for (const auto key : {"min"sv, "max"sv}) {
    if (const MergedJson* const bound = node.find(key);
        bound != nullptr && parameter.kind != Parameter::Kind::number) {
      diagnostics.add(
          bound->value.key_where(),
          fmt::format("'{}' is only for a number; limit anything else with 'needs'", key));
    }
  }
  if (const MergedJson* const min = node.find("min")) {
    parameter.min = json::as_whole(min->value);
  }
  if (const MergedJson* const max = node.find("max")) {
    parameter.max = json::as_whole(max->value, parameter.min);
  }
  const MergedJson* const preset = node.find("default");
  if (preset != nullptr && !parameter.rolled) {
    parameter.preset = json::as_typed(preset->value);
    if (parameter.kind <= Parameter::Kind::hit_dice && !parse_value(parameter, *parameter.preset)) {
      fail_at(preset->value.where(), fmt::format("{} {}", quote(parameter.id.text),
                                                 explain_value(parameter, *parameter.preset)));
    }
  } else if (preset == nullptr && parameter.kind == Parameter::Kind::flag) {
    parameter.preset = "no";
  }
}

}  // namespace

void read_input(const MergedJson& node, Parameter& input, BoundRules& rules,
                Diagnostics& diagnostics) {
  check_keys(node, {parameter_keys, {{"default_with"sv}}}, diagnostics);
  input.rolled =
      node.find("default") != nullptr && node.require("default").value.is(json::Kind::object);
  read_shared(node, input, Keys(kinds).first(static_cast<std::size_t>(Parameter::Kind::hit_dice)),
              rules.words, diagnostics);
  if (!input.preset && !input.optional && !input.rolled) {
    fail_at(input.where,
            fmt::format("{} needs a 'default', or \"optional\": true", quote(input.id.text)));
  }
}

void read_word_track(const MergedJson& node, Parameter& track, BoundRules& rules,
                     Diagnostics& diagnostics) {
  check_keys(node, {{{"choices"sv, "default"sv}}}, diagnostics);
  read_shared(node, track, kinds, rules.words, diagnostics);
  if (track.choices.empty()) {
    fail_at(track.where, "'choices' needs at least one choice");
  }
}

void read_dependent_defaults(const MergedJson& node, Parameter& input, const BoundRules& rules) {
  for (const MergedJson& by_value : node.entries("default_with")) {
    // A file may remove an input or a choice that the file it extends names here.
    const bool inherited = by_value.value.where().source != rules.where.source;
    if (inherited && !find_key(rules.inputs, by_value.key)) {
      continue;
    }
    const Index other =
        require_entry(rules.inputs, "input", Id(by_value.value.key()), by_value.value.key_where());
    const auto read = [&](const Parameter& parameter, std::string_view typed, Location where) {
      const auto value = parse_value(parameter, typed);
      if (!value && !inherited) {
        fail_at(where,
                fmt::format("{} {}", quote(parameter.id.text), explain_value(parameter, typed)));
      }
      return value;
    };
    json::as_object(by_value.value);
    for (const MergedJson& entry : by_value.members) {
      const auto other_value =
          read(rules.inputs[other], entry.value.key(), entry.value.key_where());
      const auto value = read(input, json::as_typed(entry.value), entry.value.where());
      if (other_value && value) {
        input.dependent_defaults.push_back({other, *other_value, *value});
      }
    }
  }
}

void read_argument(const MergedJson& node, Parameter& argument, BoundRules& rules,
                   Diagnostics& diagnostics) {
  check_keys(node, {parameter_keys, {{"many"sv, "needs"sv}}}, diagnostics);
  read_shared(node, argument, kinds, rules.words, diagnostics);
  if (const MergedJson* const many = node.find("many")) {
    const auto range = many->one_or_many();
    if (range.empty() || range.size() > 2) {
      json::fail_kind(many->value, "a count, or the fewest and the most");
    }
    argument.fewest = json::as_whole(range.front().value, 1, limits::rule_entries);
    argument.most = json::as_whole(range.back().value, argument.fewest, limits::rule_entries);
  }
  if (!argument.preset) {
    return;
  }
  const json::Value preset =
      node.find("default") != nullptr ? node.require("default").value : node.value;
  if (argument.kind == Parameter::Kind::character && fold(*argument.preset) != "self") {
    json::fail_kind(preset, "\"self\" for a character");
  }
  if (const Id skill = rules.skill_id(*argument.preset);
      argument.kind == Parameter::Kind::skill && !rules.find_ability(skill.key)) {
    require_entry(rules.skills, "skill", skill, preset.where());
  }
}

}  // namespace rest

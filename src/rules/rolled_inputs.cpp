#include "rules/rolled_inputs.hpp"

#include <fmt/format.h>

#include "rules/tables.hpp"
#include "rules/types.hpp"
#include "text/json_read.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

using namespace std::string_view_literals;

Type type_rolled_for(const Parameter& input) {
  if (input.kind == Parameter::Kind::choice) {
    return Type::word;
  }
  return input.kind == Parameter::Kind::time ? Type::time : Type::number;
}

Formula read_rolled_value(const MergedJson& roll, const Parameter& input, const Context& context,
                          BlockReader& reader) {
  const BoundRules& rules = reader.rules();
  const auto table = find_key(rules.tables, fold(json::as_typed(roll.value)));
  Formula value = table ? reader.binder().table(*table, roll.excerpt(), context)
                        : reader.binder().formula(roll.excerpt(), context, type_rolled_for(input));
  // A table with a mistake has no type to go by.
  if (reader.diagnostics().count() > 0) {
    return value;
  }
  expect_type(value, type_rolled_for(input));
  if (value.type == Type::word) {
    const Names words = words_of(rules, value);
    if (words.empty()) {
      json::fail_kind(roll.value, "a table of the input's choices");
    }
    for (const std::string_view word : words) {
      require_entry(input.choices, input.id.text, Id(word), value.where);
    }
  }
  return value;
}

void add_step(const MergedJson& preset, Index index, BlockReader& reader) {
  BoundRules& rules = reader.rules();
  const Parameter& input = rules.inputs[index];
  check_keys(preset, {{{"roll"sv}}}, reader.diagnostics());
  Step step{{.id = input.id, .where = input.where}, Step::Kind::party};
  // Its dice must not be those of a step with the same id.
  step.id.key += " input";
  Effect effect{Effect::RollInput{
      index, read_rolled_value(preset.require("roll"), input, {step, Uses::dice}, reader)}};
  step.block.effects.push_back(std::move(effect));
  rules.steps.push_back(std::move(step));
  for (Procedure& procedure : rules.procedures) {
    if (rule_usage(rules, {&procedure, 1}).has(Footprint::Topic::input, index)) {
      procedure.steps.insert(procedure.steps.begin(), size_of(rules.steps) - 1);
    }
  }
}

}  // namespace

void add_rolled_inputs(const MergedJson& root, BlockReader& reader) {
  // From the last, so that one roll may depend on the inputs above it.
  for (Index index = size_of(reader.rules().inputs); index-- > 0;) {
    if (reader.rules().inputs[index].rolled) {
      reader.diagnostics().attempt(
          [&] { add_step(root.entries("inputs")[index].require("default"), index, reader); });
    }
  }
}

}  // namespace rest

#include <fmt/format.h>

#include "request/choice_words.hpp"
#include "rest/campaign.hpp"
#include "rest/request.hpp"
#include "text/parse.hpp"
#include "text/suggest.hpp"

namespace rest {
namespace {

std::string value_name(const Parameter& input) {
  // clang-format off
  switch (input.kind) {
    case Parameter::Kind::flag:   return "";
    case Parameter::Kind::time:   return "HOURS";
    case Parameter::Kind::die:    return "DIE";
    case Parameter::Kind::choice: return "NAME";
    default:                      return "N";
  }
  // clang-format on
}

InputSummary summarize_input(const Parameter& input) {
  const Names choices = names_of(input.choices);
  std::string help(input.text);
  if (!choices.empty()) {
    help += fmt::format(" One of {}.", list_of(choices));
  }
  if (input.preset && input.kind != Parameter::Kind::flag) {
    help += fmt::format(" Default: {}.", *input.preset);
  }
  return {flag_of(input), value_name(input), help, {choices.begin(), choices.end()}};
}

InputSummary hours_input(const std::string& help) { return {"--hours", "HOURS", help}; }

}  // namespace

std::vector<InputSummary> summarize_inputs(const BoundRules& rules) {
  std::vector<InputSummary> inputs{hours_input("How long it lasts.")};
  for (const Parameter& input : rules.inputs) {
    inputs.push_back(summarize_input(input));
  }
  return inputs;
}

ProcedureSummary summarize_procedure(const BoundRules& rules, std::string_view name) {
  const std::vector<const Procedure*> procedures = require_procedures(rules, name);
  const Procedure& procedure = *procedures.front();
  ProcedureSummary summary;
  for (const Procedure* const each : procedures) {
    summary.text.append(summary.text.empty() ? "" : " Then: ").append(each->text);
  }
  for (const Activity& activity : rules.activities) {
    if (!is_offered(activity, procedures)) {
      continue;
    }
    const std::string usage = usage_of(activity);
    summary.activities.push_back({usage, std::string(activity.text)});
    if (summary.simple_activity.empty() && !usage.starts_with(activity.id.text + "=") &&
        activity.block.needs.empty() && activity.unlocked_by.empty()) {
      summary.simple_activity = activity.id.text;
    }
  }
  const RuleUsage used = rule_usage(rules, procedures);
  for (Index index = 0; index < size_of(rules.inputs); ++index) {
    if (used.has(RuleUsage::Topic::input, index)) {
      summary.inputs.push_back(summarize_input(rules.inputs[index]));
    }
  }
  const auto hours = [](const Formula& time) {
    return time.op == Op::number ? format_time(time.number) : std::string(time.text);
  };
  if (procedures.size() > 1) {
    summary.inputs.push_back(hours_input("How long each lasts: one length, or a list as in 10,8."));
  } else if (procedure.fewest_hours.op != Op::number) {
    summary.inputs.push_back(hours_input("How long it lasts, if not the usual time."));
  } else if (!procedure.has_one_length()) {
    const std::string fewest = hours(procedure.fewest_hours);
    summary.inputs.push_back(hours_input(
        fmt::format("How long it lasts: {} {}. Default: {}.", fewest,
                    procedure.most_hours ? "to " + hours(*procedure.most_hours) : "or more",
                    procedure.usual_hours ? hours(*procedure.usual_hours) : fewest)));
  }
  return summary;
}

std::string list_procedures(const BoundRules& rules) {
  std::string names;
  for (const Procedure& procedure : rules.procedures) {
    names.append(names.empty() ? "" : ", ").append(procedure.id.text);
    for (const Id& alias : procedure.aliases) {
      names += fmt::format(" (or {})", alias.text);
    }
  }
  return names;
}

}  // namespace rest

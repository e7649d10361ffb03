#include "rules/features.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "model/recharge.hpp"
#include "rules/declarations.hpp"
#include "text/json_read.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

using namespace std::string_view_literals;

/// Nothing where the GM's file has removed what an inherited feature names.
template <class List>
std::optional<Index> entry_to_change(const BoundRules& rules, const List& list,
                                     std::string_view what, const Id& id, Location where) {
  return where.source == rules.where.source ? require_entry(list, what, id, where)
                                            : find_key(list, id.key);
}

Formula both(Formula left, Formula right) {
  Formula joined{.op = Op::logical_and, .text = right.text, .where = right.where};
  joined.operands.push_back(std::move(left));
  joined.operands.push_back(std::move(right));
  return joined;
}

void add_to_step(const MergedJson& node, Index feature, Step& step, BlockReader& reader) {
  const bool for_party = step.kind == Step::Kind::party;
  const Context context(step,
                        Uses::dice | Uses::character | (for_party ? Uses::nothing : Uses::actor));
  Block gated;
  gated.effects.push_back(reader.nested(node, context));
  step.block.additions.push_back({.verb = std::move(gated),
                                  .on = for_party ? Effect::On::all : Effect::On::self,
                                  .when = reader.binder().has_feature(feature, context),
                                  .feature = feature});
}

void add_to_steps(const MergedJson& node, Index feature, BlockReader& reader) {
  BoundRules& rules = reader.rules();
  const auto has_key = [&](std::string_view key) { return node.find(key) != nullptr; };
  if (node.find("in") == nullptr) {
    if (std::ranges::any_of(reader.block_keys(), has_key)) {
      fail_at(rules.features[feature].where,
              "a feature that acts needs 'in': the step that it follows");
    }
    return;
  }
  for (const MergedJson& name : node.require("in").one_or_many()) {
    const auto index = entry_to_change(rules, rules.steps, "step", name.id(), name.value.where());
    if (!index) {
      continue;
    }
    Step& step = rules.steps[*index];
    if (step.kind != Step::Kind::each && step.kind != Step::Kind::party) {
      fail_at(
          name.value.where(),
          R"(a feature acts in a step for "each" or the "party"; for a choice, it 'unlocks' an activity)");
    }
    add_to_step(node, feature, step, reader);
  }
}

void add_adjustments(const MergedJson& node, Index feature, BlockReader& reader) {
  std::vector<Adjustment> own;
  read_section(node, "adjust", own, reader.diagnostics(),
               [&](const MergedJson& entry, Adjustment& adjustment) {
                 const Context context(adjustment, Uses::character | Uses::dice);
                 reader.read_adjustment(entry, adjustment, context);
                 Formula has = reader.binder().has_feature(feature, context);
                 adjustment.when = adjustment.when ? both(std::move(has), *adjustment.when) : has;
               });
  std::ranges::move(own, std::back_inserter(reader.rules().adjustments));
}

void add_grant(const MergedJson& node, Feature& feature, BlockReader& reader) {
  check_keys(node, {{{"max"sv, "recharge"sv}}}, reader.diagnostics());
  const std::vector<ResourceRule>& resources = reader.rules().resources;
  const Index resource = require_entry(resources, "pool", node.key_id(), node.value.key_where());
  const Context context(
      feature, Uses::character | (resources[resource].numbered ? Uses::pool : Uses::nothing));
  feature.grants.push_back(
      {resource, reader.binder().formula(node.require("max").excerpt(), context, Type::number),
       read_recharge(node.require("recharge").value)});
}

void unlock(const MergedJson& name, Index feature, BoundRules& rules) {
  if (const auto index =
          entry_to_change(rules, rules.activities, "activity", name.id(), name.value.where())) {
    Activity& activity = rules.activities[*index];
    activity.unlocked_by.push_back(feature);
    Context(activity, Uses::nothing).mention(Footprint::Topic::feature, feature);
  }
}

}  // namespace

void declare_feature(const MergedJson& node, Index feature, BoundRules& rules,
                     Diagnostics& diagnostics) {
  if (const MergedJson* const from = node.find("from")) {
    diagnostics.attempt([&] {
      Formula& formula = rules.features[feature].from.emplace();
      formula = parse_formula(from->excerpt());
    });
  }
  for (const MergedJson& value : node.entries("values")) {
    diagnostics.attempt([&] {
      if (const auto index = entry_to_change(rules, rules.values, "value", value.key_id(),
                                             value.value.key_where())) {
        rules.values[*index].overrides.push_back({feature, parse_formula(value.excerpt())});
      }
    });
  }
}

void apply_feature(const MergedJson& node, Index feature, BlockReader& reader) {
  check_keys(node,
             {{{"from"sv, "also"sv, "in"sv, "values"sv, "adjust"sv, "unlocks"sv, "resources"sv}},
              reader.block_keys()},
             reader.diagnostics());
  reader.diagnostics().attempt([&] { add_to_steps(node, feature, reader); });
  add_adjustments(node, feature, reader);
  for (const MergedJson& pool : node.entries("resources")) {
    reader.diagnostics().attempt(
        [&] { add_grant(pool, reader.rules().features[feature], reader); });
  }
  if (const MergedJson* const unlocks = node.find("unlocks")) {
    for (const MergedJson& name : unlocks->one_or_many()) {
      reader.diagnostics().attempt([&] { unlock(name, feature, reader.rules()); });
    }
  }
}

}  // namespace rest

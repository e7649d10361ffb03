#include "rules/declarations.hpp"

#include <algorithm>
#include <array>
#include <unordered_set>

#include <fmt/format.h>

#include "rules/features.hpp"
#include "rules/names.hpp"
#include "rules/parameters.hpp"
#include "rules/reserved.hpp"
#include "rules/sheet_sections.hpp"
#include "rules/tables.hpp"
#include "text/json_read.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

using namespace std::string_view_literals;

void read_values(const MergedJson& root, BoundRules& rules, Diagnostics& diagnostics) {
  read_section(root, "values", rules.values, diagnostics,
               [&](const MergedJson& node, NamedValue& value) {
                 const bool in_full = node.value.is(json::Kind::object);
                 if (in_full) {
                   check_keys(node, {{{"value"sv}}}, diagnostics);
                 }
                 value.formula = parse_formula((in_full ? node.require("value") : node).excerpt());
               });
}

void read_resources(const MergedJson& root, BoundRules& rules, Diagnostics& diagnostics) {
  read_section(root, "resources", rules.resources, diagnostics,
               [&](const MergedJson& node, ResourceRule& resource) {
                 check_keys(node, {{{"also"sv}}}, diagnostics);
                 resource.spellings = read_spellings(node);
               });
  // Granting a pool declares it.
  for (const MergedJson& feature : root.entries("features")) {
    const MergedJson* const granted = feature.find("resources");
    for (const MergedJson& pool : granted != nullptr && granted->value.is(json::Kind::object)
                                      ? std::span(granted->members)
                                      : std::span<const MergedJson>()) {
      if (!find_key(rules.resources, pool.key)) {
        rules.resources.push_back({{.id = pool.key_id(), .where = pool.value.key_where()}});
      }
    }
  }
  for (ResourceRule& resource : rules.resources) {
    resource.numbered = resource.id.text.ends_with("-N") || resource.id.text.ends_with("_N");
  }
}

/// Values must be read, since features change them.
void read_tables_and_features(const MergedJson& root, BoundRules& rules, Diagnostics& diagnostics) {
  read_section(root, "tables", rules.tables, diagnostics,
               [](const MergedJson&, const LookupTable&) {});
  revisit_section(root, "tables", rules.tables, diagnostics,
                  [&](const MergedJson& node, LookupTable& table) {
                    read_table(node, table, rules, diagnostics);
                  });
  read_section(root, "features", rules.features, diagnostics,
               [&](const MergedJson& node, Feature& feature) {
                 json::as_object(node.value);
                 feature.spellings = read_spellings(node);
                 declare_feature(node, size_of(rules.features) - 1, rules, diagnostics);
               });
}

/// Formulas name inputs, tracks, scratch and values alike, so no two of them may share a name.
void check_clashes(const BoundRules& rules, Diagnostics& diagnostics) {
  std::unordered_set<std::string_view> taken;
  const auto check = [&](const auto& list, Reserved reserved, bool is_ability = false) {
    for (const Entry& entry : list) {
      if (is_built_in_name(entry.id.key) || (!is_ability && ability_named(rules, entry.id.key))) {
        diagnostics.add(
            entry.where,
            fmt::format("{} is a built-in name in formulas; choose another", quote(entry.id.text)));
      } else if (starts_as_figure(entry.id.key)) {
        diagnostics.add(
            entry.where,
            fmt::format("a formula would read {} as a number or dice; choose another name",
                        quote(entry.id.text)));
      } else if (!taken.insert(entry.id.key).second) {
        diagnostics.add(
            entry.where,
            fmt::format("{} is already an input, a track, a scratch number, a value or a table",
                        quote(entry.id.text)));
      } else {
        check_not_reserved(entry.id, entry.where, reserved, diagnostics);
      }
    }
  };
  check(rules.abilities, Reserved::fields, /*is_ability=*/true);
  check(rules.inputs, Reserved::flags);
  check(rules.tracks, Reserved::fields);
  check(rules.lists, Reserved::fields);
  check(rules.word_tracks, Reserved::fields);
  check(rules.shared_tracks, Reserved::party_fields);
  check(rules.scratch, Reserved::nothing);
  check(rules.values, Reserved::nothing);
  // A table may share the name of the input that is rolled on it.
  for (const Parameter& input : rules.inputs) {
    if (input.rolled) {
      taken.erase(input.id.key);
    }
  }
  check(rules.tables, Reserved::nothing);
  // A word would name both.
  const auto check_not_ability = [&](const auto& list) {
    for (const Entry& entry : list) {
      if (rules.find_ability(entry.id.key)) {
        diagnostics.add(entry.where,
                        fmt::format("{} is an ability; choose another name", quote(entry.id.text)));
      }
    }
  };
  check_not_ability(rules.tracks);
  check_not_ability(rules.lists);
  check_not_ability(rules.word_tracks);
  check_not_ability(rules.activities);
}

}  // namespace

std::vector<Id> read_spellings(const MergedJson& node) {
  std::vector<Id> spellings;
  if (const MergedJson* const also = node.find("also")) {
    for (const MergedJson& spelling : also->one_or_many()) {
      spellings.emplace_back(json::as_text(spelling.value));
    }
  }
  return spellings;
}

void read_declarations(const MergedJson& root, BoundRules& rules, Diagnostics& diagnostics) {
  const auto id_alone = [](const MergedJson& node, const Entry& /*entry*/) {
    json::as_object(node.value);
  };
  read_sheet_sections(root, rules, diagnostics);
  read_section(root, "inputs", rules.inputs, diagnostics,
               [&](const MergedJson& node, Parameter& input) {
                 read_input(node, input, rules, diagnostics);
               });
  revisit_section(root, "inputs", rules.inputs, diagnostics,
                  [&](const MergedJson& node, Parameter& input) {
                    read_dependent_defaults(node, input, rules);
                  });
  read_section(root, "scratch", rules.scratch, diagnostics,
               [&](const MergedJson& node, Scratch& scratch) {
                 check_keys(node, {{{"shared"sv, "min"sv}}}, diagnostics);
                 scratch.shared = node.flag("shared");
                 if (const MergedJson* const min = node.find("min")) {
                   scratch.min = json::as_whole(min->value, -limits::number, 0);
                 }
               });
  read_section(root, "conditions", rules.conditions, diagnostics,
               [&](const MergedJson& node, ConditionRule& condition) {
                 check_keys(node, {{{"group"sv, "show"sv}}}, diagnostics);
                 condition.group = Id(node.text("group"));
                 condition.prominence = prominence_of(node);
               });
  read_section(root, "steps", rules.steps, diagnostics, id_alone);
  read_section(root, "checks", rules.check_kinds, diagnostics,
               [](const MergedJson&, const CheckKind&) {});
  read_section(root, "activities", rules.activities, diagnostics,
               [&](const MergedJson& node, Activity& activity) {
                 check_not_reserved(activity.id, activity.where, Reserved::fields, diagnostics);
                 json::as_object(node.value);
                 read_section(node, "takes", activity.parameters, diagnostics,
                              [&](const MergedJson& taken, Parameter& argument) {
                                read_argument(taken, argument, rules, diagnostics);
                              });
               });
  read_resources(root, rules, diagnostics);
  read_values(root, rules, diagnostics);
  read_tables_and_features(root, rules, diagnostics);
  check_clashes(rules, diagnostics);
}

}  // namespace rest

#include "rules/reader.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "rules/binder.hpp"
#include "rules/block_reader.hpp"
#include "rules/check_kinds.hpp"
#include "rules/declarations.hpp"
#include "rules/features.hpp"
#include "rules/procedures.hpp"
#include "rules/rolled_inputs.hpp"
#include "rules/sheet_sections.hpp"
#include "text/json_read.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

using namespace std::string_view_literals;

class RuleReader {
 public:
  RuleReader(const MergedJson& root, BoundRules& rules, Binder& binder, Diagnostics& diagnostics)
      : root_(&root),
        rules_(&rules),
        binder_(&binder),
        diagnostics_(&diagnostics),
        reader_(root, rules, binder, diagnostics) {}

  void read() {
    revisit_section(*root_, "conditions", rules_->conditions, *diagnostics_,
                    [&](const MergedJson& node, ConditionRule& condition) {
                      if (!condition.text.empty()) {
                        condition.effect = binder_->sentence(node.require("text").excerpt(),
                                                             {condition, Uses::character});
                      }
                    });
    read_section(*root_, "adjust", rules_->adjustments, *diagnostics_,
                 [&](const MergedJson& node, Adjustment& adjustment) {
                   reader_.read_adjustment(node, adjustment,
                                           {adjustment, Uses::character | Uses::dice});
                 });
    read_section(*root_, "status", rules_->status, *diagnostics_,
                 [&](const MergedJson& node, StatusRule& status) { read_status(node, status); });
    revisit_section(*root_, "steps", rules_->steps, *diagnostics_,
                    [&](const MergedJson& node, Step& step) { read_step(node, step); });
    revisit_section(
        *root_, "activities", rules_->activities, *diagnostics_,
        [&](const MergedJson& node, Activity& activity) { read_activity(node, activity); });
    for (Index table = 0; table < size_of(rules_->tables); ++table) {
      reader_.read_rows(table, /*for_party=*/false);
    }
    for (Index feature = 0; feature < size_of(rules_->features); ++feature) {
      diagnostics_->attempt(
          [&] { apply_feature(root_->entries("features")[feature], feature, reader_); });
    }
    read_procedures(*root_, *rules_, reader_, *diagnostics_);
    add_rolled_inputs(*root_, reader_);
  }

 private:
  void read_status(const MergedJson& node, StatusRule& status) {
    check_keys(node, {{{"for"sv, "when"sv, "note"sv, "show"sv}}}, *diagnostics_);
    const MergedJson* const whom = node.find("for");
    status.for_party = whom != nullptr && whom->pick({{"each"sv, "party"sv}}) == 1;
    const Context context{status, status.for_party ? Uses::nothing : Uses::character};
    status.when = reader_.formula(node, "when", context);
    status.note = binder_->sentence(node.require("note").excerpt(), context);
    status.note.prominence = prominence_of(node);
  }

  void read_step(const MergedJson& node, Step& step) {
    static constexpr std::array step_keys{"for"sv, "title"sv, "after"sv, "before"sv};
    static constexpr std::array gate_keys{"needs"sv, "when"sv, "otherwise"sv, "show"sv,
                                          "includes"sv};
    static constexpr std::array watch_keys{"when"sv,      "otherwise"sv, "rota"sv, "shift"sv,
                                           "until"sv,     "every"sv,     "at"sv,   "encounter"sv,
                                           "surprised"sv, "reported"sv,  "show"sv};
    // One whose kind is unreadable passes for activities, so that those in it are not blamed.
    step.kind = Step::Kind::activities;
    json::as_object(node.value);
    const MergedJson* const whom = node.find("for");
    const auto kind =
        whom == nullptr
            ? 0
            : whom->guess({{"each"sv, "party"sv, "activities"sv, "watch"sv, "fights"sv}},
                          *diagnostics_);
    if (!kind) {
      return;
    }
    step.kind = static_cast<Step::Kind>(*kind);
    diagnostics_->attempt([&] { step.title = node.text("title"); });
    const Context party{step, Uses::dice};
    const Context each = party.with(Uses::character | Uses::actor);
    if (step.kind == Step::Kind::watch) {
      check_keys(node, {step_keys, watch_keys, reader_.body_keys()}, *diagnostics_);
      step.block = reader_.block(node, party.with(Uses::watch), each.with(Uses::watch));
      read_watch(node, step.watch, party.only(Uses::nothing));
    } else {
      const bool gate = step.kind == Step::Kind::activities;
      check_keys(node, {step_keys, gate ? Keys(gate_keys) : reader_.block_keys()}, *diagnostics_);
      const Context context = gate || step.kind == Step::Kind::each ? each : party;
      step.block = reader_.block(node, context, context);
      if (const MergedJson* const other = node.find("includes")) {
        step.includes = require_entry(rules_->steps, "step", other->id(), other->value.where());
      }
    }
  }

  void read_watch(const MergedJson& node, Watch& watch, const Context& party) {
    watch.shift = reader_.formula(node, "shift", party, Type::time);
    watch.until = reader_.formula(node, "until", party, Type::time);
    watch.every = reader_.formula(node, "every", party, Type::time);
    watch.at = reader_.formula(node, "at", party, Type::time);
    watch.encounter = reader_.formula(node, "encounter", party.with(Uses::dice | Uses::watch));
    watch.surprised = reader_.formula(node, "surprised", party.with(Uses::character | Uses::watch));
    watch.reported = reader_.formula(node, "reported", party);
    for (const auto key : {"every"sv, "at"sv, "surprised"sv, "do"sv, "check"sv}) {
      check_beside(node, key, "encounter", *diagnostics_);
    }
    check_beside(node, "check", "rota", *diagnostics_);
    check_beside(node, "shift", "rota", *diagnostics_);
    if (watch.every && watch.at) {
      diagnostics_->add(node.require("at").value.key_where(),
                        "a watch has 'every' or 'at', not both");
    }
    if (const MergedJson* const rota = node.find("rota")) {
      watch.rota = require_entry(rules_->activities, "activity", rota->id(), rota->value.where());
    }
  }

  void read_activity(const MergedJson& node, Activity& activity) {
    // Until it is known, the activity is in no step, so that nothing else is blamed.
    activity.step = size_of(rules_->steps);
    json::as_object(node.value);
    check_keys(node,
               {{{"in"sv, "takes"sv, "options"sv, "default"sv, "free"sv, "unasked"sv}},
                reader_.block_keys()},
               *diagnostics_);
    const Context context{activity, Uses::character | Uses::dice | Uses::actor,
                          activity.parameters};
    activity.block = reader_.block(node, context, context);
    revisit_section(
        node, "takes", activity.parameters, *diagnostics_,
        [&](const MergedJson& taken, Parameter& parameter) {
          parameter.needs = reader_.needs(taken, context);
          if (parameter.kind == Parameter::Kind::skill && parameter.preset) {
            binder_->mention_skill(rules_->skill_id(*parameter.preset), context);
          }
          const bool takes_the_rest = parameter.most > 1 || parameter.kind == Parameter::Kind::text;
          if (takes_the_rest && &parameter != &activity.parameters.back()) {
            fail_at(parameter.where, "text, or an argument with 'many', must come last");
          }
        });
    read_options(node, activity, context);
    diagnostics_->attempt([&] { read_unasked(node, activity); });
    diagnostics_->attempt([&] { activity.free = node.flag("free"); });

    const json::Value in = node.require("in").value;
    activity.step = require_entry(rules_->steps, "step", Id(json::as_text(in)), in.where());
    if (rules_->steps[activity.step].kind != Step::Kind::activities) {
      fail_at(in.where(), fmt::format("{} is not a step for \"activities\"{}", quote(in.text()),
                                      suggest(in.text(), steps_for_activities())));
    }
  }

  [[nodiscard]] Names steps_for_activities() const {
    Names names;
    for (const Step& step : rules_->steps) {
      if (step.kind == Step::Kind::activities) {
        names.emplace_back(step.id.text);
      }
    }
    return names;
  }

  void read_options(const MergedJson& node, Activity& activity, const Context& context) {
    if (node.find("options") == nullptr && node.find("default") == nullptr) {
      return;
    }
    MergedJson shared{.value = node.value};
    std::ranges::copy_if(node.members, std::back_inserter(shared.members),
                         [](const MergedJson& member) { return member.key != "options"; });
    read_section(node, "options", activity.options, *diagnostics_,
                 [&](const MergedJson& own, ActivityOption& option) {
                   check_keys(own, {reader_.block_keys()}, *diagnostics_);
                   MergedJson merged = shared;
                   overlay(merged, own, *diagnostics_, /*depth=*/4);
                   const Context chosen{option, context.allowed, context.parameters};
                   option.block = reader_.block(merged, chosen, chosen);
                 });
    if (const MergedJson* const preset = node.find("default")) {
      diagnostics_->attempt([&] {
        activity.default_option =
            require_entry(activity.options, "option", preset->id(), preset->value.where());
      });
    }
  }

  static void read_unasked(const MergedJson& node, Activity& activity) {
    const MergedJson* const unasked = node.find("unasked");
    if (unasked == nullptr) {
      return;
    }
    const bool everyone = unasked->pick({{"all"sv, "best"sv}}) == 0;
    const bool has_defaults = (activity.options.empty() || activity.default_option) &&
                              std::ranges::all_of(activity.parameters, [](const Parameter& taken) {
                                return taken.optional || taken.preset;
                              });
    if (!has_defaults) {
      fail_at(unasked->value.key_where(), "what is done unasked needs a default for each argument");
    }
    if (!everyone && node.find("check") == nullptr) {
      fail_at(unasked->value.where(), "\"best\" needs a 'check' to be best at");
    }
    activity.unasked = everyone ? Activity::Unasked::everyone : Activity::Unasked::the_best;
  }

  const MergedJson* root_;
  BoundRules* rules_;
  Binder* binder_;
  Diagnostics* diagnostics_;
  BlockReader reader_;
};

/// Finds the entries that the engine itself asks for. False if one has been removed.
bool find_essentials(BoundRules& rules, Diagnostics& diagnostics) {
  bool all_found = true;
  const auto find = [&](const auto& list, std::string_view key) {
    const auto found = find_key(list, key);
    if (!found) {
      diagnostics.add(rules.where, fmt::format("'{}' can be changed, but not removed", key));
      all_found = false;
    }
    return found.value_or(0);
  };
  rules.maximum = find(rules.values, "maximum");
  rules.score = find(rules.values, "score");
  rules.modifier = find(rules.values, "modifier");
  find(rules.conditions, dead_condition);
  rules.usual_check = find(rules.check_kinds, "usual");
  rules.usual_tool = find_key(rules.values, "usualtool");
  if (!rules.classes.empty()) {
    rules.level_hp = find_key(rules.values, "levelhp");
    rules.first_level_hp = find_key(rules.values, "firstlevelhp");
  }
  return all_found;
}

void bind_definitions(const MergedJson& root, BoundRules& rules, Binder& binder,
                      Diagnostics& diagnostics) {
  binder.bind_definitions();
  binder.expect_value(rules.maximum, Uses::character, Type::number);
  binder.expect_value(rules.score, Uses::character | Uses::ability, Type::number);
  binder.expect_value(rules.modifier, Uses::character | Uses::ability, Type::number);
  if (rules.usual_tool) {
    binder.expect_value(*rules.usual_tool, Uses::nothing, Type::word);
  }
  for (const std::optional<Index> value : {rules.first_level_hp, rules.level_hp}) {
    if (value) {
      binder.expect_value(*value, Uses::character | Uses::die, Type::number);
    }
  }
  read_track_limits(root, rules, binder, diagnostics);
  revisit_section(root, "checks", rules.check_kinds, diagnostics,
                  [&](const MergedJson& node, CheckKind& kind) {
                    read_check_kind(node, kind, rules, binder, diagnostics);
                  });
}

}  // namespace

void read_rules(const MergedJson& root, BoundRules& rules, Diagnostics& diagnostics) {
  diagnostics.attempt([&] { rules.title = root.text("title"); });
  if (rules.title.empty()) {
    rules.title = rules.where.source->name;
  }
  diagnostics.attempt([&] { rules.text = root.text("text"); });
  diagnostics.attempt([&] { rules.ruling = root.text("ruling"); });
  diagnostics.attempt([&] { rules.credit = root.text("credit"); });
  read_declarations(root, rules, diagnostics);
  if (find_essentials(rules, diagnostics)) {
    Binder binder(rules, diagnostics);
    bind_definitions(root, rules, binder, diagnostics);
    RuleReader(root, rules, binder, diagnostics).read();
  }
}

}  // namespace rest

#include "rules/compiler.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "rules/binder.hpp"
#include "rules/block_reader.hpp"
#include "rules/declarations.hpp"
#include "rules/procedures.hpp"
#include "text/json_read.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

using namespace std::string_view_literals;

class Compiler {
 public:
  Compiler(const Outline& root, Rules& rules, Binder& binder, Mistakes& mistakes)
      : root_(&root),
        rules_(&rules),
        binder_(&binder),
        mistakes_(&mistakes),
        reader_(rules, binder, mistakes) {}

  void compile() {
    check_values();
    revisit_section(*root_, "conditions", rules_->conditions, *mistakes_,
                    [&](const Outline& outline, ConditionRule& condition) {
                      if (!condition.text.empty()) {
                        condition.effect =
                            binder_->sentence(outline.require("text").excerpt(), {Uses::character});
                      }
                    });
    read_section(*root_, "adjust", rules_->adjustments, *mistakes_,
                 [&](const Outline& outline, Adjustment& adjustment) {
                   reader_.read_adjustment(outline, adjustment, {Uses::character});
                 });
    read_section(*root_, "status", rules_->status, *mistakes_,
                 [&](const Outline& outline, StatusRule& status) { read_status(outline, status); });
    revisit_section(*root_, "steps", rules_->steps, *mistakes_,
                    [&](const Outline& outline, Step& step) { read_step(outline, step); });
    revisit_section(
        *root_, "activities", rules_->activities, *mistakes_,
        [&](const Outline& outline, Activity& activity) { read_activity(outline, activity); });
    read_procedures(*root_, *rules_, reader_, *mistakes_);
  }

 private:
  void check_values() {
    binder_->bind_values();
    binder_->expect_value(rules_->maximum, Uses::character, Type::number);
    binder_->expect_value(rules_->score, Uses::character | Uses::ability, Type::number);
    binder_->expect_value(rules_->modifier, Uses::character | Uses::ability, Type::number);
    if (rules_->usual_tool) {
      binder_->expect_value(*rules_->usual_tool, Uses::nothing, Type::word);
    }
  }

  void read_status(const Outline& outline, StatusRule& status) {
    check_keys(outline, {{{"for"sv, "when"sv, "note"sv}}}, *mistakes_);
    const Outline* const whom = outline.find("for");
    status.for_party = whom != nullptr && whom->pick({{"each"sv, "party"sv}}) == 1;
    const Context context{status.for_party ? Uses::nothing : Uses::character};
    status.when = reader_.formula(outline, "when", context);
    status.note = binder_->sentence(outline.require("note").excerpt(), context);
  }

  void read_step(const Outline& outline, Step& step) {
    static constexpr std::array step_keys{"for"sv, "title"sv, "after"sv, "before"sv};
    static constexpr std::array gate_keys{"needs"sv, "when"sv, "otherwise"sv, "includes"sv};
    static constexpr std::array watch_keys{
        "when"sv,  "otherwise"sv, "do"sv,    "check"sv, "success"sv,   "failure"sv,   "rota"sv,
        "shift"sv, "until"sv,     "every"sv, "at"sv,    "encounter"sv, "surprised"sv, "reported"sv};
    // One whose kind is unreadable passes for activities, so that those in it are not blamed.
    step.kind = Step::Kind::activities;
    json::as_object(outline.value);
    const Outline* const whom = outline.find("for");
    const auto kind =
        whom == nullptr
            ? 0
            : whom->guess({{"each"sv, "party"sv, "activities"sv, "watch"sv}}, *mistakes_);
    if (!kind) {
      return;
    }
    step.kind = static_cast<Step::Kind>(*kind);
    mistakes_->attempt([&] { step.title = outline.text("title"); });
    const Context party{Uses::dice};
    const Context each = party.with(Uses::character);
    if (step.kind == Step::Kind::watch) {
      check_keys(outline, {step_keys, watch_keys}, *mistakes_);
      step.block = reader_.block(outline, party.with(Uses::watch), each.with(Uses::watch));
      read_watch(outline, step.watch);
    } else {
      const bool gate = step.kind == Step::Kind::activities;
      check_keys(outline, {step_keys, gate ? Keys(gate_keys) : Keys(BlockReader::block_keys)},
                 *mistakes_);
      const Context context = step.kind == Step::Kind::party ? party : each;
      step.block = reader_.block(outline, context, context);
      if (const Outline* const other = outline.find("includes")) {
        step.includes = require_entry(rules_->steps, "step", Id(json::as_text(other->value)),
                                      other->value.where());
      }
    }
  }

  void read_watch(const Outline& outline, Watch& watch) {
    watch.shift = reader_.formula(outline, "shift", {}, Type::time);
    watch.until = reader_.formula(outline, "until", {}, Type::time);
    watch.every = reader_.formula(outline, "every", {}, Type::time);
    watch.at = reader_.formula(outline, "at", {}, Type::time);
    watch.encounter = reader_.formula(outline, "encounter", {Uses::dice | Uses::watch});
    watch.surprised = reader_.formula(outline, "surprised", {Uses::character | Uses::watch});
    watch.reported = reader_.formula(outline, "reported", {});
    for (const auto key : {"every"sv, "at"sv, "surprised"sv, "do"sv, "check"sv}) {
      check_beside(outline, key, "encounter", *mistakes_);
    }
    check_beside(outline, "check", "rota", *mistakes_);
    check_beside(outline, "shift", "rota", *mistakes_);
    if (watch.every && watch.at) {
      mistakes_->add(outline.require("at").value.key_where(),
                     "a watch has 'every' or 'at', not both");
    }
    if (const Outline* const rota = outline.find("rota")) {
      watch.rota = require_entry(rules_->activities, "activity", Id(json::as_text(rota->value)),
                                 rota->value.where());
    }
  }

  void read_activity(const Outline& outline, Activity& activity) {
    // Until it is known, the activity is in no step, so that nothing else is blamed.
    activity.step = nobody;
    json::as_object(outline.value);
    const Context context{Uses::character | Uses::dice | Uses::target, activity.parameters};
    activity.block = reader_.block(outline, context, context);
    revisit_section(
        outline, "takes", activity.parameters, *mistakes_,
        [&](const Outline& taken, Parameter& parameter) {
          parameter.needs = reader_.needs(taken, context);
          const bool takes_the_rest = parameter.most > 1 || parameter.kind == Parameter::Kind::text;
          if (takes_the_rest && &parameter != &activity.parameters.back()) {
            fail_at(parameter.where, "text, or an argument with 'many', must come last");
          }
        });
    read_options(outline, activity, context);
    mistakes_->attempt([&] { read_unasked(outline, activity); });
    mistakes_->attempt([&] { activity.free = outline.flag("free"); });

    const json::Value in = outline.require("in").value;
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

  void read_options(const Outline& outline, Activity& activity, Context context) {
    if (outline.find("options") == nullptr && outline.find("default") == nullptr) {
      return;
    }
    Outline shared{.value = outline.value};
    std::ranges::copy_if(outline.members, std::back_inserter(shared.members),
                         [](const Outline& member) { return member.key != "options"; });
    read_section(outline, "options", activity.options, *mistakes_,
                 [&](const Outline& own, Activity::Option& option) {
                   check_keys(own, {BlockReader::block_keys}, *mistakes_);
                   Outline merged = shared;
                   overlay(merged, own, *mistakes_);
                   option.block = reader_.block(merged, context, context);
                 });
    if (const Outline* const preset = outline.find("default")) {
      mistakes_->attempt([&] {
        activity.default_option = require_entry(
            activity.options, "option", Id(json::as_text(preset->value)), preset->value.where());
      });
    }
  }

  static void read_unasked(const Outline& outline, Activity& activity) {
    const Outline* const unasked = outline.find("unasked");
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
    if (!everyone && outline.find("check") == nullptr) {
      fail_at(unasked->value.where(), "\"best\" needs a 'check' to be best at");
    }
    activity.unasked = everyone ? Activity::Unasked::everyone : Activity::Unasked::the_best;
  }

  const Outline* root_;
  Rules* rules_;
  Binder* binder_;
  Mistakes* mistakes_;
  BlockReader reader_;
};

/// Finds the entries that the engine itself asks for. False if one has been removed.
bool find_essentials(Rules& rules, Mistakes& mistakes) {
  bool all_found = true;
  const auto find = [&](const auto& list, std::string_view key) {
    const auto found = find_key(list, key);
    if (!found) {
      mistakes.add(rules.where, fmt::format("'{}' can be changed, but not removed", key));
      all_found = false;
    }
    return found.value_or(0);
  };
  rules.maximum = find(rules.values, "maximum");
  rules.score = find(rules.values, "score");
  rules.modifier = find(rules.values, "modifier");
  find(rules.conditions, dead_condition);
  rules.usual_tool = find_key(rules.values, "usualtool");
  return all_found;
}

}  // namespace

void compile_outline(const Outline& root, Rules& rules, Mistakes& mistakes) {
  mistakes.attempt([&] { rules.title = root.text("title"); });
  if (rules.title.empty()) {
    rules.title = rules.where.source->name;
  }
  mistakes.attempt([&] { rules.text = root.text("text"); });
  mistakes.attempt([&] { rules.ruling = root.text("ruling"); });
  mistakes.attempt([&] { rules.credit = root.text("credit"); });
  Binder binder(rules, read_declarations(root, rules, mistakes), mistakes);
  if (find_essentials(rules, mistakes)) {
    Compiler(root, rules, binder, mistakes).compile();
  }
}

}  // namespace rest

#include "rules/block_reader.hpp"

#include <fmt/format.h>

#include "rules/declarations.hpp"
#include "text/json_read.hpp"

namespace rest {

using namespace std::string_view_literals;

std::optional<Formula> BlockReader::formula(const MergedJson& parent, std::string_view key,
                                            Context context, Type wanted) {
  std::optional<Formula> formula;
  if (const MergedJson* const node = parent.find(key)) {
    formula.emplace();
    diagnostics_->attempt([&] { formula = binder_->formula(node->excerpt(), context, wanted); });
  }
  return formula;
}

std::vector<Need> BlockReader::needs(const MergedJson& parent, Context context) {
  std::vector<Need> needs;
  diagnostics_->attempt([&] {
    for (const MergedJson& need : parent.entries("needs")) {
      diagnostics_->attempt([&] {
        needs.push_back({binder_->sentence(need.key_excerpt(), context),
                         binder_->formula(need.excerpt(), context.without_dice(), Type::number)});
      });
    }
  });
  return needs;
}

Block BlockReader::block(const MergedJson& node, Context doing, Context checking) {
  // What decides whether a watch step happens at all comes before any encounter.
  const Context deciding{without(doing.allowed, Uses::watch), doing.parameters};
  Block block{.needs = needs(node, deciding), .when = formula(node, "when", deciding)};
  const auto read = [&](std::string_view key, auto use) {
    if (const MergedJson* const member = node.find(key)) {
      diagnostics_->attempt([&] { use(*member); });
    }
  };
  // An option may bring what the activity itself lacks.
  if (node.find("options") == nullptr) {
    check_beside(node, "otherwise", "when", *diagnostics_);
    check_beside(node, "success", "check", *diagnostics_);
    check_beside(node, "failure", "check", *diagnostics_);
  }
  read("otherwise", [&](const MergedJson& text) {
    block.otherwise = binder_->sentence(text.excerpt(), deciding);
  });
  read("uses", [&](const MergedJson& item) {
    block.uses = supply(item, doing);
    if (block.uses->type != Type::word) {
      json::fail_kind(item.value, "an item");
    }
  });
  block.effects = effects(node, "do", doing);
  read("check", [&](const MergedJson& rolled) {
    if (!includes(checking.allowed, Uses::character)) {
      fail_at(rolled.value.key_where(),
              "only a character can make a check; use a step for \"each\"");
    }
    block.check = check(rolled, checking.with(Uses::attempt));
    if (!block.check->dc && node.find("failure") != nullptr && node.find("options") == nullptr) {
      fail_at(rolled.value.key_where(),
              "a check with no 'dc' never fails; give it one, or drop 'failure'");
    }
  });
  block.success = effects(node, "success", checking.with(Uses::total));
  block.failure = effects(node, "failure", checking.with(Uses::total));
  return block;
}

Check BlockReader::check(const MergedJson& node, Context context) {
  check_keys(node, {{{"skill"sv, "save"sv, "trained"sv, "dc"sv, "times"sv, "adjust"sv}}},
             *diagnostics_);
  const Context settled = context.without_dice();
  Check check{.save = node.find("save") != nullptr,
              .trained = node.flag("trained"),
              .dc = formula(node, "dc", settled),
              .times = formula(node, "times",
                               {without(settled.allowed, Uses::attempt), settled.parameters}),
              .text = node.text("text"),
              .ruling = node.text("ruling")};
  read_section(node, "adjust", check.adjustments, *diagnostics_,
               [&](const MergedJson& entry, Adjustment& adjustment) {
                 read_adjustment(entry, adjustment, settled);
               });
  if (check.save == (node.find("skill") != nullptr)) {
    fail_at(node.value.key_where(), "a check needs either a 'skill' or a 'save'");
  }
  const MergedJson& named = node.require(check.save ? "save" : "skill");
  for (const MergedJson& skill : named.one_or_many()) {
    diagnostics_->attempt([&] {
      const Formula& word = check.skills.emplace_back(binder_->skill(skill.excerpt(), settled));
      if (check.save && word.op == Op::word && !find_ability(word.id.key)) {
        fail_unknown("ability", word.id.text, word.where, ability_names);
      }
    });
  }
  if (named.one_or_many().empty()) {
    json::fail_kind(named.value, "at least one skill");
  }
  return check;
}

void BlockReader::read_adjustment(const MergedJson& node, Adjustment& adjustment, Context context) {
  check_keys(node, {{{"skill"sv, "when"sv, "by"sv, "with"sv, "unless_listed"sv}}}, *diagnostics_);
  adjustment.unless_listed = node.flag("unless_listed");
  adjustment.when = formula(node, "when", context);
  adjustment.by = formula(node, "by", context);
  if (const MergedJson* const with = node.find("with")) {
    const bool helps = with->pick({{"advantage"sv, "disadvantage"sv}}) == 0;
    adjustment.edge = helps ? Adjustment::Edge::advantage : Adjustment::Edge::disadvantage;
  } else if (!adjustment.by) {
    fail_at(adjustment.where, "an adjustment needs 'by' or 'with'");
  }
  if (const MergedJson* const skill = node.find("skill")) {
    const Formula word = binder_->skill(skill->excerpt(), context);
    if (word.op != Op::word) {
      json::fail_kind(skill->value, "the name of a skill or an ability");
    }
    adjustment.skill = word.id.key;
  }
}

}  // namespace rest

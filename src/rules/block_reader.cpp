#include "rules/block_reader.hpp"

#include <fmt/format.h>

#include "rules/declarations.hpp"
#include "text/json_read.hpp"

namespace rest {

using namespace std::string_view_literals;

std::optional<Formula> BlockReader::formula(const Outline& parent, std::string_view key,
                                            Context context, Type wanted) {
  std::optional<Formula> formula;
  if (const Outline* const outline = parent.find(key)) {
    formula.emplace();
    mistakes_->attempt([&] { formula = binder_->formula(outline->excerpt(), context, wanted); });
  }
  return formula;
}

std::vector<Need> BlockReader::needs(const Outline& parent, Context context) {
  std::vector<Need> needs;
  mistakes_->attempt([&] {
    for (const Outline& need : parent.entries("needs")) {
      mistakes_->attempt([&] {
        needs.push_back({binder_->sentence(need.key_excerpt(), context),
                         binder_->formula(need.excerpt(), context.without_dice(), Type::number)});
      });
    }
  });
  return needs;
}

Block BlockReader::block(const Outline& outline, Context doing, Context checking) {
  // What decides whether a watch step happens at all comes before any encounter.
  const Context deciding{without(doing.allowed, Uses::watch), doing.parameters};
  Block block{.needs = needs(outline, deciding), .when = formula(outline, "when", deciding)};
  const auto read = [&](std::string_view key, auto use) {
    if (const Outline* const member = outline.find(key)) {
      mistakes_->attempt([&] { use(*member); });
    }
  };
  // An option may bring what the activity itself lacks.
  if (outline.find("options") == nullptr) {
    check_beside(outline, "otherwise", "when", *mistakes_);
    check_beside(outline, "success", "check", *mistakes_);
    check_beside(outline, "failure", "check", *mistakes_);
  }
  read("otherwise",
       [&](const Outline& text) { block.otherwise = binder_->sentence(text.excerpt(), deciding); });
  read("uses", [&](const Outline& item) {
    block.uses = supply(item, doing);
    if (block.uses->type != Type::word) {
      json::fail_kind(item.value, "an item");
    }
  });
  block.effects = effects(outline, "do", doing);
  read("check", [&](const Outline& rolled) {
    if (!includes(checking.allowed, Uses::character)) {
      fail_at(rolled.value.key_where(),
              "only a character can make a check; use a step for \"each\"");
    }
    block.check = check(rolled, checking.with(Uses::attempt));
    if (!block.check->dc && outline.find("failure") != nullptr &&
        outline.find("options") == nullptr) {
      fail_at(rolled.value.key_where(),
              "a check with no 'dc' never fails; give it one, or drop 'failure'");
    }
  });
  block.success = effects(outline, "success", checking.with(Uses::total));
  block.failure = effects(outline, "failure", checking.with(Uses::total));
  return block;
}

Check BlockReader::check(const Outline& outline, Context context) {
  check_keys(outline, {{{"skill"sv, "save"sv, "trained"sv, "dc"sv, "times"sv, "adjust"sv}}},
             *mistakes_);
  const Context settled = context.without_dice();
  Check check{.save = outline.find("save") != nullptr,
              .trained = outline.flag("trained"),
              .dc = formula(outline, "dc", settled),
              .times = formula(outline, "times",
                               {without(settled.allowed, Uses::attempt), settled.parameters}),
              .text = outline.text("text"),
              .ruling = outline.text("ruling")};
  read_section(outline, "adjust", check.adjustments, *mistakes_,
               [&](const Outline& entry, Adjustment& adjustment) {
                 read_adjustment(entry, adjustment, settled);
               });
  if (check.save == (outline.find("skill") != nullptr)) {
    fail_at(outline.value.key_where(), "a check needs either a 'skill' or a 'save'");
  }
  const Outline& named = outline.require(check.save ? "save" : "skill");
  for (const Outline& skill : named.one_or_many()) {
    mistakes_->attempt([&] {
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

void BlockReader::read_adjustment(const Outline& outline, Adjustment& adjustment, Context context) {
  check_keys(outline, {{{"skill"sv, "when"sv, "by"sv, "with"sv, "unless_listed"sv}}}, *mistakes_);
  adjustment.unless_listed = outline.flag("unless_listed");
  adjustment.when = formula(outline, "when", context);
  adjustment.by = formula(outline, "by", context);
  if (const Outline* const with = outline.find("with")) {
    const bool helps = with->pick({{"advantage"sv, "disadvantage"sv}}) == 0;
    adjustment.edge = helps ? Adjustment::Edge::advantage : Adjustment::Edge::disadvantage;
  } else if (!adjustment.by) {
    fail_at(adjustment.where, "an adjustment needs 'by' or 'with'");
  }
  if (const Outline* const skill = outline.find("skill")) {
    const Formula word = binder_->skill(skill->excerpt(), context);
    if (word.op != Op::word) {
      json::fail_kind(skill->value, "the name of a skill or an ability");
    }
    adjustment.skill = word.id.key;
  }
}

}  // namespace rest

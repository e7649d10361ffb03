#include "rules/block_reader.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "rules/declarations.hpp"
#include "text/json_read.hpp"
#include "text/unicode.hpp"

namespace rest {

using namespace std::string_view_literals;

BlockReader::BlockReader(const MergedJson& root, BoundRules& rules, Binder& binder,
                         Diagnostics& diagnostics)
    : root_(&root),
      rules_(&rules),
      binder_(&binder),
      diagnostics_(&diagnostics),
      block_keys_{"needs", "uses",  "when",    "otherwise", "show",
                  "do",    "check", "success", "failure"} {
  for (const CheckKind& kind : rules.check_kinds) {
    for (const CheckKind::Result& result : kind.results) {
      if (std::ranges::find(block_keys_, result.id.text) == block_keys_.end()) {
        block_keys_.emplace_back(result.id.text);
      }
    }
  }
}

std::optional<Formula> BlockReader::formula(const MergedJson& parent, std::string_view key,
                                            const Context& context, Type wanted) {
  std::optional<Formula> formula;
  if (const MergedJson* const node = parent.find(key)) {
    formula.emplace();
    diagnostics_->attempt([&] { formula = binder_->formula(node->excerpt(), context, wanted); });
  }
  return formula;
}

std::vector<Need> BlockReader::needs(const MergedJson& parent, const Context& context) {
  const Context settled = context.except(Uses::dice);
  std::vector<Need> needs;
  diagnostics_->attempt([&] {
    for (const MergedJson& need : parent.entries("needs")) {
      diagnostics_->attempt([&] {
        needs.push_back({binder_->sentence(need.key_excerpt(), settled),
                         binder_->formula(need.excerpt(), settled, Type::number)});
      });
    }
  });
  return needs;
}

Block BlockReader::block(const MergedJson& node, const Context& doing, const Context& checking) {
  // What decides whether a watch step happens at all comes before any encounter.
  const Context deciding = doing.allowed == checking.allowed ? doing : doing.except(Uses::watch);
  Block block{.needs = needs(node, deciding), .when = formula(node, "when", deciding)};
  const auto read = [&](std::string_view key, auto use) {
    if (const MergedJson* const member = node.find(key)) {
      diagnostics_->attempt([&] { use(*member); });
    }
  };
  // An option may bring what the activity itself lacks.
  const bool complete = node.find("options") == nullptr;
  if (complete) {
    check_beside(node, "otherwise", "when", *diagnostics_);
    check_beside(node, "show", "otherwise", *diagnostics_);
    for (const std::string_view result : body_keys().subspan(2)) {
      check_beside(node, result, "check", *diagnostics_);
    }
  }
  read("otherwise", [&](const MergedJson& text) {
    block.otherwise = binder_->sentence(text.excerpt(), deciding.except(Uses::dice));
    block.otherwise->prominence = prominence_of(node);
  });
  read("uses", [&](const MergedJson& item) {
    block.uses = supply(item, doing);
    if (block.uses->reference.kind == Reference::Kind::scratch) {
      json::fail_kind(item.value, "an item, a pool or a track");
    }
  });
  block.effects = effects(node, "do", doing);
  read("check", [&](const MergedJson& rolled) {
    block.check = check(rolled, checking);
    block.branches = branches(node, *block.check, checking.with(Uses::total | Uses::bonus));
    const CheckKind& kind = rules_->check_kinds[block.check->kind];
    const auto not_plain_success = [](const Branch& branch) { return branch.name != "success"; };
    if (complete && kind.reads_dc && !block.check->dc &&
        std::ranges::any_of(block.branches, not_plain_success)) {
      fail_at(rolled.value.key_where(),
              "a check with no 'dc' never fails; give it one, or keep only 'success'");
    }
  });
  return block;
}

Check BlockReader::check(const MergedJson& node, const Context& context) {
  check_keys(node, {{{"kind"sv, "skill"sv, "save"sv, "trained"sv, "dc"sv, "times"sv, "adjust"sv}}},
             *diagnostics_);
  const Context each_time = context.with(Uses::attempt);
  Check check{.kind = rules_->usual_check,
              .save = node.find("save") != nullptr,
              .trained = node.flag("trained"),
              .dc = formula(node, "dc", each_time),
              .times = formula(node, "times", context),
              .text = node.text("text"),
              .ruling = node.text("ruling")};
  read_section(node, "adjust", check.adjustments, *diagnostics_,
               [&](const MergedJson& entry, Adjustment& adjustment) {
                 read_adjustment(entry, adjustment, each_time);
               });
  const MergedJson* const kind = node.find("kind");
  if (kind != nullptr) {
    check.kind =
        require_entry(rules_->check_kinds, "kind of check", kind->id(), kind->value.where());
  }
  context.mention(Footprint::Topic::check_kind, check.kind);
  const bool flat = !check.save && node.find("skill") == nullptr;
  const CheckKind& rolled = rules_->check_kinds[check.kind];
  if ((flat && (kind == nullptr || rolled.reads_score || check.trained)) ||
      (check.save && node.find("skill") != nullptr)) {
    fail_at(node.value.key_where(),
            fmt::format("a check needs either a 'skill' or a 'save'{}",
                        kind == nullptr ? "; for a flat one, name its 'kind'" : ""));
  }
  if (!context.has(Uses::character) && (!flat || rolled.needs_character)) {
    fail_at(node.value.key_where(),
            R"(only a character can make this check; use a step for "each", or "on")");
  }
  if (!flat) {
    read_skills(node.require(check.save ? "save" : "skill"), check, each_time.except(Uses::dice));
  }
  return check;
}

void BlockReader::read_skills(const MergedJson& node, Check& check, const Context& context) {
  if (check.trained) {
    context.mention(Footprint::Topic::proficiencies);
  }
  for (const MergedJson& skill : node.one_or_many()) {
    diagnostics_->attempt([&] {
      const Formula& word = check.skills.emplace_back(binder_->skill(skill.excerpt(), context));
      if (check.save && word.op == Op::word && !rules_->find_ability(word.id.key)) {
        fail_unknown("ability", word.id.text, word.where, names_of(rules_->abilities));
      }
    });
  }
  if (node.one_or_many().empty()) {
    json::fail_kind(node.value, "at least one skill");
  }
}

/// A result with no branch of its own takes "success" or "failure", whichever it is.
std::vector<Branch> BlockReader::branches(const MergedJson& node, const Check& check,
                                          const Context& context) {
  const CheckKind& kind = rules_->check_kinds[check.kind];
  for (const std::string_view name : body_keys().subspan(4)) {
    if (const MergedJson* const other = node.find(name);
        other != nullptr && !find_key(kind.results, other->key)) {
      diagnostics_->add(other->value.key_where(),
                        fmt::format("this check has no result {}; it has {}", quote(name),
                                    list_of(names_of(kind.results))));
    }
  }
  std::vector<Branch> all;
  for (Index result = 0; result < size_of(kind.results); ++result) {
    std::string_view name = kind.results[result].id.text;
    if (node.find(name) == nullptr) {
      name = result <= kind.worst_success ? "success" : "failure";
    }
    if (!all.empty() && all.back().name == name && all.back().last + 1 == result) {
      all.back().last = result;
    } else if (node.find(name) != nullptr) {
      all.push_back({name, result, result, effects(node, name, context)});
    }
  }
  return all;
}

void BlockReader::read_adjustment(const MergedJson& node, Adjustment& adjustment,
                                  const Context& context) {
  check_keys(node, {{{"skill"sv, "when"sv, "by"sv, "with"sv, "unless_listed"sv}}}, *diagnostics_);
  adjustment.unless_listed = node.flag("unless_listed");
  adjustment.when = formula(node, "when", context.except(Uses::dice));
  adjustment.by = formula(node, "by", context);
  if (const MergedJson* const with = node.find("with")) {
    const bool helps = with->pick({{"advantage"sv, "disadvantage"sv}}) == 0;
    adjustment.edge = helps ? Edge::advantage : Edge::disadvantage;
  } else if (!adjustment.by) {
    fail_at(adjustment.where, "an adjustment needs 'by' or 'with'");
  }
  if (const MergedJson* const skill = node.find("skill")) {
    const Formula word = binder_->skill(skill->excerpt(), context.except(Uses::dice));
    if (word.op != Op::word) {
      json::fail_kind(skill->value, "the name of a skill or an ability");
    }
    adjustment.skill = word.id.key;
  }
}

}  // namespace rest

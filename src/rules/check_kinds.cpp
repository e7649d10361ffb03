#include "rules/check_kinds.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "rules/verbs.hpp"
#include "rules/walk.hpp"
#include "text/json_read.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

using namespace std::string_view_literals;

/// A result's name is a key of a block, beside these.
void check_result_name(const MergedJson& result) {
  static constexpr auto taken = std::to_array<std::string_view>(
      {"needs", "when",   "otherwise", "uses",  "do",      "check",   "on",   "among",
       "each",  "first",  "times",     "into",  "text",    "ruling",  "for",  "title",
       "after", "before", "in",        "takes", "options", "default", "free", "unasked"});
  if (result.key.empty() || is_verb(result.key) ||
      std::ranges::find(taken, result.key) != taken.end()) {
    fail_at(result.value.key_where(),
            fmt::format("{} is a key of the rule language; give this result another name",
                        quote(result.value.key())));
  }
}

/// Finds what the report shows the roll against, and which way is better.
void find_target(CheckKind& kind) {
  const Formula& test = kind.results[kind.worst_success].when;
  const auto is_roll = [](const Formula& side) {
    return side.reference.is(Fact::natural) || side.reference.is(Fact::total);
  };
  const bool below = test.op == Op::less || test.op == Op::less_equal;
  if ((below || test.op == Op::greater || test.op == Op::greater_equal) &&
      std::ranges::any_of(test.operands, is_roll)) {
    const bool roll_first = is_roll(test.operands[0]);
    kind.target = test.operands[roll_first ? 1 : 0];
    kind.low_is_better = below == roll_first;
  }
}

bool reads_faces(const Formula& formula) {
  return formula.op == Op::showing || std::ranges::any_of(formula.operands, reads_faces);
}

void note_reads(CheckKind& kind, const Formula& formula, const BoundRules& rules) {
  const auto reads = [&](Fact fact) {
    return any_name(rules, formula, [&](const Reference& name) { return name.is(fact); });
  };
  kind.reads_total = kind.reads_total || reads(Fact::total);
  kind.reads_dc = kind.reads_dc || reads(Fact::dc);
  kind.reads_score = kind.reads_score || reads(Fact::check_score);
  kind.reads_faces = kind.reads_faces || reads_faces(formula);
  kind.needs_character = kind.needs_character || formula.about_character;
}

}  // namespace

void read_check_kind(const MergedJson& node, CheckKind& kind, const BoundRules& rules,
                     Binder& binder, Diagnostics& diagnostics) {
  if (!node.value.is(json::Kind::object) || node.key == "results") {
    fail_at(
        kind.where,
        R"(a kind of check has an id; for the usual one, write "checks": { "usual": { "roll": ... } })");
  }
  check_keys(node, {{{"roll"sv, "results"sv, "shift"sv}}}, diagnostics);
  Context context(kind, Uses::character | Uses::bonus);
  context.in_check_kind = true;
  const auto read = [&](const MergedJson& text, Uses more) {
    Formula formula = binder.formula(text.excerpt(), context.with(more), Type::number);
    note_reads(kind, formula, rules);
    return formula;
  };
  const MergedJson& results = node.require("results");
  for (const MergedJson& result : node.entries("results")) {
    check_result_name(result);
    kind.results.push_back({result.key_id(), read(result, Uses::total)});
  }
  if (kind.results.size() < 2 || kind.results.size() > limits::check_results) {
    json::fail_kind(results.value,
                    fmt::format("from 2 to {} results, the best first", limits::check_results));
  }
  if (const Formula& last = kind.results.back().when; last.op != Op::number || last.number == 0) {
    fail_at(results.members.back().value.where(),
            "the last result is for all other rolls, so it must be true");
  }
  kind.worst_success = find_key(kind.results, "success").value_or(size_of(kind.results) - 2);
  find_target(kind);
  if (const MergedJson* const shift = node.find("shift")) {
    kind.shift = read(*shift, Uses::total);
  }
  const std::size_t earlier = diagnostics.count();
  kind.roll = read(node.require("roll"), Uses::dice);
  if (!kind.roll.rolls && diagnostics.count() == earlier) {
    json::fail_kind(node.require("roll").value, "dice, such as d20 or 2d6");
  }
}

}  // namespace rest

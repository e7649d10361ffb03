#include <cstdint>
#include <utility>

#include <fmt/format.h>

#include "report/grouped_rows.hpp"
#include "report/parts.hpp"
#include "report/turn.hpp"
#include "text/overloaded.hpp"

namespace rest::report {
namespace {

/// How one step or activity went.
struct RuleTotals {
  std::int64_t checks = 0;
  std::int64_t successes = 0;
  std::int64_t skips = 0;
};

struct ItemTotals {
  std::int64_t gained = 0;
  std::int64_t used = 0;
  /// The day since which the stock has had none.
  std::optional<int> out_since;
};

struct Totals {
  OrderedMap<std::pair<const Step*, const Activity*>, RuleTotals> rules;
  OrderedMap<std::string, ItemTotals> items;
  std::int64_t encounters = 0;
  std::int64_t surprises = 0;

  void add(const Result& result, const Event& event) {
    const std::pair rule(event.scene.step, event.scene.activity);
    const Overloaded visitor{
        [&](const event::Check& check) {
          if (check.result) {
            ++rules[rule].checks;
            rules[rule].successes += check.success ? 1 : 0;
          }
        },
        [&](const event::Skipped&) { ++rules[rule].skips; },
        [&](const event::Encounter& encounter) {
          ++encounters;
          surprises += encounter.surprised.count > 0 ? 1 : 0;
        },
        [&](const event::Change& change) { add_change(result, change, event.day); },
        [](const OneOf<event::Began, event::Note, event::Roll, event::Rewrite, event::Roster,
                       event::Rota> auto&) {}};
    std::visit(visitor, event.what);
  }

  void add_change(const Result& result, const event::Change& change, int day) {
    const FieldRef ref = change.ref;
    if (ref.field == Field::item_count) {
      const Item& item = result.after.items_of(ref.owner)[ref.index];
      const ItemRule* supply = as_supply(*result.plan.rules, item);
      ItemTotals& totals = items[supply != nullptr ? supply->id.text : item.id.text];
      const int by = change.to - change.from.value_or(0);
      (by > 0 ? totals.gained : totals.used) += std::abs(by);
      if (ref.owner == the_party) {
        totals.out_since = change.to == 0 ? std::optional(calendar_day(result, day)) : std::nullopt;
      }
    }
  }
};

}  // namespace

void add_totals(Document& document, const Wording& wording, const Result& result) {
  Totals totals;
  for (const Event& event : result.journal.events) {
    if (event.scene.step != nullptr && event.day > 0) {
      totals.add(result, event);
    }
  }
  std::string encounters;
  std::string checks;
  std::string skips;
  std::string gained;
  std::string used;
  std::string ran_out;
  const auto add = [](std::string& list, bool wanted, const std::string& entry) {
    extend(list, ", ", wanted ? entry : "");
  };
  add(encounters, totals.encounters > 0, std::to_string(totals.encounters));
  add(encounters, totals.surprises > 0, fmt::format("{} with someone surprised", totals.surprises));
  for (const auto& [rule, each] : totals.rules) {
    const std::string name = rule_name({rule.first, rule.second});
    add(checks, each.checks > 0, fmt::format("{} {} of {}", name, each.successes, each.checks));
    add(skips, each.skips > 0, name + " " + counted(each.skips, "time"));
  }
  for (const auto& [item, each] : totals.items) {
    const std::string name = id_words(item);
    add(gained, each.gained > 0, fmt::format("{} {}", name, each.gained));
    add(used, each.used > 0, fmt::format("{} {}", name, each.used));
    add(ran_out, each.out_since.has_value(),
        fmt::format("{} on day {}", name, each.out_since.value_or(0)));
  }
  GroupedRows rows(wording);
  for (const Row& row :
       {Row{"Encounters", encounters}, Row{"Checks passed", checks}, Row{"Skipped", skips},
        Row{"Gained", gained}, Row{"Used", used}, Row{"The stock ran out", ran_out}}) {
    if (!row.text.empty()) {
      rows.add_row(row.label, row.text);
    }
  }
  rows.write(document, "Totals for " + counted(result.plan.request.days, "day"));
}

}  // namespace rest::report

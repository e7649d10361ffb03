#include "rules/procedures.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "rules/declarations.hpp"
#include "rules/reserved.hpp"
#include "rules/walk.hpp"
#include "text/json_read.hpp"
#include "text/parse.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

using namespace std::string_view_literals;

Index step_named(const MergedJson& name, const BoundRules& rules) {
  return require_entry(rules.steps, "step", name.id(), name.value.where());
}

/// Hours as they would be typed, or a formula that gives a time.
Formula read_length(const MergedJson& node, Procedure& procedure, BlockReader& reader) {
  const std::string_view text = node.value.text();
  if (const auto minutes = parse_time(text)) {
    return {.type = Type::time, .number = *minutes, .text = text, .where = node.value.where()};
  }
  Formula length = reader.binder().formula(node.excerpt(), {procedure, Uses::nothing}, Type::time);
  if (any_name(reader.rules(), length, [](const Reference& name) {
        return name.is(Fact::hours) || name.is(Fact::duration) || name.is(Fact::watch_time);
      })) {
    fail_at(node.value.where(), "a rest's length cannot depend on hours, duration or watch_time");
  }
  return length;
}

void read_hours(const MergedJson& hours, Procedure& procedure, BlockReader& reader) {
  constexpr std::string_view wanted = "the fewest hours, or [fewest, most]";
  const auto range = hours.one_or_many();
  if (range.empty() || range.size() > 2) {
    json::fail_kind(hours.value, wanted);
  }
  const Formula& fewest = procedure.fewest_hours = read_length(range.front(), procedure, reader);
  if (range.size() == 2) {
    const Formula& most =
        procedure.most_hours.emplace(read_length(range.back(), procedure, reader));
    if (fewest.op == Op::number && most.op == Op::number && most.number < fewest.number) {
      json::fail_kind(hours.value, wanted);
    }
  }
}

void read_steps(const MergedJson& list, Procedure& procedure, const BoundRules& rules,
                Diagnostics& diagnostics) {
  json::as_array(list.value);
  for (const MergedJson& name : list.members) {
    diagnostics.attempt([&] {
      const Index step = step_named(name, rules);
      if (std::ranges::count(procedure.steps, step) > 0) {
        fail_at(name.value.where(), "this step is already in the list");
      }
      procedure.steps.push_back(step);
    });
  }
}

void read_procedure(const MergedJson& node, Procedure& procedure, BlockReader& reader,
                    Diagnostics& diagnostics) {
  check_keys(node,
             {{{"alias"sv, "hours"sv, "usual_hours"sv, "days"sv, "needs"sv, "most_tasks"sv,
                "sleeps"sv, "steps"sv}}},
             diagnostics);
  check_not_reserved(procedure.id, procedure.where, Reserved::commands, diagnostics);
  const auto read = [&](std::string_view key, auto use) {
    if (const MergedJson* const member = node.find(key)) {
      diagnostics.attempt([&] { use(*member); });
    }
  };
  read("alias", [&](const MergedJson& aliases) {
    for (const MergedJson& alias : aliases.one_or_many()) {
      const Id& id = procedure.aliases.emplace_back(json::as_text(alias.value));
      check_not_reserved(id, alias.value.where(), Reserved::commands, diagnostics);
    }
  });
  read("hours", [&](const MergedJson& hours) { read_hours(hours, procedure, reader); });
  read("usual_hours", [&](const MergedJson& hours) {
    procedure.usual_hours = read_length(hours, procedure, reader);
  });
  read("days", [&](const MergedJson& days) {
    procedure.days = json::as_whole(days.value, 0, limits::days);
  });
  procedure.most_tasks = reader.formula(node, "most_tasks", {procedure, Uses::character});
  procedure.needs = reader.needs(node, {procedure, Uses::nothing});
  procedure.sleeps = reader.formula(node, "sleeps", {procedure, Uses::character});
}

/// Where a step asks to be.
struct Placement {
  Index step = 0;
  Index neighbour = 0;
  bool after = false;
};

std::vector<Placement> read_placements(const MergedJson& root, const BoundRules& rules,
                                       Diagnostics& diagnostics) {
  std::vector<Placement> placements;
  for (Index step = 0; step < size_of(rules.steps); ++step) {
    const MergedJson* const after = root.entries("steps")[step].find("after");
    const MergedJson* const before = root.entries("steps")[step].find("before");
    if (after != nullptr && before != nullptr) {
      diagnostics.add(before->value.key_where(), "a step says 'after' or 'before', not both");
    } else if (const MergedJson* const name = after != nullptr ? after : before) {
      diagnostics.attempt(
          [&] { placements.push_back({step, step_named(*name, rules), after != nullptr}); });
    }
  }
  return placements;
}

/// Puts each placement after the one that places its neighbour. Those in a cycle are reported.
std::vector<Placement> in_order(std::vector<Placement> waiting, const BoundRules& rules,
                                Diagnostics& diagnostics) {
  std::vector<Placement> ordered;
  while (!waiting.empty()) {
    const auto ready = std::ranges::find_if(waiting, [&](const Placement& placement) {
      return std::ranges::count(waiting, placement.neighbour, &Placement::step) == 0;
    });
    if (ready == waiting.end()) {
      const Step& step = rules.steps[waiting.front().neighbour];
      diagnostics.add(step.where,
                      fmt::format("'after' and 'before' make a cycle, so {} has no place",
                                  quote(step.id.text)));
      break;
    }
    ordered.push_back(*ready);
    waiting.erase(ready);
  }
  return ordered;
}

/// Adds or moves steps. Several that come after the same one keep the order of the file.
void place_steps(std::vector<Index>& steps, std::span<const Placement> placements) {
  std::map<Index, Index> leaders;
  const auto follows = [&](Index step, Index leader) {
    while (step != leader && leaders.contains(step)) {
      step = leaders[step];
    }
    return step == leader;
  };
  for (const Placement& placement : placements) {
    if (std::ranges::count(steps, placement.neighbour) == 0) {
      continue;
    }
    std::erase(steps, placement.step);
    auto at = std::ranges::find(steps, placement.neighbour);
    if (placement.after) {
      at = std::find_if(at + 1, steps.end(),
                        [&](Index step) { return !follows(step, placement.neighbour); });
      leaders[placement.step] = placement.neighbour;
    }
    steps.insert(at, placement.step);
  }
}

/// What the GM's own file adds must be of some use, or they would never learn why it is not.
void check_all_used(std::span<const Placement> placements, const BoundRules& rules,
                    Diagnostics& diagnostics) {
  const auto own = [&](const Entry& entry) { return entry.where.source == rules.where.source; };
  const auto used = [&](Index step) {
    return std::ranges::any_of(rules.procedures, [&](const Procedure& procedure) {
      return std::ranges::count(procedure.steps, step) +
                 std::ranges::count(procedure.included, step) >
             0;
    });
  };
  for (Index index = 0; index < size_of(rules.steps); ++index) {
    const Step& step = rules.steps[index];
    if (!own(step) || used(index)) {
      continue;
    }
    const auto placement = std::ranges::find(placements, index, &Placement::step);
    if (placement == placements.end()) {
      diagnostics.add(
          step.where,
          fmt::format(
              "the step {} is in no procedure; say which step it comes \"after\"{}",
              quote(step.id.text),
              did_you_mean(step.id.text, Names(names_of(std::span(rules.steps).first(index))))));
    } else if (const Step& neighbour = rules.steps[placement->neighbour]; !own(neighbour)) {
      diagnostics.add(step.where, fmt::format("{} is next to the step {}, which no procedure has",
                                              quote(step.id.text), quote(neighbour.id.text)));
    }
  }
  for (const Activity& activity : rules.activities) {
    if (own(activity) && activity.step < rules.steps.size() && !own(rules.steps[activity.step]) &&
        !used(activity.step)) {
      diagnostics.add(activity.where, fmt::format("{} is in the step {}, which no procedure has",
                                                  quote(activity.id.text),
                                                  quote(rules.steps[activity.step].id.text)));
    }
  }
}

void note_included(Procedure& procedure, const BoundRules& rules, Diagnostics& diagnostics) {
  for (const Index index : procedure.steps) {
    const Step& step = rules.steps[index];
    if (!step.includes) {
      continue;
    }
    if (rules.steps[*step.includes].kind != Step::Kind::activities) {
      diagnostics.add(step.where,
                      fmt::format("'includes' needs a step for \"activities\", and {} is not one",
                                  quote(rules.steps[*step.includes].id.text)));
    } else if (std::ranges::count(procedure.steps, *step.includes) +
                   std::ranges::count(procedure.included, *step.includes) >
               0) {
      diagnostics.add(step.where, fmt::format("{} would have the activities of {} twice",
                                              quote(procedure.id.text),
                                              quote(rules.steps[*step.includes].id.text)));
    }
    procedure.included.push_back(*step.includes);
  }
}

void check_procedure(const Procedure& procedure, const BoundRules& rules,
                     Diagnostics& diagnostics) {
  std::vector<Id> names = procedure.aliases;
  names.push_back(procedure.id);
  for (const Id& name : names) {
    if (const Procedure* const first = rules.find_procedure(name.key); first != &procedure) {
      diagnostics.add(procedure.where, fmt::format("{} is already a name of {}", quote(name.text),
                                                   quote(first->id.text)));
    }
  }
  const auto is_watch = [&](Index step) { return rules.steps[step].kind == Step::Kind::watch; };
  if (std::ranges::count_if(procedure.steps, is_watch) > 1) {
    diagnostics.add(procedure.where, "a procedure can have only one step for the \"watch\"");
  }
}

}  // namespace

void read_procedures(const MergedJson& root, BoundRules& rules, BlockReader& reader,
                     Diagnostics& diagnostics) {
  read_section(root, "procedures", rules.procedures, diagnostics,
               [&](const MergedJson& node, Procedure& procedure) {
                 read_procedure(node, procedure, reader, diagnostics);
               });
  const std::size_t earlier = diagnostics.count();
  revisit_section(root, "procedures", rules.procedures, diagnostics,
                  [&](const MergedJson& node, Procedure& procedure) {
                    json::as_object(node.value);
                    read_steps(node.require("steps"), procedure, rules, diagnostics);
                  });
  const auto placements = in_order(read_placements(root, rules, diagnostics), rules, diagnostics);
  // After a mistake in the order of steps, one that seems unused may only be its victim.
  const bool order_is_known = diagnostics.count() == earlier;
  for (Procedure& procedure : rules.procedures) {
    place_steps(procedure.steps, placements);
    note_included(procedure, rules, diagnostics);
    check_procedure(procedure, rules, diagnostics);
  }
  if (rules.procedures.empty()) {
    diagnostics.add(rules.where,
                    R"(a rule file needs "procedures", or "extends" and a system that has them)");
  } else if (order_is_known) {
    check_all_used(placements, rules, diagnostics);
  }
}

}  // namespace rest

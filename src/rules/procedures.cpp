#include "rules/procedures.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "rules/declarations.hpp"
#include "rules/reserved.hpp"
#include "text/json_read.hpp"
#include "text/parse.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

using namespace std::string_view_literals;

Index step_named(const Outline& name, const Rules& rules) {
  return require_entry(rules.steps, "step", Id(json::as_text(name.value)), name.value.where());
}

void read_hours(const Outline& hours, Procedure& procedure) {
  const auto range = hours.one_or_many();
  const auto least = range.empty() ? std::nullopt : parse_time(range.front().value.text());
  const auto most = range.empty() ? std::nullopt : parse_time(range.back().value.text());
  if (!least || !most || *most < *least || range.size() > 2) {
    json::fail_kind(hours.value, "the fewest hours, or [fewest, most]");
  }
  procedure.least_minutes = *least;
  procedure.most_minutes = range.size() == 2 ? most : std::nullopt;
}

void read_steps(const Outline& list, Procedure& procedure, const Rules& rules, Mistakes& mistakes) {
  json::as_array(list.value);
  for (const Outline& name : list.members) {
    mistakes.attempt([&] {
      const Index step = step_named(name, rules);
      if (std::ranges::count(procedure.steps, step) > 0) {
        fail_at(name.value.where(), "this step is already in the list");
      }
      procedure.steps.push_back(step);
    });
  }
}

void read_procedure(const Outline& outline, Procedure& procedure, const Rules& rules,
                    BlockReader& reader, Mistakes& mistakes) {
  check_keys(outline,
             {{{"alias"sv, "hours"sv, "days"sv, "needs"sv, "most_tasks"sv, "sleeps"sv, "steps"sv}}},
             mistakes);
  check_not_reserved(procedure.id, procedure.where, Reserved::commands, mistakes);
  const auto read = [&](std::string_view key, auto use) {
    if (const Outline* const member = outline.find(key)) {
      mistakes.attempt([&] { use(*member); });
    }
  };
  read("alias", [&](const Outline& aliases) {
    for (const Outline& alias : aliases.one_or_many()) {
      const Id& id = procedure.aliases.emplace_back(json::as_text(alias.value));
      check_not_reserved(id, alias.value.where(), Reserved::commands, mistakes);
    }
  });
  read("hours", [&](const Outline& hours) { read_hours(hours, procedure); });
  read("days",
       [&](const Outline& days) { procedure.days = json::as_whole(days.value, 0, limits::days); });
  read("most_tasks",
       [&](const Outline& most) { procedure.most_tasks = json::as_whole(most.value, 0); });
  procedure.needs = reader.needs(outline, {});
  procedure.sleeps = reader.formula(outline, "sleeps", {Uses::character});
  read_steps(outline.require("steps"), procedure, rules, mistakes);
}

/// False if no procedure gained the step.
bool insert_step(const Outline& outline, Index step, Rules& rules) {
  const Outline* const after = outline.find("after");
  const Outline* const before = outline.find("before");
  if (after == nullptr && before == nullptr) {
    return false;
  }
  if (after != nullptr && before != nullptr) {
    fail_at(before->value.key_where(), "a step says 'after' or 'before', not both");
  }
  const Index neighbour = step_named(after != nullptr ? *after : *before, rules);
  bool inserted = false;
  for (Procedure& procedure : rules.procedures) {
    const auto at = std::ranges::find(procedure.steps, neighbour);
    if (at != procedure.steps.end() && std::ranges::count(procedure.steps, step) == 0) {
      procedure.steps.insert(after != nullptr ? at + 1 : at, step);
      inserted = true;
    }
  }
  return inserted;
}

void insert_steps(const Outline& root, Rules& rules, Mistakes& mistakes) {
  // A step may come after another that has yet to be put in.
  for (bool progress = true; progress;) {
    progress = false;
    for (Index step = 0; step < size_of(rules.steps); ++step) {
      mistakes.attempt(
          [&] { progress = insert_step(root.entries("steps")[step], step, rules) || progress; });
    }
  }
}

/// What the GM's own file adds must be of some use, or they would never learn why it is not.
void check_all_used(const Outline& root, const Rules& rules, Mistakes& mistakes) {
  const auto own = [&](const Entry& entry) {
    return entry.where.source == rules.files.back().source().get();
  };
  const auto used = [&](Index step) {
    return std::ranges::any_of(rules.procedures, [&](const Procedure& procedure) {
      return std::ranges::count(procedure.steps, step) +
                 std::ranges::count(procedure.included, step) >
             0;
    });
  };
  // A step whose neighbour is misspelt has been reported for that.
  const auto misplaced = [&](const Outline& step) {
    const Outline* const neighbour =
        step.find("after") != nullptr ? step.find("after") : step.find("before");
    return neighbour != nullptr && !find_key(rules.steps, fold(neighbour->value.text()));
  };
  for (Index index = 0; index < size_of(rules.steps); ++index) {
    const Step& step = rules.steps[index];
    if (own(step) && !used(index) && !misplaced(root.entries("steps")[index])) {
      mistakes.add(
          step.where,
          fmt::format(
              "the step {} is in no procedure; say which step it comes \"after\"{}",
              quote(step.id.text),
              did_you_mean(step.id.text, Names(names_of(std::span(rules.steps).first(index))))));
    }
  }
  for (const Activity& activity : rules.activities) {
    if (own(activity) && activity.step < rules.steps.size() && !own(rules.steps[activity.step]) &&
        !used(activity.step)) {
      mistakes.add(activity.where,
                   fmt::format("{} is in the step {}, which no procedure has",
                               quote(activity.id.text), quote(rules.steps[activity.step].id.text)));
    }
  }
}

void note_included(Procedure& procedure, const Rules& rules, Mistakes& mistakes) {
  for (const Index index : procedure.steps) {
    const Step& step = rules.steps[index];
    if (!step.includes) {
      continue;
    }
    if (std::ranges::count(procedure.steps, *step.includes) +
            std::ranges::count(procedure.included, *step.includes) >
        0) {
      mistakes.add(step.where,
                   fmt::format("{} would have the activities of {} twice", quote(procedure.id.text),
                               quote(rules.steps[*step.includes].id.text)));
    }
    procedure.included.push_back(*step.includes);
  }
}

void check_procedure(const Procedure& procedure, const Rules& rules, Mistakes& mistakes) {
  std::vector<Id> names = procedure.aliases;
  names.push_back(procedure.id);
  for (const Id& name : names) {
    if (const Procedure* const first = rules.find_procedure(name.key); first != &procedure) {
      mistakes.add(procedure.where, fmt::format("{} is already a name of {}", quote(name.text),
                                                quote(first->id.text)));
    }
  }
  const auto is_watch = [&](Index step) { return rules.steps[step].kind == Step::Kind::watch; };
  if (std::ranges::count_if(procedure.steps, is_watch) > 1) {
    mistakes.add(procedure.where, "a procedure can have only one step for the \"watch\"");
  }
}

}  // namespace

void read_procedures(const Outline& root, Rules& rules, BlockReader& reader, Mistakes& mistakes) {
  read_section(root, "procedures", rules.procedures, mistakes,
               [&](const Outline& outline, Procedure& procedure) {
                 read_procedure(outline, procedure, rules, reader, mistakes);
               });
  insert_steps(root, rules, mistakes);
  for (Procedure& procedure : rules.procedures) {
    note_included(procedure, rules, mistakes);
    check_procedure(procedure, rules, mistakes);
  }
  if (rules.procedures.empty()) {
    mistakes.add(rules.files.back().root().where(),
                 "a rule file needs \"procedures\", or \"extends\" and a system that has them");
  } else {
    check_all_used(root, rules, mistakes);
  }
}

}  // namespace rest

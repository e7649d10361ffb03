#include "rules/declarations.hpp"

#include <algorithm>
#include <array>
#include <unordered_set>

#include <fmt/format.h>

#include "rules/block_reader.hpp"
#include "rules/names.hpp"
#include "rules/parameters.hpp"
#include "rules/reserved.hpp"
#include "text/json_read.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

using namespace std::string_view_literals;

std::vector<Id> read_spellings(const Outline& outline) {
  std::vector<Id> spellings;
  if (const Outline* const also = outline.find("also")) {
    for (const Outline& spelling : also->one_or_many()) {
      spellings.emplace_back(json::as_text(spelling.value));
    }
  }
  return spellings;
}

void read_tracks(const Outline& root, Rules& rules, Mistakes& mistakes) {
  std::vector<Track> all;
  read_section(root, "tracks", all, mistakes, [&](const Outline& outline, Track& track) {
    check_keys(outline, {{{"is"sv, "min"sv, "max"sv}}}, mistakes);
    const Outline* const kind = outline.find("is");
    const bool list = kind != nullptr && kind->guess({{"number"sv, "list"sv}}, mistakes) == 1;
    if (list) {
      rules.lists.push_back(static_cast<const Entry&>(track));
    }
    // A character who has never had the number has 0, so its range must hold that.
    if (const Outline* const min = outline.find("min")) {
      mistakes.attempt([&] { track.min = json::as_whole(min->value, -limits::number, 0); });
    }
    if (const Outline* const max = outline.find("max")) {
      track.max = json::as_whole(max->value, 0);
    }
  });
  std::erase_if(
      all, [&](const Track& track) { return find_key(rules.lists, track.id.key).has_value(); });
  rules.tracks = std::move(all);
}

void read_skills_and_items(const Outline& root, Rules& rules, Mistakes& mistakes) {
  read_section(root, "skills", rules.skills, mistakes,
               [&](const Outline& outline, SkillRule& skill) {
                 const bool in_full = outline.value.is(json::Kind::object);
                 if (in_full) {
                   check_keys(outline, {{{"ability"sv, "also"sv}}}, mistakes);
                   skill.spellings = read_spellings(outline);
                 }
                 const json::Value ability = (in_full ? outline.require("ability") : outline).value;
                 const auto found = find_ability(fold(json::as_text(ability)));
                 if (!found) {
                   fail_unknown("ability", ability.text(), ability.where(), ability_names);
                 }
                 skill.ability = *found;
               });
  read_section(root, "items", rules.items, mistakes, [&](const Outline& outline, ItemRule& item) {
    check_keys(outline, {{{"also"sv}}}, mistakes);
    item.spellings = read_spellings(outline);
  });
}

std::vector<std::optional<Excerpt>> read_values(const Outline& root, Rules& rules,
                                                Mistakes& mistakes) {
  std::vector<std::optional<Excerpt>> excerpts;
  read_section(root, "values", rules.values, mistakes,
               [&](const Outline& outline, NamedValue& /*value*/) {
                 excerpts.emplace_back();
                 const bool in_full = outline.value.is(json::Kind::object);
                 if (in_full) {
                   check_keys(outline, {{{"value"sv}}}, mistakes);
                 }
                 excerpts.back() = (in_full ? outline.require("value") : outline).excerpt();
               });
  excerpts.resize(rules.values.size());
  return excerpts;
}

/// Formulas name inputs, tracks, scratch and values alike, so no two of them may share a name.
void check_clashes(const Rules& rules, Mistakes& mistakes) {
  std::unordered_set<std::string_view> taken;
  const auto check = [&](const auto& list, Reserved reserved) {
    for (const Entry& entry : list) {
      if (is_built_in_name(entry.id.key)) {
        mistakes.add(entry.where, fmt::format("{} is a built-in name in formulas; choose another",
                                              quote(entry.id.text)));
      } else if (starts_as_figure(entry.id.key)) {
        mistakes.add(entry.where,
                     fmt::format("a formula would read {} as a number or dice; choose another name",
                                 quote(entry.id.text)));
      } else if (!taken.insert(entry.id.key).second) {
        mistakes.add(entry.where,
                     fmt::format("{} is already an input, a track, a scratch number or a value",
                                 quote(entry.id.text)));
      } else {
        check_not_reserved(entry.id, entry.where, reserved, mistakes);
      }
    }
  };
  check(rules.inputs, Reserved::flags);
  check(rules.tracks, Reserved::fields);
  check(rules.lists, Reserved::fields);
  check(rules.scratch, Reserved::nothing);
  check(rules.values, Reserved::nothing);
}

}  // namespace

std::vector<std::optional<Excerpt>> read_declarations(const Outline& root, Rules& rules,
                                                      Mistakes& mistakes) {
  const auto id_alone = [](const Outline& outline, const Entry& /*entry*/) {
    json::as_object(outline.value);
  };
  read_tracks(root, rules, mistakes);
  read_skills_and_items(root, rules, mistakes);
  read_section(root, "inputs", rules.inputs, mistakes,
               [&](const Outline& outline, Parameter& input) {
                 read_input(outline, input, rules, mistakes);
               });
  revisit_section(root, "inputs", rules.inputs, mistakes,
                  [&](const Outline& outline, Parameter& input) {
                    read_dependent_defaults(outline, input, rules);
                  });
  read_section(root, "scratch", rules.scratch, mistakes,
               [&](const Outline& outline, Scratch& scratch) {
                 check_keys(outline, {{{"shared"sv}}}, mistakes);
                 scratch.shared = outline.flag("shared");
               });
  read_section(root, "conditions", rules.conditions, mistakes,
               [&](const Outline& outline, ConditionRule& condition) {
                 check_keys(outline, {{{"group"sv}}}, mistakes);
                 condition.group = Id(outline.text("group"));
               });
  read_section(root, "steps", rules.steps, mistakes, id_alone);
  read_section(root, "activities", rules.activities, mistakes,
               [&](const Outline& outline, Activity& activity) {
                 check_not_reserved(activity.id, activity.where, Reserved::fields, mistakes);
                 check_keys(outline,
                            {{{"in"sv, "takes"sv, "options"sv, "default"sv, "free"sv, "unasked"sv}},
                             BlockReader::block_keys},
                            mistakes);
                 read_section(outline, "takes", activity.parameters, mistakes,
                              [&](const Outline& taken, Parameter& argument) {
                                read_argument(taken, argument, rules, mistakes);
                              });
               });
  auto values = read_values(root, rules, mistakes);
  check_clashes(rules, mistakes);
  return values;
}

}  // namespace rest

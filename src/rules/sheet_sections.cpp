#include "rules/sheet_sections.hpp"

#include <algorithm>
#include <array>

#include "model/notation.hpp"
#include "rules/declarations.hpp"
#include "rules/names.hpp"
#include "rules/parameters.hpp"
#include "text/json_read.hpp"
#include "text/parse.hpp"

namespace rest {
namespace {

using namespace std::string_view_literals;

void read_ability(const MergedJson& node, AbilityRule& ability, WordTable& words,
                  Diagnostics& diagnostics) {
  ability.word = words.intern(ability.id);
  ability.label = ability.id.text;
  std::ranges::transform(ability.label, ability.label.begin(), [](char c) {
    return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  });
  check_keys(node, {{{"also"sv}}}, diagnostics);
  ability.spellings = read_spellings(node);
}

void read_skills(const MergedJson& root, BoundRules& rules, Diagnostics& diagnostics) {
  const Index removed = size_of(rules.abilities);
  read_section(
      root, "skills", rules.skills, diagnostics, [&](const MergedJson& node, SkillRule& skill) {
        const bool in_full = node.value.is(json::Kind::object);
        if (in_full) {
          check_keys(node, {{{"ability"sv, "also"sv}}}, diagnostics);
          skill.spellings = read_spellings(node);
        }
        const json::Value ability = (in_full ? node.require("ability") : node).value;
        const auto found = rules.find_ability(fold(json::as_text(ability)));
        if (!found && ability.where().source == rules.where.source) {
          fail_unknown("ability", ability.text(), ability.where(), names_of(rules.abilities));
        }
        skill.ability = found.value_or(removed);
      });
  // An inherited skill goes with its ability.
  std::erase_if(rules.skills, [&](const SkillRule& skill) { return skill.ability == removed; });
}

void read_class(const MergedJson& node, ClassRule& rule, Diagnostics& diagnostics) {
  check_keys(node, {{{"hit_die"sv}}}, diagnostics);
  if (const MergedJson* const die = node.find("hit_die")) {
    rule.hit_die = parse_die(die->value.text());
    if (!rule.hit_die) {
      json::fail_kind(die->value, "a die such as \"d8\"");
    }
  }
}

void read_spoiling(const MergedJson& node, ItemRule& item, const BoundRules& rules) {
  if (const MergedJson* const lasts = node.find("lasts")) {
    item.lasts = parse_duration(lasts->value.text());
    if (!item.lasts || item.lasts->unit == Duration::Unit::rest) {
      json::fail_kind(lasts->value, R"(a time such as "24h" or "3d")");
    }
  }
  if (const MergedJson* const becomes = node.find("becomes")) {
    item.becomes = require_entry(rules.items, "item", becomes->id(), becomes->value.where());
    if (!item.lasts) {
      fail_at(becomes->value.key_where(), "'becomes' needs 'lasts'");
    }
  }
}

void read_item_rule(const MergedJson& node, ItemRule& item, Diagnostics& diagnostics) {
  check_keys(node, {{{"also"sv, "drops_on"sv, "lasts"sv, "becomes"sv}}}, diagnostics);
  item.spellings = read_spellings(node);
  if (const MergedJson* const drops_on = node.find("drops_on")) {
    item.drops_on = json::as_whole(drops_on->value, 1);
  }
}

/// A track's `max`, if it is a formula.
const MergedJson* formula_for_max(const MergedJson& track) {
  const MergedJson* const max = track.find("max");
  return max != nullptr && max->value.is(json::Kind::string) && !parse_whole(max->value.text())
             ? max
             : nullptr;
}

void read_track(const MergedJson& node, const Entry& entry, BoundRules& rules,
                Diagnostics& diagnostics) {
  if (node.find("choices") != nullptr) {
    read_word_track(node, rules.word_tracks.emplace_back(Parameter{entry}), rules, diagnostics);
    return;
  }
  // Its name is known even if it has a mistake, so that the mistake is reported only once.
  bool shared = false;
  bool list = false;
  diagnostics.attempt([&] {
    check_keys(node, {{{"is"sv, "min"sv, "max"sv, "shared"sv, "lenient"sv, "show"sv, "choices"sv}}},
               diagnostics);
    const MergedJson* const kind = node.find("is");
    list = kind != nullptr && kind->guess({{"number"sv, "list"sv}}, diagnostics) == 1;
    shared = node.flag("shared");
    if ((list || shared) && (list == shared || node.flag("lenient"))) {
      fail_at(entry.where, "a track can be only one of a list, 'shared' and 'lenient'");
    }
  });
  if (list) {
    rules.lists.push_back(entry);
    return;
  }
  Track& track = (shared ? rules.shared_tracks : rules.tracks).emplace_back(Track{entry});
  diagnostics.attempt([&] { track.prominence = prominence_of(node); });
  track.lenient = node.flag("lenient");
  // A character who has never had the number has 0, so its range must hold that.
  if (const MergedJson* const min = node.find("min")) {
    diagnostics.attempt([&] { track.min = json::as_whole(min->value, -limits::number, 0); });
  }
  if (const MergedJson* const max = node.find("max"); max != formula_for_max(node)) {
    track.max = json::as_whole(max->value, 0);
  }
}

}  // namespace

void read_sheet_sections(const MergedJson& root, BoundRules& rules, Diagnostics& diagnostics) {
  read_section(root, "abilities", rules.abilities, diagnostics,
               [&](const MergedJson& node, AbilityRule& ability) {
                 read_ability(node, ability, rules.words, diagnostics);
               });
  read_skills(root, rules, diagnostics);
  read_section(
      root, "classes", rules.classes, diagnostics,
      [&](const MergedJson& node, ClassRule& rule) { read_class(node, rule, diagnostics); });
  read_section(
      root, "items", rules.items, diagnostics,
      [&](const MergedJson& node, ItemRule& item) { read_item_rule(node, item, diagnostics); });
  std::vector<Entry> tracks;
  read_section(root, "tracks", tracks, diagnostics,
               [&](const MergedJson& node, const Entry& entry) {
                 read_track(node, entry, rules, diagnostics);
               });
  revisit_section(
      root, "items", rules.items, diagnostics,
      [&](const MergedJson& node, ItemRule& item) { read_spoiling(node, item, rules); });
}

void read_track_limits(const MergedJson& root, BoundRules& rules, Binder& binder,
                       Diagnostics& diagnostics) {
  const auto read_each = [&](std::vector<Track>& tracks, Uses allowed) {
    for (Track& track : tracks) {
      const auto nodes = root.entries("tracks");
      const MergedJson* const max =
          formula_for_max(*std::ranges::find(nodes, track.id.key, &MergedJson::key));
      if (max != nullptr) {
        diagnostics.attempt(
            [&] { track.limit = binder.formula(max->excerpt(), {track, allowed}, Type::number); });
      }
    }
  };
  read_each(rules.tracks, Uses::character);
  read_each(rules.shared_tracks, Uses::nothing);
}

}  // namespace rest

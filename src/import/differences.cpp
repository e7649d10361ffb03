#include "import/differences.hpp"

#include <map>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include "model/notation.hpp"
#include "model/recharge.hpp"
#include "text/parse.hpp"
#include "text/unicode.hpp"

namespace rest::importer {
namespace {

/// Each field's path and its value as text, in the order of a sheet. What is absent is left out.
using FieldTexts = std::vector<std::pair<std::string, std::string>>;

std::string pool_text(const Resource& pool) {
  return fmt::format("{}/{} ({}{})", pool.left, pool.max, to_text(pool.recharge),
                     pool.regain ? ", " + format_dice_roll(*pool.regain) : "");
}

FieldTexts field_texts(const BoundRules& rules, const Character& sheet) {
  FieldTexts fields;
  const auto number = [&](std::string path, std::optional<int> value) {
    if (value) {
      fields.emplace_back(std::move(path), std::to_string(*value));
    }
  };
  if (!sheet.class_name.empty()) {
    fields.emplace_back("class", sheet.class_name);
  }
  number("level", sheet.level);
  for (const auto& [id, levels] : sheet.classes) {
    number("classes." + id.text, levels);
  }
  for (const Id& feature : sheet.features) {
    fields.emplace_back("features." + feature.text, "yes");
  }
  for (Index track = 0; track < size_of(rules.word_tracks); ++track) {
    const Parameter& words = rules.word_tracks[track];
    if (const auto choice = sheet.word_tracks[track]) {
      fields.emplace_back(words.id.text, words.choices[static_cast<Index>(*choice)].id.text);
    }
  }
  number("proficiency_bonus", sheet.proficiency_bonus);
  number("hp", sheet.hp);
  number("max_hp", sheet.max_hp);
  number("temp_hp", sheet.temp_hp);
  for (const HitDice& pool : sheet.hit_dice) {
    fields.emplace_back(fmt::format("hit_dice.d{}", pool.sides),
                        fmt::format("{}/{}", pool.left, pool.max));
  }
  for (Index track = 0; track < size_of(rules.tracks); ++track) {
    number(rules.tracks[track].id.text, sheet.tracks[track]);
  }
  for (const Condition& condition : sheet.conditions) {
    fields.emplace_back("conditions." + condition.id.text, "yes");
  }
  for (const Resource& pool : sheet.resources) {
    fields.emplace_back("resources." + pool.id.text, pool_text(pool));
  }
  for (const Item& item : sheet.gear) {
    number("gear." + item.id.text, item.count);
  }
  for (Index ability = 0; ability < size_of(rules.abilities); ++ability) {
    const std::string name = rules.abilities[ability].id.text;
    if (const auto halves = sheet.half_points.at(ability)) {
      fields.emplace_back("abilities." + name, format_halves(*halves));
    }
    number("saves." + name, sheet.saves.at(ability));
  }
  for (const Skill& skill : sheet.skills) {
    number("skills." + skill.id.text, skill.total);
  }
  for (const Id& training : sheet.proficiencies) {
    fields.emplace_back("proficiencies." + training.text, "yes");
  }
  return fields;
}

}  // namespace

std::vector<std::string> differences(const BoundRules& rules, const Character& before,
                                     const Character& after) {
  using Lookup = std::map<std::string, std::string>;
  const FieldTexts old_fields = field_texts(rules, before);
  const FieldTexts new_fields = field_texts(rules, after);
  const Lookup was(old_fields.begin(), old_fields.end());
  const Lookup is(new_fields.begin(), new_fields.end());
  std::vector<std::string> lines;
  const auto add = [&](std::string_view path, std::string_view from, std::string_view to) {
    if (from != to) {
      lines.push_back(printable(fmt::format("{} {} → {}", path, from, to)));
    }
  };
  for (const auto& [path, text] : new_fields) {
    add(path, was.contains(path) ? was.at(path) : "none", text);
  }
  for (const auto& [path, text] : old_fields) {
    if (!is.contains(path)) {
      add(path, text, "none");
    }
  }
  return lines;
}

}  // namespace rest::importer

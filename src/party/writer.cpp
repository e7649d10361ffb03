#include "party/writer.hpp"

#include <algorithm>

#include "party/holdings_writer.hpp"
#include "party/section.hpp"
#include "rest/party_file.hpp"
#include "text/json_write.hpp"
#include "text/parse.hpp"
#include "text/suggest.hpp"

namespace rest {
namespace {

void write_text(Section& section, std::string_view key, const std::string& before,
                const std::string& after) {
  if (before != after) {
    section.put(key, json::string(after));
  }
}

void write_number(Section& section, std::string_view key, std::optional<int> before,
                  std::optional<int> after) {
  if (before == after) {
    return;
  }
  if (after) {
    section.put(key, std::to_string(*after));
  } else {
    section.erase(section.find(key));
  }
}

template <class Number>
void write_per_ability(Section& sheet, std::string_view key, Part part,
                       const PerAbility<Number>& before, const PerAbility<Number>& after) {
  if (before == after) {
    return;
  }
  sheet.within(key, sheet.find(key), [&](Section& numbers) {
    for (Index ability = 0; ability < ability_count; ++ability) {
      if (before[ability] == after[ability]) {
        continue;
      }
      auto member = numbers.find(ability_names[ability]);
      if (const auto in_full = numbers.find(ability_full_names[ability]);
          in_full && (!member || member->is(json::Kind::null))) {
        member = in_full;
      }
      if (const std::optional<int> now = after[ability]) {
        numbers.put(ability_names[ability], member, field_json(part, *now));
      } else {
        numbers.erase(member);
      }
    }
  });
}

void write_sheet(Section& sheet, const Rules& rules, const Character& before,
                 const Character& after) {
  const auto required = [&](int old) { return sheet.is_new() ? std::nullopt : std::optional(old); };
  write_text(sheet, "name", before.id.text, after.id.text);
  write_text(sheet, "class", before.class_name, after.class_name);
  write_number(sheet, "level", before.level, after.level);
  write_number(sheet, "proficiency_bonus", before.proficiency_bonus, after.proficiency_bonus);
  write_number(sheet, "hp", required(before.hp), after.hp);
  write_number(sheet, "max_hp", required(before.max_hp), after.max_hp);
  write_number(sheet, "temp_hp", before.temp_hp, after.temp_hp);
  write_hit_dice(sheet, before, after);
  write_per_ability(sheet, "abilities", Part::half_points, before.half_points, after.half_points);
  write_per_ability(sheet, "ability_damage", Part::damage, before.ability_damage,
                    after.ability_damage);
  write_skills(sheet, before, after);
  write_per_ability(sheet, "saves", Part::save, before.saves, after.saves);
  if (before.proficiencies != after.proficiencies) {
    Names names(after.proficiencies.size());
    std::ranges::transform(after.proficiencies, names.begin(), &Id::text);
    sheet.put("proficiencies", json::strings(names));
  }
  write_items(sheet, "gear", before.gear, after.gear);
  write_resources(sheet, before, after);
  write_conditions(sheet, before, after);
  write_routines(sheet, before, after);
  for (Index track = 0; track < size_of(rules.tracks); ++track) {
    write_number(sheet, rules.tracks[track].id.text, before.tracks[track], after.tracks[track]);
  }
  for (Index list = 0; list < size_of(rules.lists); ++list) {
    if (before.lists[list] != after.lists[list]) {
      sheet.put(rules.lists[list].id.text, json::strings(after.lists[list]));
    }
  }
}

/// Those who stay keep their order, and those who join come last.
void write_characters(Patch& patch, json::Value array, const Rules& rules, const Party& before,
                      const Party& after) {
  auto now = after.characters.begin();
  auto old = before.characters.begin();
  for (const json::Value element : array) {
    if (now != after.characters.end() && now->where.source != nullptr &&
        now->where.offset == old->where.offset) {
      Section sheet(patch, element);
      write_sheet(sheet, rules, *old, *now++);
    } else {
      patch.erase(array, element);
    }
    ++old;
  }
  for (; now != after.characters.end(); ++now) {
    Section sheet(patch, std::nullopt);
    write_sheet(sheet, rules, new_character(rules, ""), *now);
    patch.append(array, "", sheet.new_json("\n\t", "\n"));
  }
}

std::string setting_json(const Parameter& input, int value) {
  if (input.kind == Parameter::Kind::flag) {
    return value != 0 ? "true" : "false";
  }
  const std::string typed = format_value(input, value);
  return input.kind != Parameter::Kind::choice && parse_whole(typed) ? typed : json::string(typed);
}

void write_setting(Section& setting, const Rules& rules, const Party& before, const Party& after) {
  for (Index index = 0; index < size_of(rules.inputs); ++index) {
    const Parameter& input = rules.inputs[index];
    const std::optional<int> now = after.setting[index];
    if (before.setting[index] == now) {
      continue;
    }
    if (now) {
      setting.put(input.id.text, setting_json(input, *now));
    } else {
      setting.erase(setting.find(input.id.text));
    }
  }
}

}  // namespace

std::string write_party(json::Value party, const Rules& rules, const Party& before,
                        const Party& after) {
  Patch patch(party);
  Section top(patch, party);
  write_text(top, "name", before.name, after.name);
  write_text(top, "rules", before.rules, after.rules);
  write_number(top, "day", before.day, after.day);
  if (before.setting != after.setting) {
    top.within("setting", top.find("setting"),
               [&](Section& setting) { write_setting(setting, rules, before, after); });
  }
  write_items(top, "stock", before.stock, after.stock);
  write_characters(patch, top.find("characters").value_or(party), rules, before, after);
  return std::move(patch).apply();
}

}  // namespace rest

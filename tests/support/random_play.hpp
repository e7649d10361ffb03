#pragma once

// Parties and calls for properties, drawn from what any rules declare.

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <rapidcheck.h>

#include "rest/party_file.hpp"
#include "rest/request.hpp"
#include "rules/walk.hpp"
#include "text/json_write.hpp"
#include "text/suggest.hpp"

namespace rest::test {

using Texts = std::vector<std::string>;

/// A fourth character, the last, is dead.
inline constexpr std::array<std::string_view, 3> living{"Ada", "Bo", "Cy"};

inline int between(int least, int most) {
  return *rc::gen::resize(100, rc::gen::inRange(least, most + 1));
}

inline bool one_in(int cases) { return between(1, cases) == cases; }

template <class List>
const auto& one_of(const List& list) {
  return list[static_cast<Index>(between(0, static_cast<int>(list.size()) - 1))];
}

/// Adds some of the entries' ids, as JSON strings.
template <class Entries, class Pick>
void add_ids(Texts& texts, const Entries& entries, Pick pick) {
  for (const Entry& entry : entries) {
    if (entry.id.key != dead_condition && pick()) {
      texts.push_back(json::string(entry.id.text));
    }
  }
}

inline std::string random_sheet(const BoundRules& rules, std::string_view name, Texts conditions) {
  add_ids(conditions, rules.conditions, [] { return one_in(12); });
  Texts trainings;
  add_ids(trainings, rules.skills, [] { return one_in(2); });
  add_ids(trainings, rules.items, [] { return !one_in(8); });
  Texts features;
  add_ids(features, rules.features, [] { return one_in(3); });
  std::string tracks;
  for (const Track& track : rules.tracks) {
    const int most = std::min(track.max, one_in(4) ? 16 : 3);
    tracks += fmt::format(R"(, "{}": {})", track.id.text, between(track.min, most));
  }
  // Where the rules have classes, the character has a level in each, and every pool.
  std::string levels = R"("level": 5)";
  std::string pools;
  if (!rules.classes.empty()) {
    levels =
        fmt::format(R"("classes": {{"{}": 1}})", fmt::join(names_of(rules.classes), R"(": 1, ")"));
    for (const ResourceRule& pool : rules.resources) {
      const std::string& id = pool.id.text;
      pools += fmt::format(R"("{}": {{"left": 1, "max": 3}}, )",
                           pool.numbered ? id.substr(0, id.size() - 1) + "1" : id);
    }
  }
  return fmt::format(
      R"({{"name": "{}", {}, "hp": {}, "max_hp": 40, "temp_hp": 2,
      "hit_dice": {{"d10": {{"left": {}, "max": 3}}, "d6": {{"left": 2, "max": 2}}}},
      "abilities": {{"str": 9, "dex": 12, "con": {}, "int": 8, "wis": 14, "cha": 10}},
      "ability_damage": {{"wis": 2}}, "conditions": [{}], "proficiencies": [{}], "features": [{}],
      "resources": {{{}"dash": {{"left": 0, "max": 1, "recharge": "short"}},
                     "slots-1": {{"left": 1, "max": 4}}, "slots-2": {{"left": 0, "max": 2}},
                     "wand": {{"left": 0, "max": 7, "regain": "1d4"}},
                     "focus": {{"left": 1, "max": 9, "recharge": {{"short": "empty", "dawn": "1d3"}}}}}},
      "gear": {{"axe": {{"count": 1, "notches": 2, "kind": "weapon"}}, "bolts": {{"die": "d8"}}}}
      {}}})",
      name, levels, std::array{0, 9, 20, 35, 40}.at(static_cast<Index>(between(0, 4))),
      between(0, 3), between(7, 16), fmt::join(conditions, ", "), fmt::join(trainings, ", "),
      fmt::join(features, ", "), pools, tracks);
}

inline PartyFile random_file(const BoundRules& rules) {
  Texts stock;
  for (const ItemRule& item : rules.items) {
    stock.push_back(fmt::format(R"("{}": {})", item.id.text, between(0, 7)));
  }
  Texts sheets;
  for (const std::string_view name : living) {
    sheets.push_back(random_sheet(rules, name, {}));
  }
  sheets.push_back(random_sheet(rules, "Dee", {json::string(dead_condition)}));
  return PartyFile(Source{.name = "party.json",
                          .text = fmt::format(R"({{"stock": {{{}}}, "characters": [{}]}})",
                                              fmt::join(stock, ", "), fmt::join(sheets, ", "))});
}

/// As it would be typed.
inline std::string random_value(const BoundRules& rules, const Parameter& parameter) {
  using Kind = Parameter::Kind;
  switch (parameter.kind) {
    case Kind::choice:
      return one_of(parameter.choices).id.text;
    case Kind::flag:
      return "yes";
    case Kind::die:
      return fmt::format("d{}", 2 * between(2, 6));
    case Kind::hit_dice:
      return one_of(Texts{"1", "2", "1d6", "full"});
    case Kind::character:
      return std::string(one_of(living));
    case Kind::item:
      return one_in(4) ? "bolts" : "axe";
    case Kind::skill:
      return one_of(rules.skills).id.text;
    case Kind::text:
      return "old tales";
    default:
      return std::to_string(between(parameter.min, std::min(parameter.max, parameter.min + 4)));
  }
}

/// An activity with an option and arguments, without its WHO.
inline std::string random_choice(const BoundRules& rules, const Activity& activity) {
  Texts arguments;
  if (!activity.options.empty()) {
    arguments.push_back(one_of(activity.options).id.text);
  }
  for (const Parameter& parameter : activity.parameters) {
    if ((parameter.optional || parameter.preset) && one_in(2)) {
      break;
    }
    for (int count = between(parameter.fewest, parameter.most); count > 0; --count) {
      arguments.push_back(random_value(rules, parameter));
    }
  }
  return fmt::format("{}{}{}", activity.id.text, arguments.empty() ? "" : "=",
                     fmt::join(arguments, ","));
}

/// One of a procedure's activities, to some or all. The rules may refuse it.
inline Texts random_words(const BoundRules& rules, const Procedure& procedure) {
  std::vector<const Activity*> offered;
  for (const Activity& activity : rules.activities) {
    offered.insert(offered.end(), procedure.offers(activity) ? 1 + activity.options.size() : 0,
                   &activity);
  }
  Texts words(static_cast<Index>(between(0, std::min(8, 2 * static_cast<int>(offered.size())))));
  for (std::string& word : words) {
    word = fmt::format("{}:{}", one_in(6) ? "all" : one_of(living),
                       random_choice(rules, *one_of(offered)));
  }
  return words;
}

/// With inputs, but no words. A procedure comes up more often for each activity that it offers.
inline Call random_call(const BoundRules& rules) {
  std::vector<const Procedure*> procedures;
  for (const Procedure& procedure : rules.procedures) {
    const auto offered = std::ranges::count_if(
        rules.activities, [&](const Activity& activity) { return procedure.offers(activity); });
    procedures.insert(procedures.end(), 2 + static_cast<Index>(offered), &procedure);
  }
  const Procedure& procedure = *one_of(procedures);
  Call call{.procedure = procedure.id.text,
            .days = std::to_string(procedure.days == 0 ? 1 : between(1, 3)),
            .seed = std::to_string(between(0, 1'000'000))};
  for (const Parameter& input : rules.inputs) {
    if (one_in(input.optional ? 5 : 2)) {
      call.inputs.emplace_back(input.id.text, random_value(rules, input));
    }
  }
  if (!procedure.most_hours && one_in(4)) {
    call.inputs.emplace_back("hours", std::to_string((procedure.fewest_hours.number / 60) + 24));
  }
  if (can_have_fights(rules, procedure) && one_in(3)) {
    call.encounters.push_back(fmt::format("stock:ration-=1 {}:hp-={} +{}{}", one_of(living),
                                          between(0, 20), one_of(rules.conditions).id.text,
                                          one_of(Texts{"", "=9h", "=2d", "=long"})));
  }
  return call;
}

}  // namespace rest::test

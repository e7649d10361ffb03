// What class and level give in 5e-2014 and 5e-2024.

#include <array>

#include <fmt/format.h>

#include "evaluation/grants.hpp"
#include "model/recharge.hpp"
#include "rest/party_file.hpp"
#include "rest/rules.hpp"
#include "support/catch.hpp"
#include "support/game.hpp"

namespace rest::test {
namespace {

constexpr int top_level = 20;

/// For one with CON +2 and CHA +3. `classes` is as in "wizard 3/cleric 2".
Grants granted(const Rules& rules, std::string_view classes) {
  const PartyFile file(Source{"party.json", fmt::format(R"({{"characters": [{{"name": "Ada",
    "class": "{}", "hp": 1, "max_hp": 1, "abilities": {{"con": 14, "cha": 16}}}}]}})",
                                                        classes)});
  return grants_to(rules, file.read(rules), 0);
}

/// A digit for each level of spell slot.
std::string slot_digits(const Rules& rules, std::string_view classes) {
  std::string digits;
  for (const Resource& pool : granted(rules, classes).pools) {
    digits += pool.id.text.starts_with("spell-slots-") ? std::to_string(pool.max) : "";
  }
  return digits;
}

/// "LEVEL:MAX", and the recharge where that is new, for each level at which the pool changes.
std::string growth(const Rules& rules, std::string_view class_name, std::string_view pool_name) {
  std::string steps;
  Resource last{.recharge = {}};
  for (int level = 1; level <= top_level; ++level) {
    const Grants grants = granted(rules, fmt::format("{} {}", class_name, level));
    const auto found = find_key(grants.pools, Id(pool_name).key);
    const Resource pool = found ? grants.pools[*found] : Resource{.recharge = {}};
    if (pool != last) {
      steps += fmt::format("{}{}:{}", steps.empty() ? "" : " ", level, pool.max);
      steps += pool.recharge == last.recharge ? "" : " " + to_text(pool.recharge);
    }
    last = pool;
  }
  return steps;
}

TEST_CASE("5e: each class's pools, level by level") {
  struct Pool {
    std::string_view class_name;
    std::string_view name;
    std::string in_2014;
    std::string in_2024;
  };
  const auto each_level = [](int first, int factor, std::string_view recharge) {
    std::string steps = fmt::format("{}:{} {}", first, first * factor, recharge);
    for (int level = first + 1; level <= top_level; ++level) {
      steps += fmt::format(" {}:{}", level, level * factor);
    }
    return steps;
  };
  const std::string same = "as in 2014";
  const std::vector<Pool> pools{
      {"warlock", "pact-slots", "1:1 short 2:2 11:3 17:4", same},
      {"barbarian", "rage", "1:2 long 3:3 6:4 12:5 17:6", "1:2 short:1,long:all 3:3 6:4 12:5 17:6"},
      {"fighter", "second-wind", "1:1 short", "1:2 short:1,long:all 4:3 10:4"},
      {"cleric", "channel-divinity", "2:1 short 6:2 18:3", "2:2 short:1,long:all 6:3 18:4"},
      {"paladin", "channel-divinity", "3:1 short", "3:2 short:1,long:all 11:3"},
      {"druid", "wild-shape", "2:2 short", "2:2 short:1,long:all 6:3 17:4"},
      {"monk", "ki", each_level(2, 1, "short"), ""},
      {"monk", "focus-points", "", each_level(2, 1, "short")},
      {"fighter", "action-surge", "2:1 short 17:2", same},
      {"fighter", "indomitable", "9:1 long 13:2 17:3", same},
      {"bard", "bardic-inspiration", "1:3 long 5:3 short", same},
      {"paladin", "lay-on-hands", each_level(1, 5, "long"), same},
      {"sorcerer", "sorcery-points", each_level(2, 1, "long"), same},
      {"wizard", "arcane-recovery", "1:1 dawn", "1:1 long"},
      {"paladin", "divine-sense", "1:4 long", ""},
      {"rogue", "stroke-of-luck", "20:1 short", same},
      {"sorcerer", "innate-sorcery", "", "1:2 long"},
      {"ranger", "favored-enemy", "", "1:2 long 5:3 9:4 13:5 17:6"},
      {"sorcerer", "sorcerous-restoration", "", "5:1 long"},
      {"warlock", "magical-cunning", "", "2:1 long"},
      {"monk", "uncanny-metabolism", "", "2:1 long"},
      {"cleric", "divine-intervention", "", "10:1 long"}};
  const Rules old_rules = load_rules("5e-2014");
  const Rules new_rules = load_rules("5e-2024");
  for (const auto& [class_name, name, in_2014, in_2024] : pools) {
    CAPTURE(class_name, name);
    CHECK(growth(old_rules, class_name, name) == in_2014);
    CHECK(growth(new_rules, class_name, name) == (in_2024 == same ? in_2014 : in_2024));
  }
  CHECK(granted(old_rules, "rogue 19").pools.empty());
  CHECK(granted(new_rules, "rogue 19").pools.empty());
}

TEST_CASE("5e: spell slots") {
  constexpr std::array<std::string_view, top_level> full{
      "2",        "3",        "42",        "43",        "432",       "433",      "4331",
      "4332",     "43331",    "43332",     "433321",    "433321",    "4333211",  "4333211",
      "43332111", "43332111", "433321111", "433331111", "433332111", "433332211"};
  const bool revised = GENERATE(false, true);
  const Rules rules = load_rules(revised ? "5e-2024" : "5e-2014");
  for (std::size_t level = 1; level <= full.size(); ++level) {
    CAPTURE(revised, level);
    const auto slots = [&](const char* name) {
      return slot_digits(rules, fmt::format("{} {}", name, level));
    };
    for (const char* name : {"bard", "cleric", "druid", "sorcerer", "wizard"}) {
      CHECK(slots(name) == full.at(level - 1));
    }
    for (const char* name : {"paladin", "ranger"}) {
      CHECK(slots(name) == (level > 1 || revised ? full.at((level - 1) / 2) : ""));
    }
    CHECK(slots("warlock").empty());
  }
  CHECK(slot_digits(rules, "wizard 3/cleric 2/warlock 4") == "432");
  CHECK(slot_digits(rules, "paladin 5/fighter 3") == "42");
  CHECK(slot_digits(rules, "paladin 5/sorcerer 2") == (revised ? "432" : "43"));
  CHECK(slot_digits(rules, "paladin 3/ranger 3") == (revised ? "43" : "3"));
}

TEST_CASE("5e: hit dice and average hit points") {
  const Rules rules = load_rules(GENERATE("5e-2014", "5e-2024"));
  const std::vector<std::pair<std::string, int>> dice{
      {"sorcerer", 6}, {"wizard", 6},  {"bard", 8},     {"cleric", 8},
      {"druid", 8},    {"warlock", 8}, {"monk", 8},     {"rogue", 8},
      {"paladin", 10}, {"ranger", 10}, {"fighter", 10}, {"barbarian", 12}};
  for (const auto& [name, sides] : dice) {
    CHECK(granted(rules, name + " 3").hit_dice == std::vector<HitDice>{{sides, 3, 3}});
  }
  CHECK(granted(rules, "wizard 6").hit_points == 38);
  CHECK(granted(rules, "fighter 1/wizard 2").hit_points == 24);
}

}  // namespace
}  // namespace rest::test

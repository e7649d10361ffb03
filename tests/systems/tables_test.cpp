// Tables, and inputs that are rolled.

#include "support/catch.hpp"
#include "support/house.hpp"

namespace rest::test {
namespace {

constexpr std::string_view tables = R"json("tables": {
  "rages": {"by": "level", "rows": {"3-11": 3, "1-2": 2, "12": 4, "13+": "{level}"}},
  "meals": {"by": "if(hp > 15, 'large', 'small')", "rows": {"Large": 4}},
  "skies": {"roll": "d6", "rows": {"1–3": "fair", "4-5": "rain", "6": "storm"}},
  "mood": {"roll": "d6 + y", "rows": {"2-": -1, "3-5": 0, "6-7": 1}},
  "loot": {"roll": "d4", "rows": {"1-2": {"gold": 1, "gems": 2}, "3": {"gold": "1d6"}, "4": {"gold": 9, "roll": "hoard"}}},
  "hoard": {"roll": "d100", "rows": {"01-99": {"gems": 7, "note": "a hoard"}, "00": {"gems": 50}}},
  "mishaps": {"roll": "d66", "rows": {"11-26": {"note": "ants", "do": {"lower": "stock.ration"}},
                                      "31-65": [{"lower": "hp"}], "66": {"do": {"times": 2, "roll": "mishaps"}}}}},
  "items": {"ration": {}},)json";

Game doing(std::string_view effects) {
  return solo("\"do\": [" + std::string(effects) + "]", tables);
}

TEST_CASE("a table is looked up by a number or a word") {
  doing(R"({"set": "x", "to": "rages"})")
      .play({{"nap", "", "Ada.x=3"},
             {"nap Ada:level=2", "", "Ada.x=2"},
             {"nap Ada:level=12", "", "Ada.x=4"},
             {"nap Ada:level=20", "", "Ada.x=20"},
             {"nap Ada:level=0", "", "exit=3", "has no value"}});
  doing(R"json({"set": "x", "to": "either(meals, 1)"})json")
      .play({{"nap", "", "Ada.x=1"}, {"nap Ada:hp=16", "", "Ada.x=4"}});
}

TEST_CASE("a roll past the end takes the nearest row") {
  doing(R"({"set": "x", "to": "mood"})")
      .play({{"nap", "1", "Ada.x=-1"}, {"nap Ada:y=9", "1", "Ada.x=1"}});
}

TEST_CASE("a table is rolled once for each use") {
  doing(
      R"json({"set": "x", "to": "loot.gold * 10 + either(loot.gems, 0)"}, {"set": "y", "to": "given(loot.gems)"})json")
      .play({{"nap", "1", "Ada.x=12 Ada.y=1"},
             {"nap", "3,5", "Ada.x=50 Ada.y=0"},
             {"nap", "4,100", "Ada.x=140"}});
  doing(R"({"times": 2, "raise": "x", "by": "loot.gold"})").play({{"nap", "1,4", "Ada.x=10"}});
  doing(
      R"({"roll": "loot"}, {"times": 2, "raise": "x", "by": "loot.gems"}, {"roll": "loot"}, {"set": "y", "to": "loot.gems"})")
      .play({{"nap", "4,1,2", "Ada.x=14 Ada.y=2", "a hoard"}});
  trio(R"("do": {"set": "x", "to": "mood"})", tables)
      .play({{"nap", "1,3,6", "Ada.x=-1 Bo.x=0 Cy.x=1"}});
}

TEST_CASE("a row says its word, and does its effects") {
  doing(R"({"roll": "skies"}, {"when": "skies == 'rain'", "raise": "x"})")
      .play({{"nap", "4", "Ada.x=1", "rain"}, {"nap", "3", "Ada.x=0", "fair"}});
  doing(R"({"roll": "mishaps"})")
      .play({{"nap", "2,6", "stock.ration=2", "ants"},
             {"nap", "6,6,3,1,1,1", "Ada.hp=9 stock.ration=2"}});
}

TEST_CASE("an input that nobody gives is rolled each night") {
  solo(R"("needs": {"calm": "sky != 'storm'"}, "do": {"raise": "x", "by": "sky.chill + wind"})",
       R"("tables": {"sky": {"roll": "d6", "rows": {"1-3": "fair", "4-5": "rain", "6": "storm"}}},
          "inputs": {"sky": {"default": {"roll": "sky"}, "choices": {"fair": {"chill": 0}, "rain": {"chill": 10}, "storm": {"chill": 50}}},
                     "wind": {"default": {"roll": "d4"}, "max": 3}, "unread": {"default": {"roll": "d20"}}},)")
      .play({{"nap", "4,2", "Ada.x=12", "rain"},
             {"nap --days 2", "1,4,5,1", "Ada.x=14"},
             {"nap --sky rain", "1", "Ada.x=11"},
             {"nap --sky fair --wind 2", "", "Ada.x=2"},
             {"nap", "6,1", "Ada.x=0", "needs calm"},
             {"nap --sky storm", "", "exit=1", "needs calm"}});
}

}  // namespace
}  // namespace rest::test

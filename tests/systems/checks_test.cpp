// Checks that a rule file defines.

#include "support/catch.hpp"
#include "support/house.hpp"

namespace rest::test {
namespace {

constexpr std::string_view kinds = R"json("checks": {
  "graded": {"roll": "d20", "shift": "(natural == 20) - (natural == 1)",
             "results": {"Great Success": "total >= dc + 10", "success": "total >= dc",
                         "failure": "total > dc - 10", "fiasco": true}},
  "under": {"roll": "d20", "results": {"success": "natural <= score", "failure": true}},
  "bands": {"roll": "2d6", "results": {"full": "total >= 10", "partial": "total >= 7", "miss": true}},
  "in-six": {"roll": "d6", "results": {"success": "natural <= dc", "failure": true}},
  "pool": {"roll": "hits(bonus, 6, 6)", "results": {"success": "natural >= dc", "failure": true}}},)json";

constexpr std::string_view plain_branches =
    R"(, "success": {"set": "x", "to": 1}, "failure": {"set": "x", "to": -1})";

Game checking(std::string_view keys, std::string_view branches = plain_branches) {
  return solo("\"check\": {" + std::string(keys) + "}" + std::string(branches), kinds);
}

TEST_CASE("a check has as many results as its kind, and a shift") {
  checking(R"("kind": "graded", "save": "con", "dc": "y")",
           R"(, "great success": {"set": "x", "to": 2},
           "success": {"set": "x", "to": 1}, "failure": {"set": "x", "to": -1}, "fiasco": {"set": "x", "to": -2})")
      .play({{"nap Ada:y=10", "18", "Ada.x=2"},
             {"nap Ada:y=10", "17", "Ada.x=1"},
             {"nap Ada:y=15", "4", "Ada.x=-1"},
             {"nap Ada:y=15", "3", "Ada.x=-2"},
             {"nap Ada:y=30", "20", "Ada.x=1"},
             {"nap Ada:y=2", "1", "Ada.x=-1"},
             {"nap Ada:y=5", "20", "Ada.x=2"},
             {"nap Ada:y=30", "1", "Ada.x=-2"}});
}

TEST_CASE("a result with no effects of its own is a success or a failure") {
  checking(R"("kind": "graded", "save": "con", "dc": 12)")
      .play({{"nap", "20", "Ada.x=1"}, {"nap", "1", "Ada.x=-1"}});
  checking(
      R"("kind": "bands", "save": "con")",
      R"(, "partial": {"set": "x", "to": "natural * 100 + total"}, "success": {"set": "x", "to": 1})")
      .play({{"nap", "4,4", "Ada.x=1 dcs=7"},
             {"nap", "2,3", "Ada.x=507"},
             {"nap", "2,2", "Ada.x=0"}});
}

TEST_CASE("a roll under a score has no bonus, and advantage keeps the lower") {
  checking(R"("kind": "under", "save": "con")")
      .play({{"nap", "14", "Ada.x=1 totals=14 dcs=14"},
             {"nap Ada:ability_damage.con=1", "14", "Ada.x=-1 dcs=13"}});
  checking(R"("kind": "under", "skill": "stealth", "adjust": {"dark": {"with": "advantage"}})")
      .play({{"nap", "19,10", "Ada.x=1 totals=10"}});
  checking(R"("kind": "bands", "skill": "dex", "adjust": {"dark": {"with": "disadvantage"}})")
      .play({{"nap", "6,6,1,5", "Ada.x=-1 totals=6"}});
}

TEST_CASE("advantage keeps the better result, however that is written") {
  solo(
      R"("check": {"kind": "low", "dc": 9, "adjust": {"bane": {"with": "disadvantage"}}}, "success": {"raise": "x"})",
      R"("checks": {"low": {"roll": "d20", "results": {"success": "natural == 1 or natural <= dc", "failure": true}}},)")
      .play({{"nap", "3,18", "Ada.x=0"}, {"nap", "18,3", "Ada.x=0"}, {"nap", "3,4", "Ada.x=1"}});
}

TEST_CASE("a result may ask what the dice show") {
  solo(
      R"("check": {"skill": "stealth"}, "critical": {"set": "x", "to": 2}, "success": {"set": "x", "to": 1})",
      R"json("checks": {"usual": {"roll": "highest(skills.stealth, 6)",
           "results": {"critical": "showing(6) >= 2", "success": "natural >= 4", "failure": true}}},)json",
      R"({"skills": {"stealth": 3}})")
      .play(
          {{"nap", "6,1,6", "Ada.x=2"}, {"nap", "6,5,5", "Ada.x=1"}, {"nap", "3,3,3", "Ada.x=0"}});
}

TEST_CASE("a flat check needs no character, and takes only its own adjustments") {
  solo(
      R"("for": "party", "check": {"kind": "in-six", "dc": 2}, "success": {"on": "all", "raise": "x"})",
      kinds)
      .play({{"nap", "2", "Ada.x=1"}, {"nap", "3", "Ada.x=0"}});
  solo(R"("check": {"kind": "usual", "dc": 11, "adjust": {"luck": {"by": 1}}})",
       R"("adjust": {"tired": {"by": -5}},)")
      .play({{"nap", "10", "totals=11"}});
}

TEST_CASE("a pool counts sixes") {
  checking(R"("kind": "pool", "skill": "con", "dc": 2, "adjust": {"help": {"by": "y"}})")
      .play({{"nap", "6,5", "Ada.x=-1 totals=1"}, {"nap Ada:y=1", "6,1,6", "Ada.x=1 totals=2"}});
}

TEST_CASE("adjustments and the DC may be rolled, before the check") {
  checking(R"("save": "con", "dc": "d10 + 5", "adjust": {"blessed": {"by": "d4"}})")
      .play({{"nap", "3,9,9", "sides=4,10 totals=14 dcs=14 Ada.x=1"}});
}

TEST_CASE("a check with no rolls to fail succeeds") {
  checking(R"("save": "con", "dc": 12, "times": "y")")
      .play({{"nap", "", "Ada.x=1"}, {"nap Ada:y=3", "15,2", "Ada.x=-1"}});
}

TEST_CASE("changing the usual check changes the shipped ones") {
  Game(
      R"({"extends": "ashkrim", "checks": {"usual": {"roll": "2d10", "results": {"triumph": "natural == 20", "success": "total >= dc", "failure": true}}}})",
      {hero("Ada", {R"({"wilderness_days": 20})"})})
      .play({{"travel", "10,10", "Ada.con_lost=0"}, {"travel", "4,5", "Ada.con_lost=1"}});
}

}  // namespace
}  // namespace rest::test

// Features: what only some characters have.

#include "support/catch.hpp"
#include "support/house.hpp"

namespace rest::test {
namespace {

TEST_CASE("a feature comes from the sheet or a formula, and follows its step") {
  solo(R"("when": "hp > 0", "do": {"set": "x", "to": 1})", R"json("features": {"keen": {
       "from": "levels('scout') >= 4", "also": "sharp", "in": "own", "do": {"set": "x", "to": "x + 10"}}},)json")
      .play({{"nap", "", "Ada.x=1"},
             {"nap Ada:features+=Sharp", "", "Ada.x=11"},
             {"nap Ada:class=scout", "", "Ada.x=11"},
             {"nap Ada:class=scout level=3", "", "Ada.x=1"},
             {"nap 'Ada:class=Bard 1 / Scout 4'", "", "Ada.x=11"},
             {"nap 'Ada:class=Bard 4 / Scout 1'", "", "Ada.x=1"},
             {"nap Ada:class=scout hp=0", "", "Ada.x=0"}});
  trio(R"("for": "party")",
       R"("features": {"hale": {"from": "hp > 15", "in": "own", "do": {"raise": "x"}}},)")
      .play({{"nap", "", "Ada.x=0 Bo.x=1 Cy.x=1"}});
}

TEST_CASE("features change a value in the file's order") {
  solo(
      "",
      R"("features": {"hardy": {"values": {"die_heals": "die_heals + 1"}}, "charm": {"values": {"die_heals": "2 * die_heals"}}},)")
      .play({{"nap Ada:heal=1", "3", "Ada.hp=15"},
             {"nap Ada:features+=charm heal=1", "3", "Ada.hp=20"},
             {"nap Ada:features=charm,hardy heal=1", "3", "Ada.hp=22"}});
  solo(
      R"("for": "party", "do": [{"raise": "stock.ration", "by": "share"}, {"on": "all", "set": "x", "to": "share"}])",
      R"("items": {"ration": {}}, "values": {"share": 1}, "features": {"greedy": {"from": true, "values": {"share": "hp"}}},)")
      .play({{"nap", "", "stock.ration=4 Ada.x=10"}});
}

TEST_CASE("a feature adjusts checks") {
  solo(R"("check": {"save": "con"})",
       R"("features": {"tough": {"adjust": {"tough": {"when": "hp < 20", "by": 5}}}},)")
      .play({{"nap", "1", "totals=3"},
             {"nap Ada:features+=tough", "1", "totals=8"},
             {"nap Ada:features+=tough hp=20", "1", "totals=3"}});
}

TEST_CASE("a feature unlocks an activity") {
  trio(
      "",
      R"("activities": {"chant": {"in": "pause", "do": {"raise": "x"}}, "hum": {"in": "pause", "unasked": "all", "do": {"raise": "y"}}},
              "features": {"cantor": {"unlocks": ["chant", "hum"]}},)")
      .play({{"nap Ada:chant", "", "exit=1", "Ada:features+=cantor"},
             {"nap Bo:features+=cantor all:chant", "", "Ada.x=0 Bo.x=1"},
             {"nap Bo:features+=cantor", "", "Ada.y=0 Bo.y=1 skipped="}});
}

}  // namespace
}  // namespace rest::test

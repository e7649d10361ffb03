// Blocks inside blocks, repeats, pools, and the functions that go with them.

#include "support/catch.hpp"
#include "support/house.hpp"

namespace rest::test {
namespace {

constexpr std::string_view caster = R"({"resources": {
  "spell-slots-1": {"left": 0, "max": 4}, "Spell Slots 3": {"left": 0, "max": 3},
  "spell-slots-2": {"left": 2, "max": 3}, "focus": {"left": 1, "max": 2, "recharge": "short"},
  "wand": {"left": 0, "max": 5, "recharge": "none"}}})";
constexpr std::string_view pools = R"("resources": {"focus": {}, "ki": {}, "spell-slots-N": {}},)";

TEST_CASE("a block has a step's keys") {
  solo(R"("do": [{"when": "hp < 20", "otherwise": "too well", "uses": "ration",
                  "check": {"save": "con", "dc": 10}, "success": {"raise": "x"}, "failure": {"raise": "y"}},
                 {"raise": "hp"}])",
       R"("items": {"ration": {}},)")
      .play({{"nap", "8", "Ada.x=1 Ada.y=0 stock.ration=2 Ada.hp=11"},
             {"nap", "7", "Ada.x=0 Ada.y=1"},
             {"nap Ada:hp=20", "", "stock.ration=3 Ada.hp=21", "too well"},
             {"nap stock:ration=0", "", "Ada.x=0 Ada.hp=11", "needs one ration"}});
}

TEST_CASE("times repeats an effect, and its test") {
  solo(R"("do": {"times": "hours", "when": "d6 == 1", "raise": "x", "by": "attempt"})")
      .play({{"nap", "1,4,1", "Ada.x=4"}});
  solo(R"("do": {"times": "d4 - 2", "raise": "x"})")
      .play({{"nap", "4", "Ada.x=2"}, {"nap", "1", "Ada.x=0"}});
  solo(R"("do": [{"times": 3, "check": {"save": "con", "dc": "10 + attempt"}, "into": "wins"},
                 {"set": "x", "to": "wins"}])",
       R"("scratch": {"wins": {}},)")
      .play({{"nap", "10,10,10", "dcs=11,12,13 Ada.x=2"}});
}

TEST_CASE("no rule file runs for ever") {
  solo(R"("do": {"times": "hp * 101", "raise": "x"})")
      .play({{"nap", "", "exit=3", "limit of 1000 times"}});
  solo(
      R"("do": {"times": 1000, "do": {"times": 1000, "do": {"times": 1000, "when": "false", "raise": "x"}}})")
      .play({{"nap", "", "exit=1", "limit of 4000000"}});
  solo(R"("do": {"roll": "loop"})",
       R"("tables": {"loop": {"by": "1", "rows": {"1": {"roll": "loop"}}}},)")
      .play({{"nap", "", "exit=3", "limit of 32"}});
}

TEST_CASE("one character is picked at random, among those who may be") {
  trio(R"("for": "party", "do": {"on": "random", "raise": "x"})")
      .play({{"nap", "2", "sides=3 Ada.x=0 Bo.x=1 Cy.x=0"},
             {"nap Ada:+dead", "2", "sides=2 Cy.x=1"}});
  trio(
      R"("for": "party", "do": {"on": "random", "among": "hp > 15", "check": {"save": "con", "dc": 10}, "failure": {"raise": "x"}})")
      .play({{"nap", "2,1", "checkers=Cy Cy.x=1"},
             {"nap Cy:hp=1", "1", "Bo.x=1"},
             {"nap all:hp=1", "", "Bo.x=0"}});
}

TEST_CASE("under on, a formula can name the one who acts") {
  trio("", R"json("activities": {"tend": {"in": "pause", "takes": {"patient": {"is": "character"}},
           "do": {"on": "patient", "set": "x", "to": "hp - actor(hp) + self"}}},)json")
      .play({{"nap Ada:tend=Cy", "", "Cy.x=20"}, {"nap Bo:tend=Bo", "", "Bo.x=1"}});
  trio(R"json("do": {"on": "all", "when": "not self", "raise": "x", "by": "actor(hp)"})json")
      .play({{"nap", "", "Ada.x=50 Cy.x=30"}});
}

TEST_CASE("a pool is a number like any other") {
  solo(
      R"("do": [{"raise": "resources.focus", "by": 5}, {"set": "x", "to": "resources.focus + resources.spell_slots_3.max"},
                 {"raise": "resources.ki", "by": "d6"}, {"set": "y", "to": "resources.ki.max"}])",
      pools, caster)
      .play({{"nap", "", "Ada.resources.focus=2 Ada.x=5 Ada.y=0"}});
  solo(R"("do": {"lower": "resources.spell-slots-2.max", "by": 2})", pools, caster)
      .play({{"nap", "", "Ada.resources.spell-slots-2=1 Ada.resources.spell-slots-2.max=1"}});
  solo(R"("do": {"spend": "resources.spell-slots-2", "count": 9, "then": {"raise": "x"}})", pools,
       caster)
      .play({{"nap", "", "Ada.x=2 Ada.resources.spell-slots-2=0"}});
}

TEST_CASE("an activity may use a pool") {
  solo(
      "",
      std::string(pools) +
          R"("activities": {"pray": {"in": "pause", "uses": "resources.focus", "do": {"raise": "x"}}},)",
      caster)
      .play({{"nap Ada:pray", "", "Ada.x=1 Ada.resources.focus=0"},
             {"nap Ada:pray pray", "", "exit=1", "the last focus is spoken for"},
             {"nap Ada:resources.focus=0 pray", "", "exit=1", "needs one focus"}});
}

TEST_CASE("each goes through a family, a period or an argument") {
  solo(R"json("do": {"each": "spell-slots-N", "set": "x", "to": "x * 10 + pool.n"})json", pools,
       caster)
      .play({{"nap", "", "Ada.x=321"}});
  solo(
      R"("do": {"each": "spell-slots-N", "first": "smallest", "set": "x", "to": "x * 10 + pool.n"})",
      pools, caster)
      .play({{"nap", "", "Ada.x=123"}});
  solo(
      R"json("do": [{"each": "long", "raise": "pool", "by": "ceil(pool.max / 2)"}, {"set": "x", "to": "sum('long', pool)"}])json",
      pools, caster)
      .play({{"nap", "",
              "Ada.resources.spell-slots-1=2 Ada.resources.focus=2 Ada.resources.wand=0 Ada.x=9"}});
  solo("", R"json("activities": {"add": {"in": "pause", "takes": {"parts": {"many": [1, 3]}},
           "needs": {"at most 9": "sum(parts, parts) <= 9"}, "do": {"each": "parts", "set": "x", "to": "x * 10 + parts"}}},)json")
      .play(
          {{"nap Ada:add=4,2", "", "Ada.x=42"}, {"nap Ada:add=4,2,4", "", "exit=1", "at most 9"}});
}

TEST_CASE("what is spent goes into its number at once") {
  solo(R"("do": {"spend": "ration", "count": 3, "while": "n < 1", "into": "n"})",
       R"("items": {"ration": {}}, "scratch": {"n": {}},)")
      .play({{"nap", "", "stock.ration=2"}});
}

TEST_CASE("a track can be spent") {
  solo(R"("do": {"spend": "x", "count": 3, "then": {"raise": "y"}})")
      .play({{"nap Ada:x=2", "", "Ada.x=0 Ada.y=2"}, {"nap Ada:x=-2", "", "Ada.x=-2 Ada.y=0"}});
}

TEST_CASE("a usage die that was used up comes back as a d4") {
  solo(R"("do": {"raise": "gear.food.die", "by": 2})", R"("items": {"food": {}},)",
       R"({"gear": {"food": {"count": 1, "die": "d8"}}})")
      .play({{"nap", "", "Ada.gear.food.die=d12"},
             {"nap Ada:gear.food=0", "", "Ada.gear.food=1 Ada.gear.food.die=d6"}});
}

TEST_CASE("what the best does unasked falls to one who has time") {
  Game(
      R"({"tracks": {"x": {}}, "procedures": {"nap": {"most_tasks": 1, "steps": ["pause"]}}, "activities": {
          "roam": {"in": "pause"}, "pitch": {"in": "pause", "unasked": "best", "check": {"skill": "con"}}}})",
      {hero("Ada"), hero("Bo", {R"({"abilities": {"con": 8}})"})})
      .play({{"nap", "1", "checkers=Ada"}, {"nap Ada:roam", "1", "checkers=Bo"}});
}

TEST_CASE("small things") {
  const auto x_is = [](std::string_view formula) {
    return trio(R"("do": {"on": "all", "set": "x", "to": ")" + std::string(formula) +
                R"("}, "for": "party")");
  };
  x_is("sum(hp) + sum(hp > 10)").play({{"nap", "", "Ada.x=62"}, {"nap Cy:+dead", "", "Ada.x=31"}});
  x_is("sum(x) + 1").play({{"nap", "", "Ada.x=1 Bo.x=2 Cy.x=4"}});
  x_is("ceil(hp / 4) * 10 + ceil(-hp / 20)").play({{"nap", "", "Ada.x=30 Bo.x=49 Cy.x=79"}});
  x_is("ceil(duration / 2h)").play({{"nap", "", "Ada.x=2"}});
  solo(R"("do": {"set": "x", "to": "d66"})").play({{"nap", "6,1", "sides=6,6 Ada.x=61"}});
  solo(
      R"json("do": {"set": "x", "to": "hits(3, 6, 5) * 100 + highest(2, 8) * 10 + lowest(2, 8)"})json")
      .play({{"nap", "5,4,6,2,7,4,3", "Ada.x=273"}});
  solo(R"("do": {"note": "{if(hp > 15, 'hale', 'sore')}, with {2d6} gold"})")
      .play({{"nap", "3,4", "sides=6,6", "sore, with 7 gold"}});
  solo(R"("do": {"give": "omen", "detail": "{d20} and {d20}"})", R"("conditions": {"omen": {}},)")
      .play({{"nap", "3,19", "'Ada.conditions.omen.detail=3 and 19'"},
             {"nap Ada:+omen", "", "Ada+omen"}});
  solo(R"("do": [{"lower": "n", "by": 9}, {"set": "x", "to": "n"}])",
       R"("scratch": {"n": {"min": -5}},)")
      .play({{"nap", "", "Ada.x=-5"}});
}

TEST_CASE("a file's own names go before those that the language gained") {
  solo(
      R"("check": {"save": "con", "dc": "dc"}, "success": {"set": "x", "to": "dc + bonus + pool"})",
      R"("inputs": {"dc": {"default": 12}}, "values": {"bonus": 100, "pool": 1000, "natural": 0},)")
      .play({{"nap", "10", "Ada.x=1112"}, {"nap --dc 13", "10", "Ada.x=0"}});
}

}  // namespace
}  // namespace rest::test

// Days of several procedures, and the words that a night at the table needs.

#include "support/catch.hpp"
#include "support/game.hpp"

namespace rest::test {
namespace {

Game on_the_road() {
  return {"survival",
          {hero("Ada", {R"({"routine": {"long": ["relax=inspiration", "heal=1"]}})"}),
           hero("Bo", {R"({"abilities": {"str": 10, "dex": 10, "con": 14, "int": 10, "wis": 18,
                                         "cha": 10}})"})},
          R"({"ration": 20, "water": 20})"};
}

Game in_camp() {
  return {"ashkrim",
          {hero("Ada", {R"({"wilderness_days": 14})"}), hero("Bo"),
           hero("Cy", {R"({"conditions": ["away"], "routine": {"camp": ["forage"]}})"})},
          R"({"ration": 6})"};
}

Game with_pools() {
  return {"5e-2014",
          {hero("Ada", {R"({"resources": {
             "spell-slots-2": {"left": 3, "max": 3}, "spell-slots-3": {"left": 2, "max": 2},
             "wand-of-webs": {"left": 7, "max": 7}, "level-drain": {"left": 1, "max": 1}}})"}),
           hero("Bo")}};
}

TEST_CASE("table: procedures joined by commas are one day") {
  on_the_road().play({
      {"travel,long Ada:routine.long= --days 2", "20,20,20,20,20,20",
       "day=2 Bo.hunger=0 stock.ration=12"},
      {"travel,long Ada:relax=fatigue --hours 10,9", "20,20,20,20", "day=1 Ada.fatigue=0"},
      {"travel,travel", "", "day=0 Bo.fatigue=4 stock.ration=16"},
  });
  on_the_road().rejects({"travel,lung", "travel,short --days 2", "travel,short Ada:forage",
                         "travel,long --hours 8,8,8"});
  on_the_road().refuses({"travel,long --hours 20", "travel,long Ada:cook=stretch"});
  // The short rest is judged on the dice that the long one gives back.
  Game(R"({"extends": "5e-2014", "steps": {"trance-pause": null}})", {hero("Ada")})
      .play({{"long,short Ada:hit_dice=0 heal=1", "", "Ada.hp=40"}});
}

TEST_CASE("table: faces go to what they were rolled for") {
  in_camp().play({
      {"camp Ada:forage rolls.forage=18,3", "20", "stock.ration=7 Ada.con_lost=0"},
      {"camp Ada:forage rolls=1,2 rolls.forage=18 Bo:forage", "1", "stock.ration=6 Ada.con_lost=1"},
      {"camp Ada:rolls.exposure=1 Bo:forage", "1", "Ada.con_lost=1"},
      {"camp Ada:rolls.forage=18", "20", "Ada.con_lost=0", "for forage left over: 18"},
  });
  in_camp().rejects({"camp Ada:rolls.froage=18", "town Ada:rolls.forage=18"});
}

TEST_CASE("table: an encounter takes any edit") {
  in_camp().play({
      {"camp --interruptions 1 --encounter 'stock:ration-=5 Bo:gear.fang+=1 resources.luck=1/2'",
       "20,20,20", "stock.ration=0 Bo.fatigue=1 Bo.gear.fang=1 Bo.resources.luck=1"},
      {"camp --interruptions 1 --except Ada --encounter all:hp-=9", "1",
       "Ada.hp=10 Bo.hp=1 Cy.hp=10"},
  });
  in_camp().rejects({"camp --encounter party:+Di", "camp --encounter Ada:forage"});
  with_pools().play({
      {"short --encounter 'Ada:hp-=4 slots-3-=1' --encounter Ada:hp-=1", "",
       "Ada.hp=5 Ada.resources.spell-slots-3=1"},
      {"long --encounter Ada:hp-=4", "", "Ada.hp=40"},
  });
}

TEST_CASE("table: one who fasts leaves the food to the others") {
  in_camp().play({{"camp stock:ration=1 Ada:fast", "20", "Ada.fatigue=1 Bo.fatigue=0"}});
  on_the_road().play({{"travel,long Ada:fast relax=fatigue", "20,20,20,20",
                       "Ada.hunger=2 Ada.thirst=0 Bo.hunger=0 stock.ration=18"}});
}

TEST_CASE("table: free activities leave a routine's tasks, and all: picks the best") {
  on_the_road().play({
      {"long Ada:lookout", "20,20,20,20", "Ada.inspiration=1 checkers=Ada,Bo,Ada,Ada"},
      {"long all:lookout", "20,20,20,20", "Ada.inspiration=1 checkers=Ada,Bo,Bo,Ada"},
      {"long all:lookout Ada:lookout", "20,20,20,20", "checkers=Ada,Bo,Ada,Ada"},
      {"long Ada:relax=fatigue", "20,20,20,20", "Ada.inspiration=0"},
  });
}

TEST_CASE("table: the day goes on without those who are away") {
  in_camp().play({
      {"camp", "20", "day=1 stock.ration=4 Cy.wilderness_days=0 Cy.hp=10"},
      {"camp --except Ada all:hp=1", "", "day=1 stock.ration=5 Ada.hp=10 Cy.hp=10 Bo.hp=7"},
      {"travel all:-away", "20", "Cy.wilderness_days=1"},
  });
  in_camp().refuses({"camp Cy:watch", "camp --only Cy"});
  in_camp().rejects({"camp --except Bo Bo:watch", "camp --except Zed"});
}

TEST_CASE("table: a pool goes by a beginning or an ending") {
  with_pools().play({
      {"short Ada:slots-3-=2 wand-=1 webs.max=9", "",
       "Ada.resources.spell-slots-3=0 Ada.resources.wand-of-webs=6 "
       "Ada.resources.wand-of-webs.max=9"},
      {"short all:wand=2", "", "Ada.resources.wand-of-webs=2"},
      {"short Ada:level=4", "", "Ada.level=4 Ada.resources.level-drain=1"},
      {"short Bo:resources.luck=3 luck-=1", "", "Bo.resources.luck=2", "recharge is long"},
      {"short Ada:spell-=1", "", "exit=2", "spell-slots-2 or spell-slots-3"},
      {"short Ada:staff-=1", "", "exit=2", "spell-slots-3 and wand-of-webs"},
      {"short Ada:resources.staff-=1", "", "exit=2", "wand-of-webs"},
  });
  with_pools().rejects({"short Bo:wand-=1", "short all:staff-=1", "short Ada:wand"});
}

}  // namespace
}  // namespace rest::test

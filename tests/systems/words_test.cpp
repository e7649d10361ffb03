// What the words of a call do: edits, their limits, routines and who takes part.

#include "support/catch.hpp"
#include "support/game.hpp"

namespace rest::test {
namespace {

Game namesakes() {
  return {"mental-drain",
          {hero("Ada", {R"({"temp_hp": 3, "gear": {"torch": 2}})", empty_pools}), hero("Adam"),
           hero("Cy", {R"({"conditions": ["dead"]})"}), hero("Zoë O'Hara")},
          R"({"ration": 1})"};
}

Game with_routine() {
  return {"ashkrim",
          {hero("Ada", {R"({"routine": {"long": ["prayer", "revelry"]}})"}), hero("Bo")},
          R"({"ration": 9})"};
}

TEST_CASE("words: who") {
  namesakes().play({
      {"short ADA:hp=1 adam:hp=2 drain=9", "", "Ada.hp=1 Adam.hp=2 Adam.drain=6"},
      {"short z:heal=1", "1", "sides=8"},
      {"short ZOE\u0308:heal=1", "1", "sides=8"},
      {"short 'zoë ohara:heal=1'", "1", "sides=8"},
  });
  namesakes().rejects({"short Ad:heal", "short Eve:heal", "short heal", "short Ada:hael"});
}

TEST_CASE("words: edits") {
  namesakes().play({
      {"short Ada:hp=9/12 con=12 ability_damage.str=2 gear.torch-=1 stock:ration+=6", "",
       "Ada.hp=9 Ada.max_hp=12 Ada.abilities.con=12 Ada.ability_damage.str=2 Ada.gear.torch=1 "
       "stock.ration=7"},
      {"short Ada:resources.long=2 resources.long-=1 resources.none.max=5", "",
       "Ada.resources.long=1 Ada.resources.none.max=5"},
      {"long Ada:drain+=20 --days 2", "", "Ada.drain=8"},
      {"short stock:chalk=2", "", "stock.chalk=2", "new item"},
  });
}

TEST_CASE("words: limits apply once after all edits") {
  namesakes().play({
      {"short Ada:hp-=7", "", "Ada.hp=6 Ada.temp_hp=0"},
      {"short Ada:hp+=99 stock:ration-=5", "", "Ada.hp=40 stock.ration=0"},
      {"short Adam:hp-=15 hp+=8 Ada:hp=45 max_hp=50", "", "Adam.hp=3 Ada.hp=45"},
  });
  namesakes().rejects({"short Ada:hp=41", "short Ada:drain=-1", "short Ada:resources.long=3",
                       "short stock:raton=1", "short Ada:+poisned"});
}

TEST_CASE("words: joining and leaving") {
  namesakes().play({
      {"long party:-Adam party:-Zoë party:+Eve Eve:hp=1/30 level=1 hit_dice=d6 con=12 heal=1", "2",
       "names=Ada,Cy,Eve Eve.hp=11"},
  });
  namesakes().rejects({"short party:+ada", "short party:+All All:hp=1/1", "short party:+Eve",
                       "short party:-Eve", "short party:-Adam Adam:heal"});
}

TEST_CASE("words: a flag overrides the setting for one call") {
  namesakes().play({
      {"extended setting:place=wilds --place safe", "", "setting.place=wilds Ada.hp=40"},
  });
  namesakes().refuses({"extended setting:place=wilds"});
  namesakes().rejects({"short setting:place=moon", "short setting:plaec=safe"});
}

TEST_CASE("words: only") {
  namesakes().play({
      {"long --only Ada,Z", "", "Ada.hp=20 Adam.hp=10 day=0"},
      {"short --only Adam all:heal=1", "1", "Ada.hp=10 Adam.hp=13"},
  });
  namesakes().rejects({"short --only Eve", "short --only Ada Adam:heal"});
}

TEST_CASE("words: the dead change only by an edit") {
  namesakes().play({
      {"long all:heal=1 drain=9", "1,2,3", "Ada.hp=23 Adam.hp=24 Cy.hp=10 Cy.drain=0"},
      {"long Cy:hp=3", "", "Cy.hp=3"},
      {"long Cy:-dead", "", "Cy.hp=20"},
  });
  namesakes().refuses({"short Cy:heal"});
}

TEST_CASE("words: players' rolls") {
  namesakes().play({
      {"short Adam:heal=2 rolls=6 Ada:heal=1", "1,2", "Ada.hp=13 Adam.hp=22"},
      {"short Adam:heal=1 rolls=6,3 Ada:heal=1", "1", "Adam.hp=18", "left over: 3"},
  });
  namesakes().rejects({"short Ada:heal=1 rolls=9", "short Ada:rolls=0", "short all:rolls=1"});
}

TEST_CASE("words: a routine skips what it cannot do") {
  with_routine().play({
      {"camp Ada:hp=1 Bo:meditation", "", "Ada+guided skipped=Ada:revelry", "alcohol"},
  });
}

TEST_CASE("words: any activity sets a routine aside") {
  with_routine().play({
      {"camp Ada:meditation", "", "Ada.conditions=centered", "set aside"},
      {"camp all:meditation", "", "Ada.conditions=centered", "set aside"},
  });
}

TEST_CASE("words: all passes over whom it would keep awake") {
  with_routine().play({
      {"camp Ada:prayer meditation all:watch", "", "skipped=Ada:watch rota=Bo@240,@480 Ada.hp=16"},
      {"camp all:prayer meditation calisthenics", "",
       "skipped=Ada:calisthenics,Bo:calisthenics Bo.hp=16"},
  });
}

TEST_CASE("words: a choice by name wins a clash") {
  with_routine().play({
      {"camp Ada:stay-up all:rest", "", "Ada.fatigue=1 Bo.hp=16"},
      {"camp Ada:rest all:stay-up", "", "Ada.hp=16 Bo.fatigue=1"},
  });
  const Game camp("survival", {hero("Ada", {R"({"routine": {"long": ["lookout"]}})"}), hero("Bo")});
  camp.play({{"long Bo:lookout", "1,2,3", "checkers=Ada,Bo,Bo"}});
}

TEST_CASE("words: nothing refuses from the second day") {
  with_routine().play({
      {"camp stock:alcohol=1 Bo:revelry Ada:rest --days 2", "",
       "skipped=Bo:revelry Bo~heartened day=2"},
  });
}

TEST_CASE("sheets: what a step needs is named") {
  const auto lacking = [](std::string_view field) {
    return Game("mental-drain", {hero("Ada", {R"({"drain": 1})", field})});
  };
  lacking(R"({"level": null})").play({{"long", "", "exit=3", "level"}});
  lacking(R"({"hit_dice": null})").play({{"long", "", "exit=3", "hit_dice"}});
  lacking(R"({"abilities": null})").play({{"long", "", "exit=3", "abilities.con"}});
}

TEST_CASE("sheets: what no step needs may be left out") {
  const std::string ada = R"({"name": "Ada", "hp": 1, "max_hp": 9, "proficiency_bonus": 2})";
  Game("mental-drain", {ada}).play({{"short", "", "Ada.hp=1"}});
  Game("obscured", {ada}).play({{"long", "", "Ada.hp=9"}});
}

TEST_CASE("sheets: a skill without its score is +0, but an ability is never guessed") {
  const Game game("ashkrim", {hero("Ada", {R"({"abilities": {"con": 10}})"})});
  game.play({
      {"camp Ada:forage set-traps", "7,8", "totals=7,8"},
      {"camp Ada:blessing", "", "exit=3", "abilities.wis"},
  });
}

}  // namespace
}  // namespace rest::test

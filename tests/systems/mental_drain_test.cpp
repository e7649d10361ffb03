// The rules of mental-drain, and the ways of spending hit dice that every system shares.

#include "support/catch.hpp"
#include "support/game.hpp"

namespace rest::test {
namespace {

Game mental_drain() {
  const auto* const ada = R"({"drain": 10, "temp_hp": 4,
    "hit_dice": {"d6": {"left": 2, "max": 5}, "d10": {"left": 1, "max": 5}}})";
  return {"mental-drain", {hero("Ada", {ada, empty_pools})}};
}

TEST_CASE("mental-drain: short") {
  mental_drain().play({
      {"short", "", "Ada.drain=7 Ada.hp=10 Ada.temp_hp=4 recharged.Ada=short day=0"},
      {"short --hours 3 Ada:drain=2", "", "Ada.drain=0"},
  });
  mental_drain().refuses({"short --hours 0.5"});
}

TEST_CASE("mental-drain: proficiency follows the level unless given") {
  mental_drain().play({
      {"short Ada:level=1", "", "Ada.drain=8"},
      {"short Ada:level=4", "", "Ada.drain=8"},
      {"short Ada:level=9", "", "Ada.drain=6"},
      {"short Ada:level=17", "", "Ada.drain=4"},
      {"short Ada:proficiency_bonus=7", "", "Ada.drain=3"},
  });
}

TEST_CASE("mental-drain: long") {
  mental_drain().play({
      {"long", "",
       "Ada.drain=4 Ada.hp=22 Ada.temp_hp=0 Ada.hit_dice.d6=2 Ada.hit_dice.d10=1 "
       "recharged.Ada=short,long day=1"},
      {"long --days 2", "", "Ada.drain=0 Ada.hp=34 day=2"},
      {"long Ada:con=7", "", "Ada.hp=18"},
      {"long Ada:ability_damage.con=3", "", "Ada.hp=20 Ada.ability_damage.con=3"},
      {"long Ada:con=1 hit_dice=d4", "", "Ada.hp=10"},
      {"long Ada:hp=30 heal=1", "", "Ada.hp=40 Ada.hit_dice.d10=1"},
  });
  mental_drain().refuses({"long --hours 7"});
}

TEST_CASE("mental-drain: extended") {
  mental_drain().play({
      {"extended", "",
       "Ada.drain=0 Ada.hp=40 Ada.hit_dice.d10=5 Ada.hit_dice.d6=5 Ada.temp_hp=0 "
       "recharged.Ada=short,long,extended day=2"},
      {"extended --hours 95", "", "day=3"},
  });
  mental_drain().refuses(
      {"extended --place wilds", "extended --place dungeon", "extended --hours 47"});
}

TEST_CASE("mental-drain: a resource may regain only some") {
  mental_drain().play({
      {"long Ada:resources.wand=1/7 resources.wand.regain=1d6+1", "3", "Ada.resources.wand=5"},
      {"long Ada:resources.wand=1/7 resources.wand.regain=1d6+1", "6", "Ada.resources.wand=7"},
      {"short Ada:resources.wand=1/7 resources.wand.regain=1d6+1", "", "Ada.resources.wand=1"},
  });
}

TEST_CASE("mental-drain: healing spends the largest die first") {
  mental_drain().play({
      {"short Ada:heal=2", "10,1", "sides=10,6 Ada.hp=25 Ada.hit_dice.d10=0 Ada.hit_dice.d6=1"},
      {"short Ada:heal=2d6", "6,1", "Ada.hp=21 Ada.hit_dice.d10=1"},
      {"short Ada:con=3 heal=2", "1,6", "Ada.hp=12"},
      {"short all:heal=9", "1,1,1", "Ada.hp=19"},
  });
}

TEST_CASE("mental-drain: healing stops") {
  mental_drain().play({
      {"short Ada:hp=34 heal", "", "Ada.hp=34"},
      {"short Ada:hp=33 heal", "1", "Ada.hp=36"},
      {"short Ada:hp=32 heal", "1,1", "Ada.hp=38"},
      {"short Ada:hp=39 con=1 heal", "10", "Ada.hp=40"},
      {"short Ada:hp=36 heal=full", "1,1", "Ada.hp=40 Ada.hit_dice.d6=1"},
      {"short Ada:hp=36 heal=3", "2", "Ada.hp=40 Ada.hit_dice.d6=2"},
  });
}

TEST_CASE("mental-drain: clearing the mind spends the smallest die first") {
  mental_drain().play({
      {"short Ada:clear-mind", "", "Ada.drain=4 Ada.hp=10 Ada.hit_dice.d6=1"},
      {"long Ada:clear-mind=3", "", "Ada.drain=0 Ada.hit_dice.d6=0 Ada.hit_dice.d10=1"},
  });
}

TEST_CASE("mental-drain: activities go in the order asked") {
  mental_drain().play({
      {"short Ada:clear-mind=2 heal=full", "1", "sides=10 Ada.drain=1"},
      {"short Ada:heal=full clear-mind", "1,1,1", "Ada.drain=7 skipped=Ada:clear-mind"},
  });
}

TEST_CASE("mental-drain: more dice than are left") {
  mental_drain().refuses({"short Ada:heal=4", "short Ada:heal=2d10", "short Ada:heal=1d8",
                          "short Ada:heal=2 clear-mind=2"});
}

TEST_CASE("mental-drain: under six hours of sleep is only a short rest") {
  mental_drain().play({
      {"long Ada:watch", "", "Ada.hp=22 Ada.drain=4"},
      {"long Ada:watch=2:01", "", "Ada.hp=10 Ada.drain=7 Ada.temp_hp=4 recharged.Ada=short day=1",
       "only a short rest"},
      {"long Ada:watch watch=1", "", "Ada.hp=10 Ada.drain=7"},
      {"long Ada:watch=3 --hours 9", "", "Ada.hp=22 recharged.Ada=short,long"},
      {"long all:watch=3 heal=1 clear-mind", "4", "Ada.hp=16 Ada.drain=4"},
  });
  mental_drain().rejects({"short Ada:watch", "extended Ada:watch"});
}

TEST_CASE("mental-drain: healing from 0 ends unconscious") {
  mental_drain().play({
      {"short Ada:hp=0 +unconscious", "", "Ada+unconscious"},
      {"short Ada:hp=0 +unconscious heal=1", "1", "Ada.hp=3 Ada~unconscious"},
      {"long Ada:hp=0 +unconscious", "", "Ada.hp=12 Ada~unconscious"},
      {"extended Ada:hp=0 +unconscious", "", "Ada.hp=40 Ada~unconscious"},
  });
}

}  // namespace
}  // namespace rest::test

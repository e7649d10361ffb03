// The rules of iron-aether.

#include "support/catch.hpp"
#include "support/game.hpp"

namespace rest::test {
namespace {

Game iron_aether() {
  return {"iron-aether",
          {hero("Ada", {R"({"max_hp": 42, "abilities": {"con": 3.5}})", empty_pools})}};
}

TEST_CASE("iron-aether: quick") {
  iron_aether().play({
      {"quick", "4",
       "Ada.hp=17 Ada.quick_rests=1 Ada.abilities.con=3.5 Ada.hit_dice=5d8 recharged.Ada=short "
       "day=0"},
      {"quick Ada:hit_dice.d8=0 quick_rests=1 con=0", "8", "Ada.hp=18 Ada.quick_rests=2"},
      {"quick Ada:hp=20 missed_rests=2 hours_awake=50", "8",
       "Ada.hp=31 Ada.missed_rests=1 Ada.hours_awake=51"},
      {"short Ada:quick_rests=2", "", "Ada.hp=10 Ada.quick_rests=2 recharged.Ada="},
  });
}

TEST_CASE("iron-aether: a quick rest counts only if it gives something") {
  iron_aether().play({
      {"quick Ada:hp=42", "", "Ada.quick_rests=1"},
      {"quick Ada:hp=42 resources.short=2", "", "Ada.quick_rests=0"},
  });
}

TEST_CASE("iron-aether: night") {
  iron_aether().play({
      {"long Ada:hours_awake=20", "", "Ada.hp=31 Ada.hours_awake=0 recharged.Ada=short,long day=1"},
      {"night Ada:missed_rests=2 quick_rests=2", "",
       "Ada.hp=26 Ada.missed_rests=1 Ada.quick_rests=0"},
      {"night Ada:hp=1 missed_rests=4 --hours 8", "", "Ada.hp=6 Ada.missed_rests=3"},
      {"night Ada:hp=0/1 setting:place=dungeon", "", "Ada.hp=1"},
  });
  iron_aether().refuses({"night --hours 5", "night --hours 9"});
}

TEST_CASE("iron-aether: day") {
  iron_aether().play({
      {"day Ada:missed_rests=2 hours_awake=50 quick_rests=1", "",
       "Ada.hp=32 Ada.max_hp=42 Ada.hours_awake=0 Ada.quick_rests=0 recharged.Ada=short,long "
       "day=1"},
      {"day 'Ada:downtime=smith, then sell' --hours 24", "", "Ada.hp=42 day=1", "smith, then sell"},
  });
  iron_aether().refuses(
      {"day --hours 15", "day --hours 25", "day --place dungeon", "day --place wilds"});
  iron_aether().rejects({"night Ada:downtime=smith"});
}

TEST_CASE("iron-aether: well rested") {
  iron_aether().play({
      {"night --quality good", "", "Ada+well-rested"},
      {"day --quality good Ada:+well-rested", "", "Ada.conditions=well-rested"},
      {"night Ada:+well-rested", "", "Ada~well-rested"},
      {"quick Ada:+well-rested", "1", "Ada+well-rested"},
      {"awake --hours 24 Ada:+well-rested", "", "Ada+well-rested"},
      {"day --quality good Ada:+well-rested poor-sleep", "", "Ada~well-rested Ada.hp=42"},
  });
}

TEST_CASE("iron-aether: awake") {
  iron_aether().play({
      {"awake --hours 23", "", "Ada.missed_rests=0 Ada.hours_awake=23 day=0"},
      {"awake --hours 24", "", "Ada.missed_rests=1 Ada.hp=10 day=1"},
      {"awake --hours 25 Ada:hp=42 hours_awake=23", "",
       "Ada.missed_rests=2 Ada.hp=21 Ada.max_hp=42"},
      {"awake --hours 200", "", "Ada.missed_rests=4 Ada.hp=1"},
  });
  iron_aether().refuses({"awake --hours 1.5"});
}

TEST_CASE("iron-aether: a quick rest returns a quarter of the maximum, before its healing") {
  iron_aether().play({
      {"quick Ada:hp=21 missed_rests=2", "4", "Ada.missed_rests=1 Ada.hp=28 Ada.quick_rests=1"},
      {"quick Ada:hp=21 missed_rests=2 quick_rests=2", "", "Ada.missed_rests=2 Ada.hp=21"},
  });
}

TEST_CASE("iron-aether: a quick rest does not stop the clock") {
  iron_aether().play({
      {"quick Ada:hp=40 hours_awake=23", "1", "Ada.hours_awake=24 Ada.missed_rests=1 Ada.hp=32"},
      {"quick Ada:hours_awake=23 quick_rests=2", "", "Ada.hours_awake=24 Ada.missed_rests=1"},
      {"quick --hours 2.5", "1", "Ada.hours_awake=2"},
  });
}

}  // namespace
}  // namespace rest::test

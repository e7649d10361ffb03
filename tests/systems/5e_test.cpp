// The rules of 5e-2014 and 5e-2024.

#include "support/catch.hpp"
#include "support/game.hpp"

namespace rest::test {
namespace {

Game edition(std::string_view rules) {
  const auto* const ada = R"({"level": 10, "temp_hp": 3,
    "hit_dice": {"d6": {"left": 0, "max": 5}, "d10": {"left": 2, "max": 5}}})";
  return {rules, {hero("Ada", {ada, empty_pools}), hero("Bo")}};
}

Game edition_2014() { return edition("5e-2014"); }

Game edition_2024() { return edition("5e-2024"); }

TEST_CASE("5e-2014: short") {
  edition_2014().play({
      {"short Ada:exhaustion=2", "",
       "recharged.Ada=short Ada.hp=10 Ada.temp_hp=3 Ada.exhaustion=2 day=0"},
      {"short Ada:con=3 heal=1", "1", "Ada.hp=10"},
      {"short Ada:hp=0 heal=1", "2,1", "Ada.hp=3"},
      {"short Ada:exhaustion=4 heal=full", "10", "Ada.hp=20 Ada.hit_dice.d10=1"},
      {"short Ada:heal=1 --interrupted-at 0.5", "", "recharged.Ada= Ada.hit_dice.d10=2"},
  });
}

TEST_CASE("5e-2014: song of rest") {
  edition_2014().play({
      {"short Ada:heal=2 Bo:song-of-rest", "1,2,6", "sides=10,10,6 Ada.hp=23 Bo.hp=10"},
      {"short all:heal=1 Ada:song-of-rest=d12", "1,1,12,7", "Ada.hp=25 Bo.hp=20"},
  });
}

TEST_CASE("5e-2014: long") {
  edition_2014().play({
      {"long", "",
       "Ada.hp=40 Ada.temp_hp=0 Ada.hit_dice.d10=5 Ada.hit_dice.d6=2 recharged.Ada=short,long "
       "day=1"},
      {"long Bo:hit_dice.d8=0", "", "Bo.hit_dice.d8=2"},
      {"long Bo:hit_dice.d8=0/1", "", "Bo.hit_dice=1d8"},
      {"long Ada:max_hp_reduction=9 ability_damage.str=2", "",
       "Ada.hp=40 Ada.ability_damage.str=0"},
  });
}

TEST_CASE("5e-2014: exhaustion") {
  edition_2014().play({
      {"long Ada:exhaustion=4 Bo:exhaustion=5", "",
       "Ada.hp=40 Ada.exhaustion=3 Bo.hp=20 Bo.exhaustion=4"},
      {"long Ada:exhaustion=4 max_hp_reduction=9 unfed", "", "Ada.hp=20 Ada.exhaustion=4"},
  });
}

TEST_CASE("5e-2014: a long rest that gives nothing") {
  edition_2014().play({
      {"long Ada:exhaustion=1 hp=0", "1",
       "Ada.hp=1 Bo.hp=40 Ada.exhaustion=1 Ada.hit_dice.d10=2 recharged.Ada="},
      {"long Ada:exhaustion=1 --interrupted-at 5", "",
       "Ada.hp=10 Ada.exhaustion=1 Ada.hit_dice.d10=2 recharged.Ada="},
  });
}

TEST_CASE("5e-2014: too soon") {
  edition_2014().play({
      {"long --hours-since 16", "", "Ada.hp=40"},
  });
  edition_2014().refuses({"long --hours-since 15.5", "long --hours 7"});
}

TEST_CASE("5e-2024: short") {
  edition_2024().play({
      {"short Ada:con=3 heal=1", "1", "Ada.hp=11 recharged.Ada=short Ada.temp_hp=3"},
      {"short Ada:hp=0 all:heal=1", "2,1", "recharged.Ada= Ada.hp=0 Bo.hp=13"},
      {"short --interrupted-at 0.5", "", "recharged.Ada="},
  });
  edition_2024().rejects({"short Ada:song-of-rest"});
}

TEST_CASE("5e-2024: long") {
  edition_2024().play({
      {"long Ada:max_hp_reduction=9 ability_damage.str=2 ability_damage.wis=3 exhaustion=5", "",
       "Ada.hp=40 Ada.temp_hp=0 Ada.hit_dice.d6=5 Ada.hit_dice.d10=5 Ada.exhaustion=4 "
       "Ada.ability_damage.str=0 Ada.ability_damage.wis=0 recharged.Ada=short,long"},
      {"long Ada:hp=0 exhaustion=1", "1", "Ada.hp=1 Ada.exhaustion=1 recharged.Ada="},
  });
  edition_2024().refuses({"long --hours-since 15"});
}

TEST_CASE("5e-2024: a broken long rest is a short one from an hour") {
  edition_2024().play({
      {"long --interrupted-at 1 Ada:exhaustion=1 heal=1", "1",
       "Ada.hp=13 Ada.temp_hp=3 Ada.exhaustion=1 recharged.Ada=short"},
      {"long --interrupted-at 0.5 Ada:heal=1", "", "Ada.hp=10 recharged.Ada="},
  });
}

TEST_CASE("5e: six levels of exhaustion are death") {
  edition(GENERATE(as<std::string_view>(), "5e-2014", "5e-2024"))
      .play({
          {"long Ada:exhaustion=6", "",
           "Ada+dead Ada.exhaustion=6 Ada.hp=10 recharged.Ada= Bo.hp=40"},
          {"short Ada:exhaustion=6 heal=1", "", "Ada+dead Ada.hp=10 recharged.Ada="},
          {"long Ada:exhaustion=6 hp=0 --interrupted-at 2", "", "Ada+dead Ada.hp=0"},
          {"long Ada:exhaustion=5", "", "Ada~dead Ada.exhaustion=4"},
      });
}

TEST_CASE("5e: exhaustion stays without food") {
  edition(GENERATE(as<std::string_view>(), "5e-2014", "5e-2024"))
      .play({
          {"long all:exhaustion=2 Ada:unfed", "", "Ada.exhaustion=2 Ada.hp=40 Bo.exhaustion=1"},
      });
}

TEST_CASE("5e: a long rest ends a drain, unless it is lasting") {
  edition(GENERATE(as<std::string_view>(), "5e-2014", "5e-2024"))
      .play({
          {"long Ada:max_hp_reduction=9 ability_damage.str=2 +lasting-drain", "",
           "Ada.hp=31 Ada.max_hp_reduction=9 Ada.ability_damage.str=2 Ada+lasting-drain"},
          {"long Ada:max_hp_reduction=9 --interrupted-at 7", "", "Ada.max_hp_reduction=9"},
          {"short Ada:max_hp_reduction=9", "", "Ada.max_hp_reduction=9"},
      });
}

TEST_CASE("5e: a character at 0 hit points comes round after 1d4 hours") {
  edition(GENERATE(as<std::string_view>(), "5e-2014", "5e-2024"))
      .play({
          {"long Ada:hp=0 +unconscious", "4", "sides=4 Ada.hp=1 Ada~unconscious recharged.Ada="},
          {"long Ada:hp=0 +unconscious --hours 11", "3", "Ada.hp=40 Ada~unconscious"},
          {"long Ada:hp=0 --hours 11", "4", "Ada.hp=1 Ada.temp_hp=3"},
          {"long Ada:hp=0 --days 2", "2", "Ada.hp=40"},
          {"long Ada:hp=0 +unconscious --interrupted-at 2", "3", "Ada.hp=0 Ada+unconscious"},
          {"long Ada:hp=0 --interrupted-at 0.5", "", "Ada.hp=0"},
          {"short Ada:hp=0 +unconscious", "1", "Ada.hp=1 Ada~unconscious"},
          {"short Ada:hp=0 +unconscious", "2", "Ada.hp=0 Ada+unconscious"},
          {"short Ada:+unconscious heal=1", "1", "Ada.hp=13 Ada+unconscious"},
      });
  edition_2014().play({
      {"short Ada:hp=0 +unconscious heal=1", "4,1", "Ada.hp=3 Ada~unconscious recharged.Ada=short"},
      {"short Ada:hp=0 +unconscious con=3 heal=1", "4,1", "Ada.hp=0 Ada+unconscious"},
  });
  edition_2024().play({
      {"short Ada:hp=0 heal=1", "1", "Ada.hp=1 recharged.Ada="},
      {"short Ada:hp=0 heal=1 --hours 2", "1,5", "Ada.hp=8 recharged.Ada=short"},
      {"long Ada:hp=0 --interrupted-at 3", "2", "Ada.hp=1 recharged.Ada=short"},
      {"long Ada:hp=0 --interrupted-at 3", "3", "Ada.hp=1 recharged.Ada="},
  });
}

TEST_CASE("5e: a rest is broken before its end, and the day still turns") {
  const Game game = edition(GENERATE(as<std::string_view>(), "5e-2014", "5e-2024"));
  game.play({{"long --interrupted-at 8 --hours 9", "", "Ada.hp=10 day=1"}});
  game.refuses({"long --interrupted-at 8", "long --interrupted-at 9", "short --interrupted-at 1"});
}

TEST_CASE("5e: a companion with no hit dice simply has none") {
  const Game game(GENERATE(as<std::string_view>(), "5e-2014", "5e-2024"),
                  {hero("Ada"), R"({"name": "Dog", "hp": 1, "max_hp": 5})"});
  game.play({
      {"long", "", "Ada.hp=40 Dog.hp=5"},
      {"short all:heal=1", "1", "Ada.hp=13 Dog.hp=1 skipped=Dog:heal"},
      {"short Dog:heal", "", "Dog.hp=1 skipped=Dog:heal"},
  });
  game.refuses({"short Dog:heal=1"});
}

TEST_CASE("5e: exhaustion weighs on a save that a GM adds") {
  Game("tests/fixtures/rules/fever-2014.json", {hero("Ada")})
      .play({
          {"short Ada:exhaustion=2", "10", "totals=12"},
          {"short Ada:exhaustion=3", "10,4", "totals=6"},
      });
  Game("tests/fixtures/rules/fever-2024.json", {hero("Ada")})
      .play({
          {"short", "10", "totals=12"},
          {"short Ada:exhaustion=3", "10", "totals=6"},
      });
}

}  // namespace
}  // namespace rest::test

// The rules of obscured.

#include "support/catch.hpp"
#include "support/game.hpp"

namespace rest::test {
namespace {

Game obscured() {
  return {"obscured", {hero("Ada", {R"({"fatigue": 3})", empty_pools}), hero("Bo")}};
}

TEST_CASE("obscured: a full rest") {
  obscured().play({
      {"long", "", "Ada.hp=40 Ada.fatigue=0 recharged.Ada=short,long day=1"},
      {"full all:armed", "", "Ada.hp=40 Ada.fatigue=1 Bo.fatigue=1 recharged.Ada=short,long"},
  });
  obscured().refuses({"full --hours 7"});
}

TEST_CASE("obscured: under six hours of sleep gain nothing") {
  obscured().play({
      {"full Ada:watch read=1 Bo:watch=1 read=1", "",
       "Ada.hp=10 Ada.fatigue=3 recharged.Ada= Bo.hp=40"},
      {"full Ada:read=1.5 read=1 Bo:read=2", "", "Ada.hp=10 Bo.hp=40"},
      {"full Ada:watch watch armed", "", "Ada.hp=10 Ada.fatigue=3"},
      {"full Ada:watch=2:01 --hours 12", "", "Ada.hp=40"},
  });
}

TEST_CASE("obscured: the rota") {
  obscured().play({
      {"full Bo:watch=1.5 Ada:watch", "", "rota=Bo@90,Ada@210,@480"},
      {"full all:watch", "", "rota=Ada@120,Bo@240,@480 Ada.hp=40 Bo.hp=40"},
      {"full Ada:read all:watch", "", "rota=Bo@120,@480 skipped=Ada:watch Ada.hp=40"},
  });
  const Game game("obscured", {hero("A"), hero("B"), hero("C"), hero("D"), hero("E")});
  game.play({
      {"full all:watch", "", "rota=A@96,B@192,C@288,D@384,E@480"},
  });
}

TEST_CASE("obscured: attack") {
  obscured().play({
      {"full Bo:watch Ada:watch --attack-at 0", "", "surprised= Ada.hp=40", "Overseer"},
      {"full Bo:watch Ada:watch --attack-at 3.9", "", "surprised= Ada.hp=40", "Overseer"},
      {"full Bo:watch Ada:watch --attack-at 1 --warned no", "", "surprised=Ada Ada.hp=40",
       "Overseer"},
      {"full Bo:watch Ada:watch --attack-at 2 --warned no", "", "surprised=Bo Ada.hp=40",
       "Overseer"},
      {"full Bo:watch Ada:watch --attack-at 4", "", "surprised=Ada,Bo Ada.hp=40", "Overseer"},
      {"full --attack-at 5 --encounter 'Ada:hp-=9 +stunned'", "",
       "encounters=5 Ada.hp=40 Ada+stunned"},
  });
  obscured().refuses({"full --attack-at 9"});
}

TEST_CASE("obscured: who took their armour off fights without it") {
  obscured().play({{"full Ada:armed --attack-at 1", "", "noted.unarmoured=Bo", "no armour"}});
}

TEST_CASE("obscured: a longer rest has room for a longer watch") {
  obscured().play({
      {"full Ada:watch=5 Bo:watch=5:01 --hours 11", "", "Ada.hp=40 Bo.hp=10"},
      {"full Ada:read=3 all:watch --hours 11", "", "rota=Ada@120,Bo@240,@660 Ada.hp=40"},
  });
}

TEST_CASE("obscured: nobody attacks the dead") {
  obscured().play({{"full all:+dead --attack-at 1", "", "encounters= rota="}});
}

}  // namespace
}  // namespace rest::test

// The rules of pf2e.

#include "support/catch.hpp"
#include "support/game.hpp"

namespace rest::test {
namespace {

/// Bo has Medicine +5.
Game pf2e() {
  return {"pf2e",
          {hero("Ada", {R"({"hp": 1, "max_hp": 100, "wounded": 2})",
                        R"({"resources": {"focus": {"left": 0, "max": 3, "recharge": "none"}}})"}),
           hero("Bo", {R"({"skills": {"medicine": 5}, "proficiencies": ["medicine"]})"})},
          R"({"healing-kit": 1})"};
}

TEST_CASE("pf2e: sleep") {
  pf2e().play({
      {"long Ada:+fatigued doomed=2", "",
       "Ada.hp=11 Ada~fatigued Ada.doomed=1 Ada.wounded=2 Ada.resources.focus=3 day=1"},
      {"long Ada:con=-1", "", "Ada.hp=6"},
      {"long --shelter no Ada:con=+0 level=1", "", "Ada.hp=2 Bo.hp=15"},
      {"long Ada:armored", "", "Ada.hp=11 Ada+fatigued"},
      {"long Ada:hp=95", "", "Ada.hp=100 Ada.wounded=0"},
      {"long Ada:drained=2 hp=88", "", "Ada.hp=90 Ada.drained=1 Ada.wounded=2"},
      {"long Ada:drained=3 features+=fast-recovery", "", "Ada.hp=21 Ada.drained=1"},
      {"downtime", "", "Ada.hp=21 day=1"},
      {"downtime --shelter no", "", "Ada.hp=11"},
  });
}

TEST_CASE("pf2e: watches lengthen the night") {
  const Game four("pf2e", {hero("A"), hero("B"), hero("C"), hero("D")});
  four.play({
      {"long all:watch", "", "rota=A@160,B@320,C@480,D@640 A.hp=20"},
      {"long A:watch B:watch", "", "rota=A@480,B@960"},
  });
  four.refuses({"long all:watch --hours 10", "long A:watch"});
}

TEST_CASE("pf2e: the four results of treating wounds") {
  pf2e().play({
      {"short Bo:treat-wounds=Ada", "10,3,4", "Ada.hp=8 Ada.wounded=0 Ada+treated"},
      {"short Bo:treat-wounds=Ada", "9", "Ada.hp=1 Ada.wounded=2 Ada+treated"},
      {"short Bo:treat-wounds=Ada", "20,1,2,3,4", "Ada.hp=11"},
      {"short Bo:treat-wounds", "1,3", "Bo.hp=7"},
      {"short Bo:treat-wounds=Ada,20", "15,3,4", "Ada.hp=18"},
      {"short Bo:treat-wounds=Ada,30", "20,3,4", "Ada.hp=38"},
      {"short Bo:treat-wounds-for-an-hour=Ada,20 --hours 1", "15,3,4", "Ada.hp=35 Ada~treated"},
  });
  pf2e().refuses({"short Ada:treat-wounds", "short Bo:treat-wounds stock:healing-kit=0",
                  "short Ada:+treated=5m Bo:treat-wounds=Ada"});
}

TEST_CASE("pf2e: a pause has room for one activity in each ten minutes") {
  pf2e().play({
      {"short all:refocus", "", "Ada.resources.focus=1 skipped=Bo:refocus"},
      {"short Ada:refocus=2 --hours 20m", "", "Ada.resources.focus=2"},
      {"short Ada:hp=100", "", "Ada.wounded=0"},
      {"short Bo:treat-wounds=Ada treat-wounds=Ada --hours 20m", "9", "skipped=Bo:treat-wounds"},
  });
  pf2e().refuses({"short Ada:refocus=2", "short Bo:treat-wounds treat-wounds=Ada",
                  "short Bo:treat-wounds-for-an-hour --hours 50m", "short --hours 5m"});
}

TEST_CASE("pf2e: healers' feats") {
  pf2e().play({
      {"short Bo:features+=continual-recovery treat-wounds=Ada treat-wounds=Ada --hours 20m",
       "10,1,1,10,2,2", "Ada.hp=7 Ada~treated"},
      {"short Bo:features+=ward-medic treat-wounds=Ada treat-wounds", "10,1,1,10,2,2",
       "Ada.hp=3 Bo.hp=14"},
  });
  pf2e().refuses({"short Ada:features+=ward-medic refocus refocus"});
}

TEST_CASE("pf2e: subsisting") {
  pf2e().play({
      {"long Ada:+fatigued subsist=15", "15", "Ada~fatigued"},
      {"long Ada:subsist=15", "14", "Ada+fatigued Ada~poor-pickings"},
      {"long all:subsist=10", "9,20", "Ada~fatigued Bo~fatigued"},
      {"long Ada:subsist=15 --days 2", "5,16", "totals=5,14 Ada+fatigued Ada+poor-pickings"},
  });
}

}  // namespace
}  // namespace rest::test

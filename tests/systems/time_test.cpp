// Recharges, dawn, timers and what spoils.

#include "support/catch.hpp"
#include "support/game.hpp"

namespace rest::test {
namespace {

constexpr std::string_view timed_rules = R"json({
  "items": {"meat": {"lasts": "3d", "becomes": "rot"}, "rot": {"lasts": "2d"},
            "berry": {"lasts": "24h"}},
  "conditions": {"fed": {}, "hexed": {}, "lame": {}},
  "procedures": {
    "short": {"hours": "10m", "steps": ["pause", "short-recharge"]},
    "long": {"hours": 8, "days": 1, "steps": ["pause", "night", "long-recharge"]},
    "week": {"hours": 8, "days": 7, "steps": ["long-recharge"]},
    "vigil": {"hours": ["2h + count(chose('feast')) * 1h", 12], "usual_hours": 4,
              "most_tasks": "hours / 2", "steps": ["pause"]}},
  "steps": {"night": {"for": "watch", "reported": "fights_described"}},
  "activities": {
    "feast": {"in": "pause", "do": [{"give": "fed", "lasts": "24h"}]},
    "hex": {"in": "pause", "do": [{"give": "hexed", "lasts": "long"}]},
    "trip": {"in": "pause", "do": [{"give": "lame", "lasts": "1d4 * 1d"}]},
    "maim": {"in": "pause", "do": [{"give": "lame"}]},
    "run": {"in": "pause", "needs": {"a full belly": "has('fed')"}},
    "hunt": {"in": "pause", "do": [{"raise": "stock.meat", "by": 2}, {"spend": "meat", "count": 2}]}}
})json";

Game timed(std::string_view sheet = "{}", std::string_view stock = "{}") {
  return {timed_rules, {hero("Ada", {sheet}), hero("Bo")}, stock};
}

TEST_CASE("time: each period has its own refill") {
  timed(R"({"resources": {
      "wind": {"left": 0, "max": 3, "recharge": {"short": 1, "long": "all"}},
      "ki": {"left": 0, "max": 3, "recharge": {"short": 2}},
      "ward": {"left": 5, "max": 5, "recharge": {"long": "empty"}}}})")
      .play({
          {"short", "", "Ada.resources.wind=1 Ada.resources.ki=2 Ada.resources.ward=5"},
          {"long", "", "Ada.resources.wind=3 Ada.resources.ki=2 Ada.resources.ward=0"},
          {"short Ada:resources.ki.recharge=short:1d4,dawn:all", "1",
           "Ada.resources.ki=1 Ada.resources.ki.recharge=short,dawn"},
          {"short Ada:resources.ki.recharge=short:some", "", "exit=2", "short:1,long:all"},
      });
  timed(R"({"resources": {"ki": {"max": 3, "recharge": {"shrot": 2}}}})")
      .play({{"short", "", "exit=3", "did you mean 'short'"}});
}

TEST_CASE("time: dawn comes once for each day") {
  timed(R"({"resources": {"wand": {"left": 0, "max": 50, "recharge": "dawn", "regain": "1d6"}}})")
      .play({
          {"short", "", "Ada.resources.wand=0"},
          {"long", "6", "Ada.resources.wand=6"},
          {"week", "1,2,3,4,5,6,1", "Ada.resources.wand=22"},
          {"long --only Ada", "2", "Ada.resources.wand=2 day=0"},
          {"long --only Bo", "", "Ada.resources.wand=0"},
          {"long Ada:+away", "3", "Ada.resources.wand=3"},
          {"long --except Ada", "4", "Ada.resources.wand=4"},
          {"long Ada:+dead", "", "Ada.resources.wand=0"},
      });
}

TEST_CASE("time: hours") {
  timed().play({
      {"short --hours 1 Ada:+poisoned=4h", "", "Ada+poisoned"},
      {"long Ada:+poisoned=4h", "", "Ada~poisoned"},
      {"short --hours 59m Ada:+poisoned=1h", "", "Ada+poisoned"},
      {"short --hours 1 Ada:+poisoned=1h", "", "Ada~poisoned"},
      {"long Ada:+fed=24h", "", "Ada+fed"},
      {"long --days 2 Ada:+fed=24h", "", "Ada~fed"},
      {"long,short --days 2 Ada:+fed=32h Bo:+fed=33h", "", "Ada~fed Bo+fed"},
      {"short,short,short,short,short Ada:+fed=1h", "", "Ada+fed"},
      {"short,short,short,short,short,short Ada:+fed=1h", "", "Ada~fed"},
      {"week Ada:+fed=100h", "", "Ada~fed"},
      {"long --only Bo Ada:+poisoned=4h", "", "Ada+poisoned"},
      {"long --encounter 'Ada:+poisoned=4h Bo:+poisoned=9h'", "", "Ada~poisoned Bo+poisoned"},
      {"long Ada:+poisoned=soon", "", "exit=2", "such as 4h"},
  });
}

TEST_CASE("time: the waking hours pass before a night is admitted") {
  const Game game =
      timed(R"({"conditions": [{"id": "fed", "lasts": "16h", "until_night": "16h"}]})");
  game.play({
      {"short Ada:run", "", "Ada+fed"},
      {"long Ada:run", "", "exit=1", "a full belly"},
      {"long Ada:feast", "", "Ada+fed"},
  });
}

TEST_CASE("time: days") {
  timed().play({
      {"long --days 6 Ada:+lame=7d", "", "Ada+lame"},
      {"long --days 7 Ada:+lame=7d", "", "Ada~lame"},
      {"week Ada:+lame=7d", "", "Ada~lame"},
      {"short --hours 23 Ada:+lame=1d", "", "Ada+lame"},
      {"long all:trip", "1,2", "Ada~lame Bo+lame"},
  });
}

TEST_CASE("time: until a rest") {
  timed().play({
      {"short Ada:+hexed=long Bo:+hexed=short", "", "Ada+hexed Bo~hexed"},
      {"long Ada:+hexed=short Bo:+hexed=extended", "", "Ada~hexed Bo+hexed"},
      {"long Ada:hex", "", "Ada+hexed"},
      {"long --days 2 --encounter Ada:+hexed=long", "", "Ada~hexed"},
  });
}

TEST_CASE("time: giving again") {
  timed().play({
      {"long Ada:+fed=1h feast", "", "Ada+fed"},
      {"long Ada:+lame trip", "", "Ada+lame"},
      {"long Ada:+lame=1d maim", "", "Ada+lame"},
      {"long Ada:+lame=1d +lame", "", "Ada+lame"},
  });
}

TEST_CASE("time: a length that cannot be read is the GM's own") {
  timed(R"({"conditions": [{"id": "lame", "lasts": "until cured"}, {"id": "fed", "last": 2},
                           {"id": "hexed", "lasts": "1-2 hours"}]})")
      .play({{"week", "", "Ada+lame Ada+fed Ada+hexed"}});
}

TEST_CASE("time: food spoils, and the oldest goes first") {
  timed("{}", R"({"berry": 2, "meat": {"count": 5, "batches": [{"count": 3, "lasts": "1d"}]}})")
      .play({
          {"long", "", "stock.meat=2 stock.rot=3 stock.berry=2"},
          {"long --days 2", "", "stock.meat=2 stock.rot=3 stock.berry=0"},
          {"long --days 3", "", "stock.meat=0 stock.rot=2"},
          {"long stock:meat-=2", "", "stock.meat=2 stock.rot=1"},
          {"long stock:meat-=3 meat+=3", "", "stock.meat=5 stock.rot=0"},
          {"long Ada:hunt", "", "stock.meat=4 stock.rot=1"},
          {"long --only Ada", "", "stock.meat=5"},
          {"long --encounter stock:meat-=3", "", "stock.meat=2 stock.rot=0"},
          {"long --days 3 --encounter Ada:gear.meat+=1", "", "Ada.gear.meat=0 Ada.gear.rot=1"},
      });
  timed("{}", R"({"meat": {"count": 1, "batches": [{"count": 3, "lasts": "1d"},
                                                   {"count": 1, "lasts": "2d"}]}})")
      .play({{"long", "", "stock.meat=1 stock.rot=0"}});
}

TEST_CASE("time: a rest's length and its tasks may be formulas") {
  timed().play({
      {"vigil Ada:+poisoned=4h Bo:+poisoned=4h1m", "", "Ada~poisoned Bo+poisoned"},
      {"vigil --hours 3 Ada:feast", "", "Ada+fed"},
      {"vigil --hours 3 all:feast", "", "exit=1", "4 to 12 hours"},
      {"vigil Ada:feast hex maim", "", "exit=1", "only 2 activities"},
  });
}

TEST_CASE("time: mistakes in a rule file") {
  const auto refused = [](std::string_view rules, std::string_view says) {
    Game(rules, {hero("Ada")}).play({{"long", "", "exit=3", says}});
  };
  refused(R"({"extends": "obscured", "procedures": {"full": {"hours": "duration + 1h"}}})",
          "cannot depend on");
  refused(R"({"extends": "obscured", "items": {"pie": {"lasts": "long"}}})", "a time such as");
  refused(R"({"extends": "obscured", "items": {"pie": {"becomes": "pie"}}})", "needs 'lasts'");
  refused(
      R"({"extends": "obscured", "steps": {"sleep": {"do": [{"give": "stunned", "lasts": 3}]}}})",
      "a time such as 2h");
  refused(R"({"extends": "obscured", "values": {"usual_watch": "1d + 2h"}})", "days such as 7d");
}

}  // namespace
}  // namespace rest::test

// A formula means the same wherever it stands, and is about the party as it is at that moment.

#include "support/catch.hpp"
#include "support/game.hpp"

namespace rest::test {
namespace {

Game lookout(std::string_view rules) {
  return {rules, {hero("Ada", {R"({"level": null, "skills": {"stealth": 0, "perception": 9},
                                   "abilities": {"str": 14, "dex": 12, "con": 10}})"})}};
}

TEST_CASE("the best skill is chosen with its adjustments, at each roll") {
  lookout(R"({"procedures": {"nap": {"steps": ["look"]}}, "steps": {"look": {"check": {
    "skill": ["stealth", "perception"], "dc": 10, "times": 2,
    "adjust": {"tiring": {"by": "0 - attempt"}}}}}})")
      .play({{"nap", "20,20", "totals=28,27"}});
  lookout(
      R"({"tracks": {"wins": {}}, "procedures": {"nap": {"days": 1, "steps": ["climb", "wear"]}},
    "steps": {"wear": {"do": [{"raise": "ability_damage.str", "by": 4}]},
              "climb": {"check": {"skill": ["str", "dex"], "dc": 21}, "success": [{"raise": "wins"}]}}})")
      .play({{"nap --days 3", "20,20,20", "totals=22,21,21 Ada.wins=3"}});
}

TEST_CASE("a watcher uses their best skill, if they have the training") {
  const auto watching = [](std::string_view check) {
    return lookout(R"({"procedures": {"nap": {"hours": 8, "steps": ["pause", "night"]}},
      "activities": {"guard": {"in": "pause"}},
      "steps": {"night": {"for": "watch", "rota": "guard", "encounter": "true",
                          "success": [{"raise": "hp"}], "check": {"dc": 10, )" +
                   std::string(check) + "}}}}");
  };
  watching(
      R"("skill": ["stealth", "perception"], "adjust": {"alert": {"when": "on_watch", "by": 2}})")
      .play({{"nap Ada:guard", "20", "totals=31 Ada.hp=11"}});
  watching(R"("skill": "nature", "trained": true)").play({{"nap Ada:guard", "", "Ada.hp=10"}});
}

TEST_CASE("either falls back whatever the other steps change") {
  lookout(R"json({"tracks": {"x": {}},
    "procedures": {"nap": {"steps": ["a"]}, "doze": {"steps": ["a", "b"]}},
    "steps": {"a": {"do": [{"set": "x", "to": "either(if(hp > 0, level, 0), 3)"}]},
              "b": {"do": [{"raise": "hp"}]}}})json")
      .play({{"nap", "", "Ada.x=3"}, {"doze", "", "Ada.x=3"}, {"doze Ada:hp=0", "", "Ada.x=0"}});
}

TEST_CASE("time on watch is known before the rest begins") {
  lookout(R"({"procedures": {"nap": {"hours": 8, "steps": ["pause", "night", "late"]}},
    "activities": {"guard": {"in": "pause"},
                   "stargaze": {"in": "late", "needs": {"a watch": "watch_time > 0"}, "do": [{"raise": "hp"}]}},
    "steps": {"late": {"for": "activities"}, "night": {"for": "watch", "rota": "guard"}}})")
      .play({{"nap Ada:guard stargaze", "", "Ada.hp=11"},
             {"nap Ada:stargaze", "", "exit=1", "a watch"}});
}

TEST_CASE("a count of hit dice is never negative") {
  lookout(R"({"tracks": {"x": {"min": -9}}, "procedures": {"nap": {"steps": ["pause", "a"]}},
    "steps": {"a": {"do": [{"set": "x", "to": "heal.dice"}]}}})")
      .play({{"nap Ada:heal=full hp=39", "1", "Ada.x=5"}, {"nap Ada:heal=2", "1,1", "Ada.x=2"}});
}

TEST_CASE("a condition's detail is of the night that gives it") {
  lookout(R"({"conditions": {"sore": {}}, "procedures": {"nap": {"days": 1, "steps": ["a"]}},
    "steps": {"a": {"do": [{"raise": "hp"}, {"when": "hp == 12", "give": "sore", "detail": "at {hp}"}]}}})")
      .play({{"nap --days 2", "", "'Ada.conditions.sore.detail=at 11'"}});
}

}  // namespace
}  // namespace rest::test

// Features, food and water in 5e-2014 and 5e-2024.

#include <fmt/format.h>

#include "support/catch.hpp"
#include "support/game.hpp"

namespace rest::test {
namespace {

Game pair_in(std::string_view rules, std::string_view ada = "{}", std::string_view stock = "{}") {
  return {rules, {hero("Ada", {ada}), hero("Bo")}, stock};
}

Game alone_in(std::string_view rules, std::string_view stock) {
  return {rules, {hero("Ada")}, stock};
}

TEST_CASE("5e: spell slots are recovered") {
  const auto* const rules = GENERATE("5e-2014", "5e-2024");
  const Game wizard =
      pair_in(rules, R"({"class": "wizard", "level": 13, "resources": {"arcane-recovery": 1,
    "spell-slots-1": {"left": 0, "max": 4}, "spell-slots-2": {"left": 2, "max": 3},
    "spell-slots-4": {"left": 0, "max": 3}, "spell-slots-6": {"left": 0, "max": 1}}})");
  wizard.play({
      {"short Ada:arcane-recovery", "",
       "Ada.resources.spell-slots-6=0 Ada.resources.spell-slots-4=1 Ada.resources.spell-slots-2=3 "
       "Ada.resources.spell-slots-1=1 Ada.resources.arcane-recovery=0"},
      {"short Ada:arcane-recovery=1,1,4", "",
       "Ada.resources.spell-slots-4=1 Ada.resources.spell-slots-2=2 Ada.resources.spell-slots-1=2"},
      {"short Ada:slots-1=4 slots-2=3 slots-4=3 arcane-recovery", "",
       "Ada.resources.arcane-recovery=1"},
  });
  wizard.refuses({"short Ada:arcane-recovery=4,4", "short Ada:arcane-recovery=6",
                  "short Ada:arcane-recovery=2,2",
                  "short Ada:resources.arcane-recovery=0 arcane-recovery",
                  "short Bo:arcane-recovery"});
  const Game druid = pair_in(rules, R"({"class": "druid", "features": ["natural-recovery"],
    "resources": {"spell-slots-1": {"left": 0, "max": 4}}})");
  druid.play({
      {"short Ada:natural-recovery", "", "Ada.resources.spell-slots-1=3 Ada+natural-recovery-used"},
      {"short Ada:resources.natural-recovery=1/1 natural-recovery=1", "",
       "Ada.resources.spell-slots-1=1 Ada.resources.natural-recovery=0 Ada~natural-recovery-used"},
      {"long Ada:+natural-recovery-used=long", "", "Ada~natural-recovery-used"},
  });
  druid.refuses({"short Ada:+natural-recovery-used natural-recovery",
                 "short Ada:resources.natural-recovery=0/1 natural-recovery"});
}

TEST_CASE("5e: what a class does in a short rest") {
  pair_in("5e-2014").play({
      {"short Ada:class=sorcerer level=20 resources.sorcery-points=1", "",
       "Ada.resources.sorcery-points=5"},
      {"short Ada:class=sorcerer level=19 resources.sorcery-points=1", "",
       "Ada.resources.sorcery-points=1"},
      {"short Ada:class=bard level=1 Bo:heal=1", "1", "sides=8"},
      {"short Ada:class=bard level=2 Bo:heal=2", "1,1,6", "sides=8,8,6 Bo.hp=22 Ada.hp=10"},
      {"short Ada:class=bard level=9 Bo:heal=1 class=bard", "1,1", "sides=8,8"},
      {"short Ada:class=bard level=13 Bo:heal=1", "1,1", "sides=8,10"},
      {"short Ada:class=bard level=17 Bo:heal=1", "1,1", "sides=8,12"},
      {"short Ada:class=bard level=17 song-of-rest=d4 Bo:heal=1", "1,1", "sides=8,4"},
      {"short Ada:class=ranger level=10 exhaustion=2", "", "Ada.exhaustion=2"},
  });
  pair_in("5e-2024").play({
      {"short Ada:class=sorcerer level=7 resources.sorcery-points=1 sorcerous-restoration", "",
       "Ada.resources.sorcery-points=4 Ada.resources.sorcerous-restoration=0"},
      {"short Ada:class=sorcerer level=20 resources.sorcery-points=1", "",
       "Ada.resources.sorcery-points=1"},
      {"short Ada:class=bard level=9 Bo:heal=1", "1", "sides=8"},
      {"short Ada:class=ranger level=10 exhaustion=2", "", "Ada.exhaustion=1"},
      {"long Ada:class=ranger level=10 exhaustion=2", "", "Ada.exhaustion=1"},
      {"short Ada:class=ranger level=9 exhaustion=2", "", "Ada.exhaustion=2"},
  });
}

TEST_CASE("5e: trance") {
  const auto* const rules = GENERATE("5e-2014", "5e-2024");
  const Game game = pair_in(rules, R"({"features": ["trance"]})");
  game.play({
      {"long", "", "Ada.hp=40 Bo.hp=40"},
      {"long --hours 4 Bo:resources.dash=0/1 resources.dash.recharge=short heal=1", "1",
       "Ada.hp=40 Bo.hp=13 recharged.Bo=dash"},
      {"long --interrupted-at 4", "", "Ada.hp=40 Bo.hp=10"},
      {"long --interrupted-at 3", "", "Ada.hp=10"},
  });
  game.refuses({"long --hours 3"});
  pair_in(rules).refuses({"long --hours 4"});
}

TEST_CASE("5e: a raised maximum, gifts and ills") {
  pair_in(GENERATE("5e-2014", "5e-2024"))
      .play({
          {"short Ada:max_hp_bonus=5 hp=38 heal=1", "8", "Ada.hp=45"},
          {"long Ada:max_hp_bonus=5 hp=45 +lasting-drain", "", "Ada.hp=40 Ada.max_hp_bonus=0"},
          {"long Ada:features+=resourceful", "", "Ada.inspiration=1 Bo.inspiration=0"},
          {"short Ada:features+=periapt-of-wound-closure heal=1", "3", "Ada.hp=20"},
          {"short Ada:features+=ring-of-regeneration", "1,2,3,4,5,6", "Ada.hp=31"},
          {"short Ada:features+=ring-of-regeneration hp=0", "2", "Ada.hp=0"},
          {"short Ada:+sewer-plague heal=1", "5", "Ada.hp=13"},
          {"long Ada:+sewer-plague", "9", "dcs=11 Ada.hp=10 Ada~sewer-plague"},
          {"long Ada:+sewer-plague", "8", "Ada.exhaustion=1 Ada+sewer-plague"},
      });
}

TEST_CASE("5e: where the editions differ over plague and fights") {
  pair_in("5e-2014").play({
      {"long Ada:+sewer-plague exhaustion=3", "20", "Ada.exhaustion=1 Ada+sewer-plague"},
      {"long Ada:+sewer-plague exhaustion=3 hp=40 unfed", "1,1", "Ada.exhaustion=4 Ada.hp=20"},
      {"long --water yes --interrupted-at 1 Ada:exhaustion=2 hp=40", "", "Ada.hp=20"},
      {"short --hours 1 --encounter Ada:hp-=4", "", "Ada.hp=6"},
  });
  pair_in("5e-2024").play({
      {"long Ada:+sewer-plague exhaustion=3", "20", "Ada.exhaustion=2"},
      {"long Ada:+sewer-plague exhaustion=5", "1", "Ada+dead"},
      {"long --encounter Ada:hp-=4", "", "Ada.hp=40"},
      {"long --hours 9 --encounter Ada:hp-=4", "", "Ada.hp=40"},
      {"long --hours 8 --encounter Ada:hp-=4", "", "exit=1"},
  });
}

TEST_CASE("5e: what a day's food and water come to") {
  alone_in(GENERATE("5e-2014", "5e-2024"), R"({"ration": 20, "water": 200})")
      .play({
          {"long", "", "stock.ration=20 stock.water=200"},
          {"long --food yes --water yes Ada:exhaustion=1", "",
           "stock.ration=19 stock.water=192 Ada.exhaustion=0"},
          {"long --food yes --water yes Ada:size=tiny --days 5", "",
           "stock.ration=18 stock.water=190"},
          {"long --food yes --water yes Ada:size=large", "", "stock.ration=16 stock.water=168"},
          {"long --food yes --water yes Ada:size=huge", "", "stock.ration=4 stock.water=72"},
          {"long --food yes Ada:half-rations exhaustion=1 --days 4", "",
           "stock.ration=18 Ada.exhaustion=1"},
          {"long --food yes Ada:fast exhaustion=1", "", "stock.ration=20 Ada.exhaustion=1"},
          {"long --food yes --hours 48", "", "stock.ration=18"},
          {"long --food yes --water yes Ada:features+=sustenance exhaustion=1", "",
           "stock.ration=20 stock.water=200 Ada.exhaustion=0"},
      });
}

TEST_CASE("5e-2014: hunger and thirst") {
  alone_in("5e-2014", "{}")
      .play({
          {"long --food yes --days 5", "", "Ada.exhaustion=0"},
          {"long --food yes --days 7", "", "Ada.exhaustion=2"},
          {"long --food yes --days 2 Ada:con=1", "", "Ada.exhaustion=1"},
          {"long --food yes --days 11", "", "Ada+dead"},
          {"long --food yes --days 6 Ada:half_days_unfed=10 gear.ration=1", "", "Ada.exhaustion=0"},
          {"long --food yes --days 11 Ada:half-rations gear.ration=9", "", "Ada.exhaustion=1"},
          {"long --food yes Ada:size=large gear.ration=1", "", "Ada.half_days_unfed=2"},
          {"long --water yes Ada:gear.water=4", "13", "dcs=15 Ada.exhaustion=0"},
          {"long --water yes Ada:gear.water=4 exhaustion=1", "12", "Ada.exhaustion=3"},
          {"long --water yes Ada:gear.water=3", "", "Ada.exhaustion=1"},
          {"long --water yes --days 2", "", "Ada.exhaustion=3"},
          {"long --water yes Ada:class=monk level=15", "", "Ada.exhaustion=0"},
      });
}

TEST_CASE("5e-2024: hunger and thirst") {
  alone_in("5e-2024", "{}")
      .play({
          {"long --food yes --days 4", "", "Ada.exhaustion=0"},
          {"long --food yes --days 6", "", "Ada.exhaustion=2"},
          {"long --food yes --days 12 Ada:half-rations gear.ration=6", "", "Ada.exhaustion=0"},
          {"long --food yes Ada:size=large gear.ration=1", "8", "dcs=10 Ada.exhaustion=0"},
          {"long --food yes Ada:size=large gear.ration=1", "7", "Ada.exhaustion=1"},
          {"long --water yes Ada:gear.water=4 exhaustion=1", "", "Ada.exhaustion=1"},
          {"long --water yes Ada:gear.water=3 exhaustion=1", "", "Ada.exhaustion=2"},
          {"long --water yes Ada:class=monk level=15", "", "Ada.exhaustion=1"},
      });
}

TEST_CASE("5e: a part gives way to a house rule that has its names, or removes what it needs") {
  const std::string_view own =
      GENERATE(R"("inputs": {"food": {"is": "flag"}})", R"("inputs": {"size": {"default": 3}})",
               R"("tracks": {"water": {}, "size": {"max": 3}})",
               R"("values": {"inspiration": 1, "food": 2})", R"("items": {"rations": {}})",
               R"("activities": {"fast": {"in": "pause"}})",
               R"("activities": {"unfed": null}, "steps": {"lift-exhaustion": null})",
               R"("procedures": {"short": null})", R"("procedures": {"long": {"hours": 6}})");
  const std::string rules =
      fmt::format(R"({{"extends": "{}", {}}})", GENERATE("5e-2014", "5e-2024"), own);
  pair_in(rules).play(
      {{"long Ada:class=fighter", "", "Ada.hp=40 recharged.Ada=second-wind,action-surge"}});
  pair_in(R"({"extends": "5e-2014", "inputs": {"water": {"is": "flag"}}})")
      .play({{"long --water yes", "", "Ada.exhaustion=0"}});
}

}  // namespace
}  // namespace rest::test

// The cookbook's recipes, and other files that a GM might write.

#include "support/catch.hpp"
#include "support/game.hpp"

namespace rest::test {
namespace {

Game house(std::string_view file, std::string_view stock = "{}") {
  const auto* const sheet = R"({"level": 4, "hit_dice": {"d8": {"left": 2, "max": 4}}})";
  return {file, {hero("Mara", {sheet}), hero("Tom", {sheet})}, stock};
}

TEST_CASE("recipes: a changed DC") {
  house("examples/rules/harder-exposure.json")
      .play({
          {"travel Mara:wilderness_days=14", "12", "Mara.con_lost=1"},
          {"travel Mara:wilderness_days=14", "13", "Mara.con_lost=0"},
      });
}

TEST_CASE("recipes: fresh rations that spoil") {
  house("examples/rules/spoiling-rations.json", R"({"fresh-ration": 4})")
      .play({
          {"long --days 2", "20,20,20,20,20,20", "stock.fresh-ration=4"},
          {"long --days 3", "20,20,20,20,20,20,20,20,20",
           "stock.fresh-ration=0 stock.spoiled-ration=4"},
      });
}

TEST_CASE("recipes: a camp task") {
  house("examples/rules/fishing.json", R"({"ration": 2})")
      .play({
          {"camp Mara:fish", "13,3", "stock.ration=3"},
          {"camp Mara:fish", "12", "stock.ration=0", "nothing bites"},
          {"camp Mara:fish --environment desert", "", "exit=1", "open water"},
      });
}

TEST_CASE("recipes: a substance") {
  house("examples/rules/dreamleaf.json", R"({"dreamleaf": 1})")
      .play({
          {"camp Mara:snuff-box=dreamleaf", "12", "Mara+lucid stock.dreamleaf=0"},
          {"camp Mara:snuff-box=dreamleaf", "11,3", "Mara~lucid Mara.hp=7"},
      });
}

TEST_CASE("recipes: half of each level of slots") {
  house("examples/rules/half-slots.json")
      .play({{"long Mara:resources.spell-slots-1=0/4 resources.spell-slots-2=0/3 "
              "resources.spell-slots-3=2/2",
              "",
              "Mara.resources.spell-slots-1=2 Mara.resources.spell-slots-2=2 "
              "Mara.resources.spell-slots-3=2"}});
}

TEST_CASE("recipes: features of one's own") {
  const auto* const sheet = R"({"features": ["last-reserve", "quick-mender", "seer"],
                                "resources": {"grit": {"left": 0, "max": 3, "recharge": "long"}}})";
  Game("examples/rules/knacks.json", {hero("Mara", {sheet}), hero("Tom")})
      .play({{"short", "", "Mara.resources.grit=1"},
             {"short Mara:resources.grit=1", "", "Mara.resources.grit=1"},
             {"short all:heal=1", "3,3", "Mara.hp=17 Tom.hp=15"},
             {"long --days 2", "1,2,17,4", "'Mara.conditions.omens.detail=17 and 4' Tom~omens"}});
}

TEST_CASE("recipes: rolled weather") {
  house("examples/rules/rolled-weather.json")
      .play({{"long", "10,20,20,20", "dcs=18,18,5", "storm"},
             {"long --weather rain", "20,20,20", "dcs=13,13,5"},
             {"short", "", "day=0"}});
}

TEST_CASE("recipes: slow rests") {
  house("examples/rules/slow-rests.json")
      .play({
          {"short", "", "day=1 Mara.hp=10"},
          {"long", "", "day=7 Mara.hp=40"},
          {"long --hours 8", "", "exit=1", "168"},
      });
}

TEST_CASE("recipes: two short rests a day") {
  house("examples/rules/two-short-rests.json")
      .play({
          {"short", "", "Mara.short_rests=1"},
          {"short Mara:short_rests=1", "", "Mara.short_rests=2"},
          {"short Mara:short_rests=2", "", "exit=1", "needs a long rest first"},
          {"long Mara:short_rests=2", "", "Mara.short_rests=0"},
      });
}

TEST_CASE("recipes: hit dice need a kit") {
  house("examples/rules/healers-kit.json", R"({"Healer's Kit": 1})")
      .play({
          {"short all:heal=1", "5", "Mara.hp=17 Tom.hp=10 'stock.Healer\\'s Kit=0'"},
          {"short Mara:hp=40 heal", "", "'stock.Healer\\'s Kit=1'"},
          {"short Mara:heal stock:healers-kit=0", "", "exit=1", "healers-kit"},
      });
}

TEST_CASE("recipes: exhaustion lifts only somewhere safe") {
  house("examples/rules/safe-haven.json")
      .play({
          {"long Mara:exhaustion=2", "", "Mara.exhaustion=1"},
          {"long Mara:exhaustion=2 --place wilds", "", "Mara.exhaustion=2"},
          {"long Mara:exhaustion=2 unfed", "", "Mara.exhaustion=2"},
      });
}

TEST_CASE("recipes: a new system") {
  house("examples/rules/hearth.json")
      .play({
          {"night", "", "Mara.hp=18"},
          {"night Mara:con=6", "", "Mara.hp=14"},
          {"night --weather storm", "", "Mara.hp=14"},
          {"night Mara:armoured", "", "Mara.weariness=1"},
          {"bed-rest Mara:weariness=2", "", "Mara.hp=26 Mara.weariness=0"},
      });
}

TEST_CASE("house rules: a file of format 1 keeps its meaning") {
  // Mara tends Tom (5) and dowses (15); the second check of the night is Tom's encounter (12).
  house("tests/fixtures/format-1/house-rules.json", R"({"water": 0, "salve": 1})")
      .play({
          {"halt Mara:hit_dice.d8=0 tend=Tom,1 dowse pack=salve Tom:guard --tithe 2", "5,15,6,2,12",
           "day=1 stock=water,salve stock.water=0 stock.salve=0 Mara.hp=15 Mara.favour=-2 "
           "Mara.packed=salve Mara.conditions= Tom.hp=21 Tom.hit_dice.d8=2 Tom+parched Tom+wary "
           "'Tom.conditions.wary.detail=of the dunes'",
           "2 hit dice return"},
      });
}

TEST_CASE("house rules: nested spending") {
  house("tests/fixtures/rules/nested-spending.json")
      .play({
          {"nap stock:herb=3", "", "Mara.hp=26 Tom.hp=18", "7 used, 1 well"},
      });
}

TEST_CASE("house rules: a default may depend on an input, and outlives one that is removed") {
  house("tests/fixtures/rules/no-dungeons.json")
      .play({
          {"camp", "", "sides="},
          {"camp --season winter", "2,2", "sides=6,6"},
      });
}

}  // namespace
}  // namespace rest::test

// The tables are worth something only if a wrong row fails.

#include "support/catch.hpp"
#include "support/game.hpp"

namespace rest::test {
namespace {

std::string mismatches_in(const Row& row) {
  const auto* const gear = R"({"gear": {"rope": 1}})";
  return Game("ashkrim", {hero("Ada", {gear, empty_pools})}).mismatches(row);
}

TEST_CASE("tables: a misspelt claim fails, though the right one holds") {
  const auto [right, misspelt] = GENERATE(table<std::string, std::string>({
      {"Ada.fatigue=0", "Adda.fatigue=0"},
      {"Ada.fatigue=0", "Ada.fatgue=0"},
      {"Ada.temp_hp=0", "Ada.tmp_hp=0"},
      {"Ada.hp=10", "Ada.hp.left=0"},
      {"Ada.ability_damage.str=0", "Ada.ability_damage.stg=0"},
      {"Ada.resources.long=0", "Ada.resources.lnog=0"},
      {"Ada.hit_dice=5d8", "Ada.hit_dice.d6=0"},
      {"Ada.gear.torch=0", "Ada.gear.troch=0"},
      {"Ada.gear.rope.notches=0", "Ada.gear.rope.noches=0"},
      {"Ada.gear.rope.notches=0", "Ada.gear.rpoe.notches=0"},
      {"stock.ration=0", "stock.raton=0"},
      {"stock.ration=0", "stok.ration=0"},
      {"Ada~blessed", "Ada~blesed"},
      {"Ada~blessed", "Adda~blessed"},
      {"Ada.conditions=", "Ada.conditons="},
      {"recharged.Ada=", "recharged.Adda="},
      {"totals.exposure=", "totals.exposre="},
      {"noted.watch=", "noted.wacth="},
      {"surprised=", "suprised="},
      // Another system's track, and an activity that this one removes.
      {"Ada.con_lost=0", "Ada.drain=0"},
      {"totals.forage=", "totals.heal="},
  }));
  CAPTURE(right, misspelt);
  CHECK(mismatches_in({"travel", "", right}).empty());
  CHECK(mismatches_in({"travel", "", misspelt}).find("neither the rules nor the party know") !=
        std::string::npos);
}

TEST_CASE("tables: any other wrong row fails") {
  for (const Row& row : std::initializer_list<Row>{
           {"travel", "", "Ada.hp=11"},
           {"travel", "", "Ada+blessed"},
           {"camp Ada:prayer", "", "Ada~guided"},
           {"travel", "", "Ada.hp"},
           {"travel", "", "exit=1"},
           {"travel", "", "Ada.hp=10", "a word that nobody says"},
           {"travel", "1", "Ada.hp=10"},
           {"camp Ada:forage", "", "day=1"},
           {"camp Ada:revelry", "", "exit=2"},
           {"camp Ada:revelry", "", "exit=1", "a word that nobody says"},
       }) {
    CAPTURE(row.line, row.expect);
    CHECK_FALSE(mismatches_in(row).empty());
  }
}

}  // namespace
}  // namespace rest::test

// The rules of survival. In a long rest, the faces 20,20,20 set up the camp and secure it, so that
// the activity DC is 5.

#include "support/catch.hpp"
#include "support/game.hpp"

namespace rest::test {
namespace {

Game survival() {
  const auto* const ada = R"({"hunger": 3, "thirst": 3, "fatigue": 5,
    "hit_dice": {"d8": {"left": 2, "max": 5}},
    "gear": {"sword": {"count": 1, "notches": 2, "kind": "weapon"}, "arrows": {"die": "d8"},
             "rope": 1, "map": 1},
    "proficiencies": ["cooking-utensils", "brewers-kit"]})";
  return {
      "survival", {hero("Ada", {ada, empty_pools}), hero("Bo")}, R"({"ration": 4, "water": 4})"};
}

TEST_CASE("survival: it lasts one to eight hours anywhere") {
  survival().play({
      {"short --hours 8 setting:place=dungeon", "",
       "recharged.Ada=short Ada.hp=10 Ada.hunger=3 day=0"},
  });
  survival().refuses({"short --hours 9", "short --hours 0.5"});
  survival().rejects({"short Ada:forage"});
}

TEST_CASE("survival: the bloodied need one use of a kit") {
  survival().play({
      {"short stock:healing-kit=2 Ada:heal=1 heal=1", "1,1", "Ada.hp=16 stock.healing-kit=1"},
      {"short stock:healing-kit=2 Ada:hp=21 heal=1", "1", "Ada.hp=24 stock.healing-kit=2"},
      {"short stock:healing-kit=1 all:heal=1", "1", "Ada.hp=13 Bo.hp=10 skipped=Bo:heal"},
      {"short stock:healing-kit=1 Ada:gear.healing-kit=1 con=3 heal=1", "2",
       "Ada.hp=10 Ada.gear.healing-kit=0 stock.healing-kit=1"},
      {"short stock:healing-kit=1 Ada:hit_dice.d8=0 all:heal=1", "1", "Bo.hp=13"},
  });
  survival().refuses({"short Ada:hp=20 heal", "short Ada:hp=20/41 heal"});
}

TEST_CASE("survival: eating and drinking") {
  survival().play({
      {"short Ada:eat=4 drink", "", "Ada.hunger=0 Ada.thirst=2 stock.ration=1 stock.water=3"},
      {"short stock:fresh-ration=1 Ada:gear.ration=2 eat=2", "",
       "stock.fresh-ration=0 Ada.gear.ration=1 stock.ration=4"},
      {"short stock:water=1 Ada:drink=3 Bo:eat", "", "Ada.thirst=2 stock.ration=4"},
  });
  survival().refuses(
      {"short stock:water=0 tainted-water=3 Ada:drink", "short stock:ration=0 Ada:eat"});
}

TEST_CASE("survival: burnout") {
  survival().play({
      {"short Ada:burnout=1 recover-burnout=2", "", "Ada.burnout=0 Ada.hit_dice.d8=1 Ada.hp=10"},
      {"short Ada:hit_dice=2d10+1d6 burnout=4 recover-burnout=2", "",
       "Ada.burnout=2 Ada.hit_dice.d6=0 Ada.hit_dice.d10=1"},
  });
  survival().refuses({"short Ada:hp=30 burnout=3 recover-burnout=2 heal=1"});
}

TEST_CASE("survival: quick slots") {
  survival().play({
      {"short Ada:quick-slots=Sword,rope,arrows", "", "Ada.quick_slots=sword,rope,arrows"},
      {"short Ada:quick-slots=rope,sword quick-slots=map", "", "Ada.quick_slots=map"},
  });
  survival().refuses({"short Ada:quick-slots=sword,rope,arrows,map", "short Ada:quick-slots=ration",
                      "short Bo:quick-slots=rope"});
}

TEST_CASE("survival: treating wounds") {
  survival().play({
      {"short stock:healing-kit=2 Ada:wounds=1 treat-wound", "10",
       "dcs=10 Ada.wounds=0 Ada.treated_wounds=1"},
      {"short stock:healing-kit=2 Ada:wounds=2 Bo:treat-wound=Ada", "9",
       "Ada.wounds=2 stock.healing-kit=1"},
      {"short stock:healing-kit=2 Ada:wounds=1 treat-wound Bo:treat-wound=Ada", "10",
       "Ada.treated_wounds=1 stock.healing-kit=1"},
  });
  survival().refuses(
      {"short Ada:wounds=1 treat-wound", "short stock:healing-kit=2 Ada:treat-wound"});
}

TEST_CASE("survival: research") {
  survival().play({
      {"short Ada:int=16 'research=the map, again' Bo:skills.investigation=5 research=runes", "7,7",
       "totals=10,12 dcs="},
  });
}

TEST_CASE("survival: terrain and weather set the dc") {
  survival().play({
      {"long --terrain forest", "20,20,20", "dcs=10,10,5"},
      {"long --terrain plains", "20,20,20", "dcs=10,10,5"},
      {"long --terrain coast", "20,20,20", "dcs=10,10,5"},
      {"long --terrain hills", "20,20,20", "dcs=12,12,5"},
      {"long --terrain swamp", "20,20,20", "dcs=15,15,5"},
      {"long --terrain mountains", "20,20,20", "dcs=15,15,5"},
      {"long --terrain desert", "20,20,20", "dcs=15,15,5"},
      {"long --terrain hills --weather clear", "20,20,20", "dcs=12,12,5"},
      {"long --terrain hills --weather rain", "20,20,20", "dcs=15,15,5"},
      {"long --terrain hills --weather fog", "20,20,20", "dcs=15,15,5"},
      {"long --terrain hills --weather snow", "20,20,20", "dcs=17,17,5"},
      {"long --terrain hills --weather storm", "20,20,20", "dcs=20,20,5"},
  });
}

TEST_CASE("survival: failures set the activity dc") {
  survival().play({
      {"long Ada:forage", "10,9,1,1", "dcs=10,10,10,10"},
      {"long Ada:forage", "9,9,1,1", "dcs=10,10,15,15"},
      {"long party:+Cy hp=1/1 hit_dice=d6 wis=10 int=10", "9,9,9,1", "dcs=10,10,10,15"},
  });
}

TEST_CASE("survival: somebody rolls survival") {
  survival().play({
      {"long Ada:str=16 'contribute=athletics,hauls logs, and more'", "7,10,5", "totals=10,10,5"},
  });
  survival().refuses({"long all:contribute=athletics", "long Ada:contribute=athletics Bo:+dead",
                      "long Ada:contribute=athletics --only Ada"});
}

TEST_CASE("survival: the lookout") {
  survival().play({
      {"long Ada:wis=12 Bo:int=14", "10,10,3", "checkers=Ada,Bo,Bo totals=11,10,5"},
      {"long Ada:wis=12 lookout Bo:int=14", "10,10,3", "checkers=Ada,Bo,Ada totals=11,10,4"},
      {"long --wards yes", "10,10,2,6", "checkers=Ada,Bo,Ada totals=10,10,6"},
  });
  survival().refuses({"long Ada:lookout Bo:lookout"});
}

TEST_CASE("survival: encounters") {
  survival().play({
      {"long --danger 2", "10,10,4,3", "encounters="},
      {"long --danger 2", "10,10,4,2", "encounters=? surprised=Ada,Bo"},
      {"long --danger 5", "10,10,5,5", "encounters=? surprised="},
      {"long --danger 1 --encounter 'Ada:hp-=9 +poisoned'", "20,20,20,1", "Ada.hp=40 Ada+poisoned"},
  });
  survival().rejects({"long --danger 6"});
}

TEST_CASE("survival: one camp activity and any of a short rest") {
  survival().play({
      {"long Ada:hp=30 research=x relax=stress heal=1 eat lookout contribute stress=9",
       "20,20,20,1,5,4,8", "sides=4,8 Ada.stress=5 Ada.hunger=1 Ada.hit_dice.d8=3"},
      {"long Ada:relax=fatigue all:forage", "20,20,20,5,1", "skipped=Ada:forage Ada.fatigue=1"},
  });
  survival().refuses({"long Ada:forage relax=stress", "long --hours 7", "long --hours 25"});
}

TEST_CASE("survival: supper and sleep") {
  survival().play({
      {"long Ada:temp_hp=3 +well-fed +well-hydrated", "20,20,20",
       "Ada.hunger=2 Ada.thirst=2 stock.ration=3 stock.water=3 Ada~well-fed Ada~well-hydrated "
       "Ada.hp=40 Ada.temp_hp=0 Ada.fatigue=2 Ada.hit_dice.d8=4 recharged.Ada=short,long day=1"},
      {"long stock:ration=0 water=0 tainted-water=1 --hours 24", "20,20,20",
       "Ada.hunger=3 Ada.thirst=3 Ada.hp=40 day=1"},
      {"long Ada:hit_dice.d8=0/1 Bo:hit_dice.d8=2 hit_dice.d6=0/3", "20,20,20",
       "Ada.hit_dice.d8=1 Bo.hit_dice.d8=5 Bo.hit_dice.d6=1"},
  });
}

TEST_CASE("survival: travel") {
  survival().play({
      {"travel", "", "Ada.hunger=4 Ada.thirst=4 Ada.fatigue=6 Bo.fatigue=2 Ada.hp=10 day=0"},
  });
}

TEST_CASE("survival: forage") {
  survival().play({
      {"long Bo:forage", "20,20,20,5,3,2",
       "stock.fresh-ration=2 stock.ration=4 stock.tainted-water=2"},
      {"long Bo:forage", "20,20,20,4", "stock.fresh-ration=0 stock.ration=3"},
      {"long stock:ration=0 Ada:eat=2 Bo:forage", "20,20,20,5,4,1",
       "Ada.hunger=0 stock.fresh-ration=1"},
  });
}

TEST_CASE("survival: cooks and brewers need the tool and the training") {
  survival().refuses({"long Ada:cook=stretch", "long Bo:gear.cooking-utensils=1 cook=stretch",
                      "long Ada:brew=balm", "long Bo:gear.brewers-kit=1 brew=balm"});
}

TEST_CASE("survival: dishes") {
  survival().play({
      {"long stock:cooking-utensils=1 Ada:cook=preserve stock:fresh-ration=3", "20,20,20,2",
       "stock.fresh-ration=0 stock.ration=6"},
      {"long stock:cooking-utensils=1 Ada:cook=preserve stock:fresh-ration=3", "20,20,20,1",
       "stock.fresh-ration=2 stock.ration=4"},
      {"long stock:cooking-utensils=1 Ada:cook=stretch", "20,20,20,2",
       "Ada.hunger=1 stock.ration=2"},
      {"long stock:cooking-utensils=1 Ada:cook=stretch hunger=6 eat", "20,20,20,2", "Ada.hunger=2"},
      {"long stock:cooking-utensils=1 Ada:cook=hot-meal", "20,20,20,2",
       "Ada+well-fed Bo+well-fed Ada.hunger=2 stock.ration=2"},
      {"long stock:cooking-utensils=1 Ada:cook=hot-meal stock:ration=1", "20,20,20,2",
       "Ada+well-fed Bo~well-fed"},
      {"long stock:cooking-utensils=1 Ada:cook=hot-meal", "20,20,20,1",
       "Ada~well-fed stock.ration=3"},
  });
}

TEST_CASE("survival: brews") {
  survival().play({
      {"long stock:brewers-kit=1 Ada:brew=distill stock:water=0 Bo:forage", "20,20,20,2,5,1,3",
       "stock.tainted-water=0 stock.water=2 Ada.thirst=2"},
      {"long stock:brewers-kit=1 Ada:brew=distill stock:tainted-water=2", "20,20,20,1",
       "stock.tainted-water=2"},
      {"long stock:brewers-kit=1 Ada:brew=balm Bo:con=8 temp_hp=30", "20,20,20,2,7",
       "Ada.thirst=1 Ada.temp_hp=9 Bo.temp_hp=6 stock.water=2 Ada.hit_dice.d8=4"},
      {"long stock:brewers-kit=1 Ada:brew=balm thirst=6 drink Bo:con=3", "20,20,20,2,1",
       "Ada.thirst=2 Ada.temp_hp=3 Bo.temp_hp=0"},
      {"long stock:brewers-kit=1 Ada:brew=balm stock:water=1", "20,20,20,2,7", "Bo.temp_hp=0"},
      {"long stock:brewers-kit=1 Ada:brew=balm", "20,20,20,1", "Ada.thirst=2 Ada.temp_hp=0"},
      {"long stock:brewers-kit=1 Ada:brew=restorative", "20,20,20,2",
       "Ada+well-hydrated Bo+well-hydrated Ada.thirst=2 stock.water=2"},
  });
}

TEST_CASE("survival: perform") {
  survival().play({
      {"long Ada:proficiencies=lute perform=Bo", "20,20,20,5",
       "Bo.inspiration=1 Ada.inspiration=0"},
      {"long Ada:proficiencies=arcana perform=Bo", "20,20,20,5",
       "Bo.inspiration=1 Ada.inspiration=0"},
      {"long Ada:proficiencies=history perform=Bo", "20,20,20,5",
       "Bo.inspiration=1 Ada.inspiration=0"},
      {"long Ada:proficiencies=religion perform=Bo", "20,20,20,5",
       "Bo.inspiration=1 Ada.inspiration=0"},
      {"long Ada:proficiencies=performance perform=Bo", "20,20,20,5",
       "Bo.inspiration=1 Ada.inspiration=0"},
      {"long Ada:proficiencies=arcana,history skills.arcana=1 skills.history=3 skills.religion=9 "
       "perform=Ada",
       "20,20,20,1", "totals=20,20,20,4 Ada.inspiration=0"},
  });
  survival().refuses({"long Ada:perform=Bo", "long Ada:proficiencies=lute perform=Ada,Bo"});
}

TEST_CASE("survival: repair") {
  survival().play({
      {"long stock:repair-tools=1 Ada:dex=14 repair=sword", "20,20,20,3",
       "Ada.gear.sword.notches=1 stock.repair-tools=1"},
      {"long stock:repair-tools=1 Ada:proficiencies=repair-tools repair=sword", "20,20,20,1",
       "totals=20,20,20,4 Ada.gear.sword.notches=2"},
      {"long stock:anvil=1 Ada:gear.sword.tool=anvil proficiencies=anvil repair=sword",
       "20,20,20,2", "Ada.gear.sword.notches=1"},
      {"long stock:repair-tools=1 cart.notches=1 Bo:repair=cart", "20,20,20,5",
       "stock.cart.notches=0"},
  });
  survival().refuses({"long Ada:repair=sword", "long stock:repair-tools=1 Ada:repair=rope",
                      "long stock:repair-tools=1 Bo:repair=sword",
                      "long stock:repair-tools=1 Ada:gear.sword.tool=anvil repair=sword"});
}

TEST_CASE("survival: improve") {
  survival().play({
      {"long stock:repair-tools=1 Ada:improve=sword", "20,20,20,5",
       "Ada.gear.sword.improved=true Ada.gear.sword.notches=2"},
      {"long stock:repair-tools=1 Ada:improve=sword", "20,20,20,4", "Ada.gear.sword.improved=0"},
      {"long stock:repair-tools=1 Bo:gear.mail=1 gear.mail.kind=armor improve=mail", "20,20,20,5",
       "Bo.gear.mail.improved=true"},
  });
  survival().refuses({"long Ada:improve=sword", "long stock:repair-tools=1 Ada:improve=rope"});
}

TEST_CASE("survival: craft") {
  survival().play({
      {"long stock:repair-tools=1 Ada:proficiencies=repair-tools int=12 craft=rope,4", "20,20,20,1",
       "totals=20,20,21,5 Ada.gear.rope=2"},
      {"long stock:repair-tools=1 Ada:proficiencies=repair-tools craft=stool,0.5", "20,20,20,2",
       "Ada.gear.stool=1"},
      {"long stock:repair-tools=1 Ada:proficiencies=repair-tools craft=stool,1", "20,20,20,1",
       "Ada.gear=sword,arrows,rope,map"},
      {"long stock:brewers-kit=1 Ada:craft=ale,2,brewers-kit", "20,20,20,2", "Ada.gear.ale=1"},
  });
  survival().refuses({"long stock:repair-tools=1 Ada:proficiencies=repair-tools craft=rope,4.5",
                      "long stock:repair-tools=1 Ada:proficiencies=repair-tools craft=rope,1,loom",
                      "long stock:repair-tools=1 Ada:craft=rope,1",
                      "long Ada:craft=ale,2,brewers-kit"});
}

TEST_CASE("survival: restock") {
  survival().play({
      {"long stock:repair-tools=1 all:proficiencies=repair-tools Ada:restock=arrows", "20,20,20,2",
       "Ada.gear.arrows.die=d10"},
      {"long stock:repair-tools=1 all:proficiencies=repair-tools Ada:restock=arrows", "20,20,20,1",
       "Ada.gear.arrows.die=d8"},
      {"long stock:repair-tools=1 all:proficiencies=repair-tools Ada:gear.arrows.die=d12 "
       "restock=arrows",
       "20,20,20,2", "Ada.gear.arrows.die=d12"},
      {"long stock:repair-tools=1 all:proficiencies=repair-tools Ada:gear.healing-kit=3 "
       "restock=healing-kit",
       "20,20,20,2", "Ada.gear.healing-kit=4"},
      {"long stock:repair-tools=1 all:proficiencies=repair-tools Ada:restock=healing-kit "
       "stock:healing-kit=0",
       "20,20,20,2", "stock.healing-kit=1"},
      {"long stock:repair-tools=1 all:proficiencies=repair-tools restock=arrows", "20,20,20,2",
       "Ada.gear.arrows.die=d10 Bo.gear= skipped=Bo:restock"},
  });
  survival().refuses(
      {"long stock:repair-tools=1 Ada:restock=arrows",
       "long stock:repair-tools=1 all:proficiencies=repair-tools Bo:restock=arrows"});
}

TEST_CASE("survival: relax") {
  survival().play({
      {"long Ada:relax=inspiration Bo:relax=inspiration", "20,20,20,5,4",
       "Ada.inspiration=1 Bo.inspiration=0"},
      {"long Ada:stress=5 relax=stress Bo:stress=1 relax=stress", "20,20,20,5,3,5,4",
       "Ada.stress=2 Bo.stress=0"},
      {"long Ada:wis=14 relax=fatigue", "20,20,20,3", "Ada.fatigue=1"},
  });
}

TEST_CASE("survival: on the road each eats and drinks once, if there is any") {
  survival().play({
      {"travel", "", "Bo.hunger=1 Bo.thirst=1 stock.ration=2 stock.water=2"},
      {"travel stock:fresh-ration=1 ration=0 water=0 tainted-water=2", "",
       "Ada.hunger=4 Bo.hunger=2 Bo.thirst=2 stock.fresh-ration=0 stock.tainted-water=2",
       "nothing to drink"},
      {"travel stock:fresh-ration=1", "", "stock.fresh-ration=0 stock.ration=3"},
      {"long Bo:hunger=1 thirst=1 fatigue=2", "20,20,20",
       "Bo.hunger=0 Bo.thirst=0 Bo.fatigue=0 day=1"},
  });
  survival().rejects({"travel --days 2"});
}

TEST_CASE("survival: foraged water is clean if the DC is beaten by 5") {
  survival().play({
      {"long stock:water=0 Bo:forage", "20,20,20,9,1,3", "stock.water=0 stock.tainted-water=3"},
      {"long stock:water=0 Bo:forage", "20,20,20,10,1,3", "stock.water=2 stock.tainted-water=0"},
      {"long stock:water=0 Bo:forage", "1,20,20,14,1,3", "stock.tainted-water=3"},
      {"long stock:water=0 Ada:drink=2 Bo:forage", "20,20,20,10,1,3", "Ada.thirst=0 stock.water=0"},
  });
}

TEST_CASE("survival: only ammunition and kits are restocked") {
  const auto* const ada = R"({"proficiencies": ["repair-tools"], "gear": {"repair-tools": 1,
    "sword": 1, "bolts": {"count": 2, "kind": "ammunition"}, "paints": {"count": 0, "kind": "kit"},
    "healers-kit": 1}})";
  const Game game("survival", {hero("Ada", {ada})});
  game.play({
      {"long Ada:restock=bolts", "20,20,2", "Ada.gear.bolts=3"},
      {"long Ada:restock=paints", "20,20,2", "Ada.gear.paints=1"},
      {"long Ada:restock=healers-kit", "20,20,2", "Ada.gear.healers-kit=2"},
      {"long Ada:restock=sword", "", "exit=1", "ammunition or a kit"},
  });
}

TEST_CASE("survival: an instrument is CHA + proficiency, unless the sheet has its total") {
  survival().play({
      {"long Ada:cha=14 proficiencies=lute perform=Bo", "20,20,20,1", "totals.perform=6"},
      {"long Ada:proficiencies=lute skills.instrument=7 perform=Bo", "20,20,20,1",
       "totals.perform=8"},
      {"long Ada:proficiencies=lute,arcana skills.arcana=2 perform=Bo", "20,20,20,1",
       "totals.perform=4"},
      {"long Ada:proficiencies=lute,arcana skills.arcana=5 perform=Bo", "20,20,20,1",
       "totals.perform=6"},
  });
}

TEST_CASE("survival: sleep follows 5e for the fallen, and for one with no hit dice") {
  survival().play({
      {"long Ada:hp=0 +unconscious", "20,20,20", "Ada.hp=40 Ada~unconscious"},
      {"long --danger 1 --encounter 'Ada:hp=0 +unconscious'", "20,20,20,1", "Ada~unconscious"},
      {"long party:+Dog hp=1/5 wis=10 int=2", "20,20,20,20", "Dog.hp=5"},
  });
}

TEST_CASE("survival: with nobody alive, nothing is eaten or rolled") {
  survival().play({
      {"long all:+dead --danger 5", "", "encounters= stock.ration=4"},
      {"travel all:+dead", "", "stock.ration=4 stock.water=4"},
  });
}

}  // namespace
}  // namespace rest::test

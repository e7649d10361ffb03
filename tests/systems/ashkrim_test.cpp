// The rules of ashkrim. A successful rest heals these heroes by 6: half a d8, and 2 for CON.

#include "support/catch.hpp"
#include "support/game.hpp"

namespace rest::test {
namespace {

Game ashkrim() {
  return {"ashkrim",
          {hero("Ada", {empty_pools}), hero("Bo", {R"({"class": "ranger"})"})},
          R"({"ration": 2})"};
}

TEST_CASE("ashkrim: the counter") {
  ashkrim().play({
      {"travel", "", "Ada.wilderness_days=1 Ada.hp=10 Ada.fatigue=0 stock.ration=2 day=1"},
      {"camp --season winter", "", "Ada.wilderness_days=2 day=1"},
      {"travel --season autumn --days 3", "", "Ada.wilderness_days=3 day=3"},
      {"long Ada:town_days=3", "", "Ada.town_days=0", "use town"},
  });
}

TEST_CASE("ashkrim: exposure starts past the score on the sheet") {
  ashkrim().play({
      {"travel Ada:wilderness_days=13 Bo:wilderness_days=27", "", "Ada.wilderness_days=14"},
      {"travel Ada:wilderness_days=13 con_lost=4 ability_damage.con=2", "", "Ada.con_lost=4"},
      {"travel Ada:wilderness_days=14", "10", "dcs=12 Ada.con_lost=0"},
      {"travel Ada:wilderness_days=14", "9", "Ada.con_lost=1 Ada.max_hp=40"},
      {"travel Ada:wilderness_days=13 --season winter", "20,9", "totals=11 Ada.con_lost=1"},
  });
}

TEST_CASE("ashkrim: rangers have advantage which winter cancels") {
  ashkrim().play({
      {"travel Ada:wilderness_days=14 Bo:wilderness_days=28", "9,1,10",
       "Ada.con_lost=1 Bo.con_lost=0"},
      {"travel all:wilderness_days=30 --season winter", "20,1,10", "Ada.con_lost=1 Bo.con_lost=0"},
      {"travel Ada:class=Rogue/Ranger wilderness_days=27", "", "Ada.con_lost=0"},
  });
}

TEST_CASE("ashkrim: the save moves with the score and fatigue") {
  ashkrim().play({
      {"travel Ada:wilderness_days=14 saves.con=5 con_lost=3 fatigue=1", "10", "totals=12"},
      {"travel Ada:wilderness_days=14 --days 2", "9,10", "totals=11,11 Ada.con_lost=2"},
      {"travel Ada:wilderness_days=14 con_lost=13 fatigue=6", "20", "totals=11"},
  });
}

TEST_CASE("ashkrim: constitution 0 is death") {
  ashkrim().play({
      {"camp Ada:wilderness_days=14 con_lost=13", "1",
       "Ada+dead Ada.hp=10 Ada.fatigue=0 stock.ration=1"},
      {"travel Ada:wilderness_days=14 con_lost=10 ability_damage.con=3 --days 3", "1",
       "Ada+dead Ada.wilderness_days=15 Bo.wilderness_days=3"},
      {"camp Ada:ability_damage.con=14", "", "Ada+dead Ada.hp=10"},
      {"camp Ada:wilderness_days=14 con_lost=13 watch Bo:blessing=Ada", "1",
       "Ada~blessed rota=@480"},
  });
}

TEST_CASE("ashkrim: lodging restores constitution") {
  ashkrim().play({
      {"town Ada:con_lost=5 --lodging basic", "", "Ada.con_lost=4 Ada.town_days=1"},
      {"town Ada:con_lost=5 --lodging comfortable", "", "Ada.con_lost=3 Ada.town_days=1"},
      {"town Ada:con_lost=5 --lodging lavish", "", "Ada.con_lost=2 Ada.town_days=1"},
      {"town Ada:con_lost=2 ability_damage.con=3 --lodging lavish", "",
       "Ada.con_lost=0 Ada.ability_damage.con=1"},
  });
}

TEST_CASE("ashkrim: five days in a row clear the counter") {
  ashkrim().play({
      {"town Ada:wilderness_days=9 --days 4", "", "Ada.wilderness_days=9 day=4"},
      {"town Ada:wilderness_days=9 --days 5", "", "Ada.wilderness_days=0"},
      {"town Ada:wilderness_days=9 town_days=4", "", "Ada.wilderness_days=0"},
  });
}

TEST_CASE("ashkrim: a night in town is a rest without a ration") {
  ashkrim().play({
      {"town Ada:fatigue=6 +incapacitated +limber", "",
       "Ada.hp=16 Ada.fatigue=0 Ada~incapacitated Ada~limber recharged.Ada=short,long "
       "stock.ration=2"},
  });
}

TEST_CASE("ashkrim: healing") {
  ashkrim().play({
      {"camp Ada:fatigue=4 temp_hp=2", "",
       "Ada.hp=16 Ada.fatigue=0 recharged.Ada=short,long stock.ration=0"},
      {"camp Ada:con=7 Bo:con=22", "", "Ada.hp=14 Bo.hp=18"},
      {"camp Ada:hp=38 Bo:con_lost=3", "", "Ada.hp=40 Bo.hp=14 Bo.con_lost=3"},
  });
  const Game game(
      "ashkrim",
      {hero("Ada",
            {R"({"hit_dice": {"d6": {"left": 5, "max": 5}, "d12": {"left": 0, "max": 5}}})"})},
      R"({"ration": 1})");
  game.play({
      {"camp", "", "Ada.hp=18 Ada.hit_dice.d12=0"},
  });
}

TEST_CASE("ashkrim: one point of the worst damage heals") {
  ashkrim().play({
      {"camp Ada:ability_damage.str=1 ability_damage.cha=2", "",
       "Ada.ability_damage.str=1 Ada.ability_damage.cha=1"},
      {"camp Ada:ability_damage.wis=2 ability_damage.dex=2", "",
       "Ada.ability_damage.dex=1 Ada.ability_damage.wis=2"},
  });
}

TEST_CASE("ashkrim: it takes a ration") {
  ashkrim().play({
      {"camp stock:ration=1", "", "Ada.hp=16 Bo.hp=10 Bo.fatigue=1"},
      {"camp Bo:gear.ration=1", "", "Bo.gear.ration=0 stock.ration=1"},
      {"camp stock:ration=0 Bo:gear.ration=2 Ada:ability_damage.str=1", "",
       "Ada.fatigue=1 Ada.ability_damage.str=1 recharged.Ada= Bo.gear.ration=1"},
  });
}

TEST_CASE("ashkrim: fatigue grows to incapacity") {
  ashkrim().play({
      {"camp Ada:stay-up fatigue=4", "", "Ada.fatigue=5 Ada~incapacitated stock.ration=1"},
      {"camp Ada:stay-up fatigue=5", "", "Ada.fatigue=6 Ada+incapacitated"},
      {"camp stock:ration=0 --days 8", "", "Ada.fatigue=6 Ada+incapacitated"},
      {"camp Ada:fatigue=6 +incapacitated rest", "", "Ada.fatigue=0 Ada~incapacitated"},
      {"camp Ada:fatigue=6 all:watch", "", "skipped=Ada:watch rota=Bo@240,@480"},
  });
  ashkrim().refuses({"camp Ada:fatigue=6 prayer", "camp Ada:+incapacitated forage"});
}

TEST_CASE("ashkrim: fatigue lowers checks but not yields") {
  ashkrim().play({
      {"camp Ada:fatigue=3 forage", "15,4", "totals=12 stock.ration=4"},
      {"camp stock:healing-kit=1 Ada:fatigue=2 wound-care", "14,5", "totals=12 Ada.hp=21"},
  });
}

TEST_CASE("ashkrim: three tasks and rest is one") {
  ashkrim().play({
      {"camp Ada:prayer meditation rest", "", "Ada.hp=16"},
      {"camp Ada:prayer prayer undisturbed", "", "Ada.hp=16 Ada.conditions=guided"},
      {"camp Ada:prayer meditation forage", "1", "Ada.hp=10 Ada.fatigue=1 stock.ration=1",
       "not sleep"},
      {"camp Ada:prayer meditation calisthenics stay-up", "", "Ada.fatigue=1 Ada+limber"},
      {"camp Ada:prayer meditation all:calisthenics", "", "Ada.hp=16 Ada~limber Bo+limber"},
  });
  ashkrim().refuses({"camp Ada:prayer meditation calisthenics watch",
                     "camp Ada:prayer prayer forage rest", "camp Ada:rest stay-up",
                     "camp --hours 7"});
}

TEST_CASE("ashkrim: danger sets the checks") {
  ashkrim().play({
      {"camp --danger unsafe", "2,2", "encounters= Ada.hp=16"},
      {"camp --danger risky", "2,2,2,2", "encounters= Ada.hp=16"},
      {"camp --danger deadly", "2,2,2,2,2,2,2,2", "encounters= Ada.hp=16"},
      {"camp --danger unsafe --hours 9", "2,2,2", "sides=6,6,6"},
  });
}

TEST_CASE("ashkrim: with no watch all are surprised") {
  ashkrim().play({
      {"camp --danger unsafe", "2,1,10,9", "encounters=6 surprised=Ada,Bo Ada.hp=16 Bo.fatigue=1"},
  });
}

TEST_CASE("ashkrim: the watcher whose shift it falls in or ends rolls at once") {
  ashkrim().play({
      {"camp Bo:watch Ada:watch --danger risky --interruptions 0", "2,1,7,1,8,1,9",
       "rota=Bo@240,Ada@480 encounters=4,6,8 checkers=Bo,Ada,Ada totals=7,8,9 dcs= surprised="},
      {"camp Ada:watch Bo:watch Ada:watch", "", "rota=Ada@160,Bo@320,Ada@480 Ada.hp=16"},
  });
}

TEST_CASE("ashkrim: each interruption is harder") {
  ashkrim().play({
      {"camp --interruptions 3", "10,10,10,11,12",
       "dcs=12,13,12,13,14 Ada.fatigue=1 Bo.hp=16 stock.ration=0"},
      {"camp --danger unsafe", "1,1,10,11,9", "dcs=12,13,12 Ada.hp=16 Bo.hp=10"},
      {"camp --interruptions 1 Ada:saves.con=9", "9,10", "totals=11,12"},
  });
}

TEST_CASE("ashkrim: only affected sleepers check") {
  ashkrim().play({
      {"camp --danger unsafe Ada:watch Bo:undisturbed", "1,7,2,10", "Ada.hp=16 Bo.hp=16"},
      {"camp --interruptions 1 Ada:stay-up", "10", "checkers=Bo"},
  });
}

TEST_CASE("ashkrim: fights hurt in order before the rest heals") {
  ashkrim().play({
      {"camp --danger unsafe Ada:hp=40 --encounter 'Ada:hp-=9 Bo:+poisoned' --encounter Ada:hp-=1",
       "1,1,20,20,20,20", "Ada.hp=36 Bo+poisoned"},
      {"camp --danger unsafe --encounter Ada:+dead", "1,1,20,20",
       "surprised=Ada,Bo,Bo Ada.hp=10 stock.ration=1"},
      {"camp --danger unsafe --encounter 'Ada:hp-=4 stressful=no'", "1,2", "Ada.hp=12 dcs="},
      {"camp --interruptions 1 --encounter Ada:hp-=4", "10,10", "Ada.hp=12"},
      {"camp --encounter Ada:hp-=4", "", "Ada.hp=16", "not used"},
  });
  ashkrim().rejects({"camp --encounter Ada:fatigue=9", "camp --encounter Zed:hp-=1",
                     "town --encounter Ada:hp-=1"});
}

TEST_CASE("ashkrim: wood") {
  ashkrim().play({
      {"camp stock:firewood=2", "", "stock.firewood=1", "near distance for 8 hours"},
      {"camp stock:firewood=2 Ada:watch", "", "", "the watch tends it"},
      {"camp stock:torch=3", "", "stock.torch=3", "no fire"},
      {"camp stock:firewood=2 --fire none", "", "stock.firewood=2"},
  });
}

TEST_CASE("ashkrim: torches") {
  ashkrim().play({
      {"camp stock:torch=4 firewood=1 --fire torches", "", "stock.torch=1 stock.firewood=1",
       "be moved"},
      {"camp stock:torch=5 --fire torches --extra-torches 2", "", "stock.torch=0", "16 hours"},
      {"camp stock:torch=2 firewood=1 --extra-torches 1", "", "stock.torch=1", "12 hours"},
      {"camp stock:torch=2 all:gear.torch=1 --fire torches", "",
       "Ada.gear.torch=0 Bo.gear.torch=0 stock.torch=1"},
      {"camp stock:torch=5 --fire torches --days 2", "", "stock.torch=2", "no fire"},
  });
  ashkrim().refuses(
      {"camp stock:torch=2 --fire torches", "camp stock:torch=3 --fire torches --extra-torches 1"});
}

TEST_CASE("ashkrim: cooking") {
  ashkrim().play({
      {"camp stock:cooking-kit=1 firewood=1 ration=1 Ada:cook", "12",
       "dcs=12 Ada.hp=16 Bo.hp=16 stock.ration=0 stock.cooking-kit=1"},
      {"camp stock:cooking-kit=1 firewood=1 Ada:cook", "11",
       "Ada.hp=16 Bo.fatigue=1 stock.ration=0"},
      {"camp stock:cooking-kit=1 firewood=1 Ada:cook stay-up --days 2", "12",
       "stock.ration=0 Bo.hp=22"},
      {"camp stock:cooking-kit=1 firewood=1 firewood=0 Ada:cook forage=fuel", "9,12",
       "stock.ration=1 stock.firewood=0"},
      {"camp stock:cooking-kit=1 firewood=1 firewood=0 Ada:cook forage=fuel", "8",
       "skipped=Ada:cook"},
      {"camp stock:cooking-kit=1 firewood=1 ration=0 Ada:cook forage", "11", "skipped=Ada:cook"},
  });
  ashkrim().refuses({"camp stock:firewood=1 Ada:cook"});
}

TEST_CASE("ashkrim: servings go first to those who carry no ration") {
  const Game game("ashkrim",
                  {hero("Ada", {R"({"gear": {"ration": 3}})"}),
                   hero("Bo", {R"({"gear": {"ration": 1}})"}), hero("Cy")},
                  R"({"firewood": 1})");
  game.play({
      {"camp Ada:gear.cooking-kit=1 cook", "12",
       "Ada.gear.ration=2 Bo.gear.ration=0 Ada.hp=16 Cy.hp=16"},
  });
}

TEST_CASE("ashkrim: wound care") {
  ashkrim().play({
      {"camp stock:healing-kit=1 Ada:wound-care=Bo Bo:hit_dice=5d12", "12,11",
       "dcs=12 Bo.hp=31 stock.healing-kit=1"},
      {"camp stock:healing-kit=1 Ada:wound-care con=6 stay-up", "12,3",
       "Ada.hp=13 Ada.hit_dice=5d8"},
      {"camp stock:healing-kit=1 Ada:wound-care", "11", "Ada.hp=16"},
      {"camp stock:healing-kit=1 Ada:wound-care wound-care", "12,1,12,2", "Ada.hp=23"},
  });
  ashkrim().refuses({"camp Ada:wound-care", "camp Bo:gear.healing-kit=1 Ada:wound-care",
                     "camp stock:healing-kit=1 Ada:wound-care=Ada,Bo",
                     "camp stock:healing-kit=1 Bo:+dead Ada:wound-care=Bo"});
}

TEST_CASE("ashkrim: chirurgery") {
  const Game game(
      "ashkrim",
      {hero("Ada", {R"({"gear": {"Healer's Kit": 1}, "skills": {"Lore: Medicine": 3}})"}),
       hero("Bo"), hero("Cy", {R"({"hit_dice": "d4"})"})});
  game.play({
      {"camp Ada:chirurgery=Cy,Bo", "12,4,7", "dcs=15 sides=4,8 Ada.hp=10 Bo.hp=19 Cy.hp=16"},
      {"camp Ada:chirurgery=Cy,Bo", "11", "Bo.hp=10 Cy.hp=10"},
  });
  game.refuses({"camp Ada:chirurgery=Bo", "camp Ada:chirurgery=Bo,Bo", "camp Ada:chirurgery=Ada,Bo",
                "camp Bo:chirurgery=Ada,Cy"});
}

TEST_CASE("ashkrim: snuff box") {
  ashkrim().play({
      {"camp stock:pipe-weed=2 --danger unsafe --interruptions 0 Ada:saves.con=4 snuff-box watch",
       "8,1,5,2", "dcs=12 totals=12,7 stock.pipe-weed=1"},
      {"camp stock:pipe-weed=2 --danger unsafe --interruptions 0 Ada:snuff-box=pipe-weed watch",
       "9,1,5,2", "totals=11,5 stock.pipe-weed=1"},
      {"camp stock:pipe-weed=2 --danger unsafe --interruptions 0 Ada:snuff-box Bo:watch",
       "10,1,5,2", "totals=12,5"},
      {"camp stock:pipe-weed=2 --danger unsafe --interruptions 0 Ada:snuff-box watch --days 2",
       "10,2,2,1,1,5,2", "totals=12,3,5 stock.pipe-weed=0"},
  });
  ashkrim().refuses({"camp Ada:snuff-box", "camp stock:pipe-weed=1 Ada:snuff-box Bo:snuff-box"});
}

TEST_CASE("ashkrim: boons that need something") {
  ashkrim().play({
      {"camp stock:alcohol=2 Ada:revelry", "", "Ada+heartened Bo~heartened stock.alcohol=1"},
      {"camp stock:alcohol=1 all:revelry", "", "Ada+heartened skipped=Bo:revelry"},
      {"camp stock:weapon-kit=1 all:hone-weapons", "",
       "Ada+honed-weapon Bo+honed-weapon stock.weapon-kit=1"},
      {"camp stock:armor-kit=1 Ada:armor_bonus=4 all:maintain-armor", "",
       "Ada+maintained-armor skipped=Bo:maintain-armor stock.armor-kit=1"},
  });
  ashkrim().refuses({"camp Ada:revelry", "camp Ada:hone-weapons",
                     "camp Ada:armor_bonus=4 maintain-armor",
                     "camp stock:armor-kit=1 Ada:maintain-armor"});
}

TEST_CASE("ashkrim: boons that need nothing") {
  ashkrim().play({
      {"camp Ada:calisthenics", "", "Ada.conditions=limber Bo~limber"},
      {"camp Ada:tactical-planning", "", "Ada.conditions=prepared Bo~prepared"},
      {"camp Ada:prayer", "", "Ada.conditions=guided Bo~guided"},
      {"camp Ada:weapon-practice", "", "Ada.conditions=practiced Bo~practiced"},
      {"camp Ada:meditation", "", "Ada.conditions=centered Bo~centered"},
  });
}

TEST_CASE("ashkrim: boons last one day") {
  ashkrim().play({
      {"camp Ada:+poisoned +heartened +honed-weapon +maintained-armor +limber +prepared +practiced "
       "+centered +guided +blessed +inspired-by-tale",
       "", "Ada.conditions=poisoned"},
      {"travel Ada:+poisoned +heartened +honed-weapon +maintained-armor +limber +prepared "
       "+practiced +centered +guided +blessed +inspired-by-tale",
       "", "Ada.conditions=poisoned"},
      {"town Ada:+poisoned +heartened +honed-weapon +maintained-armor +limber +prepared +practiced "
       "+centered +guided +blessed +inspired-by-tale",
       "", "Ada.conditions=poisoned"},
      {"camp Ada:+guided prayer", "", "Ada.conditions=guided"},
  });
}

TEST_CASE("ashkrim: blessing") {
  ashkrim().play({
      {"camp Ada:wis=14 blessing=Bo", "13", "dcs=15 Bo+blessed Ada~blessed"},
      {"camp Ada:blessing Bo:blessing", "15,14", "Ada+blessed Bo~blessed"},
  });
}

TEST_CASE("ashkrim: spin yarn") {
  ashkrim().play({
      {"camp Ada:skills.Perform=2 'spin-yarn=wolves, and worse'", "13",
       "dcs=15 Ada+inspired-by-tale Bo+inspired-by-tale"},
      {"camp Ada:cha=12 spin-yarn", "13", "totals=14 Bo~inspired-by-tale"},
  });
}

TEST_CASE("ashkrim: conceal camp") {
  ashkrim().play({
      {"camp all:conceal-camp Ada:dex=16 --environment desert", "10,10", "totals=13,12 dcs="},
      {"camp Bo:conceal-camp --danger safe --environment urban", "10", "totals=10"},
      {"camp Bo:conceal-camp --danger safe --environment dungeon", "10", "totals=10"},
      {"camp all:conceal-camp --danger unsafe --interruptions 0", "15,3,1,2", "",
       "concealment is 15"},
  });
}

TEST_CASE("ashkrim: set traps") {
  ashkrim().play({
      {"camp Ada:skills.survival=1 dex=16 set-traps --danger safe --environment swamp", "10",
       "totals=11 dcs="},
      {"camp Ada:skills.survival=1 dex=16 set-traps --danger safe --environment urban", "10",
       "totals=13 dcs="},
      {"camp Ada:skills.survival=1 dex=16 set-traps --danger safe --environment dungeon", "10",
       "totals=13 dcs="},
      {"camp Ada:skills.survival=1 dex=16 set-traps --danger unsafe --interruptions 0", "10,1,2",
       "", "traps total 11"},
  });
}

TEST_CASE("ashkrim: forage") {
  ashkrim().play({
      {"camp Ada:forage forage=fuel --environment forest", "1,1", "dcs=12,9"},
      {"camp Ada:forage forage=fuel --environment plains", "1,1", "dcs=12,15"},
      {"camp Ada:forage forage=fuel --environment hills", "1,1", "dcs=15,12"},
      {"camp Ada:forage forage=fuel --environment swamp", "1,1", "dcs=15,15"},
      {"camp Ada:forage forage=fuel --environment mountains", "1,1", "dcs=18,15"},
      {"camp Ada:forage forage=fuel --environment urban", "1,1", "dcs=15,12"},
      {"camp Ada:forage=food forage=fuel --environment desert", "18,3",
       "dcs=18 stock.ration=3 skipped=Ada:forage"},
      {"camp Ada:forage forage=fuel --environment dungeon", "2,2,2,2",
       "skipped=Ada:forage,Ada:forage"},
      {"camp Ada:forage=fuel --fire none", "9", "stock.firewood=1"},
  });
}

TEST_CASE("ashkrim: dice go step by step then in file order then as asked") {
  ashkrim().play({
      {"camp Bo:spin-yarn forage Ada:set-traps blessing wilderness_days=14", "20,1,2,3,4",
       "checkers=Ada,Bo,Ada,Ada,Bo dcs=12,12,15,15 totals=22,1,2,3,4"},
  });
}

TEST_CASE("ashkrim: a blessing helps the next day's exposure save, and then ends") {
  ashkrim().play({
      {"travel Ada:wilderness_days=14 +blessed", "9", "totals=12 Ada.con_lost=0 Ada~blessed"},
      {"travel Ada:wilderness_days=14 +blessed --days 2", "9,9", "totals=12,11"},
      {"camp Ada:wilderness_days=13 Bo:blessing=Ada --days 2", "15,9,1", "totals.exposure=12"},
      {"camp Ada:+blessed --interruptions 1", "10,10", "totals.interruption=12,12"},
  });
}

TEST_CASE("ashkrim: a lone watcher who sleeps covers half the night") {
  ashkrim().play({
      {"camp Ada:watch --danger risky --interruptions 0", "2,1,7,1,2",
       "rota=Ada@240,@480 totals.watch=7 surprised=Ada,Bo Ada.hp=16"},
      {"camp Ada:watch --hours 9", "", "rota=Ada@270,@540"},
      {"camp Ada:watch watch", "", "rota=Ada@120,Ada@240,@480"},
      {"camp Ada:watch stay-up", "", "rota=Ada@480 Ada.fatigue=1"},
      {"camp Ada:watch prayer meditation", "", "rota=Ada@480 Ada.fatigue=1"},
      {"camp all:watch Ada:wilderness_days=14 con_lost=13", "1", "Ada+dead rota=Bo@240,@480"},
  });
}

TEST_CASE("ashkrim: the patient's fatigue lowers the healing die, and never hurts") {
  const Game game("ashkrim", {hero("Ada"), hero("Bo"), hero("Cy")}, R"({"healing-kit": 1})");
  game.play({
      {"camp Ada:fatigue=3 wound-care=Bo", "20,5", "Bo.hp=17"},
      {"camp Ada:wound-care=Bo Bo:fatigue=6", "20,8", "Bo.hp=15"},
      {"camp Ada:wound-care=Bo Bo:fatigue=5", "20,1", "Bo.hp=10"},
      {"camp Ada:chirurgery=Bo,Cy Cy:fatigue=2", "20,5,5", "Bo.hp=17 Cy.hp=15"},
  });
}

TEST_CASE("ashkrim: a dungeon is risky unless the GM says otherwise") {
  ashkrim().play({
      {"camp --environment dungeon", "2,2,2,2", "sides=6,6,6,6"},
      {"camp setting:environment=dungeon", "2,2,2,2", "sides=6,6,6,6"},
      {"camp --place dungeon", "2,2,2,2", "sides=6,6,6,6"},
      {"camp --environment dungeon --danger safe", "", "sides="},
      {"camp --environment dungeon setting:danger=unsafe", "2,2", "sides=6,6"},
      {"camp setting:environment=dungeon --environment hills", "", "sides="},
  });
}

TEST_CASE("ashkrim: a fire may go out before the camp ends") {
  ashkrim().play({
      {"camp stock:firewood=1 --hours 9", "", "stock.firewood=0", "goes out before the camp ends"},
      {"camp stock:firewood=1 torch=1 Ada:watch --hours 12 --extra-torches 1", "", "stock.torch=0",
       "12 hours, while someone is near\nthe watch tends it"},
  });
}

TEST_CASE("ashkrim: with nobody alive, nothing is burnt, eaten or rolled") {
  ashkrim().play({
      {"camp all:+dead stock:firewood=1 --danger deadly", "",
       "stock.firewood=1 stock.ration=2 rota="},
      {"camp all:+dead --fire torches", "", "day=1"},
      {"camp all:wilderness_days=30 con_lost=13 stock:firewood=3 --danger deadly --days 3", "1,1,1",
       "Ada+dead Bo+dead stock.firewood=3 stock.ration=2"},
      {"camp --danger deadly --encounter 'Ada:+dead Bo:+dead'", "1", "encounters=1 stock.ration=2"},
  });
}

}  // namespace
}  // namespace rest::test

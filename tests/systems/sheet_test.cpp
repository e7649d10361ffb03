// What a rule file can put on a sheet: abilities, tracks, features, classes and what they grant.

#include "rest/engine.hpp"
#include "rest/party_file.hpp"
#include "rules/bound_rules.hpp"
#include "support/catch.hpp"
#include "support/game.hpp"

namespace rest::test {
namespace {

constexpr std::string_view guilds = R"json({
  "classes": { "mystic": { "hit_die": "d6" }, "brawler": { "hit_die": "d10" } },
  "values": { "first_level_hp": "die + con_mod", "level_hp": "die / 2 + 1 + con_mod" },
  "tracks": { "favour": { "max": 1, "lenient": true },
              "build": { "default": "stout", "choices": { "stout": { "eats": 1 }, "giant": { "eats": 4 } } },
              "seen": {} },
  "resources": { "fury": { "also": "wrath" } },
  "features": {
    "fury": { "from": "levels('brawler')", "resources": { "fury": { "max": "1 + levels('brawler') / 2", "recharge": "long" } } },
    "tireless": { "from": "levels('brawler') >= 5",
                  "resources": { "fury": { "max": 4, "recharge": { "short": 1, "long": "all" } } } },
    "casting": { "from": "levels('mystic')", "resources": {
      "runes-N": { "max": "levels('mystic') + 2 - 2 * pool.n + pool.max", "recharge": "long" } } },
    "charming": { "resources": { "charm": { "max": "cha_mod", "recharge": "short" } } },
    "dreamer": { "also": "reverie", "in": "nap", "do": [{ "raise": "hp" }] }
  },
  "procedures": { "nap": { "steps": ["nap"] } },
  "steps": { "nap": { "do": [{ "raise": "favour" }, { "set": "seen", "to": "build.eats + 10 * levels('mystic')" }] } }
})json";

Game guild(std::string_view sheet) { return {guilds, {hero("Ada", {sheet})}}; }

/// A party of one, with these members on the sheet, before and after a nap.
struct StoredSheet {
  explicit StoredSheet(std::string_view members)
      : file(Source{"party.json", R"({"characters": [{"name": "Ada", "hp": 1, "max_hp": 9, )" +
                                      std::string(members) + "}]}"}) {}

  [[nodiscard]] std::string after_nap() const {
    const Result result = resolve(prepare(rules, party, read_request(rules, party, {"nap"})));
    return file.party_json(rules, party, result.after);
  }
  [[nodiscard]] std::string hints() const {
    std::string all;
    for (const Unread& unread : party.unread) {
      all += unread.hint;
    }
    return all;
  }

  Rules rules = compile_rules(Source{"guilds.json", std::string(guilds)});
  PartyFile file;
  Party party = file.read(rules);
};

TEST_CASE("sheet: features are listed by any spelling, and a slip is named") {
  guild("{}").play({
      {"nap", "", "Ada.hp=10"},
      {"nap Ada:features+=Reverie", "", "Ada.hp=11 Ada.features=Reverie"},
      {"nap Ada:features+=dremer", "", "exit=2", "did you mean 'dreamer'"},
      {"nap Ada:features+=darkvision", "", "Ada.features=darkvision", "does nothing"},
  });
  guild(R"({"features": "dreamer"})").play({{"nap", "", "Ada.hp=11"}});
  CHECK(StoredSheet(R"("features": ["dremer"])").hints().ends_with("did you mean dreamer?"));
  CHECK(StoredSheet(R"("features": "Darkvision; Dreamer")").hints().ends_with(R"(["dreamer"])"));
  CHECK(StoredSheet(R"("features": ["Darkvision"], "build": "Giant")").hints().empty());
}

TEST_CASE("sheet: a key that a party uses in its own way stays as it is") {
  for (const std::string_view own :
       {R"("features": "Darkvision;  Second Wind")", R"("features": [ {"name": "Rage"} ])",
        R"("feature": 3)", R"("classes": ["Mon", "Tue"])", R"("classes": {"a": {"level": 2}})",
        R"("favour": "owed by the duke")", R"("favour": 3)", R"("favour": true)",
        R"("favours": [])", R"("build": "wiry")", R"("build": 2)"}) {
    INFO(own);
    CHECK(StoredSheet(own).after_nap().find(own) != std::string::npos);
  }
  guild(R"({"features": "Darkvision; Rage", "classes": "evening", "favour": "owed", "build": 2})")
      .rejects({"nap Ada:features+=dreamer", "nap Ada:classes.mystic=1", "nap Ada:favour=1",
                "nap Ada:build=giant"});
  guild(R"({"favour": true})").play({{"nap", "", "Ada.favour=true"}});
  guild(R"({"seen": "lots"})").play({{"nap", "", "exit=3", "whole number"}});
}

TEST_CASE("sheet: a rule file may keep its own track called features") {
  Game(R"({"tracks": {"features": {}}, "procedures": {"nap": {"steps": ["a"]}},
           "steps": {"a": {"do": [{"raise": "features"}]}}})",
       {hero("Ada", {R"({"features": 2})"})})
      .play({{"nap Ada:features+=1", "", "Ada.features=4"}});
}

TEST_CASE("sheet: class, level and classes stay in step") {
  guild(R"({"class": "mystic"})")
      .play({
          {"nap", "", "Ada.seen=51"},
          {"nap Ada:classes.brawler=3", "",
           "Ada.class=mystic/brawler Ada.level=8 Ada.classes.mystic=5 Ada.seen=51"},
          {"nap Ada:classes.mystic+=1", "", "Ada.class=mystic Ada.level=6"},
          {"nap Ada:classes.brawler=2 classes.mystic=0", "", "Ada.class=brawler Ada.level=2"},
          {"nap 'Ada:class=mystic 2/brawler 1'", "", "Ada.level=3 Ada.seen=21"},
          {"nap Ada:class=mistic", "", "exit=2", "did you mean 'mystic'"},
          {"nap Ada:classes.mystic=0", "", "exit=2", "no class"},
      });
  guild(R"({"level": null, "classes": {"mystic": 2, "brawler": 1}})")
      .play({
          {"nap", "", "Ada.seen=21"},
          {"nap Ada:level+=1", "", "exit=2", "classes.mystic+=1"},
          {"nap Ada:class=brawler", "", "Ada.level=3 Ada.seen=1"},
      });
  guild(R"({"class": "mystic/brawler"})")
      .play({
          {"nap", "", "Ada.seen=1"},
          {"nap Ada:classes.brawler=1", "", "Ada.classes.mystic=4 Ada.level=5"},
          {"nap Ada:classes.brawler+=1", "", "exit=2", "set them with ="},
      });
  CHECK(StoredSheet(R"("class": "mystic/brawler", "level": 3)")
            .hints()
            .ends_with("classes.mystic=N"));
  CHECK(StoredSheet(R"("classes": {"mystic": 2}, "level": 3)").hints().starts_with("these levels"));
}

TEST_CASE("sheet: words build a new character") {
  guild("{}").play({
      {"nap party:+Bo class=mystic level=3 con=14", "",
       "Bo.hp=20 Bo.max_hp=20 Bo.hit_dice=3d6 Bo.resources=runes-1,runes-2 Bo.resources.runes-1=3"},
      {"nap party:+Bo resources.runes-1-=1 hp-=2 con=14 classes.brawler=1 classes.mystic=1", "",
       "Bo.hp=16 Bo.max_hp=18 Bo.hit_dice=1d10+1d6 Bo.resources.runes-1=0 Bo.resources.fury=1"},
      {"nap party:+Bo class=brawler level=5 hp=7/30 hit_dice=d8", "",
       "Bo.max_hp=30 Bo.hit_dice=d8 Bo.resources.fury=4 Bo.resources.fury.recharge.short=1"},
      {"nap party:+Bo class=mystic level=3", "", "exit=2", "con=N"},
      {"nap party:+Bo hp=5 features+=charming", "", "Bo.hp=5", "Bo:cha=N"},
      {"nap party:+Bo hp=5 class=tinker level=1", "", "Bo.level=1", "nothing for the class"},
  });
}

TEST_CASE("sheet: a new level grows what the rules gave, and not what was set by hand") {
  const auto* const brawler = R"({"class": "brawler", "level": 3,
      "hit_dice": {"d10": {"left": 1, "max": 3}}, "resources": {"wrath": {"left": 1, "max": 2}}})";
  guild(brawler).play({
      {"nap Ada:level+=1", "",
       "Ada.resources=wrath Ada.resources.wrath=2 Ada.resources.wrath.max=3 Ada.hit_dice.d10=2 "
       "Ada.max_hp=40",
       "Ada:max_hp+=8"},
      {"nap Ada:level=5", "", "Ada.resources.wrath=3 Ada.resources.wrath.recharge.short=1"},
      {"nap Ada:level+=1 resources.wrath.max+=1", "", "Ada.resources.wrath.max=3"},
      {"nap Ada:level+=1 hit_dice.max+=1", "", "Ada.hit_dice.d10.max=4"},
      {"nap Ada:classes.mystic=1", "", "Ada.hit_dice.d10=1 Ada.hit_dice.d6=1"},
      {"nap Ada:class=mystic", "", "Ada.resources=runes-1,runes-2 Ada.hit_dice=d6"},
      {"nap Ada:class=mystic/brawler", "", "Ada.resources=wrath", "not known"},
      {"nap Ada:features+=charming", "", "Ada.resources=wrath"},
      {"nap Ada:features+=charming cha=14", "", "Ada.resources.charm=2"},
  });
  guild(R"({"class": "brawler", "level": 3, "resources": {"fury": 9}})")
      .play({{"nap Ada:level=4", "", "Ada.resources.fury=9 Ada.hit_dice=5d8"}});
  guild(R"({"class": "brawler", "resources": {"own": 1}})")
      .play({
          {"nap", "", "Ada.resources=own"},
          {"nap Ada:str=12 features+=dreamer", "", "Ada.resources=own"},
          {"nap Ada:level=5", "", "Ada.resources=own,fury"},
      });
}

TEST_CASE("sheet: tracks that are shared, words, or limited by a formula") {
  guild("{}").play({
      {"nap Ada:build=giant", "", "Ada.seen=4 Ada.build=giant"},
      {"nap Ada:build=gaint", "", "exit=2", "giant"},
  });
  Game(
      R"json({"tracks": {"heat": {"shared": true, "max": "count(true) + 1"}, "grit": {"max": "level - 2"}},
           "procedures": {"nap": {"steps": ["a"]}},
           "steps": {"a": {"do": [{"raise": "heat"}, {"raise": "grit", "by": "heat + 1"}]}}})json",
      {hero("Ada"), hero("Bo", {R"({"level": 9})"})})
      .play({
          {"nap", "", "heat=2 Ada.grit=2 Bo.grit=3"},
          {"nap party:heat+=9", "", "heat=3 Ada.grit=3 Bo.grit=4"},
          {"nap Ada:grit=4", "", "exit=2", "from 0 to 3"},
          {"nap Ada:heat=1", "", "exit=2", "party:heat"},
      });
}

TEST_CASE("sheet: the maximum may pass max_hp") {
  const auto* const rules = R"json({"tracks": {"aid": {}}, "inputs": {"feast": {"is": "flag"}},
      "values": {"maximum": "max_hp + aid + 9 * feast"},
      "procedures": {"long": {"steps": ["a"]}, "fade": {"steps": ["b"]}, "nap": {"steps": ["pause"]}},
      "steps": {"a": {"do": [{"set": "hp", "to": "maximum"}]}, "b": {"do": [{"lower": "aid", "by": 3}]}}})json";
  Game(rules, {hero("Ada", {R"({"hp": 44, "aid": 5})"})})
      .play({
          {"long", "", "Ada.hp=45"},
          {"long --feast yes", "", "Ada.hp=45"},
          {"fade", "", "Ada.hp=42"},
          {"nap Ada:hp+=9", "", "Ada.hp=45"},
          {"nap Ada:hp=25/20", "", "Ada.hp=25 Ada.max_hp=20"},
          {"nap Ada:aid=0", "", "Ada.hp=40"},
          {"nap Ada:hp=46", "", "exit=2", "from 0 to 45"},
      });
  Game(rules, {hero("Ada", {R"({"hp": 46, "aid": 5})"})}).play({{"long", "", "exit=3", "0 to 45"}});
}

TEST_CASE("sheet: usage dice") {
  const auto* const rules = R"({"items": {"oil": {}, "food": {"drops_on": 2}},
      "procedures": {"burn": {"steps": ["a"]}, "eat": {"steps": ["b"]}},
      "steps": {"a": {"do": [{"lower": "gear.oil"}, {"raise": "gear.oil.die"}, {"raise": "gear.food.notches"}]},
                "b": {"do": [{"lower": "gear.food", "by": 3}, {"raise": "hp", "by": "gear.food.die"}]}}})";
  Game(rules, {hero("Ada", {R"({"gear": {"oil": {"die": "d8"}, "food": {"die": "d6"}}})"})})
      .play({
          {"burn", "", "Ada.gear.oil=die Ada.gear.oil.die=d10 Ada.gear.food.notches=1",
           "usage die"},
          {"eat", "3,6,3", "Ada.gear.food.die=d6 Ada.hp=16"},
          {"eat", "3,2,4", "Ada.gear.food.die=d4 Ada.gear.food=die Ada.hp=14"},
          {"eat", "1,2", "Ada.gear.food=0 Ada.hp=10"},
      });
  Game(rules, {hero("Ada", {R"({"gear": {"oil": 2, "food": 5}})"})})
      .play({{"burn", "", "Ada.gear.oil=1"}, {"eat", "", "Ada.gear.food=2 Ada.hp=10"}});
}

TEST_CASE("recipes: a roll-under game with its own abilities") {
  Game("examples/rules/barrow.json", {hero("Ada", {R"({"abilities": {"Willpower": 9}})"})})
      .play({
          {"night", "9", "Ada.hp=40"},
          {"night", "10", "Ada.hp=10 Ada.ability_damage.wil=1"},
          {"night Ada:ability_damage.wil=1", "9", "Ada.ability_damage.wil=2"},
          {"night Ada:wil=12", "12", "Ada.hp=40 Ada.abilities.Willpower=12"},
          {"night Ada:wis=12", "", "exit=2"},
      });
  const Rules rules = load_rules("examples/rules/barrow.json", REST_SOURCE_DIR);
  CHECK(find_key(rules->skills, "stealth"));
  CHECK(!find_key(rules->skills, "perception"));
}

TEST_CASE("recipes: a dice pool, usage dice and mishaps") {
  Game("examples/rules/ashlands.json", {hero("Ada")}, R"({"food": {"die": "d8"}})")
      .play({
          {"camp", "3,6,1,6", "Ada.hp=12 stock.food.die=d8"},
          {"camp", "2,1,1,1,3,6", "Ada.hp=10 stock.food.die=d4", "rats"},
          {"camp", "8,5,5,5,4,1", "pursuit=1"},
      });
}

}  // namespace
}  // namespace rest::test

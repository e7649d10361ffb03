"""Words, edits and their limits, options and exit codes."""

import json

from table import TableTest, hero, resources


class Words(TableTest):
    rules = "mental-drain"

    def setUp(self) -> None:
        super().setUp()
        self.seat(hero("Ada", temp_hp=3, resources=resources(), gear={"torch": 2}), hero("Adam"),
                  hero("Cy", conditions=["dead"]), hero("Zoë O'Hara"), ration=1)

    def test_who(self) -> None:
        self.play("short ADA:hp=1 adam:hp=2 drain=9", "", "Ada.hp=1 Adam.hp=2 Adam.drain=6")
        for who in ["z", "ZOE\u0308", "'zoë ohara'"]:
            self.play(f"short {who}:heal=1", "1", "sides=8")
        self.fails(2, "short Ad:heal", "short Eve:heal", "short heal", "short Ada:hael")

    def test_edits(self) -> None:
        self.play("short Ada:hp=9/12 con=12 ability_damage.str=2 gear.torch-=1 stock:ration+=6", "",
                  "Ada.hp=9 Ada.max_hp=12 Ada.abilities.con=12 Ada.ability_damage.str=2 "
                  "Ada.gear.torch=1 stock.ration=7")
        self.play("short Ada:resources.long=2 resources.long-=1 resources.none.max=5", "",
                  "Ada.resources.long=1 Ada.resources.none.max=5")
        self.play("long Ada:drain+=20 --days 2", "", "Ada.drain=8")
        self.play("short stock:chalk=2", "", "stock.chalk=2", says="new item")

    def test_a_removal_that_continues_a_word_is_not_a_flag(self) -> None:
        self.play("short Ada:+poisoned +stunned +blinded -stunned -n -poisoned", "", "Ada.conditions=blinded")
        self.play("short party:-Ada -Zoë -pparty.json", "", "names=Adam,Cy")
        self.fails(2, "short -blinded", "short Ada:hp=1 -save", "short Ada:hp=1 -json")
        self.assertIn("'-soon'", self.error(2, "short", "Ada:hp=1", "--seed", "-soon"))

    def test_limits_apply_once_after_all_edits(self) -> None:
        self.play("short Ada:hp-=7", "", "Ada.hp=6 Ada.temp_hp=0")
        self.play("short Ada:hp+=99 stock:ration-=5", "", "Ada.hp=40 stock.ration=0")
        self.play("short Adam:hp-=15 hp+=8 Ada:hp=45 max_hp=50", "", "Adam.hp=3 Ada.hp=45")
        self.fails(2, "short Ada:hp=41", "short Ada:drain=-1", "short Ada:resources.long=3",
                   "short stock:raton=1",
                   "short Ada:+poisned")

    def test_removing_what_is_not_there_changes_nothing(self) -> None:
        before = self.files()
        for word in ["Adam:-aid", "Adam:-poisoned", "Adam:gear.rope-=1", "Adam:gear.rope=0", "stock:rope-=1",
                     "Adam:gear.rope+=0", "Adam:gear.rope.notches=0", "Adam:gear.rope.notches-=1",
                     "Adam:gear.rope.improved=no", "Adam:gear.rope.kind=", "Adam:hit_dice.d6-=1",
                     "Adam:hit_dice.d6=0", "Adam:routine.short-=heal", "Adam:proficiencies-=stealth"]:
            with self.subTest(word):
                report = self.rest("edit", word)
                self.assertRegex(report, "^Nothing changed\n.*has no ")
                self.assertEqual(self.files(), before)
        for word in ["all:-aid", "all:resources.ki=0", "all:resources.ki.recharge=short",
                     "all:gear.rope.notches=0", "Adam:routine.short="]:
            with self.subTest(word):
                self.assertEqual(self.result("edit", word)["events"], [])
                self.assertEqual(self.files(), before)
        self.fails(2, "edit Adam:-poisned", "edit Adam:resources.ki=0",
                   "edit Adam:resources.ki.recharge=short")
        self.play("short Adam:resources.ki.recharge=short resources.ki=0/3", "", "Adam.resources.ki=3")

    def test_a_track_is_no_condition(self) -> None:
        self.assertIn("write drain+=1", self.error(2, "edit", "Ada:+drain"))

    def test_too_many_hit_points_get_advice_that_works(self) -> None:
        self.assertIn("write =41/41", self.error(2, "edit", "Ada:hp=41"))
        self.assertIn("what is left comes first", self.error(2, "edit", "Ada:hp=40/12"))
        message = self.error(2, "edit", "--rules", "5e-2014", "Ada:hp=25/25", "max_hp_reduction=5")
        self.assertIn("max_hp is 25, but under the rules the maximum is now 20", message)
        self.assertNotIn("write", message)

    def test_joining_and_leaving(self) -> None:
        self.play("long party:-Adam party:-Zoë party:+Eve Eve:hp=1/30 level=1 hit_dice=d6 con=12 heal=1", "2",
                  "names=Ada,Cy,Eve Eve.hp=11")
        self.fails(2, "short party:+ada", "short party:+All All:hp=1/1", "short party:+Eve",
                   "short party:-Eve",
                   "short party:-Adam Adam:heal")

    def test_a_flag_overrides_the_setting_for_one_call(self) -> None:
        self.play("extended setting:place=wilds --place safe", "", "setting.place=wilds Ada.hp=40")
        self.fails(1, "extended setting:place=wilds")
        self.fails(2, "short setting:place=moon", "short setting:plaec=safe")

    def test_only(self) -> None:
        self.play("long --only Ada,Z", "", "Ada.hp=20 Adam.hp=10 day=0")
        self.play("short --only Adam all:heal=1", "1", "Ada.hp=10 Adam.hp=13")
        self.fails(2, "short --only Eve", "short --only Ada Adam:heal")

    def test_the_dead_change_only_by_an_edit(self) -> None:
        self.play("long all:heal=1 drain=9", "1,2,3", "Ada.hp=23 Adam.hp=24 Cy.hp=10 Cy.drain=0")
        self.play("long Cy:hp=3", "", "Cy.hp=3")
        self.play("long Cy:-dead", "", "Cy.hp=20")
        self.fails(1, "short Cy:heal")

    def test_players_rolls(self) -> None:
        self.play("short Adam:heal=2 rolls=6 Ada:heal=1", "1,2", "Ada.hp=13 Adam.hp=22")
        self.play("short Adam:heal=1 rolls=6,3 Ada:heal=1", "1", "Adam.hp=18", says="left over: 3")
        self.fails(2, "short Ada:heal=1 rolls=9", "short Ada:rolls=0", "short all:rolls=1")

    def test_extreme_dice(self) -> None:
        for extreme, hp in [("min", 16), ("max", 30)]:
            party = self.result("short", "Ada:heal=2", "--dice", extreme)["party"]
            self.assertEqual(party["characters"][0]["hp"], hp)

    def test_exit_codes(self) -> None:
        self.fails(2, "short Ada:heal=1 --rolls 9", "short Ada:heal=1 --rolls 1,1",
                   "short Ada:heal=2 --rolls 1", "camp",
                   "short --seed -1", "short --seed 18446744073709551616", "short --days 2", "long --days 0")
        self.fails(3, "short -p missing.json", "short --rules missing.json")


class Routines(TableTest):
    rules = "ashkrim"

    def setUp(self) -> None:
        super().setUp()
        self.seat(hero("Ada", routine={"long": ["prayer", "revelry"]}), hero("Bo"), ration=9)

    def test_a_routine_skips_what_it_cannot_do(self) -> None:
        self.play("camp Ada:hp=1 Bo:meditation", "", "Ada+guided skipped=Ada:revelry", says="alcohol")

    def test_any_activity_sets_it_aside(self) -> None:
        self.play("camp Ada:meditation", "", "Ada.conditions=centered", says="set aside")
        self.play("camp all:meditation", "", "Ada.conditions=centered", says="set aside")

    def test_all_passes_over_whom_it_would_keep_awake(self) -> None:
        self.play("camp Ada:prayer meditation all:watch", "", "skipped=Ada:watch rota=Bo@240,@480 Ada.hp=16")
        self.play("camp all:prayer meditation calisthenics", "",
                  "skipped=Ada:calisthenics,Bo:calisthenics Bo.hp=16")

    def test_a_choice_by_name_wins_a_clash(self) -> None:
        self.play("camp Ada:stay-up all:rest", "", "Ada.fatigue=1 Bo.hp=16")
        self.play("camp Ada:rest all:stay-up", "", "Ada.hp=16 Bo.fatigue=1")
        self.play("long --rules survival Ada:routine.long=lookout Bo:lookout", "1,2,3", "checkers=Ada,Bo,Bo")

    def test_nothing_refuses_from_the_second_day(self) -> None:
        self.play("camp stock:alcohol=1 Bo:revelry Ada:rest --days 2", "",
                  "skipped=Bo:revelry Bo~heartened day=2")


class NamesInRoutines(TableTest):
    rules = "ashkrim"

    def setUp(self) -> None:
        super().setUp()
        self.seat(hero("Ada", routine={"camp": ["wound-care=tom", "prayer"]}), hero("Tom"), hero("Tomas"),
                  hero("Bo", routine={"long": "chirurgery=Tom, Ada"}), **{"healing-kit": 9})

    def routines(self, *words: str) -> list[object]:
        party = self.result("edit", "--dry-run", *words)["party"]
        return [words for sheet in party["characters"] for words in sheet.get("routine", {}).values()]

    def test_a_rename_follows_through(self) -> None:
        self.assertEqual(self.routines("Tom:name=Tim, the Bold"),
                         [["wound-care=Tim the Bold", "prayer"], ["chirurgery=Tim the Bold,Ada"]])
        self.assertEqual(self.routines("Tomas:name=Tim"),
                         [["wound-care=tom", "prayer"], "chirurgery=Tom, Ada"])

    def test_words_use_the_names_from_before_the_call(self) -> None:
        swap = ["Tom:name=X", "Tomas:name=Tom", "Tom:name=Tomas"]
        self.assertEqual(self.routines(*swap, "Bo:routine.long=wound-care=Tomas"),
                         [["wound-care=Tomas", "prayer"], ["wound-care=Tom"]])

    def test_one_who_leaves_is_taken_out(self) -> None:
        for words in (["party:-Tom"], ["party:-Tom", "Tomas:name=Tom"]):
            self.assertEqual(self.routines(*words), [["prayer"], ["chirurgery=Ada"]])
        self.assertIn("routine", self.rest("edit", "party:-Tom"))

    def test_a_beginning_is_stored_in_full(self) -> None:
        self.assertEqual(self.routines("Ada:routine.camp=wound-care=toma")[0], ["wound-care=Tomas"])

    def test_a_stored_name_is_never_a_beginning(self) -> None:
        party = json.loads(self.party_path.read_bytes())
        self.seat(party["characters"][0], hero("Tomas"), **{"healing-kit": 9})
        events = self.result("camp", "--seed", "1")["events"]
        self.assertEqual([(each["type"], each["text"]) for each in events if each["step"] == "wound-care"],
                         [("skip", "nobody in the party is called tom")])


class MissingValues(TableTest):
    rules = "mental-drain"

    def test_what_a_step_needs_is_named(self) -> None:
        for key, named in [("level", "level"), ("hit_dice", "hit_dice"), ("abilities", "abilities.con")]:
            self.seat({field: value for field, value in hero("Ada", drain=1).items() if field != key})
            self.assertIn(named, self.error(3, "long"))

    def test_what_no_step_needs_may_be_left_out(self) -> None:
        self.seat({"name": "Ada", "hp": 1, "max_hp": 9, "proficiency_bonus": 2})
        self.play("short", "", "Ada.hp=1")
        self.play("long --rules obscured", "", "Ada.hp=9")

    def test_a_skill_without_its_score_is_0(self) -> None:
        self.seat(hero("Ada", abilities={"con": 10}))
        self.play("camp --rules ashkrim Ada:forage set-traps", "7,8", "totals=7,8")
        self.assertIn("abilities.wis", self.error(3, "camp", "--rules", "ashkrim", "Ada:blessing"))

"""Words as the command reads and saves them, options and exit codes."""

import json

from table import TableTest, hero, resources


class Words(TableTest):
    rules = "mental-drain"

    def setUp(self) -> None:
        super().setUp()
        self.seat(hero("Ada", temp_hp=3, resources=resources(), gear={"torch": 2}), hero("Adam"),
                  hero("Cy", conditions=["dead"]), hero("Zoë O'Hara"), ration=1)

    def test_a_removal_that_continues_a_word_is_not_a_flag(self) -> None:
        self.play("short Ada:+poisoned +stunned +blinded -stunned -n -poisoned", "", "Ada.conditions=blinded")
        self.play("short party:-Ada -Zoë -pparty.json", "", "names=Adam,Cy")
        self.fails(2, "short -blinded", "short Ada:hp=1 -save", "short Ada:hp=1 -json")
        self.assertIn("'-soon'", self.error(2, "short", "Ada:hp=1", "--seed", "-soon"))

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

    def test_extreme_dice(self) -> None:
        for extreme, hp in [("min", 16), ("max", 30)]:
            party = self.result("short", "Ada:heal=2", "--dice", extreme)["party"]
            self.assertEqual(party["characters"][0]["hp"], hp)

    def test_exit_codes(self) -> None:
        self.fails(2, "short Ada:heal=1 --rolls 9", "short Ada:heal=1 --rolls 1,1",
                   "short Ada:heal=2 --rolls 1", "camp",
                   "short --seed -1", "short --seed 18446744073709551616", "short --days 2", "long --days 0")
        self.fails(3, "short -p missing.json", "short --rules missing.json")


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

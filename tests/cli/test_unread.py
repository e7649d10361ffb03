"""What a party file holds is read as it was meant, or named."""

import json
from typing import Any

from support import ROOT, CommandTest
from table import TableTest, hero

Json = dict[str, Any]


def pool(**keys: object) -> Json:
    return {"resources": {"rage": {"max": 3, **keys}}}


# The system, what is put on a sheet, the field that is named, and part of its hint.
SHEETS: list[tuple[str, Json, str, str]] = [
    ("5e-2014", pool(recovery="none"), "resources.rage.recovery", "recharge"),
    ("5e-2014", pool(reset="short"), "resources.rage.reset", "recharge"),
    ("5e-2014", pool(per="SR"), "resources.rage.per", "recharge"),
    ("5e-2014", pool(short_rest=True), "resources.rage.short_rest", "recharge"),
    ("5e-2014", pool(recharges_on="dawn"), "resources.rage.recharges_on", "recharge"),
    ("5e-2014", pool(now=0), "resources.rage.now", "left"),
    ("5e-2014", pool(uses_left=1), "resources.rage.uses_left", "left"),
    ("5e-2014", pool(restores="1d6+1"), "resources.rage.restores", "regain"),
    ("5e-2014", {"hit_dice": {"d8": {"max": 5, "expended": 2}}}, "hit_dice.d8.expended", "left"),
    ("5e-2014", {"dead": True}, "dead", "in conditions"),
    ("5e-2014", {"isDead": "yes"}, "isDead", "in conditions"),
    ("5e-2014", {"Poisoned": 1}, "Poisoned", "in conditions"),
    ("5e-2014", {"status": "dead"}, "status", "conditions"),
    ("5e-2014", {"effects": ["poisoned", "hasted"]}, "effects", "conditions"),
    ("5e-2014", {"exhaustion_level": 4}, "exhaustion_level", "exhaustion?"),
    ("5e-2014", {"Levels of Exhaustion": "2"}, "Levels of Exhaustion", "exhaustion?"),
    ("5e-2014", {"exhausted": True}, "exhausted", "exhaustion?"),
    ("5e-2014", {"counters": {"exhaustion": 2}}, "counters", "move exhaustion"),
    ("5e-2014", {"conditions": ["Exhaustion 2"]}, "conditions.Exhaustion 2", "number exhaustion"),
    ("5e-2014", {"conditions": [{"id": "exhausted"}]}, "conditions.exhausted", "number exhaustion"),
    ("5e-2014", {"conditions": ["unconcious"]}, "conditions.unconcious", "unconscious?"),
    ("5e-2014", {"conditions": ["dead (stabbed)"]}, "conditions.dead (stabbed)", "dead?"),
    ("5e-2014", {"resources": {"exhaustion": 2}}, "resources.exhaustion", "number exhaustion"),
    ("5e-2014", {"resources": {"Hit Dice": 5}}, "resources.Hit Dice", "own hit_dice"),
    ("5e-2014", {"temporary_hp": 5}, "temporary_hp", "temp_hp"),
    ("5e-2014", {"hpTemp": 5}, "hpTemp", "temp_hp"),
    ("5e-2014", {"prof": "+3"}, "prof", "proficiency_bonus"),
    ("5e-2014", {"hit_dice_used": 2}, "hit_dice_used", "hit_dice"),
    ("5e-2014", {"hit_dice": None, "HD": "5d8"}, "HD", "hit_dice"),
    ("5e-2014", {"con": 16}, "con", "in abilities"),
    ("5e-2014", {"con_mod": 3}, "con_mod", "in abilities"),
    ("5e-2014", {"abilities": {"con": 14, "wiz": 12}}, "abilities.wiz", "no such"),
    ("5e-2014", {"abilities": {"con": 2, "str": 0}}, "abilities", "with its sign"),
    ("5e-2014", {"abilities": {"con": "+14"}}, "abilities.con", "a score of 14"),
    ("5e-2014", {"saving_throws": {"con": 5}}, "saving_throws", "saves"),
    ("5e-2014", {"ki": {"left": 0, "max": 5}}, "ki", "resources"),
    ("5e-2014", {"spell_slots": {"1": {"left": 0, "max": 4}}}, "spell_slots", "resources"),
    ("5e-2014", {"routine": {"short_rest": "heal"}}, "routine.short_rest", "procedures are"),
    ("ashkrim", {"inventory": {"Rations": 3}}, "inventory", "gear"),
    ("ashkrim", {"equipment": ["rope", "3 rations"]}, "equipment", "gear"),
    ("ashkrim", {"items": [{"name": "Torch", "qty": 2}]}, "items", "gear"),
    ("ashkrim", {"gear": {"rope": 1}, "pack": "rope, torches"}, "pack", "gear"),
    ("ashkrim", {"rations": 3}, "rations", "in gear"),
    ("ashkrim", {"gear": {"Iron Rations": 3}}, "gear.Iron Rations", "not count as ration"),
    ("ashkrim", {"gear": {"ration": {"days": 5}}}, "gear.ration.days", "count"),
    ("ashkrim", {"gear": {"arrows": {"usage_die": "d8"}}}, "gear.arrows.usage_die", "die"),
    ("ashkrim", {"resources": {"rations": 5}}, "resources.rations", "in gear"),
    ("ashkrim", {"survival": 5}, "survival", "in skills"),
    ("ashkrim", {"tasks": ["watch"]}, "tasks", "routine"),
    ("ashkrim", {"season": "winter"}, "season", "party's setting"),
    ("ashkrim", {"abilities": {"con": "+5"}}, "abilities.con", "a score of 5"),
    ("ashkrim", {"skills": {"Perception (WIS)": 3}}, "skills.Perception (WIS)", "perception?"),
    ("ashkrim", {"proficiencies": ["survivl"]}, "proficiencies", "survival?"),
    ("ashkrim", {"proficiencies": "Survival; Stealth"}, "proficiencies", "'Survival; Stealth'"),
    ("ashkrim", {"hit_dice": "1d8"}, "hit_dice", "one for each level"),
    ("survival", {"hungry": 2}, "hungry", "hunger"),
]

# The same for the party's own keys, in ashkrim.
PARTIES: list[tuple[Json, str, str]] = [
    ({"season": "winter"}, "season", "in setting"),
    ({"fire": False}, "fire", "in setting"),
    ({"current_season": "winter"}, "current_season", "in setting"),
    ({"time_of_year": "winter"}, "time_of_year", "setting"),
    ({"options": {"danger": "deadly"}}, "options", "setting"),
    ({"setting": {"terrain": "forest"}}, "setting.terrain", "environment"),
    ({"setting": {"moon": "waxing"}}, "setting.moon", "no such"),
    ({"supplies": {"ration": 9}}, "supplies", "stock"),
    ({"firewood": 3}, "firewood", "in stock"),
    ({"gear": {"rope": 1}}, "gear", "a character"),
    ({"fatigue": 1}, "fatigue", "a character"),
    ({"current_day": 12}, "current_day", "day"),
    ({"days": 12}, "days", "day"),
]

OWN: Json = {
    "player": "Con", "player_name": "Sam", "race": "elf", "armor_class": 15, "speed": 30, "xp": 6500,
    "passive_perception": 13, "subclass": "Hunter", "favored_terrain": "forest", "coins": {"gp": 3},
    "backstory": "Her father is dead, and she has lived on stolen rations ever since the war",
    "languages": ["Common", "Elvish"], "dead": False, "inventory": [], "profession": "cook's mate",
    "familiar": {"name": "Owl", "hp": 1}, "spell_save_dc": 13,
}


class UnreadTest(CommandTest):
    def unread(self, rules: str, sheet: Json, **party: object) -> list[Json]:
        whole: Json = {"rules": rules, **party, "characters": [hero("Bo"), hero("Ada", **sheet)]}
        self.write("party.json", whole)
        found: list[Json] = self.result("status").get("unread", [])
        return found

    def test_a_key_that_seems_meant_for_a_sheet_gets_a_hint(self) -> None:
        for rules, sheet, field, hint in SHEETS:
            with self.subTest(sheet):
                [found] = self.unread(rules, sheet)
                self.assertEqual((found["who"], found["field"]), ("Ada", field))
                self.assertIn(hint, found["hint"])

    def test_a_key_that_seems_meant_for_the_party_gets_a_hint(self) -> None:
        for party, field, hint in PARTIES:
            with self.subTest(party):
                [found] = self.unread("ashkrim", {}, **party)
                self.assertEqual((found.get("who"), found["field"]), (None, field))
                self.assertIn(hint, found["hint"])

    def test_the_gms_own_keys_are_listed_by_status_alone(self) -> None:
        for rules in ("ashkrim", "survival", "5e-2014"):
            with self.subTest(rules):
                sheet = {**OWN, "gear": {"sword": {"damage": "1d8", "weight": 3}}}
                fields = [*OWN, "gear.sword.damage", "gear.sword.weight"]
                self.assertCountEqual(self.unread(rules, sheet),
                                      [{"who": "Ada", "field": field} for field in fields])
                self.assertIn("Kept but not read: gear.sword.damage, gear.sword.weight, player",
                              self.rest("status"))
                self.assertNotIn("player", self.rest("long"))

    def test_notes_are_never_named(self) -> None:
        sheet = {"notes": {"dead": True}, "_comment": "dead", **pool(notes="short")}
        self.assertEqual(self.unread("ashkrim", sheet, **{"$schema": "party.json"}), [])

    def test_every_output_names_it_and_a_save_keeps_it(self) -> None:
        self.unread("5e-2014", {"exhaustion_level": 4})
        expected = [{"who": "Ada", "field": "exhaustion_level", "hint": "did you mean exhaustion?"}]
        for words in (["status"], ["long", "--save"], ["edit", "Bo:hp=1"], ["odds", "long", "--trials", "9"]):
            with self.subTest(words):
                self.assertIn("'exhaustion_level' of Ada: did you mean exhaustion?", self.rest(*words))
                self.assertEqual(self.result(*words)["unread"], expected)
        self.assertEqual(json.loads(self.rest("batch", stdin='{"procedure": "short"}'))["unread"], expected)
        self.assertEqual(json.loads(self.party_path.read_bytes())["characters"][1]["exhaustion_level"], 4)

    def test_keys_stay_text(self) -> None:
        self.unread("5e-2014", {"\x1b[31mdead": True, "\x1b[0m": 1, "dead\x07": True})
        self.assertNotRegex(self.rest("status"), "[\x07\x1b]")

    def test_only_so_many_are_named(self) -> None:
        self.assertEqual(len(self.unread("ashkrim", {f"key{n}": n for n in range(1500)})), 1000)

    def test_the_examples_leave_nothing_unread(self) -> None:
        for path in (ROOT / "examples").glob("*.json"):
            with self.subTest(path.name):
                self.assertNotIn("unread", self.result("status", "-p", str(path)))


class ModifierTest(TableTest):
    rules = "mental-drain"

    def test_a_sign_in_the_file_marks_a_modifier(self) -> None:
        for written, hp in [("+3", 18), (" +0", 15), ("-1", 14), (-1, 14), ("\u22122", 13), (16, 18)]:
            self.seat(hero("Ada", abilities={"con": written}))
            self.play("short Ada:heal=1", "5", f"Ada.hp={hp}")

    def test_a_sign_in_a_word_marks_a_modifier(self) -> None:
        self.seat(hero("Ada"))
        self.play("short Ada:con=+3 abilities.str=-1 dex+=1 wis=3 heal=1", "5",
                  "Ada.hp=18 Ada.abilities.con=16 Ada.abilities.str=8 Ada.abilities.dex=11 "
                  "Ada.abilities.wis=3")
        self.fails(2, "edit Ada:con=+14", "edit Ada:con=-9", "edit Ada:con=+5 --rules ashkrim")

    def test_the_rules_say_which_score_has_it(self) -> None:
        self.seat(hero("Ada"))
        self.write("thirds.json", {"extends": "mental-drain",
                                   "values": {"modifier": {"value": "if(score < 9, -1, (score - 9) / 3)"}}})
        for rules, typed, score in [("iron-aether", "+3", 3), ("ashkrim", "+4", 18), ("ashkrim", "-4", 2),
                                    ("thirds.json", "+2", 16)]:
            self.play(f"edit -n --rules {rules} Ada:con={typed}", "", f"Ada.abilities.con={score}")

    def test_a_small_score_is_no_surprise_where_it_is_added_as_it_is(self) -> None:
        self.seat(hero("Ada", abilities={"con": 2, "str": "+3"}))
        self.assertNotIn("unread", self.result("status", "--rules", "iron-aether"))

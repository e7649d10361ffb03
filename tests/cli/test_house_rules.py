"""The cookbook's recipes, and what a GM's own rule file adds to the command."""

import shutil
from typing import Any

from support import ROOT, CommandTest

RECIPES = ROOT / "examples" / "rules"


class HouseTest(CommandTest):
    def party(self, rules: str | dict[str, Any], **mara: object) -> None:
        """Mara and Tom, under a recipe or under rules given in full."""
        if isinstance(rules, str):
            shutil.copy(RECIPES / f"{rules}.json", self.folder / "house.json")
        else:
            self.write("house.json", rules)
        sheet: dict[str, object] = {
            "level": 4, "hp": 10, "max_hp": 40, "hit_dice": {"d8": {"left": 2, "max": 4}},
            "abilities": {"str": 10, "dex": 10, "con": 14, "int": 10, "wis": 10, "cha": 10}}
        characters: list[dict[str, object]] = [
            {"name": "Mara", **sheet, **mara}, {"name": "Tom", **sheet}]
        self.write("party.json", {"rules": "house.json", "characters": characters})

    def notes(self, *words: str) -> list[str]:
        return [event["text"] for event in self.result(*words)["events"] if event["type"] == "note"]


class Recipes(HouseTest):
    def test_the_cookbook_shows_every_recipe(self) -> None:
        page = (ROOT / "docs" / "cookbook.md").read_text(encoding="utf-8")
        for recipe in RECIPES.iterdir():
            self.assertIn(f"$ cat examples/rules/{recipe.name}\n", page)

    def test_a_new_track_is_saved_between_rests(self) -> None:
        self.party("two-short-rests")
        self.rest("short", "--save")
        self.rest("short", "--save")
        self.assertIn("no short rests left today", self.rest("status"))
        self.assertIn("needs a long rest first", self.error(1, "short", "--save"))
        self.rest("long", "--save")
        self.assertEqual(self.result("short")["party"]["characters"][0]["short_rests"], 1)

    def test_a_new_system_shows_in_help_and_status(self) -> None:
        self.party("hearth", weariness=2)
        self.assertIn("bed-rest", self.rest("--help"))
        for shown in ("--weather", "A storm halves healing.", "armoured", "Sleep in armour"):
            self.assertIn(shown, self.rest("night", "--help"))
        self.assertIn("weariness", self.rest("status").lower())
        self.assertIn("weary: -2 on attacks", self.rest("status"))
        self.assertIn("bed-rest", self.error(2, "long"))


class Language(HouseTest):
    def one_step(self, step: dict[str, Any], **sections: object) -> None:
        self.party({"procedures": {"nap": {"steps": ["doze"]}}, "steps": {"doze": step}, **sections})

    def test_a_failed_sum_names_its_rule_and_changes_nothing(self) -> None:
        for formula in ("1 / (level - 4)", "1 / (hp - 11)", "hp * 1000000 * 1000000"):
            self.one_step({"do": [{"raise": "hp"}, {"raise": "hp", "by": formula}]})
            message = self.error(3, "nap", "--save")
            self.assertRegex(message, r"house\.json:\d+:\d+: in 'doze', ")
            self.assertIn(formula, message)

    def test_built_in_names_in_every_kind_of_step(self) -> None:
        expected = {
            "hp": 10, "max_hp": 40, "temp_hp": 0, "maximum": 40, "level": 4, "proficiency": 2,
            "con": 14, "con_mod": 2, "con_sheet": 14, "hit_die": 8, "hit_dice": 2, "hit_dice_max": 4,
            "ability_damage": 0, "ability_damage.str": 0, "hours": 8, "duration": 8, "day": 0,
            "tasks": 1, "class == 'bard'": 0, "stock.herb": 0, "gear.herb": 0, "have('herb')": 0,
            "carried('herb')": 0, "has('poisoned')": 0, "chose('look')": 1, "count(hp < 40)": 2,
            "proficient('stealth')": 0, "given(proficiency_bonus)": 0, "stressful_encounters < 2": 1}
        note = {"note": " ".join(f"{{{name}}}" for name in expected)}
        to_all = [{"on": "all", **note}]
        self.party({
            "items": {"herb": {}},
            "procedures": {"nap": {"hours": 8, "steps": ["each", "party", "free", "dark"]}},
            "steps": {"each": {"do": [note]}, "party": {"for": "party", "do": to_all},
                      "free": {"for": "activities"},
                      "dark": {"for": "watch", "rota": "look", "at": "1h", "encounter": True,
                               "do": to_all, "check": {"skill": "wis"}, "success": [note]}},
            "activities": {"look": {"in": "free", "do": [note]}}})
        told = " ".join(map(str, expected.values()))
        self.assertEqual(self.notes("nap", "all:look"), [told] * 9)

    def test_whatever_a_rule_can_change_leaves_a_valid_party(self) -> None:
        targets = ("hp", "max_hp", "temp_hp", "ability_damage.con", "stock.herb", "gear.herb", "luck")
        for verb, key, amount in (("raise", "by", 1000000), ("lower", "by", 1000000),
                                  ("set", "to", -1), ("set", "to", "d6")):
            with self.subTest(verb=verb, amount=amount):
                self.one_step({"do": [{verb: target, key: amount} for target in targets]},
                              items={"herb": {}}, tracks={"luck": {"min": -2, "max": 2}})
                after = self.result("nap")
                self.assertIn("Mara", self.rest("status", "-p", str(self.write("after.json", after))))
                self.assertNotEqual(after["party"]["characters"][0]["max_hp"], 40)

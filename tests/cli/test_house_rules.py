"""The cookbook's recipes, and what a GM's own rule file adds to the command."""

import shutil
from typing import Any

from support import ROOT, CommandTest

RECIPES = ROOT / "examples" / "rules"


class HouseTest(CommandTest):
    def party(self, rules: str | dict[str, Any], stock: dict[str, int] | None = None,
              **mara: object) -> None:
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
        self.write("party.json", {"rules": "house.json", "stock": stock or {}, "characters": characters})

    def after(self, *words: str) -> Any:
        return self.result(*words)["party"]

    def mara(self, *words: str) -> Any:
        return self.after(*words)["characters"][0]

    def notes(self, *words: str) -> list[str]:
        return [event["text"] for event in self.result(*words)["events"] if event["type"] == "note"]


class Recipes(HouseTest):
    def test_the_cookbook_shows_every_recipe(self) -> None:
        page = (ROOT / "docs" / "cookbook.md").read_text(encoding="utf-8")
        for recipe in RECIPES.iterdir():
            self.assertIn(f"$ cat examples/rules/{recipe.name}\n", page)

    def test_a_changed_dc(self) -> None:
        self.party("harder-exposure", wilderness_days=14)
        self.assertEqual(self.mara("travel", "--rolls", "12")["con_lost"], 1)
        self.assertNotIn("con_lost", self.mara("travel", "--rolls", "13"))

    def test_a_camp_task(self) -> None:
        self.party("fishing", {"ration": 2})
        self.assertEqual(self.after("camp", "Mara:fish", "--rolls", "13,3")["stock"]["ration"], 3)
        self.assertIn("nothing bites", self.notes("camp", "Mara:fish", "--rolls", "12"))
        self.assertIn("open water", self.error(1, "camp", "Mara:fish", "--environment", "desert"))

    def test_a_substance(self) -> None:
        self.party("dreamleaf", {"dreamleaf": 1})
        party = self.after("camp", "Mara:snuff-box=dreamleaf", "--rolls", "12")
        self.assertIn("lucid", str(party["characters"][0]["conditions"]))
        self.assertEqual(party["stock"]["dreamleaf"], 0)
        self.assertEqual(self.mara("camp", "Mara:snuff-box=dreamleaf", "--rolls", "11,3")["hp"], 7)

    def test_slow_rests(self) -> None:
        self.party("slow-rests")
        night, week = self.after("short"), self.after("long")
        self.assertEqual((night["day"], night["characters"][0]["hp"]), (1, 10))
        self.assertEqual((week["day"], week["characters"][0]["hp"]), (7, 40))
        self.assertIn("168", self.error(1, "long", "--hours", "8"))

    def test_two_short_rests_a_day(self) -> None:
        self.party("two-short-rests")
        self.rest("short", "--save")
        self.rest("short", "--save")
        self.assertIn("no short rests left today", self.rest("status"))
        self.assertIn("needs a long rest first", self.error(1, "short", "--save"))
        self.rest("long", "--save")
        self.assertEqual(self.mara("short")["short_rests"], 1)

    def test_hit_dice_need_a_kit(self) -> None:
        self.party("healers-kit", {"Healer's Kit": 1})
        party = self.after("short", "all:heal=1", "--rolls", "5")
        self.assertEqual([each["hp"] for each in party["characters"]], [17, 10])
        self.assertEqual(party["stock"], {"Healer's Kit": 0})
        self.assertEqual(self.after("short", "Mara:hp=40", "heal")["stock"], {"Healer's Kit": 1})
        self.assertIn("healers-kit", self.error(1, "short", "Mara:heal", "stock:healers-kit=0"))

    def test_exhaustion_lifts_only_somewhere_safe(self) -> None:
        self.party("safe-haven", exhaustion=2)
        self.assertEqual(self.mara("long")["exhaustion"], 1)
        self.assertEqual(self.mara("long", "--place", "wilds")["exhaustion"], 2)
        self.assertEqual(self.mara("long", "Mara:unfed")["exhaustion"], 2)

    def test_a_new_system(self) -> None:
        self.party("hearth")
        self.assertEqual(self.mara("night")["hp"], 18)
        self.assertEqual(self.mara("night", "Mara:con=6")["hp"], 14)
        self.assertEqual(self.mara("night", "--weather", "storm")["hp"], 14)
        self.assertEqual(self.mara("night", "Mara:armoured")["weariness"], 1)
        rested = self.mara("bed-rest", "Mara:weariness=2")
        self.assertEqual((rested["hp"], rested.get("weariness", 0)), (26, 0))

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

    def test_a_file_of_format_1_keeps_its_meaning(self) -> None:
        self.party("hearth", {"water": 0, "salve": 1}, hit_dice={"d8": {"left": 0, "max": 4}})
        shutil.copy(ROOT / "tests/fixtures/format-1/house-rules.json", self.folder / "house.json")
        # Mara tends Tom (5) and dowses (15); the second check of the night is Tom's encounter (12).
        words = ("halt", "Mara:tend=Tom,1", "dowse", "pack=salve", "Tom:guard", "--tithe", "2",
                 "--rolls", "5,15,6,2,12")
        party = self.after(*words)
        mara, tom = party["characters"]
        self.assertEqual((party["day"], party["stock"]), (1, {"water": 0, "salve": 0}))
        self.assertEqual((mara["hp"], mara["favour"], mara["packed"]), (15, -2, ["salve"]))
        self.assertEqual((tom["hp"], tom["hit_dice"]["d8"]["left"]), (21, 2))
        self.assertNotIn("conditions", mara)
        for held in ("parched", "wary", "of the dunes"):
            self.assertIn(held, str(tom["conditions"]))
        self.assertIn("2 hit dice return", self.notes(*words))

    def test_a_failed_sum_names_its_rule_and_changes_nothing(self) -> None:
        for formula in ("1 / (level - 4)", "1 / (hp - 11)", "hp * 1000000 * 1000000"):
            self.one_step({"do": [{"raise": "hp"}, {"raise": "hp", "by": formula}]})
            message = self.error(3, "nap", "--save")
            self.assertRegex(message, r"house\.json:\d+:\d+: in 'doze', ")
            self.assertIn(formula, message)

    def test_nested_spending(self) -> None:
        self.one_step({"for": "party", "do": [
            {"on": "all", "spend": "hit_dice", "count": 2, "into": "used", "then": [
                {"spend": "herb", "into": "used", "then": [{"raise": "hp", "by": "die"}]}]},
            {"note": "{used} used, {count(hp > 20)} well"}]},
            items={"herb": {}}, scratch={"used": {"shared": True}})
        party = self.after("nap", "stock:herb=3")
        self.assertEqual([each["hp"] for each in party["characters"]], [26, 18])
        self.assertEqual(self.notes("nap", "stock:herb=3"), ["7 used, 1 well"])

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

"""`rest import` of D&D Beyond characters."""

import json
from typing import Any

from actors import Json, actor
from beyond import DAWN, LONG, OTHER, SHORT, action, character, modifier, named, stats, taken, thing
from importing import ImportTest


class SheetTest(ImportTest):
    def test_both_tools_give_the_same_sheet(self) -> None:
        reply = character(removedHitPoints=33)
        self.assertEqual(self.sheet(reply), self.sheet(actor()))
        self.assertEqual(self.sheet(reply["data"]), self.sheet(actor()))
        self.assertEqual(self.remarks, "Added Wren.\n")

    def test_the_edition_is_that_of_the_class(self) -> None:
        self.assertEqual(self.party(character())["rules"], "5e-2014")
        self.assertEqual(self.party(character(taken("Rogue", 1, of_2024=True)))["rules"], "5e-2024")

    def test_scores(self) -> None:
        def con(**data: Any) -> Any:
            return self.sheet(character(**data))["abilities"]["con"]

        def amulet(attuned: bool) -> list[Json]:
            return [thing("Amulet", attuned=attuned, canAttune=True,
                          grantedModifiers=[modifier("set", "constitution-score", 19)])]

        raised = {"race": [modifier("bonus", "constitution-score", 4)] * 2}
        self.assertEqual(con(modifiers=raised), 20)
        self.assertEqual(con(modifiers=raised, bonusStats=stats(0, 0, 1), inventory=amulet(True)), 21)
        self.assertEqual(con(modifiers=raised, overrideStats=stats(None, None, 9)), 9)
        self.assertEqual((con(inventory=amulet(True)), con(inventory=amulet(False))), (19, 14))

    def test_a_second_class_gives_only_its_own_levels_and_no_saves(self) -> None:
        features = [named("Resilience", id=7, requiredLevel=1), named("Later", id=8, requiredLevel=4)]
        sorcerer = taken("Sorcerer", 3, 6, isStartingClass=False, hitDiceUsed=1, classFeatures=features)
        sheet = self.sheet(character(sorcerer, taken("Rogue", 2), modifiers={
            "feat": [modifier("bonus", "hit-points-per-level", 2)],
            "class": [modifier("bonus", "hit-points-per-level", 1, componentId=7),
                      modifier("bonus", "constitution-score", 2, componentId=8),
                      modifier("proficiency", "constitution-saving-throws", componentId=7,
                               availableToMulticlass=False)]}))
        self.assertEqual(list(sheet["classes"].items()), [("rogue", 2), ("sorcerer", 3)])
        self.assertEqual((sheet["max_hp"], sheet["saves"]["con"]), (38 + 10 + 3, 2))
        self.assertEqual(sheet["hit_dice"], {"d8": {"left": 2, "max": 2}, "d6": {"left": 2, "max": 3}})

    def test_health(self) -> None:
        sheet = self.sheet(character(overrideHitPoints=20, bonusHitPoints=5, removedHitPoints=2,
                                     temporaryHitPoints=3, inspiration=True,
                                     conditions=[{"id": 4, "level": 2}, {"id": 11, "level": None}]))
        wanted = {"hp": 23, "max_hp": 20, "max_hp_bonus": 5, "temp_hp": 3, "inspiration": 1,
                  "exhaustion": 2, "conditions": ["poisoned"]}
        self.assertEqual({key: sheet[key] for key in wanted}, wanted)
        fallen = character(removedHitPoints=38, deathSaves={"failCount": 3})
        self.assertEqual(self.sheet(fallen)["conditions"], ["dead"])

    def test_skills_saves_and_tools(self) -> None:
        typed = [{"typeId": 26, "valueId": "10", "value": 3}, {"typeId": 23, "valueId": "6", "value": 9},
                 {"typeId": 39, "valueId": "1", "value": 2}]
        sheet = self.sheet(character(characterValues=typed, modifiers={"class": [
            modifier("expertise", "stealth"), modifier("proficiency", "perception"),
            modifier("half-proficiency", "ability-checks"), modifier("proficiency", "longswords"),
            modifier("proficiency", "tinkers-tools"), modifier("proficiency", "pan-flute"),
            modifier("proficiency", "dexterity-saving-throws"), modifier("bonus", "saving-throws", 1),
            modifier("bonus", "saving-throws", 5, restriction="against traps"),
            modifier("bonus", "survival", dice={"diceString": "1d4"})]}))
        wanted = {"stealth": 9, "perception": 4, "survival": 2, "religion": 3, "arcana": 9, "tinker": 6,
                  "instrument": 1}
        self.assertEqual({name: sheet["skills"][name] for name in wanted}, wanted)
        self.assertEqual(sheet["saves"], {"str": 2, "dex": 7, "con": 3, "int": 1, "wis": 2, "cha": -1})
        self.assertNotIn("longswords", sheet["proficiencies"])
        self.assertIn("a bonus to 'survival' is left out", self.remarks)

    def test_features_and_size(self) -> None:
        ring = thing("Ring of Regeneration", canAttune=True)
        sheet = self.sheet(character(
            race={"sizeId": 3, "racialTraits": [named("Darkvision"), named("Trance")]},
            inventory=[ring, thing("Ioun Stone of Sustenance")]), *self.with_features())
        self.assertEqual((sheet["features"], sheet["size"]), (["trance", "sustenance"], "small"))

    def test_gear(self) -> None:
        sheet = self.sheet(character(
            inventory=[thing("Rations (1 day)", 4), thing("Waterskin", 2), thing("Bell"), thing("Lute"),
                       thing("Poison", tags=["Consumable"]),
                       thing("Healer's Kit", 2, uses={"maxUses": 10, "numberUsed": 3}),
                       thing("Iron Rations", 2, id=5, isCustomItem=True),
                       thing("Mail", filterType="Armor", armorTypeId=3, armorClass=16,
                             grantedModifiers=[modifier("bonus", "armor-class", 1)])],
            customItems=[{"id": 5, "name": "Iron Rations", "quantity": 2}, {"id": 6, "name": "Torch"}]),
            "--rules", "ashkrim")
        self.assertEqual(sheet["gear"], {"ration": 6, "water": 8, "healing-kit": 17, "torch": 1, "lute": 1,
                                         "poison": 1, "mail": {"count": 1, "kind": "armor"}})
        self.assertEqual(sheet["armor_bonus"], 7)


class PoolTest(ImportTest):
    def test_slots(self) -> None:
        trickster = taken("Rogue", 4, subclassDefinition={"canCastSpells": True})
        self.assertEqual(self.pools(character(trickster, taken("Warlock", 3, divisor=1),
                                              spellSlots=[{"level": 1, "used": 2}],
                                              pactMagic=[{"level": 1, "used": 0}, {"level": 2, "used": 1}])),
                         {"spell-slots-1": (1, 3, "long"), "pact-slots": (1, 2, "short")})

    def test_limited_uses(self) -> None:
        def wand(name: str, prose: str) -> Json:
            return thing(name, uses={"maxUses": 7, "numberUsed": 2, "resetType": "Dawn",
                                     "resetTypeDescription": prose})

        self.assertEqual(self.pools(character(
            actions={"race": [action("Knack", 0, LONG, 1, useProficiencyBonus=True)], "item": None,
                     "feat": [action("Dodge", 1, SHORT, statModifierUsesId=2, operator=1),
                              action("Leap", 2, DAWN, statModifierUsesId=2, operator=2),
                              action("Brew", 3, OTHER), {"name": "Strike", "limitedUse": None}]},
            inventory=[wand("Wand", "<p>It regains 1d6 + 1 charges at dawn. Then roll 1d20.</p>"),
                       wand("Rod", "It has 7 charges, and regains 2 at dawn"),
                       wand("Orb", "All 7 return at dawn. On the last, roll 1d20.")])), {
            "knack": (2, 3, "long"), "dodge": (4, 4, "short"), "leap": (6, 6, "dawn"),
            "brew": (3, 3, "none"), "wand": (5, 7, {"dawn": "1d6+1"}), "rod": (5, 7, {"dawn": 2}),
            "orb": (5, 7, "dawn")})
        self.assertIn("'brew' will not recharge", self.remarks)

    def test_key_order_and_decimal_points_make_no_difference(self) -> None:
        actions = {"race": [action("Knack", 2, LONG)], "feat": [action("Knack", 3, SHORT)]}
        text = json.dumps(character(actions=actions), sort_keys=True)
        self.assertEqual(self.pools(json.loads(text, parse_int=float)),
                         {"knack": (2, 2, "long"), "knack-2": (3, 3, "short")})

    def test_class_pools_take_the_name_and_recharge_of_the_rules(self) -> None:
        barbarian = character(taken("Barbarian", 3, 12, of_2024=True),
                              actions={"class": [action("Rage (Enter)", 3, LONG, 3)]})
        self.assertEqual(self.pools(barbarian), {"rage": (0, 3, {"short": 1, "long": "all"})})
        monk = character(taken("Monk", 5), actions={"class": [action("Ki Points", 5, SHORT, 4)]})
        self.assertEqual(self.pools(monk), {"ki": (1, 5, "short")})


class RefreshTest(ImportTest):
    def test_it_keeps_what_the_file_does_not_count(self) -> None:
        def fighter(**data: Any) -> Json:
            return character(taken("Fighter", 1, 10), inventory=[thing("Waterskin")], **data)

        self.party(fighter(), options=("--save",))
        self.assertIn("what the export does not count: second-wind", self.remarks)
        self.rest("edit", "Wren:gear.water=1", "resources.second-wind=0", "resources.luck=1/3")
        sheet = self.sheet(fighter(removedHitPoints=4))
        self.assertEqual((sheet["gear"], sheet["resources"]["second-wind"]["left"]), ({"water": 1}, 0))
        self.assertIn("Refreshed Wren.\n  hp 30 → 26\n", self.remarks)
        self.assertIn("kept resources that the export lacks: luck", self.remarks)


class BadFileTest(ImportTest):
    def test_each_refusal_names_its_cause(self) -> None:
        for exported, cause in (
                ({"id": 0, "success": False, "message": "Unauthorized", "data": {"errorCode": "x"}},
                 "says 'Unauthorized'; check the number in the address, make the character public"),
                ({"success": True, "data": []}, "holds no character"),
                (character(classes=[]), "has no class"), (character(stats=stats(8, 9)), "no CON score"),
                (character(baseHitPoints=None), "no hit points"),
                (character(name="all"), "rename the character in D&D Beyond"),
                (character(taken("Rogue", 1001)), "more than 1000 levels"),
                (character(modifiers={"feat": [modifier("bonus", "speed")] * 1001}), "1000 modifiers"),
                (character(customProficiencies=[{}] * 1001), "1000 custom proficiencies"),
                (character(removedHitPoints="some"), "'removedHitPoints' must be a whole number")):
            with self.subTest(cause):
                self.assertIn(cause, self.refusal(exported))

    def test_a_wrong_value_anywhere_gives_a_party_that_rests_or_an_error(self) -> None:
        self.check_wrong_values(character(
            taken("Bard", 5, divisor=1), modifiers={"race": [modifier("bonus", "charisma-score", 2)]},
            actions={"class": [action("Bardic Inspiration", 0, LONG, statModifierUsesId=6)]},
            inventory=[thing("Rations", 2)], conditions=[{"id": 4, "level": 1}]))

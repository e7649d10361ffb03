"""`rest import`: what it reads from an actor, how it refreshes a party, and what it refuses."""

import json
from typing import Any

from actors import (ADD, CAP, MULTIPLY, RAISE_TO, REPLACE, Json, actor, class_item, effect, item,
                    uses)
from importing import ImportTest
from support import ROOT

SYSTEMS = sorted(path.stem for path in (ROOT / "rules").glob("*.json") if path.stem != "base")


class HealthTest(ImportTest):
    def test_every_version_gives_the_same_sheet(self) -> None:
        old, new = (self.sheet(actor(class_item("Rogue", 5, spent=2, version=v))) for v in (3, 5))
        self.assertEqual(old, new)
        self.assertEqual((new["class"], new["level"], new["hp"], new["max_hp"]), ("rogue", 5, 5, 38))
        self.assertEqual(new["hit_dice"], {"d8": {"left": 3, "max": 5}})

    def test_multiclass_pools_dice_by_size(self) -> None:
        sheet = self.sheet(actor(class_item("Rogue", 2, spent=1), class_item("Ranger", 3, 10),
                                 class_item("Cleric", 1, spent=1)))
        self.assertEqual((sheet["class"], sheet["level"]), ("ranger/rogue/cleric", 6))
        self.assertEqual(sheet["classes"], {"ranger": 3, "rogue": 2, "cleric": 1})
        self.assertEqual(sheet["hit_dice"],
                         {"d10": {"left": 3, "max": 3}, "d8": {"left": 1, "max": 3}})

    def test_rolled_levels_give_at_least_one_each(self) -> None:
        wizard = class_item("Wizard", 3, 6, version=3)
        wizard["system"]["advancement"][0]["value"] = {"1": "max", "2": 1, "3": 5, "4": 6}
        self.assertEqual(self.sheet(actor(wizard, abilities__con__value=7))["max_hp"], 4 + 1 + 3)

    def test_bonuses_add_and_a_typed_maximum_overrides(self) -> None:
        bonuses = {"level": "1", "overall": "2 * @prof"}
        self.assertEqual(self.sheet(actor(attributes__hp__bonuses=bonuses))["max_hp"], 38 + 5 + 6)
        typed = actor(attributes__hp__bonuses=bonuses, attributes__hp__max=20)
        self.assertEqual(self.sheet(typed)["max_hp"], 20)

    def test_hit_points_above_the_maximum_are_cut_and_named(self) -> None:
        sheet = self.sheet(actor(hp=44, attributes__hp__tempmax=5, attributes__hp__temp=4))
        self.assertEqual([sheet[key] for key in ("hp", "max_hp", "max_hp_bonus", "temp_hp")], [43, 38, 5, 4])
        self.assertIn("the export has 44 of 43", self.remarks)

    def test_tracks_are_set_only_where_the_rules_keep_them(self) -> None:
        worn = actor(attributes__exhaustion=2, attributes__hp__tempmax=-3)
        sheet = self.sheet(worn)
        self.assertEqual((sheet["exhaustion"], sheet["max_hp_reduction"]), (2, 3))
        self.assertNotIn("exhaustion", self.sheet(worn, "--rules", "ashkrim"))
        self.assertIn("exhaustion 2 is left out", self.remarks)
        self.assertEqual(self.sheet(actor(attributes__exhaustion=9))["exhaustion"], 6)
        self.assertEqual(self.sheet(actor(attributes__inspiration=True))["inspiration"], 1)

    def test_a_system_that_adds_scores_whole_gets_modifiers(self) -> None:
        scores = self.sheet(actor(), "--rules", "iron-aether", "--save")["abilities"]
        self.assertEqual((scores["con"], scores["cha"]), (2, 0))
        self.assertIn("adds a score as it is", self.remarks)
        self.assertEqual(self.sheet(actor(abilities__con__value=18))["abilities"]["con"], 2)


class EffectTest(ImportTest):
    def con(self, *items: Json) -> Any:
        return self.sheet(actor(*items))["abilities"]["con"]

    def test_modes_apply_in_order_of_priority(self) -> None:
        key = "system.abilities.con.value"
        for mode, value, score in ((MULTIPLY, "1.5", 21), (ADD, "+2", 16), (CAP, "9", 9),
                                   (RAISE_TO, "19", 19), (RAISE_TO, "9", 14), (REPLACE, "3", 3)):
            self.assertEqual(self.con(item("feat", "Gift", effect(key, mode, value))), score)
        both = item("feat", "Gift", effect(key, RAISE_TO, "19"), effect(key, ADD, "2"))
        self.assertEqual(self.con(both), 19)
        both["effects"][1]["changes"][0]["priority"] = 99
        self.assertEqual(self.con(both), 21)

    def test_an_item_works_only_when_equipped_and_attuned(self) -> None:
        health = effect("system.abilities.con.value", RAISE_TO, "19")
        cases: list[tuple[Json, int]] = [
            ({"equipped": True, "attunement": "required", "attuned": True}, 19),
            ({"equipped": True, "attunement": "required", "attuned": False}, 14),
            ({"equipped": True, "attunement": "optional"}, 19),
            ({"equipped": True, "attunement": 2}, 19),
            ({"equipped": True, "attunement": 1}, 14),
            ({"equipped": False}, 14)]
        for state, score in cases:
            self.assertEqual(self.con(item("equipment", "Amulet", health, **state)), score, state)
        offs: list[Json] = [{"disabled": True}, {"transfer": False}, {"type": "enchantment"}]
        for off in offs:
            self.assertEqual(self.con(item("feat", "Gift", health | off)), 14, off)

    def test_the_actors_own_effects_reach_its_hit_points(self) -> None:
        exported = actor()
        exported["effects"] = [effect("system.abilities.con.value", ADD, "2", transfer=False),
                               effect("system.attributes.hp.bonuses.level", ADD, "1")]
        self.assertEqual(self.sheet(exported)["max_hp"], 38 + 5 + 5)

    def test_what_cannot_be_worked_out_is_named(self) -> None:
        blessed = item("feat", "Gift", effect("system.bonuses.abilities.save", ADD, "+1d4"),
                       effect("system.abilities.con.value", 0, "30"))
        sheet = self.sheet(actor(blessed))
        self.assertEqual((sheet["abilities"]["con"], sheet["saves"]["con"]), (14, 2))
        self.assertEqual(self.remarks.count("the effect 'Charm' is left out"), 2)


class Foundry14Test(ImportTest):
    def max_hp(self, *changes: Json, **more: object) -> int:
        """38 without the changes, each of which is to the overall bonus unless it has a key."""
        listed = [{"key": "system.attributes.hp.bonuses.overall", "phase": "initial", "priority": None,
                   **change} for change in changes]
        charm = {"name": "Charm", "transfer": True, "system": {"changes": listed}, **more}
        most: int = self.sheet(actor(item("feat", "Tough", charm)))["max_hp"]
        return most

    def test_each_type_of_change(self) -> None:
        for kind, bonus in [("add", 14), ("subtract", 6), ("multiply", 40), ("downgrade", 4),
                            ("upgrade", 10), ("override", 4)]:
            with self.subTest(kind):
                first = {"type": "add", "value": "10", "priority": 1}
                self.assertEqual(self.max_hp({"type": kind, "value": 4}, first), 38 + bonus)
                self.assertEqual(self.remarks, "Added Wren.\n")

    def test_the_phase_comes_before_the_priority(self) -> None:
        add, triple = {"type": "add", "value": 2}, {"type": "multiply", "value": 3}
        self.assertEqual(self.max_hp(add, triple), 38 + 2)
        self.assertEqual(self.max_hp({**triple, "phase": "final"}, add), 38 + 6)

    def test_an_expired_effect_is_skipped(self) -> None:
        for expired, most in [(True, 38), (False, 40)]:
            self.assertEqual(self.max_hp({"type": "add", "value": 2}, duration={"expired": expired}), most)

    def test_an_effect_of_unknown_shape_is_named(self) -> None:
        add = {"type": "add", "value": 2}
        odd: list[Json] = [{"type": "append"}, {"type": None}, {"key": None}, {"phase": "late"},
                           {"type": "custom"}, {"value": {"by": 2}}]
        for change in odd:
            with self.subTest(change):
                self.assertEqual(self.max_hp({**add, **change}), 38)
                self.assertIn("the effect 'Charm'", self.remarks)
        for system in ({"modifiers": [add]}, {"changes": "hp + 2"}, {"changes": [["hp", 2]]}):
            with self.subTest(system):
                self.assertEqual(self.max_hp(system=system), 38)
                self.assertIn("the effect 'Charm' has changes in an unknown layout", self.remarks)
        self.sheet({**actor(), "effects": ["EffectId00000001"]})
        self.assertIn("'EffectId00000001'", self.remarks)

    def test_exhaustion_and_conditions_come_from_effects(self) -> None:
        effects = [{"statuses": ["exhaustion"], "flags": {"dnd5e": {"exhaustionLevel": 2}}},
                   {"statuses": ["dead", "flying", "prone"]}, {"statuses": ["poisoned"], "disabled": True}]
        sheet = self.sheet({**actor(attributes__exhaustion=0), "effects": effects})
        self.assertEqual((sheet["exhaustion"], sheet["conditions"]), (2, ["dead", "prone"]))
        self.assertEqual(self.remarks, "Added Wren.\n  left out conditions that 5e-2014 lacks: flying\n")

    def test_fresh_water_is_water(self) -> None:
        gear = self.sheet(actor(item("consumable", "Water, fresh (Pint)", quantity=4),
                                item("consumable", "Eau", identifier="water-fresh-pint", quantity=1),
                                item("consumable", "Water, salt (Pint)", quantity=2)))["gear"]
        self.assertEqual(gear, {"water": 5, "water-salt-pint": 2})


class TrainingTest(ImportTest):
    def test_totals(self) -> None:
        sheet = self.sheet(actor(
            skills={"prc": {"value": 2}, "prf": {"value": 1}, "per": {"value": 0.5},
                    "sur": {"value": 1, "ability": "dex", "bonuses": {"check": "2"}}},
            abilities__con__proficient=1, bonuses__abilities={"save": "+1", "skill": "1"}))
        wanted = {"perception": 8, "performance": 2, "persuasion": 0, "survival": 9, "stealth": 4}
        self.assertEqual({name: sheet["skills"][name] for name in wanted}, wanted)
        self.assertEqual(sheet["saves"],
                         {"str": 0, "dex": 4, "con": 6, "int": 1, "wis": 2, "cha": -1})
        self.assertEqual(sheet["proficiencies"], ["perception", "performance", "survival"])

    def test_jack_of_all_trades(self) -> None:
        bard = actor(skills={"prc": {"value": 1}}) | {"flags": {"dnd5e": {"jackOfAllTrades": True}}}
        skills = self.sheet(bard)["skills"]
        self.assertEqual((skills["perception"], skills["medicine"]), (4, 2))

    def test_tools_serve_the_activities_that_need_them(self) -> None:
        trained = {"value": 1, "ability": "dex"}
        exported = actor(item("tool", "Cook's Utensils"), item("tool", "Brewer's Supplies"),
                         tools={key: trained for key in ("cook", "brewer", "tinker", "lute")})
        sheet = self.sheet(exported, "--rules", "survival", "--save")
        self.assertEqual((sheet["skills"]["tinker"], sheet["skills"]["instrument"]), (6, 6))
        for activity in ("cook=hot-meal", "brew=balm", "perform=Wren"):
            events = self.result("long", f"Wren:{activity}", "--dice", "max")["events"]
            self.assertIn(("check", activity.split("=")[0]),
                          [(event["type"], event.get("step")) for event in events])


class ResourceTest(ImportTest):
    def slots(self, *items: Json, **system: Any) -> list[object]:
        return [pool[1] for name, pool in self.pools(actor(*items, **system)).items() if "slots" in name]

    def test_slots_follow_the_progression(self) -> None:
        for progression, levels, rules, slots in (
                ("full", 1, "2014", [2]), ("full", 11, "2014", [4, 3, 3, 3, 2, 1]),
                ("full", 20, "2024", [4, 3, 3, 3, 3, 2, 2, 1, 1]), ("half", 1, "2014", []),
                ("half", 1, "2024", [2]), ("half", 5, "2014", [4, 2]), ("third", 2, "2014", []),
                ("third", 7, "2014", [4, 2]), ("artificer", 1, "2014", [2]),
                ("pact", 1, "2014", [1]), ("pact", 10, "2014", [2]), ("pact", 17, "2014", [4])):
            caster = class_item("Caster", levels, progression=progression, rules=rules)
            self.assertEqual(self.slots(caster), slots, (progression, levels, rules))

    def test_multiclass_half_casters_round_by_edition(self) -> None:
        for rules, slots in (("2014", [3]), ("2024", [4, 2])):
            self.assertEqual(self.slots(class_item("Paladin", 3, progression="half", rules=rules),
                                        class_item("Bard", 1, progression="full")), slots)

    def test_a_subclass_grants_slots_and_an_override_replaces_them(self) -> None:
        trickster = item("subclass", "Trickster", classIdentifier="rogue",
                         spellcasting={"progression": "third"})
        spells = {"spell1": {"value": 1}, "pact": {"value": 1, "override": 2}}
        self.assertEqual(self.pools(actor(trickster, spells=spells)),
                         {"spell-slots-1": (1, 3, "long"), "pact-slots": (1, 2, "short")})

    def test_old_uses_count_what_is_left_and_new_ones_what_is_spent(self) -> None:
        self.assertEqual(self.pools(actor(
            item("feat", "Old", uses={"value": 1, "max": 3, "per": "sr", "recovery": ""}),
            item("equipment", "Staff", uses={"value": 2, "max": "7", "per": "charges",
                                             "recovery": "1d6 + 1"}),
            item("feat", "New", uses=uses("3", 1, lr="all")),
            item("feat", "Fresh", uses=uses("3", None, sr="all", lr="all")),
            item("equipment", "Wand", uses=uses("7", 7, dawn="1d4 + @prof")),
            item("equipment", "Gem", uses=uses("50", 8)),
            item("consumable", "Rope", uses=uses("1")),
            item("feat", "Hex", activities={"a": {"name": "Curse", "uses": uses("1", sr="all")}}),
            resources={"primary": {"label": "Grit", "value": 1, "max": 4, "sr": True},
                       "secondary": {"value": None, "max": None}})), {
            "grit": (1, 4, "short"), "old": (1, 3, "short"),
            "staff": (2, 7, {"dawn": "1d6+1"}), "new": (2, 3, "long"),
            "fresh": (3, 3, "short"), "wand": (0, 7, {"dawn": "1d4+3"}),
            "gem": (42, 50, "none"), "hex-curse": (1, 1, "short")})

    def test_formulas(self) -> None:
        scales = {"Rage Count": {"1": {"value": 2}, "3": {"value": 3}, "6": {"value": 4}},
                  "Tricks": {"3": {"number": 4, "faces": 8}}, "Later": {"9": {"value": 1}}}
        most = {"@prof": 3, "max(1, @abilities.cha.mod)": 1, "5 * @classes.rogue.levels": 25,
                "@scale.rogue.rage-count": 3, "@scale.rogue.tricks.number": 4,
                "ceil(@details.level / 2)": 3, "floor(7 / 2) * -(1 - 3)": 6, "7 / 2": 3,
                "1[Gift] + min(4, 2, 3)": 3, "@scale.rogue.later": None, "": None}
        feats = [item("feat", f"F{n}", uses=uses(text, lr="all")) for n, text in enumerate(most)]
        pools = self.pools(actor(class_item("Rogue", 5, scales=scales), *feats))
        self.assertEqual({text: pools.get(f"f{n}", (None, None))[1] for n, text in enumerate(most)},
                         most)
        self.assertNotIn("left out", self.remarks)

    def test_a_formula_that_cannot_be_worked_out_is_named(self) -> None:
        formulas = ["@scale.bard.songs", "1d4", "1 / 0", "2 +", "(2", "2 2", "sqrt(4)", "1e9", "1.2.3",
                    "max(1, @nothing)", "9" * 400, "2000 * 2000", "(" * 100_000, "-" * 100_000]
        feats = [item("feat", f"F{n}", uses=uses(text, lr="all")) for n, text in enumerate(formulas)]
        self.assertEqual(self.pools(actor(*feats)), {})
        self.assertEqual(self.remarks.count("cannot work out its most uses"), len(formulas))

    def test_each_period_has_its_own_recovery(self) -> None:
        ward = uses("5", lr="all")
        ward["recovery"][0]["type"] = "loseAll"
        pools = self.pools(actor(item("feat", "Grit", uses=uses("3", sr="1", lr="all")),
                                 item("feat", "Ward", uses=ward),
                                 item("feat", "Odd", uses=uses("3", lr="2d4kh"))))
        self.assertEqual(pools, {"grit": (3, 3, {"short": 1, "long": "all"}),
                                 "ward": (5, 5, {"long": "empty"}), "odd": (3, 3, "none")})
        self.assertIn("'odd' will not recharge", self.remarks)

    def test_charges_return_overnight_in_every_system(self) -> None:
        for system in SYSTEMS:
            with self.subTest(system):
                wand = actor(item("equipment", "Wand", uses=uses("7", 7, dawn="2")))
                party = json.dumps(self.party(wand, options=("--rules", system)))
                rested = json.loads(self.rest("long", "-p", "-", "--json", stdin=party))["party"]
                self.assertEqual(rested["characters"][0]["resources"]["wand"]["left"], 2)

    def test_namesakes_are_numbered(self) -> None:
        wands = [item("equipment", name, uses=uses("3")) for name in ("Wand", "Wand 2", "WAND!")]
        self.assertEqual(list(self.pools(actor(*wands))), ["wand", "wand-2", "wand-3"])


class ClassPoolTest(ImportTest):
    def test_one_rage_returns_on_a_short_rest(self) -> None:
        self.party(actor(class_item("Barbarian", 3, 12, rules="2024"),
                         item("feat", "Zorn", identifier="rage", uses=uses("3", 3, sr="1", lr="all"))),
                   options=("--save",))
        rested = self.result("short")["party"]["characters"][0]
        self.assertEqual({name: pool["left"] for name, pool in rested["resources"].items()}, {"rage": 1})

    def test_the_table_mends_a_plain_long_rest_but_not_a_house_rule(self) -> None:
        for recovery, recharge in (({"lr": "all"}, "short"), ({"dawn": "all"}, "dawn")):
            bard = actor(class_item("Bard", 5),
                         item("feat", "Bardic Inspiration", uses=uses("4", 1, **recovery)))
            self.assertEqual(self.pools(bard), {"bardic-inspiration": (3, 4, recharge)})

    def test_the_edition_names_a_monks_pool_in_any_system(self) -> None:
        focus = item("feat", "Monk's Focus", identifier="monks-focus", uses=uses("2", sr="all"))
        for rules, name in (("2014", "ki"), ("2024", "focus-points")):
            sheet = self.sheet(actor(class_item("Monk", 2, rules=rules), focus), "--rules", "ashkrim")
            self.assertEqual(list(sheet["resources"])[0], name)

    def test_a_features_pool_may_be_on_an_activity(self) -> None:
        def feat(name: str, *activities: str) -> Json:
            return item("feat", name, activities=[{"name": each, "uses": uses("1", 1, lr="all")}
                                                  for each in activities])

        exported = actor(class_item("Druid", 1, rules="2024"), class_item("Warlock", 2, rules="2024"),
                         feat("Natural Recovery", "Cast Spell", "Recover Spell Slots"),
                         feat("Magical Cunning", "Rite"))
        self.assertEqual(self.pools(exported), dict.fromkeys(
            ("natural-recovery-cast-spell", "natural-recovery", "magical-cunning"), (0, 1, "long")))

    def test_unlimited_uses_are_no_pool(self) -> None:
        self.assertEqual(self.pools(actor(class_item("Barbarian", 20, 12),
                                          item("feat", "Rage", uses=uses("999", lr="all")))), {})

    def test_a_refresh_does_not_double_a_pool(self) -> None:
        for stored, name in (("font-of-magic", "Font of Magic"), ("sorcery-points", "Font of Magic"),
                             ("Quelle", "Quelle")):
            self.write("party.json", {"rules": "5e-2014", "characters": [
                {"name": "Wren", "hp": 1, "max_hp": 9, "resources": {stored: {"left": 2, "max": 2}}}]})
            font = item("feat", name, identifier="font-of-magic", uses=uses("3", 2, lr="all"))
            self.assertEqual(self.pools(actor(class_item("Sorcerer", 3, 6), font)), {stored: (1, 3, "long")})


class NpcTest(ImportTest):
    def npc(self, *items: Json, **system: Any) -> Json:
        horse = actor(name="Dob", attributes__hp__max=19, attributes__hp__formula="3d10 + 3", **system)
        return horse | {"type": "npc", "items": list(items)}

    def test_a_mount_rests(self) -> None:
        horse = self.npc(item("weapon", "Hooves", type={"value": "natural"}), attributes__hd__spent=1,
                         details__cr=0.5, traits__size="lg")
        party = self.party(horse, actor(class_item("Rogue", 1, rules="2024")), options=("--save",))
        self.assertEqual(party["rules"], "5e-2024")
        self.assertEqual(self.remarks, "Added Dob.\nAdded Wren.\nSaved party.json.\n")
        dob = party["characters"][0]
        self.assertEqual((dob["hit_dice"], dob.get("gear")), ({"d10": {"left": 2, "max": 3}}, None))
        self.assertEqual(self.result("long")["party"]["characters"][0]["hp"], 19)
        self.assertEqual(self.sheet(horse, *self.with_features())["size"], "large")

    def test_challenge_slots_and_legendary_resistance(self) -> None:
        mage = self.npc(item("feat", "Breath", uses=uses("1", 1, recharge="5")),
                        details__cr=9, attributes__spell__level=1, spells__spell1__value=1,
                        resources={"legres": {"max": 3, "spent": 1}, "legact": {"max": 3, "spent": 0},
                                   "lair": {"value": True}})
        self.assertEqual(self.sheet(mage)["proficiency_bonus"], 4)
        self.assertEqual(self.pools(mage), {"spell-slots-1": (1, 2, "long"), "breath": (0, 1, "short"),
                                            "legendary-resistance": (2, 3, "long")})


class GearTest(ImportTest):
    def test_supplies_add_up_in_portions(self) -> None:
        gear = self.sheet(actor(
            item("consumable", "Rations", quantity=3, uses=uses("1")),
            item("loot", "Rations (1 day)", quantity=2),
            item("consumable", "Vivres", quantity=1, identifier="rations"),
            item("consumable", "Potion of Concentration", quantity=1),
            item("consumable", "Waterskin", quantity=2, uses=uses("4", 1), type={"value": "food"}),
            item("container", "Waterskin"), item("consumable", "Holy Water", quantity=1),
            item("consumable", "Healer's Kit", quantity=2, uses=uses("10", 3)),
            item("consumable", "Torch", quantity=0), item("loot", "Bell"),
            item("tool", "Lute"), item("tool", "Drum"),
            item("weapon", "Dagger +1", quantity=2)))["gear"]
        self.assertEqual(gear, {"ration": 6, "potion-of-concentration": 1, "water": 7,
                                "holy-water": 1, "healing-kit": 17, "lute": 1, "drum": 1,
                                "dagger-1": {"count": 2, "kind": "weapon"}})

    def test_only_worn_body_armour_counts(self) -> None:
        def armor(kind: str, value: int, *effects: Json, worn: bool = True, magic: str = "") -> Json:
            return item("equipment", kind, *effects, equipped=worn, type={"value": kind},
                        armor={"value": value, "magicalBonus": magic})

        def bonus(*items: Json) -> Any:
            return self.sheet(actor(*items), "--rules", "ashkrim").get("armor_bonus", 0)

        plus_one = effect("system.armor.magicalBonus", RAISE_TO, "1", type="enchantment")
        self.assertEqual(bonus(armor("shield", 2), armor("heavy", 18, worn=False)), 0)
        self.assertEqual(bonus(armor("shield", 2), armor("medium", 14, magic="2")), 6)
        self.assertEqual(bonus(armor("light", 12, plus_one | {"origin": "Item.Other"})), 3)
        self.assertEqual(bonus(armor("light", 12, plus_one)), 2)

    def test_awkward_names_and_numbers_rest_in_every_system(self) -> None:
        names = ["Wafer", "Ratios", "Touch", "Cook's Utensils", "Cooking Kit", "Cooking Utensils",
                 "???", "", "Épée", "E\u0301pe\u0301e", "x" * 500, "\u200b" * 500, "Count", "\x1b[2J"]
        things = [item("consumable", name, uses=uses("2", lr="all")) for name in names]
        hoard = [item("consumable", "Rations", quantity=1_000_000)] * 3
        exported = actor(*things, *hoard, name='Zoë "Z" O\'Neil\x1b', hp=99, attributes__exhaustion=5)
        for system in SYSTEMS:
            with self.subTest(system):
                self.write("party.json", self.party(exported, options=("--rules", system)))
                self.assertIn("stops at the limit", self.remarks)
                self.assertNotIn("\x1b", self.remarks)
                for other in SYSTEMS if system == "5e-2014" else [system]:
                    self.rest("long", "--rules", other, "--seed", "1")
                self.party_path.unlink()


class PartyTest(ImportTest):
    def test_the_system_is_the_flags_the_partys_or_the_actors(self) -> None:
        modern = actor(class_item("Rogue", 1, rules="2024"), name="Ash")
        self.assertEqual(self.party(actor())["rules"], "5e-2014")
        self.assertEqual(self.party(modern)["rules"], "5e-2024")
        self.assertEqual(self.party(modern, actor())["rules"], "5e-2024")
        self.assertIn("--rules", self.remarks)
        self.party(actor(), options=("--rules", "ashkrim", "--save"))
        self.assertEqual(self.party(modern)["rules"], "ashkrim")
        self.assertEqual(self.party(modern, options=("--rules", "obscured"))["rules"], "obscured")

    def test_nothing_is_written_without_save(self) -> None:
        printed = self.party(actor())
        self.assertFalse(self.party_path.exists())
        self.party(actor(), options=("--save",))
        self.assertEqual(json.loads(self.party_path.read_text()), printed)

    def test_a_refresh_keeps_what_is_the_gms(self) -> None:
        own = {"drain": 7, "routine": {"short": ["heal"]}, "notes": "owes 5 gp",
               "conditions": ["poisoned"], "ability_damage": {"str": 1}}
        other = {"name": "Bran", "hp": 1, "max_hp": 2}
        self.write("party.json", {"rules": "mental-drain", "day": 12, "characters": [other, {
            "name": "WREN", "HP": 1, "max_hp": 9, "hit_dice": "d6", "level": 1, **own,
            "proficiencies": ["Arcana", "runes"],
            "gear": {"Rations": 9, "torch": 2, "map": 1, "Dagger": {"count": 1, "notches": 2}},
            "resources": {"luck": {"left": 1, "max": 3}, "spell-slots-1": {"left": 1, "max": 2}}}]})
        before = self.party_path.read_bytes()
        exported = actor(item("consumable", "Rations", quantity=4), item("weapon", "Dagger", quantity=2))
        party = self.party(exported, options=("--save",))
        bran, wren = party["characters"]
        self.assertEqual((party["day"], bran, {key: wren[key] for key in own}), (12, other, own))
        self.assertEqual((wren["name"], wren["HP"], wren["max_hp"], wren["level"]), ("WREN", 5, 38, 5))
        self.assertEqual(wren["proficiencies"], ["runes"])
        self.assertEqual(wren["gear"],
                         {"Rations": 4, "torch": 0, "map": 1, "Dagger": {"count": 2, "notches": 2}})
        self.assertEqual(list(wren["resources"]), ["luck"])
        self.assertIn("kept gear that the export lacks: map", self.remarks)
        self.rest("undo")
        self.assertEqual(self.party_path.read_bytes(), before)

    def test_a_refresh_lists_what_changed_in_the_report_and_the_log(self) -> None:
        self.party(actor(class_item("Sage", 1, progression="full"), item("consumable", "Torch", quantity=3)),
                   options=("--save",))
        later = actor(class_item("Sage", 1, spent=1), hp=2)
        self.party(later, options=("--save",))
        changes = ("Refreshed Wren.\n  hp 5 → 2\n  hit_dice.d8 1/1 → 0/1\n  gear.torch 3 → 0\n"
                   "  resources.spell-slots-1 0/2 (long) → none\n")
        self.assertIn(changes, self.remarks)
        self.assertIn(changes, self.rest("log", "1"))
        self.party(later)
        self.assertEqual(self.remarks, "Refreshed Wren: nothing changed.\n")

    def test_features_follow_the_export(self) -> None:
        def elf(attuned: bool) -> Json:
            return actor(item("feat", "Trance"), item("feat", "Arcane Recovery"),
                         item("equipment", "Ring of Regeneration", attunement="required", attuned=attuned))

        sheet = self.sheet(elf(True), "--save", *self.with_features())
        self.assertEqual(sheet["features"], ["trance", "ring-of-regeneration"])
        self.rest("edit", "Wren:features+=sustenance")
        self.assertEqual(self.sheet(elf(False))["features"], ["trance", "sustenance"])
        self.assertIn("features.ring-of-regeneration yes → none", self.remarks)
        self.assertIn("kept features that the export lacks: sustenance", self.remarks)

    def test_importing_again_changes_nothing(self) -> None:
        exported = actor(class_item("Bard", 3, progression="full"), item("consumable", "Wafer"),
                         item("feat", "Luck", uses=uses("3", dawn="1d3")), tools={"lute": {"value": 1}})
        self.party(exported, options=("--save",))
        once = self.party_path.read_bytes()
        self.party(exported, options=("--save",))
        self.assertEqual(self.party_path.read_bytes(), once)

    def test_two_actors_of_one_name_are_refused(self) -> None:
        self.write("a.json", actor())
        self.write("b.json", actor(name="wren"))
        self.assertIn("a.json and b.json are both", self.error(2, "import", "a.json", "b.json", "-s"))

    def test_a_broken_party_is_not_replaced(self) -> None:
        self.write("party.json", "{")
        self.write("a.json", actor())
        self.assertIn("party.json", self.error(3, "import", "a.json", "--save"))


class BadFileTest(ImportTest):
    def test_each_refusal_names_its_cause(self) -> None:
        unfinished = class_item("Rogue", 5)
        del unfinished["system"]["advancement"]["id0"]["value"]["3"]
        for exported, cause in (
                ([], "not a Foundry actor"), ("null", "not a Foundry actor"),
                ({"name": "Wren"}, "not a Foundry actor"), ({"characters": []}, "a party file"),
                (actor() | {"type": "vehicle"}, "'vehicle', not a character"),
                (item("weapon", "Dagger"), "'weapon', not a character"),
                (actor() | {"_stats": {"systemId": "pf2e"}}, "'pf2e'"),
                ({"name": "Wren", "data": {}, "items": []}, "before dnd5e 3"),
                (actor(name="Party"), "rename the character"), (actor(name=" "), "in Foundry"),
                (actor(attributes__hp__value=None), "hp.value is missing"),
                (actor(hp=10**30), "must be a whole number"),
                (actor(abilities__con__value=999_999), "the limit is 1000000"),
                (actor(class_item("A", 600), class_item("B", 600)), "more than 1000 levels"),
                (actor(unfinished), "cannot work out the hit point maximum"),
                (actor() | {"items": []}, "cannot work out the hit point maximum"),
                (actor() | {"items": 3}, "'items' must be a list")):
            with self.subTest(cause):
                self.assertIn(cause, self.refusal(exported))

    def test_a_wrong_value_anywhere_gives_a_party_that_rests_or_an_error(self) -> None:
        sound = actor(
            class_item("Bard", 1, progression="full", scales={"Songs": {"1": {"value": 2}}}),
            item("consumable", "Rations", effect("system.abilities.con.value", ADD, "1"),
                 quantity=2, uses=uses("@scale.bard.songs", dawn="1d2")))
        self.check_wrong_values(sound)

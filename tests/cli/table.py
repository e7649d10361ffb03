"""Seats a made-up party at the table and plays one procedure with scripted dice."""

import shlex
from typing import Any

from support import CommandTest


def hero(name: str, **sheet: object) -> dict[str, object]:
    """Level 5, 10 of 40 hit points, 5d8, CON +2 and every other modifier +0."""
    scores = {"str": 10, "dex": 10, "con": 14, "int": 10, "wis": 10, "cha": 10}
    return {"name": name, "level": 5, "hp": 10, "max_hp": 40, "hit_dice": "5d8", "abilities": scores, **sheet}


def dice(**left: int) -> dict[str, object]:
    """Pools of five hit dice, with so many left of each size."""
    return {size: {"left": count, "max": 5} for size, count in left.items()}


def resources() -> dict[str, object]:
    """An empty pool of two for each kind of recharge, named after it."""
    return {kind: {"left": 0, "max": 2, "recharge": kind} for kind in ("short", "long", "extended", "none")}


def lookup(value: Any, path: str) -> str:
    """The value at a dotted path: 0 where the file leaves it out, and a pool as what is left."""
    for key in path.split("."):
        value = value.get(key, 0) if isinstance(value, dict) else 0
    if isinstance(value, dict):
        value = value.get("left", value.get("count", value))
    return ",".join(map(str, value)) if isinstance(value, list) else str(value)


def outcome(result: Any) -> dict[str, Any]:
    """The party afterwards, each character under their name, and lists drawn from the events."""
    def each(kind: str) -> list[Any]:
        return [event for event in result["events"] if event["type"] == kind]

    characters = {sheet["name"]: sheet for sheet in result["party"]["characters"]}
    return {
        **result["party"],
        **characters,
        "names": list(characters),
        "recharged": {name: [key for key, pool in sheet.get("resources", {}).items()
                             if pool["left"] == pool["max"]]
                      for name, sheet in characters.items()},
        "checkers": [check["who"] for check in each("check")],
        "totals": [check["total"] for check in each("check")],
        "dcs": [check["dc"] for check in each("check") if "dc" in check],
        "sides": [die["sides"] for roll in each("roll") for die in roll["dice"]],
        "encounters": [encounter.get("hour", "?") for encounter in each("encounter")],
        "surprised": [name for encounter in each("encounter") for name in encounter["surprised"]],
        "skipped": [f"{skip['who']}:{skip['step']}" for skip in each("skip")],
        "rota": [f"{shift['who'] or ''}@{shift['to_minute']}"
                 for rota in each("rota") for shift in rota["shifts"]],
    }


class TableTest(CommandTest):
    rules = ""

    def seat(self, *characters: dict[str, object], **stock: int) -> None:
        self.write("party.json", {"rules": self.rules, "stock": stock, "characters": characters})

    def play(self, line: str, rolls: str = "", expect: str = "", says: str = "") -> None:
        """Uses exactly these rolls. `expect` lists values of `outcome` (`Ada.hp=3`, `dcs=12,13`) and
        conditions that are held (`Ada+limber`) or not (`Ada~dead`). `says` is part of an event's text."""
        with self.subTest(line=line, rolls=rolls):
            result = self.result(*shlex.split(line), *(["--rolls", rolls] if rolls else []))
            if not rolls:
                self.assertEqual([event for event in result["events"] if event.get("dice")], [])
            self.assertIn(says, "\n".join(event.get("text", "") for event in result["events"]))
            after = outcome(result)
            for claim in expect.split():
                if "=" in claim:
                    path, value = claim.split("=")
                    self.assertEqual(lookup(after, path), value, claim)
                else:
                    who, condition = claim.replace("~", "+").split("+")
                    held = [each if isinstance(each, str) else each["id"]
                            for each in after[who].get("conditions", [])]
                    self.assertEqual(condition in held, "+" in claim, claim)

    def fails(self, code: int, *lines: str) -> None:
        for line in lines:
            with self.subTest(line=line):
                self.error(code, *shlex.split(line))

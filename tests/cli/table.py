"""Seats a made-up party at the table and plays one procedure with scripted dice."""

import json
import shlex
from typing import Any

from support import ROOT, CommandTest


def hero(name: str, **sheet: object) -> dict[str, object]:
    """Level 5, 10 of 40 hit points, 5d8, CON +2 and every other modifier +0."""
    scores = {"str": 10, "dex": 10, "con": 14, "int": 10, "wis": 10, "cha": 10}
    return {"name": name, "level": 5, "hp": 10, "max_hp": 40, "hit_dice": "5d8", "abilities": scores, **sheet}


def resources() -> dict[str, object]:
    """An empty pool of two for each kind of recharge, named after it."""
    return {kind: {"left": 0, "max": 2, "recharge": kind} for kind in ("short", "long", "extended", "none")}


def declared(system: str, section: str) -> set[str]:
    """The ids in one section of a shipped system."""
    rules = json.loads((ROOT / "rules" / f"{system}.json").read_bytes())
    inherited = set() if system == "base" else declared(rules.get("extends", "base"), section)
    own = rules.get(section, {})
    return {name for name in {*inherited, *own} if own.get(name, {}) is not None}


def lookup(value: Any, path: str, system: str) -> str:
    """The value at a dotted path, a pool as what is left. The file leaves out a number that is 0, so
    that is what a missing one is, if the system knows it. Any other missing key is a KeyError."""
    *parents, key = path.split(".")
    for parent in parents:
        value = value[parent]
    if parents[-1:] in (["stock"], ["gear"]):
        zero_if_missing = declared(system, "items")
    elif len(parents) == 1 and "max_hp" in value:
        zero_if_missing = {"temp_hp", *declared(system, "tracks")}
    else:
        zero_if_missing = set() if parents else {"day"}
    value = value.get(key, 0) if key in zero_if_missing else value[key]
    if isinstance(value, dict):
        value = value.get("left", value.get("count", value))
    return ",".join(map(str, value)) if isinstance(value, list) else str(value)


def holds(sheet: Any, condition: str, system: str) -> bool:
    """One that is not held must be a condition of the system, or this is a KeyError."""
    held = [each if isinstance(each, str) else each["id"] for each in sheet.get("conditions", [])]
    if condition not in {*held, *declared(system, "conditions")}:
        raise KeyError(condition)
    return condition in held


def outcome(result: Any) -> dict[str, Any]:
    """The party afterwards, each character under their name, and lists drawn from the events."""
    def each(kind: str) -> list[Any]:
        return [event for event in result["events"] if event["type"] == kind]

    characters = {sheet["name"]: sheet for sheet in result["party"]["characters"]}
    return {
        **result["party"],
        **characters,
        "names": list(characters),
        "checkers": [check["who"] for check in each("check")],
        "totals": [check["total"] for check in each("check")],
        "sides": [die["sides"] for roll in each("roll") for die in roll["dice"]],
        "skipped": [f"{skip['who']}:{skip['step']}" for skip in each("skip")],
        "rota": [f"{shift['who'] or ''}@{shift['to_minute']}"
                 for rota in each("rota") for shift in rota["shifts"]],
    }


class TableTest(CommandTest):
    rules = ""

    def seat(self, *characters: dict[str, object], **stock: int) -> None:
        self.write("party.json", {"rules": self.rules, "stock": stock, "characters": characters})

    def play(self, line: str, rolls: str = "", expect: str = "", says: str = "") -> None:
        """Uses exactly these rolls. `expect` lists values of `outcome` (`Ada.hp=3`, `totals=12,13`) and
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
                    self.assertEqual(lookup(after, path, result["rules"]), value, claim)
                else:
                    who, condition = claim.replace("~", "+").split("+")
                    self.assertEqual(holds(after[who], condition, result["rules"]), "+" in claim, claim)

    def fails(self, code: int, *lines: str) -> None:
        for line in lines:
            with self.subTest(line=line):
                self.error(code, *shlex.split(line))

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
    layers = [rules, *rules.get("parts", {}).values()]
    own = {name: entry for layer in layers for name, entry in layer.get(section, {}).items()}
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


class TableTest(CommandTest):
    rules = ""

    def seat(self, *characters: dict[str, object], **stock: int) -> None:
        self.write("party.json", {"rules": self.rules, "stock": stock, "characters": characters})

    def play(self, line: str, rolls: str = "", expect: str = "") -> None:
        """Uses exactly these rolls. `expect` lists values of the party afterwards: `Ada.hp=3 day=1`,
        or `names=Ada,Bo`."""
        with self.subTest(line=line, rolls=rolls):
            result = self.result(*shlex.split(line), *(["--rolls", rolls] if rolls else []))
            if not rolls:
                self.assertEqual([event for event in result["events"] if "dice" in event], [])
            characters = {sheet["name"]: sheet for sheet in result["party"]["characters"]}
            after = {**result["party"], **characters, "names": list(characters)}
            for path, value in (claim.split("=") for claim in expect.split()):
                self.assertEqual(lookup(after, path, result["rules"]), value, path)

    def fails(self, code: int, *lines: str) -> None:
        for line in lines:
            with self.subTest(line=line):
                self.error(code, *shlex.split(line))

"""The parties and requests that the benchmark times. They are the same on every run."""

import json
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
NIGHTS = {"5e-2014": "long", "5e-2024": "long", "ashkrim": "camp", "iron-aether": "night",
          "mental-drain": "long", "obscured": "full", "pf2e": "long", "survival": "long"}
HOUSE_RULES = {"format": 1, "extends": "mental-drain",
               "steps": {"sleep": {"do": [{"raise": "hp", "by": "level"}]}}}


def example(system: str, size: int = 5) -> Any:
    """The system's example party, with its characters repeated up to `size`."""
    party = json.loads((EXAMPLES / f"{system}.json").read_text(encoding="utf-8"))
    cast = party["characters"]
    party["characters"] = cast[:size] + [cast[n % len(cast)] | {"name": f"Extra {n}"}
                                         for n in range(len(cast), size)]
    return party


def weary_sheet(dice: random.Random, name: str) -> dict[str, object]:
    level, sides = dice.randint(1, 12), dice.choice([6, 8, 10, 12])
    most = level * sides * 2 // 3 + 3
    return {"name": name, "class": "fighter", "level": level, "hp": dice.randint(1, most),
            "max_hp": most, "drain": dice.randrange(10),
            "hit_dice": {f"d{sides}": {"left": dice.randint(0, level), "max": level}},
            "abilities": {ability: dice.randint(10, 18)
                          for ability in ("str", "dex", "con", "int", "wis", "cha")},
            "skills": {"athletics": dice.randrange(7), "stealth": dice.randrange(7)},
            "gear": {"rope": 1, "candle": dice.randrange(9)},
            "resources": {"tricks": {"left": dice.randrange(3), "max": 2, "recharge": "short"},
                          "wards": {"left": dice.randrange(4), "max": 3, "recharge": "long"}}}


def requests(count: int) -> Iterator[str]:
    """Long rests for parties of five, about 2 KB a line, drawn from a thousand parties."""
    dice = random.Random(1)
    parties = [json.dumps({"rules": "mental-drain", "day": dice.randrange(50), "characters": [
        weary_sheet(dice, name) for name in ("Ada", "Bo", "Cyr", "Dunya", "Eli")]},
        separators=(",", ":")) for _ in range(1000)]
    for n in range(count):
        yield (f'{{"id":{n},"procedure":"long","words":["all:heal"],"seed":"{n}",'
               f'"party":{parties[n % len(parties)]}}}\n')


def trekkers() -> dict[str, object]:
    """Five who forage their way through the hills."""
    return {"rules": "ashkrim", "stock": {"ration": 25}, "characters": [
        {"name": name, "class": "fighter", "level": 4, "hp": 9, "max_hp": 30, "hit_dice": "d8",
         "abilities": {"str": 10, "dex": 10, "con": con, "int": 10, "wis": 10, "cha": 10},
         "skills": {"survival": survival}}
        for name, con, survival in [("Ada", 15, 5), ("Bo", 13, 2), ("Cyr", 12, 0),
                                    ("Dunya", 10, 3), ("Eli", 9, 1)]]}

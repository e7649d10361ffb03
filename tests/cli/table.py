"""Seats a made-up party at the table and plays one procedure with scripted dice."""

from typing import Any

from support import CommandTest


def hero(name: str, **sheet: object) -> dict[str, object]:
    """Level 5, 10 of 40 hit points, 5d8, CON +2 and every other modifier +0."""
    scores = {"str": 10, "dex": 10, "con": 14, "int": 10, "wis": 10, "cha": 10}
    return {"name": name, "level": 5, "hp": 10, "max_hp": 40, "hit_dice": "5d8", "abilities": scores, **sheet}


def dice(**left: int) -> dict[str, object]:
    """Pools of five hit dice, with so many left of each size."""
    return {size: {"left": count, "max": 5} for size, count in left.items()}


def lookup(value: Any, path: str) -> Any:
    """The value at a dotted path, or 0 where the file leaves it out."""
    for key in path.split("."):
        value = value.get(key, 0) if isinstance(value, dict) else 0
    return value


class TableTest(CommandTest):
    rules = ""

    def seat(self, *characters: dict[str, object], **stock: int) -> None:
        self.write("party.json", {"rules": self.rules, "stock": stock, "characters": characters})

    def play(self, line: str, rolls: str = "", expect: str = "") -> Any:
        """Uses exactly these rolls. `expect` lists `Ada.hp=3`, `stock.ration=0`, `Ada+limber` and `Ada~dead` (absent)."""
        with self.subTest(line=line, rolls=rolls):
            result = self.result(*line.split(), *(["--rolls", rolls] if rolls else []))
            if not rolls:
                self.assertEqual([event for event in result["events"] if event.get("dice")], [])
            after = {**result["party"], **{each["name"]: each for each in result["party"]["characters"]}}
            for claim in expect.split():
                if "=" in claim:
                    path, value = claim.split("=")
                    self.assertEqual(str(lookup(after, path)), value, claim)
                else:
                    who, condition = claim.replace("~", "+").split("+")
                    held = [each if isinstance(each, str) else each["id"] for each in after[who].get("conditions", [])]
                    self.assertEqual(condition in held, "+" in claim, claim)
            return result

    def fails(self, code: int, *lines: str) -> None:
        for line in lines:
            with self.subTest(line=line):
                self.error(code, *line.split())

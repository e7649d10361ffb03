"""Small D&D Beyond characters, in the shape that its character service gives."""

from typing import Any

from actors import Json

SHORT, LONG, DAWN, OTHER = 1, 2, 3, 4


def taken(name: str, levels: int, die: int = 8, *, divisor: int = 0, of_2024: bool = False,
          **more: Any) -> Json:
    """A class, which casts spells if it has a divisor."""
    return {"level": levels, "isStartingClass": True, "hitDiceUsed": 0, "subclassDefinition": None,
            "definition": {"name": name, "hitDice": die, "canCastSpells": divisor > 0,
                           "sources": [{"sourceId": 145 if of_2024 else 1}],
                           "spellRules": {"multiClassSpellSlotDivisor": divisor or 3,
                                          "multiClassSpellSlotRounding": 1}}, **more}


def named(name: str, **definition: Any) -> Json:
    """A class feature, a trait or a feat."""
    return {"definition": {"name": name, **definition}}


def modifier(kind: str, subtype: str, value: int | None = None, **more: Any) -> Json:
    return {"type": kind, "subType": subtype, "value": value, "restriction": "", **more}


def action(name: str, most: int, reset: int, used: int = 0, **more: Any) -> Json:
    return {"name": name, "limitedUse": {"maxUses": most, "numberUsed": used, "resetType": reset, **more}}


def thing(name: str, quantity: int = 1, *, equipped: bool = True, attuned: bool = False,
          uses: Json | None = None, **definition: Any) -> Json:
    return named(name, **definition) | {"quantity": quantity, "equipped": equipped, "isAttuned": attuned,
                                        "limitedUse": uses}


def stats(*values: int | None) -> list[Json]:
    return [{"id": number, "value": value} for number, value in enumerate(values, 1)]


def character(*given: Json, **data: Any) -> Json:
    """A rogue of level 5 with 38 hit points, unless there are classes. Further arguments go in `data`."""
    return {"id": 1, "success": True, "message": "Character successfully received.", "data": {
        "name": "Wren", "baseHitPoints": 28, "removedHitPoints": 0, "bonusHitPoints": None,
        "stats": stats(8, 16, 14, 10, 13, 7), "classes": list(given or [taken("Rogue", 5)]), **data}}

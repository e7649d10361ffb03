"""Small Foundry VTT actors, in the shapes that dnd5e 3 to 5 export."""

from typing import Any

Json = dict[str, Any]

MULTIPLY, ADD, CAP, RAISE_TO, REPLACE = 1, 2, 3, 4, 5


def item(kind: str, name: str, *effects: Json, **system: Any) -> Json:
    return {"_id": "ItemId0000000001", "type": kind, "name": name, "system": system,
            "effects": list(effects)}


def class_item(name: str, levels: int, die: int = 8, *, spent: int = 0, version: int = 5,
               progression: str = "none", rules: str = "2014", scales: Json | None = None) -> Json:
    """A class that took the die's highest face at first level and its average since."""
    gains = {str(level): "avg" if level > 1 else "max" for level in range(1, levels + 1)}
    steps: list[Json] = [{"type": "HitPoints", "value": gains}, {"title": "Has no type"}]
    for title, scale in (scales or {}).items():
        steps.append({"type": "ScaleValue", "title": title,
                      "configuration": {"identifier": "", "scale": scale}})
    shared: Json = {"identifier": name.lower(), "levels": levels,
                    "spellcasting": {"progression": progression}}
    if version < 5:
        return item("class", name, hitDice=f"d{die}", hitDiceUsed=spent, advancement=steps,
                    source={"book": "SRD 5.1"}, **shared)
    return item("class", name, hd={"denomination": f"d{die}", "spent": spent},
                advancement={f"id{n}": step for n, step in enumerate(steps)},
                source={"rules": rules}, **shared)


def effect(key: str, mode: int, value: str, **more: Any) -> Json:
    return {"name": "Charm", "transfer": True, "disabled": False,
            "changes": [{"key": key, "mode": mode, "value": value, "priority": None}], **more}


def uses(most: str, spent: int | None = 0, **recovery: str) -> Json:
    """Uses as dnd5e 4 keeps them. Each period has a formula, or "all"."""
    return {"max": most, "spent": spent, "recovery": [
        {"period": period, "type": "recoverAll"} if amount == "all"
        else {"period": period, "type": "formula", "formula": amount}
        for period, amount in recovery.items()]}


def actor(*items: Json, name: str = "Wren", hp: int = 5, **system: Any) -> Json:
    """A rogue of level 5, with 38 hit points at most, unless the items have a class.

    Each further argument sets a field of `system`, with `__` for the dots in its path.
    """
    scores = {"str": 8, "dex": 16, "con": 14, "int": 10, "wis": 13, "cha": 7}
    data: Json = {
        "abilities": {key: {"value": score, "proficient": 0} for key, score in scores.items()},
        "attributes": {"hp": {"value": hp, "max": None, "temp": None, "tempmax": None}},
    }
    for path, value in system.items():
        *parents, last = path.split("__")
        place = data
        for key in parents:
            place = place.setdefault(key, {})
        place[last] = value
    classed = any(entry["type"] == "class" for entry in items)
    return {"name": name, "type": "character", "system": data, "effects": [],
            "items": [*([] if classed else [class_item("Rogue", 5)]), *items]}

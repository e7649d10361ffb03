"""Writes each target's seeds and dictionary from the project's own files: seeds.py FOLDER"""

import json
import re
import shlex
import sys
from collections.abc import Iterator
from pathlib import Path

import beyond
from actors import ADD, actor, class_item, effect, item, uses

ROOT = Path(__file__).parent.parent
MARKS = [":", "=", "+=", "-=", ",", "/", ".", " + ", " - ", " * ", " / ", " < ", " == ", " and ", " or ",
         "not ", "min(", "max(", "if(", "either(", "d6", "1000d1000", "1000000", "-1000000", "all:"]

EDITS = ["Mara:hp=3/9 temp_hp+=2 level=3 proficiency_bonus=2 con=12.5 ability_damage.con+=1 saves.dex=2",
         "Mara:hit_dice=2d10+3d6 hit_dice.d8.max=2 skills.survival=3 class=bard name=Ann +dead",
         "Mara:resources.ki=1/3 resources.ki.recharge=short resources.wand=1/2 resources.wand.regain=1d6+1",
         "all:gear.axe=1 gear.axe.notches=2 gear.axe.kind=weapon gear.axe.improved=yes gear.oil.die=d8",
         "party:+Zed party:-Tom day=3 name=Us Zed:hp=4/4 proficiencies=a,b routine.long=heal=1 stock:rope=2"]


def texts(pattern: str) -> list[str]:
    return [path.read_text() for path in sorted(ROOT.glob(pattern))]


def calls() -> Iterator[tuple[str, list[str]]]:
    """Each command of the transcripts and each kind of edit, for each system."""
    pages = "".join(texts("tests/transcripts/*.md"))
    commands = re.findall(r"^\$ rest ([^|>\\\n]*)$", pages, re.MULTILINE)
    for command in commands + [f"{verb} {words}" for verb in ("edit", "long") for words in EDITS]:
        words = shlex.split(re.sub(r" (--save|--json|-p \S+)", "", command))
        for example in sorted(ROOT.glob("examples/*.json")):
            yield example.stem, words


def actors() -> Iterator[object]:
    for version in (3, 5):
        yield actor(
            class_item("Wizard", 5, version=version, progression="full", scales={"Ki": {"2": {"value": 2}}}),
            class_item("Warlock", 2, version=version, progression="pact"),
            item("feat", "Luck", effect("system.attributes.hp.bonuses.level", ADD, "@prof"),
                 uses=uses("max(1, floor(@scale.wizard.ki / 2))", sr="all", dawn="1d4 + 1")),
            item("equipment", "Mail", equipped=True, type={"value": "heavy"}, armor={"value": 16}))


def characters() -> Iterator[object]:
    for of_2024 in (False, True):
        wand = {"maxUses": 7, "resetType": "Dawn", "resetTypeDescription": "regains 1d6 + 1"}
        yield beyond.character(
            beyond.taken("Paladin", 5, 10, divisor=2, of_2024=of_2024),
            beyond.taken("Warlock", 2, divisor=1, classFeatures=[beyond.named("Pact Magic", id=1)]),
            modifiers={"class": [beyond.modifier("bonus", "saving-throws", statId=6, componentId=1)]},
            actions={"class": [beyond.action("Lay on Hands Pool", 25, beyond.LONG, statModifierUsesId=6)]},
            inventory=[beyond.thing("Wand", uses=wand), beyond.thing("Waterskin")],
            characterValues=[{"typeId": 26, "valueId": "10", "value": 3}], conditions=[{"id": 4, "level": 1}])


def seeds() -> dict[str, list[str]]:
    parties = texts("examples/*.json")
    rules = texts("rules/*.json")
    line = {"id": 1, "procedure": "long", "words": ["Mara:hp-=1"], "days": 2, "seed": 1}
    flags = {"only": ["Mara"], "dice": "max", "inputs": {"hours": 9}, "encounter": [], "rules": "5e-2014"}
    lines = [line, line | flags, *(line | {"party": json.loads(party)} for party in parties)]
    lines += [line | {"words": words.split()} for words in EDITS]
    return {
        "party": parties + texts("tests/fixtures/*/*.json"),
        "rules": rules,
        "formula": re.findall(r'"(?:when|by|to|value|if|while|dc)": "([^"]*)"', "".join(rules)),
        "words": [" ".join([system, *(f'"{word}"' if " " in word else word for word in words)])
                  for system, words in calls()],
        "batch": [json.dumps(line) for line in lines],
        "history": [re.sub(r"\w+$", "", history, flags=re.MULTILINE)
                    for history in texts("tests/fixtures/*/*.history")],
        "import": texts("examples/foundry/*.json") + [json.dumps(each) for each in actors()],
        "beyond": [json.dumps(each) for each in characters()],
    }


def dictionary(target: str) -> str:
    """The short strings in the readers' sources and in the data that they meet."""
    folders = {"party": "party sheet", "rules": "rules", "formula": "formula rules",
               "words": "request party", "batch": "batch request", "history": "store",
               "import": "import import/foundry", "beyond": "import import/beyond"}.get(target, target)
    sources = [text for folder in folders.split() for text in texts(f"src/{folder}/*.cpp")]
    if target in ("party", "words"):
        sources += texts("examples/*.json") + texts("rules/*.json")
    words = {*MARKS, *re.findall(r'"([\w.@-]{2,30})"', "".join(sources))}
    return "".join(f'"{word}"\n' for word in sorted(words))


def main(folder: Path) -> None:
    for target, inputs in seeds().items():
        corpus = folder / target / "corpus"
        corpus.mkdir(parents=True, exist_ok=True)
        for number, text in enumerate(inputs):
            (corpus / f"seed-{number}").write_text(text)
        (folder / target / "dictionary").write_text(dictionary(target))


if __name__ == "__main__":
    main(Path(sys.argv[1]))

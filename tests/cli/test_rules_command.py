"""`rest rules`, the schemas, and the pages that are drawn from the rule files.

`test_rules_command.py --update` draws those pages again.
"""

import json
import subprocess
import sys
import unittest
from typing import Any

import jsonschema

from support import REST, ROOT, CommandTest

SYSTEMS = sorted(path.stem for path in ROOT.glob("rules/*.json") if path.stem != "base")
EXAMPLE = "## An example\n"


def system_page(system: str) -> str:
    """The page as it should be: its first line, the handout, and its example."""
    page = (ROOT / "docs" / "systems" / f"{system}.md").read_text("utf-8")
    handout = subprocess.check_output([REST, "rules", "show", system], encoding="utf-8")
    return f"{page.splitlines()[0]}\n\n{handout}\n{page[page.index(EXAMPLE):]}"


class RulesCommandTest(CommandTest):
    def test_list_names_every_system(self) -> None:
        lines = self.rest("rules", "list").splitlines()
        self.assertEqual([line.split(":")[0] for line in lines if line[0] != " "], SYSTEMS)

    def test_export_prints_the_shipped_file(self) -> None:
        for path in ROOT.glob("rules/*.json"):
            self.assertEqual(self.rest("rules", "export", path.stem), path.read_text("utf-8"))
        self.assertIn("did you mean 'ashkrim'?", self.error(2, "rules", "export", "askrim"))

    def test_a_handout_has_every_ruling_of_its_file(self) -> None:
        def rulings(value: Any) -> list[str]:
            if not isinstance(value, dict):
                return []
            own = [value["ruling"]] if value.get("ruling") else []
            return own + [text for inner in value.values() for text in rulings(inner)]

        for system in SYSTEMS:
            handout = self.rest("rules", "show", system)
            for ruling in rulings(json.loads(self.rest("rules", "export", system))):
                self.assertIn(f"**Ruling:** {ruling}", handout)

    def test_a_handout_shows_what_a_gm_changed_or_left_without_words(self) -> None:
        self.write("house.json", {"extends": "ashkrim", "steps": {
            "exposure": {"check": {"dc": 17}},
            "chill": {"after": "fire", "when": "fire_hours == 0", "do": [{"lower": "hp", "by": "1d4"}]}}})
        handout = self.rest("rules", "show", "house.json")
        self.assertIn("Save: CON, DC 17", handout)
        self.assertIn("Only if `fire_hours == 0`.\n  - Lowers `hp` by `1d4`.", handout)
        self.assertNotIn("heal[", handout)

    def test_new_extends_the_partys_rules_and_never_overwrites(self) -> None:
        self.assertIn("say which rules", self.error(2, "rules", "new"))
        self.rest("init", "--example", "--rules", "survival")
        self.rest("rules", "new")
        self.assertEqual(json.loads((self.folder / "house.json").read_text())["extends"], "survival")
        self.error(4, "rules", "new")
        (self.folder / "more").mkdir()
        self.rest("rules", "new", "house.json", "more/mine.json")
        self.assertIn("no mistakes", self.rest("rules", "check", "more/mine.json"))
        self.rest("edit", "--rules", "more/mine.json")
        self.assertEqual(self.result("short")["rules"], "more/mine.json")

    def test_check_reports_the_mistakes_of_every_file_in_the_chain(self) -> None:
        self.write("a.json", {"extends": "ashkrim", "values": {"x": "fatige + 1"}})
        self.write("b.json", {"extends": "a.json", "steps": {"exposure": {"needs": {"dc": "1d4"}}}})
        self.write("c.json", {"extends": "ashkrm"})
        message = self.error(3, "rules", "check", "b.json", "c.json")
        for part in ("a.json:4:11", "did you mean 'fatigue'?", "b.json:6:16", "rolls dice", "c.json:2:14"):
            self.assertIn(part, message)

    def test_extends_has_a_greatest_depth(self) -> None:
        for number in range(20):
            self.write(f"{number}.json", {"extends": f"{number - 1}.json" if number else "ashkrim"})
        self.assertIn("no mistakes", self.rest("rules", "check", "10.json"))
        self.assertIn("limit of 16", self.error(3, "rules", "check", "19.json"))

    def test_each_systems_page_is_current(self) -> None:
        for system in SYSTEMS:
            page = ROOT / "docs" / "systems" / f"{system}.md"
            self.assertEqual(page.read_text("utf-8"), system_page(system))


class SchemaTest(CommandTest):
    def faults(self, name: str, document: Any) -> list[str]:
        schema = json.loads(self.rest("rules", "schema", name))
        jsonschema.Draft7Validator.check_schema(schema)
        return [error.message for error in jsonschema.Draft7Validator(schema).iter_errors(document)]

    def test_shipped_files_are_valid(self) -> None:
        for name, pattern in (("rules", "rules/*.json"), ("rules", "examples/rules/*.json"),
                              ("rules", "tests/fixtures/*/house-rules.json"), ("party", "examples/*.json")):
            for path in ROOT.glob(pattern):
                self.assertEqual(self.faults(name, json.loads(path.read_text("utf-8"))), [], path)

    def test_real_results_are_valid(self) -> None:
        more = {"ashkrim": ["--danger", "deadly", "--days", "30"], "obscured": ["--attack-at", "1.5"]}
        kinds = set()
        for system in SYSTEMS:
            result = self.result("long", "-p", str(ROOT / "examples" / f"{system}.json"), "--seed", "1",
                                 "party:-Odo", "party:+Ann", "hp=1/4", "hit_dice=d6", "level=1", "con=9",
                                 "int=9", "wis=9", "class=bard", *more.get(system, []))
            self.assertEqual(self.faults("result", result), [], system)
            kinds |= {event["type"] for event in result["events"]}
        self.assertEqual(kinds, {"activity", "change", "check", "encounter", "join", "leave", "note",
                                 "roll", "rota", "skip"})

    def test_mistakes_are_invalid(self) -> None:
        self.assertTrue(self.faults("party", {"characters": [{"name": "Ann", "hp": "some", "max_hp": 4}]}))
        self.assertTrue(self.faults("rules", {"steps": {"x": {"do": [{"rase": "hp"}]}}}))
        self.assertTrue(self.faults("result", {"format": 1}))

    def test_the_result_schema_has_the_party_schema_in_it(self) -> None:
        party, result = (json.loads(self.rest("rules", "schema", name)) for name in ("party", "result"))
        self.assertEqual(result["definitions"]["party"]["properties"], party["properties"])
        self.assertEqual(result["definitions"], result["definitions"] | party["definitions"])


if __name__ == "__main__":
    if sys.argv[1:] == ["--update"]:
        for each in SYSTEMS:
            (ROOT / "docs" / "systems" / f"{each}.md").write_text(system_page(each), "utf-8")
    else:
        unittest.main()

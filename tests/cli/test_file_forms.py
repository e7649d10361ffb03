"""Files as people save and type them: each gives the clean file's result, or names the cause."""

import json
import unittest
from typing import Any

from support import ROOT, CommandTest

PARTY = """{
  "name": "The Café Company",
  "rules": "ashkrim",
  "day": 12,
  "setting": { "season": "winter" },
  "stock": { "ration": 6, "firewood": 2 },
  "characters": [
    {
      "name": "Mara", "level": 5, "hp": 12, "max_hp": 44,
      "hit_dice": { "d10": { "left": 3, "max": 5 } },
      "abilities": { "con": 14, "wis": 14 },
      "skills": { "survival": -1 },
      "proficiencies": ["stealth", "cooking-utensils"],
      "gear": { "longsword": { "count": 1, "improved": true } },
      "conditions": ["poisoned"],
      "routine": { "camp": ["forage=food", "cook"] }
    },
    { "name": "Bran", "level": 3, "hp": 4, "max_hp": 20, "hit_dice": "d8", "abilities": {"con": 9} }
  ]
}
"""
HOUSE_RULES = """{
  "extends": "ashkrim",
  "procedures": { "nap": { "text": "A nap in a café.", "hours": 2, "steps": ["doze"] } },
  "steps": { "doze": { "text": "It helps.", "do": [{ "raise": "hp", "by": "1d4 + con_mod" }] } }
}
"""

# What is written in the clean party, and another way to write it.
SPELLINGS = [
    ('"hp": 12', '"hp": "12"'), ('"hp": 12', '"hp": " +12 "'), ('"hp": 12', '"hp": 12.0'),
    ('"hp": 12', '"hp": 1.2e1'), ('"hp": 12', '"hp": "12\u00a0"'), ("-1", '"\u22121"'),
    ('"max_hp"', '"maxHP"'), ('"hit_dice"', '" Hit Dice "'), ('"con"', '"Constitution"'),
    ('"winter"', '" WINTER "'), ('"d8"', '" D8 "'), ('"d8"', '"3d8"'), ("true", '"Yes"'),
    ('"ashkrim"', '"Ashkrim\u00a0"'), ('"forage=food"', '" Forage = Food "'),
    ('"level": 3,', '"level": 3, "gear": null, "temp_hp": null,'),
    ('["stealth", "cooking-utensils"]', '"stealth, cooking-utensils"'),
    ('"hp": 12, "max_hp": 44', '"max_hp": 44, "hp": 12'),
]

# What is written in the clean party, a mistake with ^ where the caret belongs, and the cause.
MISTAKES = [
    ('"day"', '^// the date\n"day"', "no comments"),
    ('"day"', '^/* the date */ "day"', "no comments"),
    ('"firewood": 2', '"firewood": 2^,', "trailing comma"),
    ('"Mara"', "^\u201cMara\u201d", "curly quotes"),
    ('"Mara"', '"Mara^\u201d', "curly quote"),
    ('"Mara"', "^'Mara'", "single quotes"),
    ('"Mara"', '^"Mara', "a quote too few or too many"),
    ('"Mara"', '^"Mara "Red" Vane"', "a quote too few or too many"),
    ('"Mara"', '^"Ma\nra"', "no closing quote"),
    ('"Mara"', '^"\\ud83dMara"', "half of a \\u pair"),
    ('"Mara"', '^"Mara\\u12"', "escape that is not whole"),
    ('"Mara"', '^"\u00a0"', "cannot be blank"),
    ('"ashkrim"', '^"C:\\Users\\house.json"', "backslash"),
    ('"day"', '^\\"day\\"', "backslash before it"),
    ('"day"', "^&quot;day&quot;", "HTML"),
    ('"day"', "^day", "the key 'day' needs double quotes"),
    ('"d8"', "^d8", "the text 'd8' needs double quotes"),
    ('"day"', '^\u00a0"day"', "no-break space"),
    ('"day"', '^\u200e"day"', "U+200E"),
    ('"day":', '"day"^\uff1a', "U+FF1A"),
    ('"day":', '"day" ^=', "a colon and a value must follow the key 'day'"),
    ('"day": 12,\n  ', '"day": 12\n  ^', "a comma is missing"),
    ('"day": 12,', '"day": 12^;', "not a semicolon"),
    ('"day": 12,', '"day": 12,^,', "this comma follows no value"),
    ('"day": 12,', '"day": ^,', "a value is missing"),
    ('"day": 12,', "^...", "left out"),
    ("12", "^012", "'012' is not a JSON number"),
    ("12", "^.5", "'.5' is not a JSON number"),
    ("12", "^12-", "'12-' is not a JSON number"),
    ("12", "^1,200", "no comma in it"),
    ("12", "^NaN", "JSON has no 'NaN'"),
    ('"d8"', "^3d8", "'3d8' is not a JSON number"),
    ("true", "^TRUE", "write true in lower case"),
    ('"poisoned"]', '"poisoned"^}', "does not match the ["),
    ('"poisoned"],\n      "routine"', '"poisoned",\n      "routine"^', "is a ] missing"),
    ("},\n    {", ",\n    ^{", "is a } missing above"),
    ("  ]\n}\n", "  ]\n}\n^Enjoy!\n", "after the end"),
    ("  ]\n}\n", "  ]\n}\n^```\n", "code fence"),
    ("{", "^```json\n{", "code fence"),
    ("{", "^Here is your party: {", "would begin with {"),
    ('"hp": 12', '"hp": 12, ^"HP": 13', "duplicate key"),
    ('"max_hp"', '^"max_hpp"', "did you mean 'max_hp'"),
    ('"hp": 12', '"hp": ^"12/44"', "a whole number from 0 to 44"),
    ('"ration": 6', '"ration": ^null', "not null"),
    ('"left": 3', '^"used": 2', 'with "left"'),
    ('"left": 3', '^"Current": 3', 'with "left"'),
    ('"count": 1', '^"quantity": 3', 'with "count"'),
]

NAMES = ["Zoë", "李小龍", "Ярослав", "نور", "🐉 Smaug", "D'Arcy", 'The "Red"', "a\\b", "Two\nLines",
         "\x1b[31mRed", "\u202eRight", "{0} %s"]


def saved_forms(text: str) -> dict[str, str]:
    """The same JSON, as editors and other programs save it."""
    value = json.loads(text)
    return {
        "CRLF": text.replace("\n", "\r\n"),
        "CR": text.replace("\n", "\r"),
        "byte-order mark": "\ufeff" + text,
        "blank lines": "\n\n" + text.replace("\n", " \t\n\n"),
        "no last line end": text.rstrip(),
        "one line, with escapes": json.dumps(value, separators=(",", ":")),
        "tabs": json.dumps(value, indent="\t", ensure_ascii=False),
        "keys reversed": json.dumps(dict(reversed(value.items()))),
    }


class FormsTest(CommandTest):
    def camp(self, party: str) -> Any:
        return self.result("camp", "-p", "-", "--seed", "1", stdin=party)["events"]

    def test_a_party_reads_the_same_however_it_is_saved(self) -> None:
        clean = self.camp(PARTY)
        for name, text in saved_forms(PARTY).items():
            with self.subTest(name):
                self.assertEqual(self.camp(text), clean)

    def test_a_party_reads_the_same_however_it_is_spelt(self) -> None:
        def outcome(party: str) -> list[Any]:
            return [[event.get(key) for key in ("type", "step", "total", "to", "text")]
                    for event in self.camp(party)]

        clean = outcome(PARTY)
        for old, new in SPELLINGS:
            with self.subTest(new):
                self.assertIn(old, PARTY)
                self.assertEqual(outcome(PARTY.replace(old, new, 1)), clean)

    def test_house_rules_read_the_same_however_they_are_saved(self) -> None:
        def nap(rules: str) -> Any:
            self.write("house.json", rules)
            return self.result("nap", "--rules", "house.json", "--seed", "1")

        self.write("party.json", PARTY)
        clean = nap(HOUSE_RULES)
        for name, text in saved_forms(HOUSE_RULES).items():
            with self.subTest(name):
                self.assertEqual(nap(text), clean)

    def test_an_actor_reads_the_same_however_it_is_saved(self) -> None:
        def imported(actor: str) -> str:
            self.write("actor.json", actor)
            return self.rest("import", "actor.json")

        actor = (ROOT / "examples" / "foundry" / "wren.json").read_text("utf-8")
        clean = imported(actor)
        for name, text in saved_forms(actor).items():
            with self.subTest(name):
                self.assertEqual(imported(text), clean)

    def test_a_batch_reads_the_same_however_it_is_saved(self) -> None:
        self.write("party.json", PARTY)
        lines = '{"procedure": "camp", "seed": 1}\n{"procedure": "camp", "seed": 2, "days": 2}\n'
        clean = self.rest("batch", stdin=lines)
        for text in (lines.replace("\n", "\r\n"), "\ufeff" + lines, lines.rstrip(),
                     lines.replace("\n", " \n\t\n"), lines.replace('"camp"', '" Camp "'),
                     lines.replace("seed", "Seed"), lines.replace(": 2", ': "2"'),
                     lines.replace(": 2", ": 2.0")):
            with self.subTest(text):
                self.assertEqual(self.rest("batch", stdin=text), clean)


class MistakesTest(CommandTest):
    def message(self, contents: str | bytes) -> str:
        self.write("party.json", contents)
        return self.error(3, "status").splitlines()[0]

    def test_a_mistake_is_named_at_its_place(self) -> None:
        for old, new, cause in MISTAKES:
            with self.subTest(new):
                before, after = PARTY.replace(old, new, 1).split("^")
                lines = before.split("\n")
                message = self.message(before + after)
                self.assertIn(cause, message)
                self.assertIn(f"party.json:{len(lines)}:{len(lines[-1]) + 1}: ", message)

    def test_a_file_of_another_kind_is_named(self) -> None:
        for contents, cause in [
                (b"", "empty"), (PARTY.encode("utf-16"), "UTF-16"),
                (PARTY.encode("utf-16-be"), "UTF-16"), (PARTY.encode("cp1252"), "not UTF-8"),
                (PARTY.replace("Café Company", "Café").encode("cp1252"), "not UTF-8"),
                ('{"José": 1}'.encode("cp1252"), "not UTF-8"),
                (b"{\\rtf1\\ansi", "rich text"), (b"PK\x03\x04\x14\x00", "zip archive"),
                (b"\x1f\x8b\x08\x00", "gzip"), (b"<!DOCTYPE html>", "web page"),
                ((ROOT / "examples" / "foundry" / "wren.json").read_bytes(), "rest import")]:
            with self.subTest(cause):
                self.assertIn(cause, self.message(contents))

    def test_a_batch_that_is_not_in_lines_is_named(self) -> None:
        request = {"procedure": "camp"}
        for text in (json.dumps([request], indent=2), json.dumps(request, indent=2),
                     f"{json.dumps(request)}\r" * 2):
            first = json.loads(self.call("batch", stdin=text).stdout.splitlines()[0])
            self.assertIn("one whole request on each line", first["error"]["message"])

    def test_a_file_cut_anywhere_is_called_cut_short(self) -> None:
        whole = '{"a": "é\\n\\u00e9", "b": [true, -1.5e1, null]}'.encode()
        for size in range(1, len(whole)):
            with self.subTest(whole[:size]):
                self.assertIn("cut short", self.message(whole[:size]))


class NamesTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("party.json", {"name": "\x1b]0;title\x07", "rules": "ashkrim", "characters": [
            {"name": name, "class": name, "hp": 5, "max_hp": 10, "hit_dice": "d8",
             "abilities": {"con": 10}, "gear": {name: 1}, "resources": {name: {"left": 0, "max": 1}},
             "conditions": [{"id": name, "from": name, "detail": name}]} for name in NAMES]})

    def assert_only_text(self, text: str) -> None:
        self.assertNotRegex(text, "[\x00-\x09\x0b-\x1f\u202e]|Two\nLines")

    def test_any_name_works_in_words_and_is_saved_as_it_was(self) -> None:
        self.rest("edit", *(f"{name}:hp=7" for name in NAMES))
        sheets = json.loads(self.party_path.read_bytes())["characters"]
        self.assertEqual([(each["name"], each["hp"]) for each in sheets],
                         [(name, 7) for name in NAMES])

    def test_a_name_matches_in_any_case_and_unicode_form(self) -> None:
        events = self.result("edit", "ZOE\u0308:hp=1", "ярослав:hp=1", "d\u2019arcy:hp=1")["events"]
        self.assertEqual([event["who"] for event in events], ["Zoë", "Ярослав", "D'Arcy"])

    def test_names_stay_text_in_reports(self) -> None:
        tending = [f"{name}:wound-care={name}" for name in NAMES]
        edits = [word for name in NAMES for word in
                 (f"{name}:+new {name}", f"gear.new {name}=1", f"class=x{name}",
                  f"name=x{name}", f"proficiencies+={name}", f"resources.new {name}=1")]
        for words in (["status"], ["camp", "all:watch", "--danger", "deadly", "--dice", "max"],
                      ["camp", "stock:healing-kit=99", *tending], ["camp", "--days", "9"], ["town", "--save"],
                      ["odds", "camp", "--trials", "9", "--days", "9"],
                      ["edit", *edits], ["log"], ["log", "2"], ["undo"]):
            with self.subTest(words[:2]):
                self.assert_only_text(self.rest(*words))

    def test_names_stay_text_in_errors(self) -> None:
        for name in ("Two\nLines", "\x1b[31mRed"):
            for words in ([f"{name}:hp=99"], [f"{name}x:hp=1"], [f"{name}:{name}"],
                          [f"{name}:cook"], [f"party:+{name}"], [f"party:+x{name}"],
                          [f"{name}:resources.x-=1"], [f"setting:{name}=1"], [f"--{name}"],
                          ["--season", name], ["--rules", name], ["-p", name], ["--seed", name],
                          ["--only", "Zoë", f"{name}:watch"], [f"{name}:wound-care"],
                          [f"Zoë:chirurgery={name},{name}"], ["--encounter", name]):
                with self.subTest(words):
                    done = self.call("camp", *words)
                    self.assertNotEqual(done.returncode, 0)
                    self.assert_only_text(done.stderr)


if __name__ == "__main__":
    unittest.main()

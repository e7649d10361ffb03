"""`rest note`, and `rest log` in each of its forms."""

import json

from support import CommandTest
from table import hero


class JournalTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("party.json", {"rules": "ashkrim", "characters": [hero("Ada")]})
        self.rest("camp", "Ada:forage", "--seed", "1", "--save")
        self.rest("note", "We spared", "*Grub* @everyone\x1b")
        self.rest("travel", "--save")

    def test_a_note_is_a_step_that_leaves_the_party_alone(self) -> None:
        before = (self.folder / "party.json").read_bytes()
        self.rest("note", "oops")
        self.assertEqual((self.folder / "party.json").read_bytes(), before)
        self.rest("undo")
        self.assertIn("[undone] Note: oops", self.rest("log"))
        self.assertNotIn("oops", self.rest("log", "--markdown"))

    def test_a_note_stays_text(self) -> None:
        self.assertNotIn("\x1b", self.rest("log") + self.rest("log", "2"))
        self.assertIn("- **Day 1:** We spared \\*Grub\\* @\u200beveryone", self.rest("log", "--markdown"))
        step = json.loads(self.rest("log", "--json"))["steps"][2]
        self.assertEqual((step["day"], step["note"]), (1, "We spared *Grub* @everyone\x1b"))

    def test_a_range_gives_those_steps_with_their_reports(self) -> None:
        for typed, numbers in [("1", [1]), ("1..2", [1, 2]), ("2..", [2, 3]), ("..1", [0, 1])]:
            steps = json.loads(self.rest("log", typed, "--json"))["steps"]
            self.assertEqual([step["step"] for step in steps], numbers)
        self.assertRegex(self.rest("log", "1..3", "--markdown"), r"(?s)```\ncamp, day 1.*```\ntravel, day 2")

    def test_the_rolls_can_be_read_later(self) -> None:
        self.assertNotIn("d20 [", self.rest("log", "1"))
        self.assertIn("d20 [", self.rest("log", "1", "--verbose"))

    def test_mistakes_change_nothing(self) -> None:
        before = self.files()
        for call, cause in [(["note"], "say what to note"), (["note", " "], "say what to note"),
                            (["log", "1-2"], "such as 3..7"), (["log", "3..1"], "no step"),
                            (["log", "9"], "no step 9"), (["log", "--json", "--markdown"], "only one")]:
            self.assertIn(cause, self.error(2, *call))
        self.assertEqual(self.files(), before)

"""Compares whole reports with those in tests/transcripts/, and checks what holds for any report.

`test_transcripts.py --update` rewrites the transcripts. Read their diff before committing it.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import unicodedata
import unittest
from pathlib import Path

from support import REST, ROOT, CommandTest
from test_docs import BLOCK, SHOWN_STATE, STATE, Session

TRANSCRIPTS = ROOT / "tests" / "transcripts"
COLOUR = TRANSCRIPTS / "colour.txt"
CAMP = ["camp", "-n", "-p", "examples/ashkrim.json", "--danger", "deadly", "--seed", "4"]
PAINT = re.compile(r"\x1b\[\d+m")


def replayed(transcript: Path) -> str:
    """The transcript with the output that its commands print now."""
    with tempfile.TemporaryDirectory() as scratch:
        session = Session(Path(scratch))

        def replay(block: re.Match[str]) -> str:
            lines = [line for each in session.run(block)
                     for line in ["$ " + each.command.rstrip("\n"), *each.actual]]
            return "\n".join(["```console", *lines, "```"])

        return BLOCK.sub(replay, transcript.read_text("utf-8"))


def on_terminal(words: list[str], **variables: str) -> str:
    """What a call prints on a terminal of unknown size."""
    reader, writer = os.openpty()
    with subprocess.Popen([REST, *words], cwd=ROOT, stdin=subprocess.DEVNULL, stdout=writer,
                          env={"TERM": "xterm", **variables}):
        os.close(writer)
        printed = b""
        try:
            while chunk := os.read(reader, 65536):
                printed += chunk
        except OSError:  # How Linux says that the other end has closed.
            pass
    os.close(reader)
    return printed.decode().replace("\r\n", "\n")


def coloured_camp() -> str:
    return STATE.sub(SHOWN_STATE, on_terminal(CAMP)).replace("\x1b", "␛")


def columns(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1
               for letter in text if not unicodedata.combining(letter))


class TranscriptTest(CommandTest):
    maxDiff = None

    def report(self, system: str, *words: str) -> list[str]:
        """A report's lines, without those about saving."""
        text = self.rest(*words, "-p", str(ROOT / "examples" / f"{system}.json"), "--seed", "1")
        return text.split("Not saved")[0].rstrip().splitlines()

    def test_reports_are_as_recorded(self) -> None:
        for transcript in sorted(TRANSCRIPTS.glob("*.md")):
            with self.subTest(transcript.name):
                self.assertEqual(transcript.read_text("utf-8"), replayed(transcript))

    def test_colour_is_as_recorded(self) -> None:
        self.assertEqual(COLOUR.read_text("utf-8"), coloured_camp())

    def test_colour_changes_nothing_else(self) -> None:
        coloured = on_terminal(CAMP)
        self.assertRegex(coloured, PAINT)
        self.assertEqual(PAINT.sub("", coloured), on_terminal(CAMP, NO_COLOR="1"))

    def test_every_system_has_an_example_whose_night_fits_a_screen(self) -> None:
        for rules in ROOT.glob("rules/*.json"):
            if rules.stem != "base":
                with self.subTest(rules.stem):
                    lines = self.report(rules.stem, "long")
                    self.assertLessEqual(max(map(columns, lines)), 80)
                    self.assertLessEqual(len(lines), 28 if lines[2].startswith("!") else 22)

    def test_a_trek_is_short_however_long_it_lasts(self) -> None:
        for system in ("ashkrim", "survival", "obscured"):
            with self.subTest(system):
                self.assertLessEqual(len(self.report(system, "long", "--days", "1000")), 45)

    def test_health_bars_line_up_in_any_script(self) -> None:
        names = ["Zoë", "Zoe\u0308y", "李小龍", "Ярослав", "🐉 Smaug", "a\nb", "\x1b[2J", "x" * 90]
        self.write("party.json", {"rules": "obscured", "characters": [
            {"name": name, "hp": 5, "max_hp": 10} for name in names]})
        for command in ("status", "long"):
            text = self.rest(command)
            starts = [columns(line.split("█")[0]) for line in text.splitlines() if "█" in line]
            self.assertEqual(starts, starts[:1] * len(names))
            self.assertNotIn("\x1b", text)

    def test_status_says_each_pool_and_usage_die_once(self) -> None:
        pools = {"runes-1": 4, "runes-2": {"left": 1, "max": 3}, "runes-4": 1,
                 "wand": {"max": 7, "recharge": "dawn", "regain": "1d6"}}
        self.write("party.json", {"rules": "ashkrim", "stock": {"ration": {"die": "d8"}},
                                  "characters": [{"name": "Ann", "hp": 1, "max_hp": 9, "resources": pools}]})
        text = self.rest("status")
        self.assertIn("runes 4/4 1/3, runes-4 1/1 (long rest); wand 7/7 (1d6 at dawn)", text)
        self.assertEqual(text.count("ration"), 1)

    def test_the_words_offered_for_hit_dice_spend_them(self) -> None:
        names = ["Sir Tom", "D'Arcy", "a:b=c", "$HOME"]
        self.write("party.json", {"rules": "5e-2014", "characters": [
            {"name": name, "hp": 1, "max_hp": 30, "hit_dice": "2d8", "abilities": {"con": 10}}
            for name in names]})
        offer = self.rest("short").split("Would have helped:")[1].split("\n\n")[0]
        done = subprocess.run(["sh", "-c", f'"$0" short --json --dice max {offer}', REST],
                              cwd=self.folder, capture_output=True, check=True)
        healed = [each["hp"] for each in json.loads(done.stdout)["party"]["characters"]]
        self.assertEqual(healed, [17] * len(names))
        self.assertNotIn("Would have", self.rest("short", "--interrupted-at", "0:30"))


if __name__ == "__main__":
    if sys.argv[1:] == ["--update"]:
        for path in TRANSCRIPTS.glob("*.md"):
            path.write_text(replayed(path), "utf-8")
        COLOUR.write_text(coloured_camp(), "utf-8")
    else:
        unittest.main()

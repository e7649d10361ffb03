"""Questions on a real pseudo-terminal, and the command that keeps an unsaved outcome."""

import json
import os
import shutil
import subprocess
from typing import Any

import pexpect  # type: ignore

from support import REST, CommandTest

SAVE = "Save day 13? [Y/n] "
# The first of the night's eight encounter dice gives one. Tom's Perception follows it.
ONE_FIGHT = ["camp", "Tom:watch", "--danger", "deadly", "--rolls"]
UNTIL_DAWN = "1,10,6,6,6,6,6,6,6"


def party(rules: str, *names: str) -> dict[str, Any]:
    sheet = {"level": 5, "hp": 10, "max_hp": 44, "hit_dice": "5d10", "abilities": {"con": 14}}
    return {"rules": rules, "day": 12, "stock": {"ration": 6},
            "characters": [{"name": name, **sheet} for name in names]}


class TerminalTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("party.json", party("mental-drain", "Mara", "Tom"))

    def start(self, *words: str) -> None:
        self.child = pexpect.spawn(str(REST), list(words), cwd=self.folder, encoding="utf-8",
                                   timeout=60, env={**os.environ, "NO_COLOR": "1"})
        self.child.delaybeforesend = None
        self.addCleanup(self.child.close, force=True)

    def answer(self, question: str, answer: str) -> str:
        """Gives what was shown ahead of the question."""
        self.child.expect_exact(question)
        self.child.sendline(answer)
        return str(self.child.before)

    def finish(self, code: int = 0) -> str:
        self.child.expect(pexpect.EOF)
        self.child.wait()
        self.assertEqual(self.child.exitstatus, code, self.child.before)
        return str(self.child.before)

    def saved(self) -> Any:
        return json.loads(self.party_path.read_bytes())

    def hit_points(self) -> list[int]:
        return [character["hp"] for character in self.saved()["characters"]]

    def paste(self, output: str, shell: str = "sh") -> None:
        """Runs the command that the output ends with."""
        path = f"{REST.parent}{os.pathsep}{os.environ['PATH']}"
        done = subprocess.run([shell, "-c", output.splitlines()[-1]], cwd=self.folder, input=b"",
                              env={**os.environ, "PATH": path}, capture_output=True, check=False)
        self.assertEqual(done.returncode, 0, (output, done.stderr))


class OfferToSave(TerminalTest):
    def test_enter_saves_and_a_slip_asks_again(self) -> None:
        self.start("long")
        self.assertIn("Mara", self.answer(SAVE, "maybe"))
        self.assertIn("answer y or n", self.answer(SAVE, ""))
        self.assertIn("rest undo", self.finish())
        self.assertEqual(self.saved()["day"], 13)

    def test_no_or_the_end_of_input_leaves_the_command(self) -> None:
        before = self.files()
        for keys in "n\n", "\x04":
            self.start("long")
            self.child.expect_exact(SAVE)
            self.child.send(keys)
            self.assertRegex(self.finish(), r"rest long --seed \d+ --save")
            self.assertEqual(self.files(), before)

    def test_a_flag_settles_it(self) -> None:
        for flag, day in ("--dry-run", 12), ("--save", 13):
            self.start("long", flag)
            self.assertNotIn("[Y/n]", self.finish())
            self.assertEqual(self.saved()["day"], day)

    def test_a_switch_of_system_is_part_of_the_question(self) -> None:
        self.start("long", "--rules", "obscured")
        self.answer("Save day 13, and switch the party from mental-drain to obscured? [Y/n]", "y")
        self.finish()
        self.assertEqual(self.saved()["rules"], "obscured")

    def test_a_repeat_of_the_last_save_is_pointed_out(self) -> None:
        self.rest("long", "--save")
        for words, repeats in (["long"], True), (["long", "Mara:heal"], False):
            self.start(*words)
            self.assertEqual("repeats the last save" in self.answer("Save day 14?", "n"), repeats)
            self.finish()

    def test_a_waiting_question_holds_no_lock_and_overwrites_nothing(self) -> None:
        self.start("long")
        self.child.expect_exact(SAVE)
        self.rest("edit", "Mara:hp=1")
        before = self.files()
        self.child.sendline("y")
        self.assertIn("has changed since it was read", self.finish(4))
        self.assertEqual(self.files(), before)


class Encounters(TerminalTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("party.json", party("ashkrim", "Mara", "Tom"))

    def test_a_terminal_pauses_and_the_answers_can_be_replayed(self) -> None:
        words = "Mara:hp-=6 Tom:+mauled"
        expected = self.result(*ONE_FIGHT, UNTIL_DAWN, "--encounter", words + " stressful=no")
        self.start(*ONE_FIGHT, UNTIL_DAWN)
        self.assertIn("Encounter at hour 1", self.answer("What happened?", "Marra:hp-=6"))
        self.assertIn("Mara", self.answer("What happened?", "Mara:hp=999"))
        self.answer("What happened?", words)
        self.answer("Was it stressful? [Y/n]", "n")
        self.answer(SAVE, "n")
        self.paste(self.finish())
        self.assertEqual(self.saved(), expected["party"])

    def test_a_replay_keeps_each_fight_on_its_day(self) -> None:
        quiet, fight = "6,6,20,20", "1,6,20,20"
        self.start("camp", "--danger", "unsafe", "--days", "2", "--interruptions", "1", "--json",
                   "--rolls", f"{quiet},{fight}")
        for words in "", "Mara:hp=1":
            self.answer("What happened?", words)
            self.answer("Was it stressful?", "")
        self.child.expect_exact("Save day 14?")
        self.write("party.json", self.party_path.read_bytes() + b"\n")
        self.child.sendline("y")
        self.paste(self.finish(4))
        self.assertEqual(self.hit_points(), [1 + 7, 10 + 7 + 7])

    def test_the_pause_holds_no_lock(self) -> None:
        self.start(*ONE_FIGHT, UNTIL_DAWN + ",20,20", "--save")
        self.child.expect_exact("What happened?")
        self.rest("edit", "stock:ration=99")
        self.child.sendline("")
        self.answer("Was it stressful?", "")
        self.paste(self.finish(4))
        self.assertEqual((self.saved()["day"], self.saved()["stock"]["ration"]), (13, 97))

    def test_keeping_an_outcome_asks_nothing(self) -> None:
        words = [*ONE_FIGHT, UNTIL_DAWN + ",20,20"]
        expected = self.result(*words)["party"]
        self.start(*self.rest(*words).splitlines()[-1].split()[1:])
        self.assertNotIn("What happened?", self.finish())
        self.assertEqual(self.saved(), expected)

    def test_words_given_beforehand_need_no_pause(self) -> None:
        self.start(*ONE_FIGHT, UNTIL_DAWN, "--encounter", "stressful=no", "--dry-run")
        self.assertNotIn("What happened?", self.finish())


class KeepingAnOutcome(TerminalTest):
    def test_the_command_survives_any_name_in_any_shell(self) -> None:
        names = ["D'Arcy \"Red\" O'Neil", "$HOME `id` *!", "back\\slash\\", "Zoë 雪", "#a;b|c&(d)"]
        self.write("party.json", party("mental-drain", *names))
        self.party_path = self.party_path.rename(self.folder / "-the GM's $party.json")
        words = [f"--party={self.party_path.name}", "--", "Zoë:+dazed", "-dazed",
                 *(f"{name}:heal=2" for name in names)]
        for step, shell in enumerate(filter(shutil.which, ["sh", "bash", "zsh", "fish"]), start=1):
            with self.subTest(shell=shell):
                report = self.rest("short", *words)
                self.paste(report, shell)
                self.assertIn(self.rest("log", str(step), words[0]).partition("\n\n")[2], report)
                self.rest("undo", words[0])

    def test_control_characters_are_printed_as_escapes(self) -> None:
        self.party_path = self.party_path.rename(self.folder / "a\x1b[2J\nb.json")
        report = self.rest("long", "-p", self.party_path.name)
        self.assertNotIn("\x1b", report)
        self.paste(report, "bash")
        self.assertEqual(self.saved()["day"], 13)

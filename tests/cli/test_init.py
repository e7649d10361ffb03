"""`rest init`: from words, from an example, and by prompts on a real pseudo-terminal."""

import json
import shlex
from typing import Any

import pexpect  # type: ignore

from support import REST, ROOT, CommandTest

SYSTEMS = sorted(path.stem for path in (ROOT / "rules").glob("*.json") if path.stem != "base")


class InitTest(CommandTest):
    def party(self) -> Any:
        return json.loads(self.party_path.read_text(encoding="utf-8"))


class WordsTest(InitTest):
    def test_words_make_a_party_that_rests(self) -> None:
        done = self.call("init", "--rules", "ashkrim", "Mara:hp=12/44", "hit_dice=d8", "con=14",
                         "class=ranger", "Mar:hp=6/6", "hit_dice=d4", "con=9", "stock:ration=6")
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        party = self.party()
        self.assertEqual((party["rules"], party["stock"]), ("ashkrim", {"ration": 6}))
        self.assertEqual(party["characters"], [
            {"name": "Mara", "class": "ranger", "hp": 12, "max_hp": 44, "hit_dice": "d8",
             "abilities": {"con": 14}},
            {"name": "Mar", "hp": 6, "max_hp": 6, "hit_dice": "d4", "abilities": {"con": 9}}])
        self.assertEqual(self.result("long", "--seed", "1")["party"]["stock"], {"ration": 4})

    def test_what_a_sheet_lacks_comes_with_the_words_that_give_it(self) -> None:
        done = self.call("init", "-p", "my party.json", "--rules", "mental-drain",
                         "Old Tom:hp=3/9", "level=2")
        self.assertEqual(done.returncode, 0, done.stderr)
        command = done.stderr.splitlines()[-1].replace("DIE", "d8").replace("SCORE", "12")
        self.assertEqual(shlex.split(command), ["rest", "edit", "OldTom:hit_dice=d8", "con=12",
                                                "-p", "my party.json"])
        self.rest(*shlex.split(command)[1:])
        self.assertEqual(self.result("long", "-p", "my party.json")["party"]["characters"][0]["hp"], 9)

    def test_a_rule_file_is_named_from_the_partys_folder(self) -> None:
        self.write("house.json", {"extends": "obscured"})
        (self.folder / "saves").mkdir()
        self.rest("init", "-p", "saves/party.json", "--rules", "house.json", "Ann:hp=1/2")
        self.assertEqual(self.result("long", "-p", "saves/party.json")["party"]["characters"][0]["hp"], 2)

    def test_a_dash_prints_the_party(self) -> None:
        printed = self.rest("init", "--example", "-p", "-")
        self.assertEqual(self.files(), {})
        self.rest("long", "-p", "-", stdin=printed)

    def test_a_script_never_meets_a_prompt(self) -> None:
        self.assertIn("--example", self.error(2, "init", stdin="1\nAnn\n5\n"))
        self.assertIn("--example", self.error(2, "init", "--rules", "obscured", stdin="Ann\n5\n"))
        self.assertIn("obscured", self.error(2, "init", "Ann:hp=1/2", stdin="1\n"))

    def test_bad_words_write_nothing(self) -> None:
        for words in (["Ann:hp=9/2"], ["Ann:con=12"], ["Ann:hp=1/2", "levle=2"], ["stock:ration=2"]):
            self.error(2, "init", "--rules", "5e-2014", *words)

    def test_it_never_overwrites(self) -> None:
        self.write("party.json", "mine")
        self.assertIn("already exists", self.error(4, "init", "--example"))
        self.assertIn("already exists", self.error(4, "init", "--rules", "obscured", "Ann:hp=1/2"))


class ExampleTest(InitTest):
    def test_the_example_rests(self) -> None:
        self.rest("init", "--example")
        self.assertEqual(self.party_path.read_bytes(), (ROOT / "examples" / "party.json").read_bytes())
        self.assertEqual(self.result("long")["party"]["day"], self.party().get("day", 0) + 1)

    def test_every_system_has_one(self) -> None:
        for system in SYSTEMS:
            with self.subTest(system):
                self.rest("init", "--example", "--rules", system, "-p", f"{system}.json")
                self.assertEqual(self.result("long", "-p", f"{system}.json")["rules"], system)

    def test_it_takes_house_rules_and_words(self) -> None:
        self.write("house.json", {"extends": "ashkrim"})
        self.rest("init", "--example", "--rules", "house.json", "stock:ration=77")
        self.assertEqual((self.party()["rules"], self.party()["stock"]["ration"]), ("house.json", 77))
        self.rest("long")


class PromptTest(InitTest):
    def converse(self, words: list[str], *turns: tuple[str, str]) -> Any:
        terminal = pexpect.spawn(str(REST), ["init", *words], cwd=self.folder, encoding="utf-8",
                                 timeout=60)
        terminal.delaybeforesend = None
        self.addCleanup(terminal.close)
        for question, answer in turns:
            terminal.expect_exact(question)
            terminal.sendline(answer)
        return terminal

    def exit_code(self, terminal: Any) -> Any:
        terminal.expect(pexpect.EOF)
        return terminal.wait()

    def test_it_asks_what_the_system_needs_and_again_after_a_slip(self) -> None:
        terminal = self.converse(
            [], ("Which system", "99"), ("from 1 to", "mental-drian"), ("did you mean", "mental-drain"),
            ("name:", "all"), ("name:", "Zoë: the Bold"), ("Hit points", "lots"), ("Hit points", "50/44"),
            ("Hit points", "12/44"), ("Level:", ""), ("Level:", "5"), ("Hit dice", "5"),
            ("Hit dice", "d10"), ("CON score:", "14"),
            ("name (Enter", "zoë the bold"), ("in the party already", "Bran"), ("Hit points", "6"),
            ("Level:", "1"), ("Hit dice", "d6"), ("CON score:", "9"), ("name (Enter", ""))
        self.assertEqual(self.exit_code(terminal), 0)
        self.assertEqual(self.party()["characters"], [
            {"name": "Zoë: the Bold", "level": 5, "hp": 12, "max_hp": 44, "hit_dice": "d10",
             "abilities": {"con": 14}},
            {"name": "Bran", "level": 1, "hp": 6, "max_hp": 6, "hit_dice": "d6", "abilities": {"con": 9}}])

    def test_every_system_gets_a_party_that_rests(self) -> None:
        answers = {"First character": "Ann", "Next character": "", "Hit points": "5/9",
                   "Class": "ranger", "Level:": "2", "Hit dice": "d8", "score": "10",
                   "Skill totals": "survival=5, medicine=+1", "Proficient in": "survival, lute",
                   "How many": "3"}
        for number, system in enumerate(SYSTEMS, start=1):
            with self.subTest(system):
                terminal = self.converse([], ("Which system", str(number)))
                while (asked := terminal.expect([*answers, pexpect.EOF])) < len(answers):
                    terminal.sendline(list(answers.values())[asked])
                self.assertEqual((terminal.wait(), self.party()["rules"]), (0, system))
                if system == "ashkrim":
                    self.assertEqual(self.party()["stock"]["ration"], 3)
                    self.assertEqual(self.party()["characters"][0]["skills"], {"survival": 5, "medicine": 1})
                self.rest("long", "--seed", "1")
                self.party_path.unlink()

    def test_a_slip_is_explained_without_words_that_nobody_typed(self) -> None:
        terminal = self.converse(["--rules", "mental-drain"], ("name:", "Ann"))
        for question, answers in (("Hit points", ["", "lots", "9/", "10/9", "9"]), ("Level:", ["", "x", "1"]),
                                  ("Hit dice", ["", "d8"]), ("CON score:", ["", "high", "10"]),
                                  ("Next character", [""])):
            for answer in answers:
                terminal.expect_exact(question)
                self.assertNotIn("all:", terminal.before)
                terminal.sendline(answer)
        self.assertEqual((self.exit_code(terminal), self.party()["characters"][0]["hp"]), (0, 9))

    def test_class_and_level_build_the_rest_and_one_can_go_back(self) -> None:
        terminal = self.converse(
            [], ("Which system", "obscured"), ("name:", "<"), ("Which system", "5e-2024"), ("name:", "Thia"),
            ("Class and level", "wiz\t 6"), ("CON score:", "4"), ("Hit points", "<"), ("CON score:", "14"),
            ("[38]:", ""), ("name (Enter", "Odo"), ("Class and level", "bard 3, fighter 2"),
            ("CON score:", "10"), ("CHA score:", "16"), ("Hit points", "9/30"), ("name (Enter", ""))
        while terminal.expect([pexpect.EOF, "How many"]):
            terminal.sendline("")
        self.assertEqual(terminal.wait(), 0)
        asked = self.party()
        self.party_path.unlink()
        self.rest("init", "--rules", "5e-2024", "Thia:class=wizard", "level=6", "con=14",
                  "Odo:classes.bard=3", "classes.fighter=2", "con=10", "cha=16", "hp=9/30")
        self.assertEqual(asked, self.party())

    def test_words_leave_only_the_system_to_ask(self) -> None:
        self.assertEqual(self.exit_code(self.converse(["Ann:hp=1/2"], ("Which system", "obscured"))), 0)
        self.assertEqual(self.party()["rules"], "obscured")

    def test_giving_up_writes_nothing(self) -> None:
        for key in "cd":
            terminal = self.converse(["--rules", "obscured"], ("name:", "Ann"), ("Hit points", "5"))
            terminal.expect_exact("Next character")
            terminal.sendcontrol(key)
            self.assertNotEqual(self.exit_code(terminal), 0)
            self.assertEqual(self.files(), {})

    def test_a_party_in_the_way_is_found_before_the_first_question(self) -> None:
        self.write("party.json", "mine")
        self.assertEqual(self.exit_code(self.converse([])), 4)

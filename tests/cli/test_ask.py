"""`--ask`: what is asked and when, going back, line editing, and the replay of the answers."""

import json
import signal
from typing import Any

from support import ROOT
from test_terminal import TerminalTest, party


class AskTest(TerminalTest):
    def use_example(self, system: str) -> None:
        self.write("party.json", (ROOT / "examples" / f"{system}.json").read_bytes())

    def piped(self, words: str, *answers: str) -> tuple[Any, str]:
        """The result document, and all that was shown."""
        done = self.call(*words.split(), "--ask", "--json", stdin="".join(f"{a}\n" for a in answers))
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads(done.stdout), done.stderr

    def healed(self, *answers: str) -> list[int]:
        characters = self.piped("short --seed 1", *answers)[0]["party"]["characters"]
        return [character["hp"] - 10 for character in characters]


class HitDice(AskTest):
    def test_choices_rolls_and_hit_dice_are_asked_and_can_be_replayed(self) -> None:
        self.start("short", "--ask")
        self.answer("Mara, 10/44 hp, 5d10:", "haal")
        self.assertIn("did you mean 'heal'", self.answer("Mara, 10/44 hp, 5d10:", "heal=9"))
        self.answer("Mara, 10/44 hp, 5d10:", "heal")
        self.answer("Tom, 10/44 hp, 5d10:", "")
        self.answer("Mara rolls d10 for heal", "11")
        self.assertIn("from 1 to 10", self.answer("Mara rolls d10 for heal", "6"))
        self.answer("Mara, 18/44 hp, 4d10 left. Spend one on heal? [Y/n", "1")
        self.answer("Mara, 21/44 hp, 3d10 left.", "n")
        self.answer("Save this?", "n")
        self.paste(self.finish())
        self.assertEqual(self.hit_points(), [21, 10])

    def test_short_answers(self) -> None:
        for answers in (["2", "1", "6 3", "4"], ["2 6 3", "1 4"], ["heal=2 Tom:heal=1", "6", "3", "4"],
                        ["2 6", "2 6 3", "heal", "4", "n"], ["heal", "1 4", "6,3", "n"]):
            self.assertEqual(self.healed(*answers), [13, 6], answers)

    def test_enter_rolls_what_the_seed_would(self) -> None:
        expected = self.result("short", "all:heal", "--seed", "5")["party"]
        for answers in ["", ""], ["auto"]:
            self.assertEqual(self.piped("short all:heal --seed 5", *answers)[0]["party"], expected)

    def test_piped_answers_save_nothing_unless_told_to(self) -> None:
        before = self.files()
        self.assertEqual(self.healed("1 4", "", "y"), [6, 0])
        self.assertEqual(self.files(), before)

    def test_answers_must_fit_the_offers(self) -> None:
        words = ["short", "Mara:heal=1", "--dice", "min", "--more-dice"]
        self.assertEqual(self.result(*words, "y,n")["party"]["characters"][0]["hp"], 16)
        for answers, message in ("y", "too few"), ("n,n", "1 too many"), ("x", "y and n"):
            self.assertIn(message, self.error(2, *words, answers))


class Choices(AskTest):
    def test_nobody_is_asked_who_is_away_or_has_nothing_to_choose(self) -> None:
        self.assertNotIn("What does", self.piped("short Mara:+away Tom:hp=44")[1])

    def test_a_routine_is_taken_or_set_aside(self) -> None:
        self.rest("edit", "all:routine.short=heal=1")
        self.assertEqual(self.healed("-", "", "4"), [0, 6])
        self.assertEqual(self.result("short", "all:no-routine")["party"], self.saved())

    def test_the_camp_is_set_up_before_anyone_chooses(self) -> None:
        self.use_example("survival")
        for day in "long", "travel,long":
            _, shown = self.piped(f"{day} --seed 3", "Odo:fast" if "," in day else "", *["1"] * 6,
                                  "contribute=arcana", *["-"] * 5)
            self.assertRegex(shown, r"(?s)5 failures, so the activity DC is \d+.*What does each do")
            self.assertIn("would change what has been played", shown)
            self.assertEqual(shown.count("activity DC is"), 1)
            self.assertNotIn("Encounter dice", shown)
            self.assertRegex(shown, r"Bran can also .*cook=")
            self.assertNotRegex(shown, r"Mara can also .*cook=")

    def test_one_who_can_do_little_does_not_lengthen_the_others_lists(self) -> None:
        self.use_example("ashkrim")
        _, shown = self.piped("camp Ilse:fatigue=6 --dice max", *["-"] * 5)
        self.assertIn("Ilse can only  rest", shown)
        self.assertEqual(shown.count("calisthenics"), 1)

    def test_a_late_choice_keeps_what_a_routine_has_done(self) -> None:
        self.use_example("survival")
        words = "long --seed 3"
        result, _ = self.piped(words, "", "auto", "", "", "forage", "", "")
        expected = self.result(*words.split(), "Tom:contribute=athletics", "forage")
        self.assertEqual(result["party"], expected["party"])
        self.assertIn("athletics", json.dumps(result["events"]))

    def test_a_choice_that_costs_sleep_needs_a_yes(self) -> None:
        self.write("party.json", party("ashkrim", "Mara"))
        words, tasks = "camp --dice max", "prayer meditation calisthenics"
        slept, shown = self.piped(words, tasks, "", "prayer")
        self.assertEqual(shown.count("That costs Mara their sleep"), 1)
        awake, _ = self.piped(words, tasks, "y")
        self.assertEqual([each["party"]["characters"][0]["hp"] > 10 for each in (slept, awake)],
                         [True, False])

    def test_errors_come_before_any_roll(self) -> None:
        lacking = party("mental-drain", "Mara", "Tom")
        lacking["characters"][1]["abilities"] = {}
        self.write("party.json", lacking)
        for words, code in (["Mara:heal=9"], 1), (["all:heal"], 3):
            self.start("short", *words, "--ask")
            self.assertTrue(self.finish(code).startswith("rest: "))


class GoingBack(AskTest):
    def test_each_question_can_be_taken_back(self) -> None:
        self.assertEqual(self.healed("<", "1", "<", "2", "1", "9 9", "<", "<", "2", "6 3", "1 1"), [13, 6])

    def test_so_can_the_last_roll_at_the_offer_to_save(self) -> None:
        self.start("short", "Mara:heal=1", "Tom:no-routine", "--ask")
        for face, saving in ("9", "<"), ("4", "y"):
            self.answer("Mara rolls", face)
            self.answer("Save this?", saving)
        self.finish()
        self.assertEqual(self.hit_points(), [16, 10])

    def test_giving_up_changes_nothing(self) -> None:
        before = self.files()
        self.start("short", "all:heal", "--ask", "--save")
        self.child.expect_exact("Mara rolls")
        self.child.sendeof()
        self.assertIn("nothing has changed", self.finish(2))
        self.start("short", "all:heal", "--ask", "--save")
        self.child.expect_exact("Mara rolls")
        self.child.sendintr()
        self.child.wait()
        self.assertEqual(self.child.signalstatus, signal.SIGINT)
        self.assertTrue(self.child.getecho())
        self.assertEqual(self.files(), before)


class LineEditing(AskTest):
    def test_tab_completes_and_an_arrow_recalls(self) -> None:
        self.write("party.json", party("mental-drain", "Mara", "Tom", "Zoë"))
        self.start("short", "--ask", "--save", "--dice", "min")
        self.answer("Mara, 10/44", "Zo\the\t=3 Mara:he\t=1")
        self.answer("Tom, 10/44", "\x1b[A\x01\x0bxx\x7f\x7f2")
        self.finish()
        self.assertEqual(self.hit_points(), [13, 16, 19])

"""rest odds, against answers worked out exactly."""

import itertools
import json
import math
from collections import Counter
from typing import Any

import pexpect  # type: ignore
from support import REST, ROOT, CommandTest

ANN = {"name": "Ann", "level": 3, "hp": 2, "max_hp": 15, "hit_dice": "d8", "abilities": {"con": 12}}
TRIALS = 10_000
# Each night kills one time in six.
PASS = {"format": 1, "procedures": {"cross": {"hours": 8, "days": 1, "steps": ["slip"]}},
        "steps": {"slip": {"do": [{"when": "1d6 == 1", "give": "dead"}]}}}


class OddsTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("party.json", {"rules": "5e-2014", "stock": {"rope": 2}, "characters": [ANN]})

    def ann(self, *words: str) -> Any:
        return self.result("odds", *words, "--seed", "1")["characters"][0]

    def assert_near(self, found: float, exact: float) -> None:
        self.assertAlmostEqual(found, exact, delta=4 * math.sqrt(exact * (1 - exact) / TRIALS))

    def test_two_hit_dice(self) -> None:
        ends = Counter(min(15, 2 + a + 1 + b + 1)
                       for a, b in itertools.product(range(1, 9), repeat=2))
        hp = self.ann("short", "Ann:heal=2")["fields"]["hp"]
        self.assertEqual(set(hp["distribution"]), {str(end) for end in ends})
        for end, ways in ends.items():
            self.assert_near(hp["distribution"][str(end)], ways / 64)
        mean = sum(ends.elements()) / 64
        variance = sum((end - mean) ** 2 for end in ends.elements()) / 64
        self.assertAlmostEqual(hp["mean"], mean, delta=2 * hp["margin"])
        self.assertAlmostEqual(hp["margin"], 1.96 * math.sqrt(variance / TRIALS), delta=0.003)

    def test_risk_grows_by_day(self) -> None:
        self.write("pass.json", PASS)
        ann = self.ann("cross", "--rules", "pass.json", "--days", "6")
        by_day = ann["conditions_by_day"]["dead"]
        self.assertEqual((len(by_day), by_day[-1]), (6, ann["conditions"]["dead"]))
        for day, found in enumerate(by_day, 1):
            self.assert_near(found, 1 - (5 / 6) ** day)

    def test_a_long_run_is_sampled_up_to_its_last_day(self) -> None:
        days = self.result("odds", "long", "--days", "365", "--trials", "2")["days"]
        self.assertEqual((len(days), days[-1]), (100, 365))

    def test_the_seed_decides_and_not_the_threads(self) -> None:
        call = ["odds", "camp", "-p", str(ROOT / "examples" / "ashkrim.json"), "--days", "30",
                "--trials", "250", "--json"]
        one = self.rest(*call, "--seed", "1", "--threads", "1")
        self.assertEqual(one, self.rest(*call, "--seed", "1", "--threads", "3"))
        self.assertNotEqual(json.loads(one)["characters"],
                            json.loads(self.rest(*call, "--seed", "2"))["characters"])

    def test_fixed_dice_hold_in_every_trial(self) -> None:
        def ends(*words: str) -> Any:
            return self.ann("short", "Ann:heal=2", *words)["fields"]["hp"]["distribution"]
        self.assertEqual(ends("--dice", "min"), {"6": 1})
        self.assertEqual(set(ends("Ann:rolls=1")), {str(end) for end in range(6, 14)})

    def test_a_fight_counts_as_it_does_in_one_rest(self) -> None:
        call = ["full", "-p", str(ROOT / "examples" / "obscured.json"), "--attack-at", "3",
                "--encounter", "Bran:hp-=6 Bran:+poisoned", "--dice", "min"]
        sheets = self.result(*call)["party"]["characters"]
        odds = {each["name"]: each
                for each in self.result("odds", *call, "--trials", "3")["characters"]}
        self.assertEqual({name: each["fields"]["hp"]["mean"] for name, each in odds.items()},
                         {each["name"]: each["hp"] for each in sheets})
        self.assertEqual(odds["Bran"]["conditions"]["poisoned"], 1)

    def test_it_lists_what_cannot_change_and_never_writes(self) -> None:
        before = self.files()
        odds = self.result("odds", "short", "--trials", "5")
        self.assertEqual(odds["stock"]["rope"]["distribution"], {"2": 1})
        self.assertEqual(odds["characters"][0]["conditions"], {"dead": 0})
        self.assertEqual(self.files(), before)

    def test_the_text_tells_what_was_assumed(self) -> None:
        self.assertRegex(self.rest("odds", "short", "Ann:hp=7", "--trials", "5"), r"Ann.* 2 . 7")

    def test_a_long_run_shows_progress_on_a_terminal(self) -> None:
        with pexpect.spawn(str(REST), ["odds", "long", "--trials", "1000000000"], cwd=self.folder,
                           timeout=60) as child:
            self.assertEqual(child.expect(r"\d+ of 1000000000 trials"), 0)

    def test_what_makes_no_sense_is_refused(self) -> None:
        self.assertIn("procedure", self.error(2, "odds"))
        self.assertIn("--save", self.error(2, "odds", "short", "--save"))
        self.assertIn("NAME:rolls", self.error(2, "odds", "short", "--rolls", "1"))
        for count in ("0", "-1", "1.5", "many", "99999999999"):
            self.assertIn("--trials takes", self.error(2, "odds", "short", f"--trials={count}"))

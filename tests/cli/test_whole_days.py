"""Joined procedures, absent characters and fights, through the command, `batch` and `odds`."""

import json
import shlex

from support import CommandTest


class WholeDays(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.rest("init", "--example", "--rules", "survival")

    def test_joined_procedures_equal_the_single_calls(self) -> None:
        joined = self.result("travel,long", "--days", "3", "--seed", "4")["party"]
        line = json.dumps({"procedure": "travel,long", "days": 3, "seed": 4})
        self.assertEqual(json.loads(self.rest("batch", stdin=line))["party"], joined)
        for procedure in ["travel", "long"] * 3:
            self.rest(procedure, "--seed", "4", "--save")
        singly = json.loads(self.party_path.read_text("utf-8"))
        # A condition that came and went between two saves leaves its empty list.
        for sheet in singly["characters"] + joined["characters"]:
            sheet.setdefault("conditions", [])
        self.assertEqual(singly, joined)

    def test_a_repeated_procedure_rolls_dice_of_its_own(self) -> None:
        self.write("house.json", {"procedures": {"go": {"steps": ["s"]}},
                                  "steps": {"s": {"for": "party", "do": [{"note": "{d1000000}"}]}}})
        events = self.result("go,go,go", "--rules", "house.json", "--seed", "1")["events"]
        self.assertEqual(len({event["total"] for event in events if event["type"] == "roll"}), 3)

    def test_the_offered_command_replays_it_all(self) -> None:
        words = ["travel,long", "Mara:fast", "rolls.contribute=2", "all:lookout", "--except", "Tom",
                 "--hours", "10,9", "--danger", "5", "--encounter", "stock:ration=1 Odo:gear.fang+=1",
                 "--seed", "2"]
        report = self.rest(*words)
        self.assertNotIn("Tom", report[:report.index("rest travel,long")])
        expected = self.result(*words)["party"]
        self.rest(*shlex.split(report[report.index("rest travel,long"):])[1:])
        self.assertEqual(json.loads(self.party_path.read_text("utf-8")), expected)

    def test_those_who_are_away_are_named_once_and_not_tallied(self) -> None:
        self.rest("edit", "Tom:+away", "Odo:+away")
        self.assertEqual([line for line in self.rest("status").splitlines() if "Tom" in line],
                         ["Away: Tom, Odo"])
        odds = self.result("odds", "travel,long", "--except", "Bran", "--trials", "10")
        self.assertEqual([each["name"] for each in odds["characters"]], ["Mara", "Ilse"])

    def test_odds_take_any_edit_in_a_fight(self) -> None:
        # The second changes more than numbers.
        for edits in ["stock:ration=0", "stock:ration=0 Mara:resources.luck=1/2 class=bard"]:
            odds = self.result("odds", "long", "--danger", "3", "--encounter", edits,
                               "--trials", "200", "--seed", "1")
            self.assertAlmostEqual(odds["stock"]["ration"]["mean"] / 10, 0.5, delta=0.3)

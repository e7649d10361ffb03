"""What a report and `status` must tell the table."""

import shlex

from support import CommandTest
from table import hero


class Reminders(CommandTest):
    def report(self, rules: str, line: str, **ada: object) -> str:
        self.write("party.json", {"rules": rules, "characters": [hero("Ada", **ada), hero("Bo")]})
        return self.rest(*shlex.split(line))

    def test_who_drops_to_0_hit_points_or_dies(self) -> None:
        drops = "Ada drops to 0 hit points"
        for rules, line, told in [
                ("obscured", "long --attack-at 1 --encounter Ada:hp-=30", f"{drops}."),
                ("obscured", "long --attack-at 1 --encounter 'Ada:hp=0 +dead'", f"{drops}, and dies."),
                ("obscured", "long --days 3 --attack-at 1 --encounter Bo:hp=1 --encounter Ada:hp=0 "
                 "--encounter Ada:hp=0", f"{drops} on day 2, and 1 more time."),
                ("mental-drain", "edit Ada:hp-=10", f"{drops}."),
                ("5e-2024", "short Ada:exhaustion=6", "Ada dies."),
                ("ashkrim", "travel --days 4 --dice min Ada:wilderness_days=14 con_lost=12",
                 "Ada dies on day 2.")]:
            with self.subTest(line):
                self.assertIn(f"! {told}", self.report(rules, line).splitlines())
        self.assertNotIn("drops", self.report("obscured", "long", hp=0))

    def test_the_countdown_to_exposure_is_in_days_of_the_season(self) -> None:
        for line, days in [("travel Ada:wilderness_days=8", 5),
                           ("travel Ada:wilderness_days=7 --season winter", 3),
                           ("travel Ada:wilderness_days=2 setting:season=winter", 5)]:
            with self.subTest(line):
                self.assertIn(f"  {days} days until exposure", self.report("ashkrim", line))

    def test_what_maintained_armor_takes_off(self) -> None:
        report = self.report("ashkrim", "camp stock:armor-kit=1 Ada:maintain-armor", armor_bonus=4)
        self.assertIn("4 less damage", " ".join(report.split()))

    def test_what_a_level_of_exhaustion_does(self) -> None:
        for rules, level, effect in [
                ("5e-2014", 1, "disadvantage on ability checks"), ("5e-2014", 2, "half speed"),
                ("5e-2014", 3, "attacks and saves"), ("5e-2014", 4, "maximum halved"),
                ("5e-2014", 5, "speed 0"), ("5e-2014", 6, "death"),
                ("5e-2024", 3, "-6 on d20 rolls; speed -15 feet"), ("5e-2024", 6, "death")]:
            with self.subTest(rules=rules, level=level):
                status = " ".join(self.report(rules, "status", exhaustion=level).split())
                self.assertRegex(status, f"exhaustion {level}: .*{effect}")

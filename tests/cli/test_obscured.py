"""The rules of obscured."""

from table import TableTest, hero


class Obscured(TableTest):
    rules = "obscured"

    def setUp(self) -> None:
        super().setUp()
        self.seat(hero("Ada", fatigue=3), hero("Bo"))

    def test_sleep(self) -> None:
        self.play("full Bo:armed", "", "Ada.hp=40 Ada.fatigue=0 Bo.hp=40 Bo.fatigue=1")
        self.play("long Ada:watch read=1 Bo:watch", "", "Ada.hp=10 Ada.fatigue=3 Bo.hp=40")
        self.play("full all:watch", "", "Ada.hp=40 Bo.hp=40")

    def test_attack(self) -> None:
        for flags, surprised in [("1", []), ("2 --warned no", ["Bo"]), ("4", ["Ada", "Bo"])]:
            events = self.play(f"full Bo:watch Ada:watch --attack-at {flags}", "", "Ada.hp=40")["events"]
            self.assertEqual([each["surprised"] for each in events if each["type"] == "encounter"], [surprised])

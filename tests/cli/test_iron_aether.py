"""The rules of iron-aether."""

from table import TableTest, hero


class IronAether(TableTest):
    rules = "iron-aether"

    def setUp(self) -> None:
        super().setUp()
        self.seat(hero("Ada", max_hp=42, abilities={"con": 3.5}))

    def test_quick(self) -> None:
        self.play("quick", "4", "Ada.hp=17 Ada.quick_rests=1 Ada.abilities.con=3.5")
        self.play("short Ada:quick_rests=2", "", "Ada.hp=10 Ada.quick_rests=2")

    def test_sleep(self) -> None:
        self.play("night Ada:missed_rests=2 quick_rests=2", "", "Ada.hp=26 Ada.missed_rests=1 Ada.quick_rests=0")
        self.play("day Ada:missed_rests=2 hours_awake=50", "", "Ada.hp=32 Ada.max_hp=42 Ada.hours_awake=0")
        self.play("night --quality good", "", "Ada+well-rested")
        self.play("night Ada:+well-rested", "", "Ada~well-rested")
        self.play("day --quality good Ada:poor-sleep", "", "Ada~well-rested Ada.hp=42")
        self.fails(1, "night --hours 5", "night --hours 9", "day --hours 25", "day --place dungeon")

    def test_awake(self) -> None:
        self.play("awake --hours 23", "", "Ada.missed_rests=0 Ada.hours_awake=23")
        self.play("awake --hours 25 Ada:hp=42 hours_awake=23", "", "Ada.missed_rests=2 Ada.hp=21")
        self.play("awake --hours 200", "", "Ada.missed_rests=4 Ada.hp=1")

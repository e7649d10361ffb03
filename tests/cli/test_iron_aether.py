"""The rules of iron-aether."""

from table import TableTest, hero, resources


class IronAether(TableTest):
    rules = "iron-aether"

    def setUp(self) -> None:
        super().setUp()
        self.seat(hero("Ada", max_hp=42, abilities={"con": 3.5}, resources=resources()))

    def test_quick(self) -> None:
        self.play("quick", "4",
                  "Ada.hp=17 Ada.quick_rests=1 Ada.abilities.con=3.5 Ada.hit_dice=5d8 "
                  "recharged.Ada=short day=0")
        self.play("quick Ada:hit_dice.d8=0 quick_rests=1 con=0", "8", "Ada.hp=18 Ada.quick_rests=2")
        self.play("quick Ada:hp=20 missed_rests=2 hours_awake=50", "8",
                  "Ada.hp=31 Ada.missed_rests=1 Ada.hours_awake=51")
        self.play("short Ada:quick_rests=2", "", "Ada.hp=10 Ada.quick_rests=2 recharged.Ada=")

    def test_a_quick_rest_counts_only_if_it_gives_something(self) -> None:
        self.play("quick Ada:hp=42", "", "Ada.quick_rests=1")
        self.play("quick Ada:hp=42 resources.short=2", "", "Ada.quick_rests=0")

    def test_night(self) -> None:
        self.play("long Ada:hours_awake=20", "", "Ada.hp=31 Ada.hours_awake=0 recharged.Ada=short,long day=1")
        self.play("night Ada:missed_rests=2 quick_rests=2", "",
                  "Ada.hp=26 Ada.missed_rests=1 Ada.quick_rests=0")
        self.play("night Ada:hp=1 missed_rests=4 --hours 8", "", "Ada.hp=6 Ada.missed_rests=3")
        self.play("night Ada:hp=0/1 setting:place=dungeon", "", "Ada.hp=1")
        self.fails(1, "night --hours 5", "night --hours 9")

    def test_day(self) -> None:
        self.play("day Ada:missed_rests=2 hours_awake=50 quick_rests=1", "",
                  "Ada.hp=32 Ada.max_hp=42 Ada.hours_awake=0 Ada.quick_rests=0 "
                  "recharged.Ada=short,long day=1")
        self.play("day 'Ada:downtime=smith, then sell' --hours 24", "", "Ada.hp=42 day=1",
                  says="smith, then sell")
        self.fails(1, "day --hours 15", "day --hours 25", "day --place dungeon", "day --place wilds")
        self.fails(2, "night Ada:downtime=smith")

    def test_well_rested(self) -> None:
        self.play("night --quality good", "", "Ada+well-rested")
        self.play("day --quality good Ada:+well-rested", "", "Ada.conditions=well-rested")
        self.play("night Ada:+well-rested", "", "Ada~well-rested")
        self.play("quick Ada:+well-rested", "1", "Ada+well-rested")
        self.play("awake --hours 24 Ada:+well-rested", "", "Ada+well-rested")
        self.play("day --quality good Ada:+well-rested poor-sleep", "", "Ada~well-rested Ada.hp=42")

    def test_awake(self) -> None:
        self.fails(1, "awake --hours 1.5")
        self.play("awake --hours 23", "", "Ada.missed_rests=0 Ada.hours_awake=23 day=0")
        self.play("awake --hours 24", "", "Ada.missed_rests=1 Ada.hp=10 day=1")
        self.play("awake --hours 25 Ada:hp=42 hours_awake=23", "",
                  "Ada.missed_rests=2 Ada.hp=21 Ada.max_hp=42")
        self.play("awake --hours 200", "", "Ada.missed_rests=4 Ada.hp=1")

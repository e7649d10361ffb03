"""The rules of mental-drain, and the ways of spending hit dice that every system shares."""

from table import TableTest, dice, hero, resources


class MentalDrain(TableTest):
    rules = "mental-drain"

    def setUp(self) -> None:
        super().setUp()
        self.seat(hero("Ada", drain=10, temp_hp=4, hit_dice=dice(d6=2, d10=1), resources=resources()))

    def test_short(self) -> None:
        self.play("short", "", "Ada.drain=7 Ada.hp=10 Ada.temp_hp=4 recharged.Ada=short day=0")
        self.play("short --hours 3 Ada:drain=2", "", "Ada.drain=0")
        self.fails(1, "short --hours 0.5")

    def test_proficiency_follows_the_level_unless_given(self) -> None:
        for words, drain in [("level=1", 8), ("level=4", 8), ("level=9", 6), ("level=17", 4),
                             ("proficiency_bonus=7", 3)]:
            self.play(f"short Ada:{words}", "", f"Ada.drain={drain}")

    def test_long(self) -> None:
        self.play("long", "", "Ada.drain=4 Ada.hp=22 Ada.temp_hp=0 Ada.hit_dice.d6=2 Ada.hit_dice.d10=1 "
                              "recharged.Ada=short,long day=1")
        self.play("long --days 2", "", "Ada.drain=0 Ada.hp=34 day=2")
        self.play("long Ada:con=7", "", "Ada.hp=18")
        self.play("long Ada:ability_damage.con=3", "", "Ada.hp=20 Ada.ability_damage.con=3")
        self.play("long Ada:con=1 hit_dice=d4", "", "Ada.hp=10")
        self.play("long Ada:hp=30 heal=1", "", "Ada.hp=40 Ada.hit_dice.d10=1")
        self.fails(1, "long --hours 7")

    def test_extended(self) -> None:
        self.play("extended", "", "Ada.drain=0 Ada.hp=40 Ada.hit_dice.d10=5 Ada.hit_dice.d6=5 Ada.temp_hp=0 "
                                  "recharged.Ada=short,long,extended day=2")
        self.play("extended --hours 95", "", "day=3")
        self.fails(1, "extended --place wilds", "extended --place dungeon", "extended --hours 47")

    def test_a_resource_may_regain_only_some(self) -> None:
        wand = "Ada:resources.wand=1/7 resources.wand.regain=1d6+1"
        self.play(f"long {wand}", "3", "Ada.resources.wand=5")
        self.play(f"long {wand}", "6", "Ada.resources.wand=7")
        self.play(f"short {wand}", "", "Ada.resources.wand=1")

    def test_healing_spends_the_largest_die_first(self) -> None:
        self.play("short Ada:heal=2", "10,1", "sides=10,6 Ada.hp=25 Ada.hit_dice.d10=0 Ada.hit_dice.d6=1")
        self.play("short Ada:heal=2d6", "6,1", "Ada.hp=21 Ada.hit_dice.d10=1")
        self.play("short Ada:con=3 heal=2", "1,6", "Ada.hp=12")
        self.play("short all:heal=9", "1,1,1", "Ada.hp=19")

    def test_healing_stops(self) -> None:
        self.play("short Ada:hp=34 heal", "", "Ada.hp=34")
        self.play("short Ada:hp=33 heal", "1", "Ada.hp=36")
        self.play("short Ada:hp=32 heal", "1,1", "Ada.hp=38")
        self.play("short Ada:hp=39 con=1 heal", "10", "Ada.hp=40")
        self.play("short Ada:hp=36 heal=full", "1,1", "Ada.hp=40 Ada.hit_dice.d6=1")
        self.play("short Ada:hp=36 heal=3", "2", "Ada.hp=40 Ada.hit_dice.d6=2")

    def test_clearing_the_mind_spends_the_smallest_die_first(self) -> None:
        self.play("short Ada:clear-mind", "", "Ada.drain=4 Ada.hp=10 Ada.hit_dice.d6=1")
        self.play("long Ada:clear-mind=3", "", "Ada.drain=0 Ada.hit_dice.d6=0 Ada.hit_dice.d10=1")

    def test_activities_go_in_the_order_asked(self) -> None:
        self.play("short Ada:clear-mind=2 heal=full", "1", "sides=10 Ada.drain=1")
        self.play("short Ada:heal=full clear-mind", "1,1,1", "Ada.drain=7 skipped=Ada:clear-mind")

    def test_more_dice_than_are_left(self) -> None:
        self.fails(1, "short Ada:heal=4", "short Ada:heal=2d10", "short Ada:heal=1d8",
                   "short Ada:heal=2 clear-mind=2")

"""The rules of mental-drain."""

from table import TableTest, dice, hero


class MentalDrain(TableTest):
    rules = "mental-drain"

    def setUp(self) -> None:
        super().setUp()
        self.seat(hero("Ada", drain=10, temp_hp=4, hit_dice=dice(d6=2, d10=1)))

    def test_rests(self) -> None:
        self.play("short", "", "Ada.drain=7 Ada.hp=10 Ada.temp_hp=4 day=0")
        self.play("long", "", "Ada.drain=4 Ada.hp=22 Ada.temp_hp=0 Ada.hit_dice.d6.left=2 day=1")
        self.play("long --days 2", "", "Ada.drain=0 Ada.hp=34 day=2")
        self.play("extended", "", "Ada.drain=0 Ada.hp=40 Ada.hit_dice.d10.left=5 day=2")
        self.fails(1, "extended --place wilds", "extended --hours 47", "long --hours 7")

    def test_spending_dice(self) -> None:
        self.play("short Ada:heal=2", "10,1", "Ada.hp=25 Ada.hit_dice.d10.left=0 Ada.hit_dice.d6.left=1")
        self.play("short Ada:heal=1d6", "6", "Ada.hp=18 Ada.hit_dice.d10.left=1")
        self.play("short Ada:con=3 heal=1", "1", "Ada.hp=10")
        self.play("short Ada:hp=34 heal", "", "Ada.hp=34")
        self.play("short Ada:hp=33 heal", "1", "Ada.hp=36")
        self.play("short Ada:hp=39 heal=full", "1", "Ada.hp=40")
        self.play("short all:heal=9", "1,1,1", "Ada.hp=19")
        self.play("long Ada:clear-mind=3", "", "Ada.drain=0 Ada.hit_dice.d6.left=0 Ada.hit_dice.d10.left=1")
        self.fails(1, "short Ada:heal=4", "short Ada:heal=2d10", "short Ada:heal=2 clear-mind=2")

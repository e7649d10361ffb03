"""The rules of 5e-2014 and 5e-2024."""

from table import TableTest, dice, hero


class Edition2014(TableTest):
    rules = "5e-2014"

    def test_short(self) -> None:
        self.seat(hero("Ada"), hero("Bo"))
        self.play("short Ada:heal=2 Bo:song-of-rest", "1,2,6", "Ada.hp=23 Bo.hp=10")
        self.play("short Ada:con=3 heal=1", "1", "Ada.hp=10")

    def test_long(self) -> None:
        self.seat(hero("Ada", level=10, hit_dice=dice(d6=0, d10=2), exhaustion=4))
        self.play("long", "", "Ada.hp=40 Ada.exhaustion=3 Ada.hit_dice.d10.left=5 Ada.hit_dice.d6.left=2")
        self.play("long Ada:unfed", "", "Ada.hp=20 Ada.exhaustion=4")
        self.play("long Ada:hp=0", "", "Ada.hp=0 Ada.exhaustion=4")
        self.play("long --interrupted-at 5", "", "Ada.hp=10")
        self.fails(1, "long --hours-since 15")


class Edition2024(TableTest):
    rules = "5e-2024"

    def test_rests(self) -> None:
        self.seat(hero("Ada", hit_dice=dice(d8=1), resources={"pact": {"left": 0, "max": 2, "recharge": "short"}}))
        self.play("short Ada:con=3 heal=1", "1", "Ada.hp=11 Ada.resources.pact.left=2")
        self.play("short Ada:hp=0", "", "Ada.resources.pact.left=0")
        self.play("long Ada:max_hp_reduction=9 ability_damage.str=2", "",
                  "Ada.hp=40 Ada.hit_dice.d8.left=5 Ada.ability_damage.str=0")
        self.play("long --interrupted-at 1", "", "Ada.hp=10 Ada.resources.pact.left=2")
        self.play("long --interrupted-at 0.5", "", "Ada.resources.pact.left=0")

"""The rules of survival."""

from table import TableTest, dice, hero


class Survival(TableTest):
    rules = "survival"

    def setUp(self) -> None:
        super().setUp()
        self.seat(hero("Ada", hunger=3, thirst=3, fatigue=5, hit_dice=dice(d8=2),
                       proficiencies=["cooking-utensils", "brewers-kit"]), ration=4, water=4)

    def test_short(self) -> None:
        self.play("short Ada:eat=4 drink", "", "Ada.hunger=0 Ada.thirst=2 stock.ration=1")
        self.play("short stock:healing-kit=2 Ada:heal=2", "1,1", "Ada.hp=16 stock.healing-kit=1")
        self.play("short Ada:burnout=1 recover-burnout=2", "", "Ada.burnout=0 Ada.hit_dice.d8.left=1")
        self.play("short stock:healing-kit=1 Ada:wounds=1 treat-wound", "10", "Ada.wounds=0 Ada.treated_wounds=1")
        self.fails(1, "short Ada:hp=20 heal", "short --hours 9")

    def test_long(self) -> None:
        self.play("long", "10,5", "Ada.hp=40 Ada.hunger=2 Ada.thirst=2 Ada.fatigue=2 Ada.hit_dice.d8.left=4")
        self.play("long Ada:relax=fatigue --weather rain", "12,5,9", "Ada.fatigue=2")
        self.play("long Ada:relax=fatigue --weather rain --wards", "13,1,5,5", "Ada.fatigue=1")
        self.play("long Ada:forage", "10,5,5,3,2", "stock.fresh-ration=2 stock.ration=4 stock.tainted-water=2")
        self.play("long stock:cooking-utensils=1 Ada:cook=stretch", "10,5,2", "Ada.hunger=1")
        self.play("long stock:brewers-kit=1 Ada:brew=balm", "10,5,2,7", "Ada.thirst=1 Ada.temp_hp=9")
        self.play("travel", "", "Ada.hunger=5 Ada.thirst=5 Ada.fatigue=6")
        self.fails(1, "long Ada:contribute=athletics", "long Ada:forage relax=stress", "long Ada:cook=stretch")

"""The rules of 5e-2014 and 5e-2024."""

from table import TableTest, dice, hero, resources


class Edition(TableTest):
    def setUp(self) -> None:
        super().setUp()
        self.seat(hero("Ada", level=10, hit_dice=dice(d6=0, d10=2), temp_hp=3, resources=resources()),
                  hero("Bo"))


class Edition2014(Edition):
    rules = "5e-2014"

    def test_short(self) -> None:
        self.play("short Ada:exhaustion=2", "",
                  "recharged.Ada=short Ada.hp=10 Ada.temp_hp=3 Ada.exhaustion=2 day=0")
        self.play("short Ada:con=3 heal=1", "1", "Ada.hp=10")
        self.play("short Ada:hp=0 heal=1", "2,1", "Ada.hp=3")
        self.play("short Ada:exhaustion=4 heal=full", "10", "Ada.hp=20 Ada.hit_dice.d10=1")
        self.play("short Ada:heal=1 --interrupted-at 0.5", "", "recharged.Ada= Ada.hit_dice.d10=2")

    def test_song_of_rest(self) -> None:
        self.play("short Ada:heal=2 Bo:song-of-rest", "1,2,6", "sides=10,10,6 Ada.hp=23 Bo.hp=10")
        self.play("short all:heal=1 Ada:song-of-rest=d12", "1,1,12,7", "Ada.hp=25 Bo.hp=20")

    def test_long(self) -> None:
        self.play("long", "",
                  "Ada.hp=40 Ada.temp_hp=0 Ada.hit_dice.d10=5 Ada.hit_dice.d6=2 "
                  "recharged.Ada=short,long day=1")
        self.play("long Bo:hit_dice.d8=0", "", "Bo.hit_dice.d8=2")
        self.play("long Bo:hit_dice.d8=0/1", "", "Bo.hit_dice=1d8")
        self.play("long Ada:max_hp_reduction=9 ability_damage.str=2", "",
                  "Ada.hp=40 Ada.ability_damage.str=0")

    def test_exhaustion(self) -> None:
        self.play("long Ada:exhaustion=4 Bo:exhaustion=5", "",
                  "Ada.hp=40 Ada.exhaustion=3 Bo.hp=20 Bo.exhaustion=4")
        self.play("long Ada:exhaustion=4 max_hp_reduction=9 unfed", "", "Ada.hp=20 Ada.exhaustion=4")

    def test_a_long_rest_that_gives_nothing(self) -> None:
        nothing = "Ada.exhaustion=1 Ada.hit_dice.d10=2 recharged.Ada="
        self.play("long Ada:exhaustion=1 hp=0", "1", f"Ada.hp=1 Bo.hp=40 {nothing}")
        self.play("long Ada:exhaustion=1 --interrupted-at 5", "", f"Ada.hp=10 {nothing}")

    def test_too_soon(self) -> None:
        self.play("long --hours-since 16", "", "Ada.hp=40")
        self.fails(1, "long --hours-since 15.5", "long --hours 7")


class Edition2024(Edition):
    rules = "5e-2024"

    def test_short(self) -> None:
        self.play("short Ada:con=3 heal=1", "1", "Ada.hp=11 recharged.Ada=short Ada.temp_hp=3")
        self.play("short Ada:hp=0 all:heal=1", "2,1", "recharged.Ada= Ada.hp=0 Bo.hp=13")
        self.play("short --interrupted-at 0.5", "", "recharged.Ada=")
        self.fails(2, "short Ada:song-of-rest")

    def test_long(self) -> None:
        self.play("long Ada:max_hp_reduction=9 ability_damage.str=2 ability_damage.wis=3 exhaustion=5", "",
                  "Ada.hp=40 Ada.temp_hp=0 Ada.hit_dice.d6=5 Ada.hit_dice.d10=5 Ada.exhaustion=4 "
                  "Ada.ability_damage.str=0 Ada.ability_damage.wis=0 recharged.Ada=short,long")
        self.play("long Ada:hp=0 exhaustion=1", "1", "Ada.hp=1 Ada.exhaustion=1 recharged.Ada=")
        self.fails(1, "long --hours-since 15")

    def test_a_broken_long_rest_is_a_short_one_from_an_hour(self) -> None:
        self.play("long --interrupted-at 1 Ada:exhaustion=1 heal=1", "1",
                  "Ada.hp=13 Ada.temp_hp=3 Ada.exhaustion=1 recharged.Ada=short")
        self.play("long --interrupted-at 0.5 Ada:heal=1", "", "Ada.hp=10 recharged.Ada=")

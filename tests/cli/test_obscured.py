"""The rules of obscured."""

from table import TableTest, hero, resources


class Obscured(TableTest):
    rules = "obscured"

    def setUp(self) -> None:
        super().setUp()
        self.seat(hero("Ada", fatigue=3, resources=resources()), hero("Bo"))

    def test_a_full_rest(self) -> None:
        self.play("long", "", "Ada.hp=40 Ada.fatigue=0 recharged.Ada=short,long day=1")
        self.play("full all:armed", "", "Ada.hp=40 Ada.fatigue=1 Bo.fatigue=1 recharged.Ada=short,long")
        self.fails(1, "full --hours 7")

    def test_more_than_two_hours_of_light_activity_gain_nothing(self) -> None:
        self.play("full Ada:watch read=1 Bo:watch=1 read=1", "",
                  "Ada.hp=10 Ada.fatigue=3 recharged.Ada= Bo.hp=40")
        self.play("full Ada:read=1.5 read=1 Bo:read=2", "", "Ada.hp=10 Bo.hp=40")
        self.play("full Ada:watch watch armed", "", "Ada.hp=10 Ada.fatigue=3")
        self.play("full Ada:watch=2:01 --hours 12", "", "Ada.hp=40")

    def test_the_rota(self) -> None:
        self.play("full Bo:watch=1.5 Ada:watch", "", "rota=Bo@90,Ada@210,@480")
        self.play("full all:watch", "", "rota=Ada@120,Bo@240,@480 Ada.hp=40 Bo.hp=40")
        self.play("full Ada:read all:watch", "", "rota=Bo@120,@480 skipped=Ada:watch Ada.hp=40")
        self.seat(*map(hero, "ABCDE"))
        self.play("full all:watch", "", "rota=A@96,B@192,C@288,D@384,E@480")

    def test_attack(self) -> None:
        for flags, surprised in [("0", ""), ("3.9", ""), ("1 --warned no", "Ada"), ("2 --warned no", "Bo"),
                                 ("4", "Ada,Bo")]:
            self.play(f"full Bo:watch Ada:watch --attack-at {flags}", "", f"surprised={surprised} Ada.hp=40",
                      says="Overseer")
        self.play("full --attack-at 5 --encounter 'Ada:hp-=9 +stunned'", "",
                  "encounters=5 Ada.hp=40 Ada+stunned")
        self.fails(1, "full --attack-at 9")

    def test_the_report_names_who_fights_without_armour(self) -> None:
        events = self.result("full", "Ada:armed", "--attack-at", "1")["events"]
        self.assertEqual([event["who"] for event in events if "no armour" in event.get("text", "")], ["Bo"])

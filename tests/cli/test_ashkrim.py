"""The rules of ashkrim."""

from table import TableTest, hero


class Ashkrim(TableTest):
    rules = "ashkrim"

    def setUp(self) -> None:
        super().setUp()
        self.seat(hero("Ada"), hero("Bo", **{"class": "ranger"}), ration=2)

    def test_exposure(self) -> None:
        self.play("travel Ada:wilderness_days=13 Bo:wilderness_days=27", "", "Ada.wilderness_days=14")
        self.play("travel Ada:wilderness_days=14 Bo:wilderness_days=28", "9,1,10", "Ada.con_lost=1 Bo.con_lost=0")
        self.play("travel all:wilderness_days=30 --season winter", "20,1,10", "Ada.con_lost=1 Bo.con_lost=0")
        self.play("camp Ada:wilderness_days=14 con_lost=13", "1", "Ada+dead Ada.hp=10 stock.ration=1")

    def test_night(self) -> None:
        self.play("camp stock:ration=1", "", "Ada.hp=16 Bo.hp=10 Bo.fatigue=1")
        self.play("camp --interruptions 2", "10,10,10,11", "Ada.fatigue=1 Bo.hp=16 stock.ration=0")
        self.play("camp --danger unsafe Ada:watch Bo:undisturbed", "1,7,2,10", "Ada.hp=16 Bo.hp=16")
        self.play("camp Ada:stay-up fatigue=5", "", "Ada+incapacitated stock.ration=1")
        self.play("camp Ada:prayer meditation calisthenics", "", "Ada.fatigue=1 Ada+guided Ada+centered Ada+limber")
        self.play("camp Ada:prayer meditation all:calisthenics", "", "Ada.hp=16 Ada~limber Bo+limber")

    def test_tasks(self) -> None:
        self.play("camp stock:healing-kit=1 Ada:wound-care=Bo", "12,3", "Bo.hp=21 stock.healing-kit=1")
        self.play("camp Ada:blessing=Bo Bo:forage", "12,3,15", "Bo+blessed stock.ration=3")
        self.play("camp Ada:forage=fuel --environment desert", "", "stock.firewood=0")
        self.play("camp Ada:spin-yarn fatigue=1", "15", "Bo~inspired-by-tale")
        self.play("camp stock:cooking-kit=1 firewood=1 Ada:cook", "12", "stock.ration=1 Bo.hp=16")
        self.fails(1, "camp Ada:wound-care", "camp Ada:revelry", "camp --fire torches",
                   "camp stock:healing-kit=1 Ada:chirurgery=Ada,Bo", "camp stock:armor-kit=1 Ada:maintain-armor",
                   "camp Ada:prayer meditation calisthenics watch", "camp Ada:fatigue=6 prayer")

    def test_town(self) -> None:
        self.play("town Ada:con_lost=2 wilderness_days=9 --days 4", "", "Ada.con_lost=0 Ada.wilderness_days=9")
        self.play("town Ada:wilderness_days=9 --days 5", "", "Ada.wilderness_days=0 stock.ration=2")
        self.play("town Ada:con_lost=2 ability_damage.con=3 --lodging lavish", "", "Ada.ability_damage.con=1")

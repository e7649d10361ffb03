"""Words, edits and their limits, options and exit codes."""

from table import TableTest, hero


class Words(TableTest):
    rules = "mental-drain"

    def setUp(self) -> None:
        super().setUp()
        self.seat(hero("Ada", temp_hp=3), hero("Adam", routine={"short": ["heal=1"]}),
                  hero("Cy", conditions=["dead"]), ration=1)

    def test_edits(self) -> None:
        self.play("short --only Ada ADA:hp-=7", "", "Ada.hp=6 Ada.temp_hp=0")
        self.play("short --only Ada Ada:hp+=99 hp=9/12 stock:ration-=5", "", "Ada.hp=9 Ada.max_hp=12 stock.ration=0")
        self.fails(2, "short Ada:hp=41", "short Ada:drain=-1", "short stock:raton=1", "short Ad:heal")

    def test_who_takes_part(self) -> None:
        self.play("short", "3", "Adam.hp=15")
        self.play("short Adam:clear-mind", "", "Adam.hp=10")
        self.play("long --only Ada", "", "Ada.hp=20 Adam.hp=10 day=0")
        self.play("long all:heal=1", "1,2", "Ada.hp=23 Adam.hp=24 Cy.hp=10")

    def test_exit_codes(self) -> None:
        self.fails(2, "short --rolls 9", "short --rolls 1,1", "short Adam:heal=2 --rolls 1", "camp", "short --seed -1")
        self.fails(3, "short -p missing.json", "short --rules missing.json")

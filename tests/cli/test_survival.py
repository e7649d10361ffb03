"""The rules of survival."""

from table import TableTest, dice, hero, resources


class Survival(TableTest):
    rules = "survival"

    def setUp(self) -> None:
        super().setUp()
        gear = {"sword": {"count": 1, "notches": 2, "kind": "weapon"}, "arrows": {"die": "d8"}, "rope": 1,
                "map": 1}
        self.seat(hero("Ada", hunger=3, thirst=3, fatigue=5, hit_dice=dice(d8=2), resources=resources(),
                       gear=gear, proficiencies=["cooking-utensils", "brewers-kit"]),
                  hero("Bo"), ration=4, water=4)

    def camp(self, words: str, rolls: str = "", expect: str = "") -> None:
        """A long rest whose camp is set up and secured without a failure, so that the activity DC is 5."""
        self.play(f"long {words}", f"20,20,20,{rolls}".rstrip(","), expect)


class ShortRest(Survival):
    def test_it_lasts_one_to_eight_hours_anywhere(self) -> None:
        self.play("short --hours 8 setting:place=dungeon", "",
                  "recharged.Ada=short Ada.hp=10 Ada.hunger=3 day=0")
        self.fails(1, "short --hours 9", "short --hours 0.5")
        self.fails(2, "short Ada:forage")

    def test_the_bloodied_need_one_use_of_a_kit(self) -> None:
        self.play("short stock:healing-kit=2 Ada:heal=1 heal=1", "1,1", "Ada.hp=16 stock.healing-kit=1")
        self.play("short stock:healing-kit=2 Ada:hp=21 heal=1", "1", "Ada.hp=24 stock.healing-kit=2")
        self.play("short stock:healing-kit=1 all:heal=1", "1", "Ada.hp=13 Bo.hp=10 skipped=Bo:heal")
        self.play("short stock:healing-kit=1 Ada:gear.healing-kit=1 con=3 heal=1", "2",
                  "Ada.hp=10 Ada.gear.healing-kit=0 stock.healing-kit=1")
        self.play("short stock:healing-kit=1 Ada:hit_dice.d8=0 all:heal=1", "1", "Bo.hp=13")
        self.fails(1, "short Ada:hp=20 heal", "short Ada:hp=20/41 heal")

    def test_eating_and_drinking(self) -> None:
        self.play("short Ada:eat=4 drink", "", "Ada.hunger=0 Ada.thirst=2 stock.ration=1 stock.water=3")
        self.play("short stock:fresh-ration=1 Ada:gear.ration=2 eat=2", "",
                  "stock.fresh-ration=0 Ada.gear.ration=1 stock.ration=4")
        self.play("short stock:water=1 Ada:drink=3 Bo:eat", "", "Ada.thirst=2 stock.ration=4")
        self.fails(1, "short stock:water=0 tainted-water=3 Ada:drink", "short stock:ration=0 Ada:eat")

    def test_burnout(self) -> None:
        self.play("short Ada:burnout=1 recover-burnout=2", "", "Ada.burnout=0 Ada.hit_dice.d8=1 Ada.hp=10")
        self.play("short Ada:hit_dice=2d10+1d6 burnout=4 recover-burnout=2", "",
                  "Ada.burnout=2 Ada.hit_dice.d6=0 Ada.hit_dice.d10=1")
        self.fails(1, "short Ada:hp=30 burnout=3 recover-burnout=2 heal=1")

    def test_quick_slots(self) -> None:
        self.play("short Ada:quick-slots=Sword,rope,arrows", "", "Ada.quick_slots=sword,rope,arrows")
        self.play("short Ada:quick-slots=rope,sword quick-slots=map", "", "Ada.quick_slots=map")
        self.fails(1, "short Ada:quick-slots=sword,rope,arrows,map", "short Ada:quick-slots=ration",
                   "short Bo:quick-slots=rope")

    def test_treating_wounds(self) -> None:
        kit = "short stock:healing-kit=2"
        self.play(f"{kit} Ada:wounds=1 treat-wound", "10", "dcs=10 Ada.wounds=0 Ada.treated_wounds=1")
        self.play(f"{kit} Ada:wounds=2 Bo:treat-wound=Ada", "9", "Ada.wounds=2 stock.healing-kit=1")
        self.play(f"{kit} Ada:wounds=1 treat-wound Bo:treat-wound=Ada", "10",
                  "Ada.treated_wounds=1 stock.healing-kit=1")
        self.fails(1, "short Ada:wounds=1 treat-wound", f"{kit} Ada:treat-wound")

    def test_research(self) -> None:
        self.play("short Ada:int=16 'research=the map, again' Bo:skills.investigation=5 research=runes",
                  "7,7",
                  "totals=10,12 dcs=")


class MakingCamp(Survival):
    def test_terrain_and_weather_set_the_dc(self) -> None:
        for terrain, dc in dict(forest=10, plains=10, coast=10, hills=12, swamp=15, mountains=15,
                                desert=15).items():
            self.camp(f"--terrain {terrain}", "", f"dcs={dc},{dc},5")
        for weather, dc in dict(clear=12, rain=15, fog=15, snow=17, storm=20).items():
            self.camp(f"--terrain hills --weather {weather}", "", f"dcs={dc},{dc},5")

    def test_failures_set_the_activity_dc(self) -> None:
        self.play("long Ada:forage", "10,9,1,1", "dcs=10,10,10,10")
        self.play("long Ada:forage", "9,9,1,1", "dcs=10,10,15,15")
        self.play("long party:+Cy hp=1/1 hit_dice=d6 wis=10 int=10", "9,9,9,1", "dcs=10,10,10,15")

    def test_somebody_rolls_survival(self) -> None:
        self.play("long Ada:str=16 'contribute=athletics,hauls logs, and more'", "7,10,5", "totals=10,10,5")
        self.fails(1, "long all:contribute=athletics", "long Ada:contribute=athletics Bo:+dead",
                   "long Ada:contribute=athletics --only Ada")

    def test_the_lookout(self) -> None:
        self.play("long Ada:wis=12 Bo:int=14", "10,10,3", "checkers=Ada,Bo,Bo totals=11,10,5")
        self.play("long Ada:wis=12 lookout Bo:int=14", "10,10,3", "checkers=Ada,Bo,Ada totals=11,10,4")
        self.play("long --wards", "10,10,2,6", "checkers=Ada,Bo,Ada totals=10,10,6")
        self.fails(1, "long Ada:lookout Bo:lookout")

    def test_encounters(self) -> None:
        self.play("long --danger 2", "10,10,4,3", "encounters=")
        self.play("long --danger 2", "10,10,4,2", "encounters=? surprised=Ada,Bo")
        self.play("long --danger 5", "10,10,5,5", "encounters=? surprised=")
        self.camp("--danger 1 --encounter 'Ada:hp-=9 +poisoned'", "1", "Ada.hp=40 Ada+poisoned")
        self.fails(2, "long --danger 6")

    def test_one_camp_activity_and_any_of_a_short_rest(self) -> None:
        self.camp("Ada:hp=30 research=x relax=stress heal=1 eat lookout contribute stress=9", "1,5,4,8",
                  "sides=4,8 Ada.stress=5 Ada.hunger=1 Ada.hit_dice.d8=3")
        self.camp("Ada:relax=fatigue all:forage", "5,1", "skipped=Ada:forage Ada.fatigue=1")
        self.fails(1, "long Ada:forage relax=stress", "long --hours 7", "long --hours 25")

    def test_supper_and_sleep(self) -> None:
        self.camp("Ada:temp_hp=3 +well-fed +well-hydrated", "",
                  "Ada.hunger=2 Ada.thirst=2 stock.ration=3 stock.water=3 Ada~well-fed Ada~well-hydrated "
                  "Ada.hp=40 Ada.temp_hp=0 Ada.fatigue=2 Ada.hit_dice.d8=4 recharged.Ada=short,long day=1")
        self.camp("stock:ration=0 water=0 tainted-water=1 --hours 24", "",
                  "Ada.hunger=3 Ada.thirst=3 Ada.hp=40 day=1")
        self.camp("Ada:hit_dice.d8=0/1 Bo:hit_dice.d8=2 hit_dice.d6=0/3", "",
                  "Ada.hit_dice.d8=1 Bo.hit_dice.d8=5 Bo.hit_dice.d6=1")

    def test_travel(self) -> None:
        self.play("travel", "", "Ada.hunger=4 Ada.thirst=4 Ada.fatigue=6 Bo.fatigue=2 Ada.hp=10 day=0")


class Provisions(Survival):
    def test_forage(self) -> None:
        self.camp("Bo:forage", "5,3,2", "stock.fresh-ration=2 stock.ration=4 stock.tainted-water=2")
        self.camp("Bo:forage", "4", "stock.fresh-ration=0 stock.ration=3")
        self.camp("stock:ration=0 Ada:eat=2 Bo:forage", "5,4,1", "Ada.hunger=0 stock.fresh-ration=1")

    def test_cooks_and_brewers_need_the_tool_and_the_training(self) -> None:
        self.fails(1, "long Ada:cook=stretch", "long Bo:gear.cooking-utensils=1 cook=stretch",
                   "long Ada:brew=balm", "long Bo:gear.brewers-kit=1 brew=balm")

    def test_dishes(self) -> None:
        cook = "stock:cooking-utensils=1 Ada:cook"
        self.camp(f"{cook}=preserve stock:fresh-ration=3", "2", "stock.fresh-ration=0 stock.ration=6")
        self.camp(f"{cook}=preserve stock:fresh-ration=3", "1", "stock.fresh-ration=2 stock.ration=4")
        self.camp(f"{cook}=stretch", "2", "Ada.hunger=1 stock.ration=2")
        self.camp(f"{cook}=stretch hunger=6 eat", "2", "Ada.hunger=2")
        self.camp(f"{cook}=hot-meal", "2", "Ada+well-fed Bo+well-fed Ada.hunger=2 stock.ration=2")
        self.camp(f"{cook}=hot-meal stock:ration=1", "2", "Ada+well-fed Bo~well-fed")
        self.camp(f"{cook}=hot-meal", "1", "Ada~well-fed stock.ration=3")

    def test_brews(self) -> None:
        brew = "stock:brewers-kit=1 Ada:brew"
        self.camp(f"{brew}=distill stock:water=0 Bo:forage", "2,5,1,3",
                  "stock.tainted-water=0 stock.water=2 Ada.thirst=2")
        self.camp(f"{brew}=distill stock:tainted-water=2", "1", "stock.tainted-water=2")
        self.camp(f"{brew}=balm Bo:con=8 temp_hp=30", "2,7",
                  "Ada.thirst=1 Ada.temp_hp=9 Bo.temp_hp=6 stock.water=2 Ada.hit_dice.d8=4")
        self.camp(f"{brew}=balm thirst=6 drink Bo:con=3", "2,1", "Ada.thirst=2 Ada.temp_hp=3 Bo.temp_hp=0")
        self.camp(f"{brew}=balm stock:water=1", "2,7", "Bo.temp_hp=0")
        self.camp(f"{brew}=balm", "1", "Ada.thirst=2 Ada.temp_hp=0")
        self.camp(f"{brew}=restorative", "2", "Ada+well-hydrated Bo+well-hydrated Ada.thirst=2 stock.water=2")


class Pastimes(Survival):
    def test_perform(self) -> None:
        for training in ["lute", "arcana", "history", "religion", "performance"]:
            self.camp(f"Ada:proficiencies={training} perform=Bo", "5", "Bo.inspiration=1 Ada.inspiration=0")
        self.camp("Ada:proficiencies=arcana,history skills.arcana=1 skills.history=3 skills.religion=9 "
                  "perform=Ada", "1", "totals=20,20,20,4 Ada.inspiration=0")
        self.fails(1, "long Ada:perform=Bo", "long Ada:proficiencies=lute perform=Ada,Bo")

    def test_repair(self) -> None:
        self.camp("stock:repair-tools=1 Ada:dex=14 repair=sword", "3",
                  "Ada.gear.sword.notches=1 stock.repair-tools=1")
        self.camp("stock:repair-tools=1 Ada:proficiencies=repair-tools repair=sword", "1",
                  "totals=20,20,20,4 Ada.gear.sword.notches=2")
        self.camp("stock:anvil=1 Ada:gear.sword.tool=anvil proficiencies=anvil repair=sword", "2",
                  "Ada.gear.sword.notches=1")
        self.camp("stock:repair-tools=1 cart.notches=1 Bo:repair=cart", "5", "stock.cart.notches=0")
        self.fails(1, "long Ada:repair=sword", "long stock:repair-tools=1 Ada:repair=rope",
                   "long stock:repair-tools=1 Bo:repair=sword",
                   "long stock:repair-tools=1 Ada:gear.sword.tool=anvil repair=sword")

    def test_improve(self) -> None:
        self.camp("stock:repair-tools=1 Ada:improve=sword", "5",
                  "Ada.gear.sword.improved=True Ada.gear.sword.notches=2")
        self.camp("stock:repair-tools=1 Ada:improve=sword", "4", "Ada.gear.sword.improved=0")
        self.camp("stock:repair-tools=1 Bo:gear.mail=1 gear.mail.kind=armor improve=mail", "5",
                  "Bo.gear.mail.improved=True")
        self.fails(1, "long Ada:improve=sword", "long stock:repair-tools=1 Ada:improve=rope")

    def test_craft(self) -> None:
        crafter = "stock:repair-tools=1 Ada:proficiencies=repair-tools"
        self.camp(f"{crafter} int=12 craft=rope,4", "1", "totals=20,20,21,5 Ada.gear.rope=2")
        self.camp(f"{crafter} craft=stool,0.5", "2", "Ada.gear.stool=1")
        self.camp(f"{crafter} craft=stool,1", "1", "Ada.gear.stool=0")
        self.camp("stock:brewers-kit=1 Ada:craft=ale,2,brewers-kit", "2", "Ada.gear.ale=1")
        self.fails(1, f"long {crafter} craft=rope,4.5", f"long {crafter} craft=rope,1,loom",
                   "long stock:repair-tools=1 Ada:craft=rope,1", "long Ada:craft=ale,2,brewers-kit")

    def test_restock(self) -> None:
        crafter = "stock:repair-tools=1 all:proficiencies=repair-tools"
        self.camp(f"{crafter} Ada:restock=arrows", "2", "Ada.gear.arrows.die=d10")
        self.camp(f"{crafter} Ada:restock=arrows", "1", "Ada.gear.arrows.die=d8")
        self.camp(f"{crafter} Ada:gear.arrows.die=d12 restock=arrows", "2", "Ada.gear.arrows.die=d12")
        self.camp(f"{crafter} Ada:gear.healing-kit=3 restock=healing-kit", "2", "Ada.gear.healing-kit=4")
        self.camp(f"{crafter} Ada:restock=healing-kit stock:healing-kit=0", "2", "stock.healing-kit=1")
        self.camp(f"{crafter} restock=arrows", "2",
                  "Ada.gear.arrows.die=d10 Bo.gear.arrows=0 skipped=Bo:restock")
        self.fails(1, "long stock:repair-tools=1 Ada:restock=arrows", f"long {crafter} Bo:restock=arrows")

    def test_relax(self) -> None:
        self.camp("Ada:relax=inspiration Bo:relax=inspiration", "5,4", "Ada.inspiration=1 Bo.inspiration=0")
        self.camp("Ada:stress=5 relax=stress Bo:stress=1 relax=stress", "5,3,5,4", "Ada.stress=2 Bo.stress=0")
        self.camp("Ada:wis=14 relax=fatigue", "3", "Ada.fatigue=1")

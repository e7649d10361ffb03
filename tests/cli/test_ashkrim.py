"""The rules of ashkrim. A successful rest heals these heroes by 6: half a d8, and 2 for CON."""

from table import TableTest, dice, hero, resources


class Ashkrim(TableTest):
    rules = "ashkrim"

    def setUp(self) -> None:
        super().setUp()
        self.seat(hero("Ada", resources=resources()), hero("Bo", **{"class": "ranger"}), ration=2)


class Wilderness(Ashkrim):
    def test_the_counter(self) -> None:
        self.play("travel", "", "Ada.wilderness_days=1 Ada.hp=10 Ada.fatigue=0 stock.ration=2 day=1")
        self.play("camp --season winter", "", "Ada.wilderness_days=2 day=1")
        self.play("travel --season autumn --days 3", "", "Ada.wilderness_days=3 day=3")
        self.play("long Ada:town_days=3", "", "Ada.town_days=0", says="use town")

    def test_exposure_starts_past_the_score_on_the_sheet(self) -> None:
        self.play("travel Ada:wilderness_days=13 Bo:wilderness_days=27", "", "Ada.wilderness_days=14")
        self.play("travel Ada:wilderness_days=13 con_lost=4 ability_damage.con=2", "", "Ada.con_lost=4")
        self.play("travel Ada:wilderness_days=14", "10", "dcs=12 Ada.con_lost=0")
        self.play("travel Ada:wilderness_days=14", "9", "Ada.con_lost=1 Ada.max_hp=40")
        self.play("travel Ada:wilderness_days=13 --season winter", "20,9", "totals=11 Ada.con_lost=1")

    def test_rangers_have_advantage_which_winter_cancels(self) -> None:
        self.play("travel Ada:wilderness_days=14 Bo:wilderness_days=28", "9,1,10",
                  "Ada.con_lost=1 Bo.con_lost=0")
        self.play("travel all:wilderness_days=30 --season winter", "20,1,10", "Ada.con_lost=1 Bo.con_lost=0")
        self.play("travel Ada:class=Rogue/Ranger wilderness_days=27", "", "Ada.con_lost=0")

    def test_the_save_moves_with_the_score_and_fatigue(self) -> None:
        self.play("travel Ada:wilderness_days=14 saves.con=5 con_lost=3 fatigue=1", "10", "totals=12")
        self.play("travel Ada:wilderness_days=14 --days 2", "9,10", "totals=11,11 Ada.con_lost=2")
        self.play("travel Ada:wilderness_days=14 con_lost=13 fatigue=6", "20", "totals=11")

    def test_constitution_0_is_death(self) -> None:
        self.play("camp Ada:wilderness_days=14 con_lost=13", "1",
                  "Ada+dead Ada.hp=10 Ada.fatigue=0 stock.ration=1")
        self.play("travel Ada:wilderness_days=14 con_lost=10 ability_damage.con=3 --days 3", "1",
                  "Ada+dead Ada.wilderness_days=15 Bo.wilderness_days=3")
        self.play("camp Ada:ability_damage.con=14", "", "Ada+dead Ada.hp=10")
        self.play("camp Ada:wilderness_days=14 con_lost=13 watch Bo:blessing=Ada", "1",
                  "Ada~blessed rota=@480")

    def test_lodging_restores_constitution(self) -> None:
        for lodging, left in [("basic", 4), ("comfortable", 3), ("lavish", 2)]:
            self.play(f"town Ada:con_lost=5 --lodging {lodging}", "", f"Ada.con_lost={left} Ada.town_days=1")
        self.play("town Ada:con_lost=2 ability_damage.con=3 --lodging lavish", "",
                  "Ada.con_lost=0 Ada.ability_damage.con=1")

    def test_five_days_in_a_row_clear_the_counter(self) -> None:
        self.play("town Ada:wilderness_days=9 --days 4", "", "Ada.wilderness_days=9 day=4")
        self.play("town Ada:wilderness_days=9 --days 5", "", "Ada.wilderness_days=0")
        self.play("town Ada:wilderness_days=9 town_days=4", "", "Ada.wilderness_days=0")

    def test_a_night_in_town_is_a_rest_without_a_ration(self) -> None:
        self.play("town Ada:fatigue=6 +incapacitated +limber", "",
                  "Ada.hp=16 Ada.fatigue=0 Ada~incapacitated Ada~limber "
                  "recharged.Ada=short,long stock.ration=2")


class Rest(Ashkrim):
    def test_healing(self) -> None:
        self.play("camp Ada:fatigue=4 temp_hp=2", "",
                  "Ada.hp=16 Ada.fatigue=0 recharged.Ada=short,long stock.ration=0")
        self.play("camp Ada:con=7 Bo:con=22", "", "Ada.hp=14 Bo.hp=18")
        self.play("camp Ada:hp=38 Bo:con_lost=3", "", "Ada.hp=40 Bo.hp=14 Bo.con_lost=3")
        self.seat(hero("Ada", hit_dice=dice(d6=5, d12=0)), ration=1)
        self.play("camp", "", "Ada.hp=18 Ada.hit_dice.d12=0")

    def test_one_point_of_the_worst_damage_heals(self) -> None:
        self.play("camp Ada:ability_damage.str=1 ability_damage.cha=2", "",
                  "Ada.ability_damage.str=1 Ada.ability_damage.cha=1")
        self.play("camp Ada:ability_damage.wis=2 ability_damage.dex=2", "",
                  "Ada.ability_damage.dex=1 Ada.ability_damage.wis=2")

    def test_it_takes_a_ration(self) -> None:
        self.play("camp stock:ration=1", "", "Ada.hp=16 Bo.hp=10 Bo.fatigue=1")
        self.play("camp Bo:gear.ration=1", "", "Bo.gear.ration=0 stock.ration=1")
        self.play("camp stock:ration=0 Bo:gear.ration=2 Ada:ability_damage.str=1", "",
                  "Ada.fatigue=1 Ada.ability_damage.str=1 recharged.Ada= Bo.gear.ration=1")

    def test_fatigue_grows_to_incapacity(self) -> None:
        self.play("camp Ada:stay-up fatigue=4", "", "Ada.fatigue=5 Ada~incapacitated stock.ration=1")
        self.play("camp Ada:stay-up fatigue=5", "", "Ada.fatigue=6 Ada+incapacitated")
        self.play("camp stock:ration=0 --days 8", "", "Ada.fatigue=6 Ada+incapacitated")
        self.play("camp Ada:fatigue=6 +incapacitated rest", "", "Ada.fatigue=0 Ada~incapacitated")
        self.play("camp Ada:fatigue=6 all:watch", "", "skipped=Ada:watch rota=Bo@240,@480")
        self.fails(1, "camp Ada:fatigue=6 prayer", "camp Ada:+incapacitated forage")

    def test_fatigue_lowers_checks_but_not_yields(self) -> None:
        self.play("camp Ada:fatigue=3 forage", "15,4", "totals=12 stock.ration=4")
        self.play("camp stock:healing-kit=1 Ada:fatigue=2 wound-care", "14,5", "totals=12 Ada.hp=21")

    def test_three_tasks_and_rest_is_one(self) -> None:
        self.play("camp Ada:prayer meditation rest", "", "Ada.hp=16")
        self.play("camp Ada:prayer prayer undisturbed", "", "Ada.hp=16 Ada.conditions=guided")
        self.play("camp Ada:prayer meditation forage", "1", "Ada.hp=10 Ada.fatigue=1 stock.ration=1",
                  says="not sleep")
        self.play("camp Ada:prayer meditation calisthenics stay-up", "", "Ada.fatigue=1 Ada+limber")
        self.play("camp Ada:prayer meditation all:calisthenics", "", "Ada.hp=16 Ada~limber Bo+limber")
        self.fails(1, "camp Ada:prayer meditation calisthenics watch", "camp Ada:prayer prayer forage rest",
                   "camp Ada:rest stay-up", "camp --hours 7")


class Night(Ashkrim):
    def test_danger_sets_the_checks(self) -> None:
        for danger, count in [("unsafe", 2), ("risky", 4), ("deadly", 8)]:
            self.play(f"camp --danger {danger}", ",".join("2" * count), "encounters= Ada.hp=16")
        self.play("camp --danger unsafe --hours 9", "2,2,2", "sides=6,6,6")

    def test_with_no_watch_all_are_surprised(self) -> None:
        self.play("camp --danger unsafe", "2,1,10,9", "encounters=6 surprised=Ada,Bo Ada.hp=16 Bo.fatigue=1")

    def test_the_watcher_whose_shift_it_falls_in_or_ends_rolls_at_once(self) -> None:
        self.play("camp Bo:watch Ada:watch --danger risky --interruptions 0", "2,1,7,1,8,1,9",
                  "rota=Bo@240,Ada@480 encounters=4,6,8 checkers=Bo,Ada,Ada totals=7,8,9 dcs= surprised=")
        self.play("camp Ada:watch Bo:watch Ada:watch", "", "rota=Ada@160,Bo@320,Ada@480 Ada.hp=16")

    def test_each_interruption_is_harder(self) -> None:
        self.play("camp --interruptions 3", "10,10,10,11,12",
                  "dcs=12,13,12,13,14 Ada.fatigue=1 Bo.hp=16 stock.ration=0")
        self.play("camp --danger unsafe", "1,1,10,11,9", "dcs=12,13,12 Ada.hp=16 Bo.hp=10")
        self.play("camp --interruptions 1 Ada:saves.con=9", "9,10", "totals=11,12")

    def test_only_affected_sleepers_check(self) -> None:
        self.play("camp --danger unsafe Ada:watch Bo:undisturbed", "1,7,2,10", "Ada.hp=16 Bo.hp=16")
        self.play("camp --interruptions 1 Ada:stay-up", "10", "checkers=Bo")

    def test_fights_hurt_in_order_before_the_rest_heals(self) -> None:
        self.play("camp --danger unsafe Ada:hp=40 --encounter 'Ada:hp-=9 Bo:+poisoned' --encounter Ada:hp-=1",
                  "1,1,20,20,20,20", "Ada.hp=36 Bo+poisoned")
        self.play("camp --danger unsafe --encounter Ada:+dead", "1,1,20,20",
                  "surprised=Ada,Bo,Bo Ada.hp=10 stock.ration=1")
        self.play("camp --danger unsafe --encounter 'Ada:hp-=4 stressful=no'", "1,2", "Ada.hp=12 dcs=")
        self.play("camp --interruptions 1 --encounter Ada:hp-=4", "10,10", "Ada.hp=12")
        self.play("camp --encounter Ada:hp-=4", "", "Ada.hp=16", says="not used")
        self.fails(2, "camp --encounter Ada:fatigue=1", "camp --encounter Zed:hp-=1",
                   "town --encounter Ada:hp-=1")


class Fire(Ashkrim):
    def test_wood(self) -> None:
        self.play("camp stock:firewood=2", "", "stock.firewood=1", says="near distance for 8 hours")
        self.play("camp stock:firewood=2 Ada:watch", "", says="the watch tends it")
        self.play("camp stock:torch=3", "", "stock.torch=3", says="no fire")
        self.play("camp stock:firewood=2 --fire none", "", "stock.firewood=2")

    def test_torches(self) -> None:
        self.play("camp stock:torch=4 firewood=1 --fire torches", "", "stock.torch=1 stock.firewood=1",
                  says="be moved")
        self.play("camp stock:torch=5 --fire torches --extra-torches 2", "", "stock.torch=0", says="16 hours")
        self.play("camp stock:torch=2 firewood=1 --extra-torches 1", "", "stock.torch=1", says="12 hours")
        self.play("camp stock:torch=2 all:gear.torch=1 --fire torches", "",
                  "Ada.gear.torch=0 Bo.gear.torch=0 stock.torch=1")
        self.play("camp stock:torch=5 --fire torches --days 2", "", "stock.torch=2", says="no fire")
        self.fails(1, "camp stock:torch=2 --fire torches",
                   "camp stock:torch=3 --fire torches --extra-torches 1")

    def test_cooking(self) -> None:
        cook = "camp stock:cooking-kit=1 firewood=1"
        self.play(f"{cook} ration=1 Ada:cook", "12",
                  "dcs=12 Ada.hp=16 Bo.hp=16 stock.ration=0 stock.cooking-kit=1")
        self.play(f"{cook} Ada:cook", "11", "Ada.hp=16 Bo.fatigue=1 stock.ration=0")
        self.play(f"{cook} Ada:cook stay-up --days 2", "12", "stock.ration=0 Bo.hp=22")
        self.play(f"{cook} firewood=0 Ada:cook forage=fuel", "9,12", "stock.ration=1 stock.firewood=0")
        self.play(f"{cook} firewood=0 Ada:cook forage=fuel", "8", "skipped=Ada:cook")
        self.play(f"{cook} ration=0 Ada:cook forage", "11", "skipped=Ada:cook")
        self.fails(1, "camp stock:firewood=1 Ada:cook")

    def test_servings_go_first_to_those_who_carry_no_ration(self) -> None:
        self.seat(hero("Ada", gear={"ration": 3}), hero("Bo", gear={"ration": 1}), hero("Cy"), firewood=1)
        self.play("camp Ada:gear.cooking-kit=1 cook", "12",
                  "Ada.gear.ration=2 Bo.gear.ration=0 Ada.hp=16 Cy.hp=16")


class Tasks(Ashkrim):
    def test_wound_care(self) -> None:
        kit = "camp stock:healing-kit=1"
        self.play(f"{kit} Ada:wound-care=Bo Bo:hit_dice=5d12", "12,11", "dcs=12 Bo.hp=31 stock.healing-kit=1")
        self.play(f"{kit} Ada:wound-care con=6 stay-up", "12,3", "Ada.hp=13 Ada.hit_dice=5d8")
        self.play(f"{kit} Ada:wound-care", "11", "Ada.hp=16")
        self.play(f"{kit} Ada:wound-care wound-care", "12,1,12,2", "Ada.hp=23")
        self.fails(1, "camp Ada:wound-care", "camp Bo:gear.healing-kit=1 Ada:wound-care",
                   f"{kit} Ada:wound-care=Ada,Bo",
                   f"{kit} Bo:+dead Ada:wound-care=Bo")

    def test_chirurgery(self) -> None:
        self.seat(hero("Ada", gear={"Healer's Kit": 1}, skills={"Lore: Medicine": 3}), hero("Bo"),
                  hero("Cy", hit_dice="d4"))
        self.play("camp Ada:chirurgery=Cy,Bo", "12,4,7", "dcs=15 sides=4,8 Ada.hp=10 Bo.hp=19 Cy.hp=16")
        self.play("camp Ada:chirurgery=Cy,Bo", "11", "Bo.hp=10 Cy.hp=10")
        self.fails(1, "camp Ada:chirurgery=Bo", "camp Ada:chirurgery=Bo,Bo", "camp Ada:chirurgery=Ada,Bo",
                   "camp Bo:chirurgery=Ada,Cy")

    def test_snuff_box(self) -> None:
        night = "camp stock:pipe-weed=2 --danger unsafe --interruptions 0"
        self.play(f"{night} Ada:saves.con=4 snuff-box watch", "8,1,5,2",
                  "dcs=12 totals=12,7 stock.pipe-weed=1")
        self.play(f"{night} Ada:snuff-box=pipe-weed watch", "9,1,5,2", "totals=11,5 stock.pipe-weed=1")
        self.play(f"{night} Ada:snuff-box Bo:watch", "10,1,5,2", "totals=12,5")
        self.play(f"{night} Ada:snuff-box watch --days 2", "10,2,2,1,1,5,2",
                  "totals=12,3,5 stock.pipe-weed=0")
        self.fails(1, "camp Ada:snuff-box", "camp stock:pipe-weed=1 Ada:snuff-box Bo:snuff-box")

    def test_boons_that_need_something(self) -> None:
        self.play("camp stock:alcohol=2 Ada:revelry", "", "Ada+heartened Bo~heartened stock.alcohol=1")
        self.play("camp stock:alcohol=1 all:revelry", "", "Ada+heartened skipped=Bo:revelry")
        self.play("camp stock:weapon-kit=1 all:hone-weapons", "",
                  "Ada+honed-weapon Bo+honed-weapon stock.weapon-kit=1")
        self.play("camp stock:armor-kit=1 Ada:armor_bonus=4 all:maintain-armor", "",
                  "Ada+maintained-armor skipped=Bo:maintain-armor stock.armor-kit=1")
        self.assertIn("4 less damage",
                      self.rest("camp", "stock:armor-kit=1", "Ada:armor_bonus=4", "maintain-armor"))
        self.fails(1, "camp Ada:revelry", "camp Ada:hone-weapons", "camp Ada:armor_bonus=4 maintain-armor",
                   "camp stock:armor-kit=1 Ada:maintain-armor")

    def test_boons_that_need_nothing(self) -> None:
        for task, boon in [("calisthenics", "limber"), ("tactical-planning", "prepared"),
                           ("prayer", "guided"),
                           ("weapon-practice", "practiced"), ("meditation", "centered")]:
            self.play(f"camp Ada:{task}", "", f"Ada.conditions={boon} Bo~{boon}")

    def test_boons_last_one_day(self) -> None:
        boons = ("+heartened +honed-weapon +maintained-armor +limber +prepared +practiced +centered "
                 "+guided +blessed +inspired-by-tale")
        for procedure in ["camp", "travel", "town"]:
            self.play(f"{procedure} Ada:+poisoned {boons}", "", "Ada.conditions=poisoned")
        self.play("camp Ada:+guided prayer", "", "Ada.conditions=guided")

    def test_blessing(self) -> None:
        self.play("camp Ada:wis=14 blessing=Bo", "13", "dcs=15 Bo+blessed Ada~blessed")
        self.play("camp Ada:blessing Bo:blessing", "15,14", "Ada+blessed Bo~blessed")

    def test_spin_yarn(self) -> None:
        self.play("camp Ada:skills.Perform=2 'spin-yarn=wolves, and worse'", "13",
                  "dcs=15 Ada+inspired-by-tale Bo+inspired-by-tale")
        self.play("camp Ada:cha=12 spin-yarn", "13", "totals=14 Bo~inspired-by-tale")

    def test_conceal_camp(self) -> None:
        self.play("camp all:conceal-camp Ada:dex=16 --environment desert", "10,10", "totals=13,12 dcs=")
        for environment in ["urban", "dungeon"]:
            self.play(f"camp Bo:conceal-camp --danger safe --environment {environment}", "10", "totals=10")
        self.play("camp all:conceal-camp --danger unsafe --interruptions 0", "15,3,1,2",
                  says="concealment is 15")

    def test_set_traps(self) -> None:
        trapper = "camp Ada:skills.survival=1 dex=16 set-traps"
        for environment, total in [("swamp", 11), ("urban", 13), ("dungeon", 13)]:
            self.play(f"{trapper} --danger safe --environment {environment}", "10", f"totals={total} dcs=")
        self.play(f"{trapper} --danger unsafe --interruptions 0", "10,1,2", says="traps total 11")

    def test_forage(self) -> None:
        for environment, dcs in [("forest", "12,9"), ("plains", "12,15"), ("hills", "15,12"),
                                 ("swamp", "15,15"),
                                 ("mountains", "18,15"), ("urban", "15,12")]:
            self.play(f"camp Ada:forage forage=fuel --environment {environment}", "1,1", f"dcs={dcs}")
        self.play("camp Ada:forage=food forage=fuel --environment desert", "18,3",
                  "dcs=18 stock.ration=3 skipped=Ada:forage")
        self.play("camp Ada:forage forage=fuel --environment dungeon", "2,2,2,2",
                  "skipped=Ada:forage,Ada:forage")
        self.play("camp Ada:forage=fuel --fire none", "9", "stock.firewood=1")

    def test_dice_go_step_by_step_then_in_file_order_then_as_asked(self) -> None:
        self.play("camp Bo:spin-yarn forage Ada:set-traps blessing wilderness_days=14", "20,1,2,3,4",
                  "checkers=Ada,Bo,Ada,Ada,Bo dcs=12,12,15,15 totals=22,1,2,3,4")

"""How a command line is split into flags and words, and that help and completion agree with that."""

import re

from support import CommandTest


class CommandLineTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.rest("init", "--example", "--rules", "ashkrim")

    def test_help_completion_and_the_parser_know_the_same_flags(self) -> None:
        listed = self.rest("--help").split("Commands:\n")[1].split("\n\n")[0]
        names = re.findall(r"^  (\w+)", listed, re.MULTILINE)
        self.assertIn("status", names)
        for name in [*names, "camp"]:
            page = self.rest("help", name).split("Usage:")[1]
            flags = re.findall(r"^  (?:-\w, )?(--[\w-]+)", page, re.MULTILINE)
            self.assertCountEqual(self.rest("completion", "--line", f"rest {name} -").split(), flags)
            for flag in flags:
                self.assertRegex(self.error(2, name, f"{flag}="), f"{flag} (needs a value|takes yes or no)")

    def test_a_slip_gets_a_suggestion(self) -> None:
        for line, meant in (("stauts", "status"), ("cmap", "camp"), ("status --jsn", "--json"),
                            ("camp --seasn winter", "--season"), ("odds camp --seasn winter", "--season"),
                            ("camp -save", "--save"), ("camp Mara:hp=1 -save", "--save"),
                            ("rules lst", "list")):
            self.assertIn(f"did you mean '{meant}'?", self.error(2, *line.split()))

    def test_what_is_missing_or_left_over_is_named(self) -> None:
        for line, message in (("camp --seed", "--seed needs a value"), ("camp --season", "--season needs a"),
                              ("status x", "'x' is not expected"), ("rules list x", "'x' is not expected"),
                              ("status ++", "'++' is not expected"), ("status -- -h", "'-h' is not expected"),
                              ("status status", "'status' is not expected"),
                              ("odds --season winter camp", "a procedure comes first")):
            self.assertIn(message, self.error(2, *line.split()))

    def test_flags_hold_on_both_sides_of_a_removal(self) -> None:
        def kept(line: str) -> str:
            return self.rest(*line.split()).splitlines()[-1].split(" --save")[0]

        self.assertEqual(kept("camp --seed 9 --season winter Mara:+fatigued -fatigued --hours 9 --seed 2"),
                         "  rest camp --hours=9 --season=winter --seed 2")

    def test_a_built_in_flag_hides_an_input_of_its_name(self) -> None:
        self.write("house.json", {"extends": "ashkrim", "inputs": {"if-state": {"is": "flag"}}})
        words = ["camp", "--rules", "house.json", "--season", "winter"]
        self.rest(*words)
        self.assertIn("have changed", self.error(1, *words, "--if-state", "0"))

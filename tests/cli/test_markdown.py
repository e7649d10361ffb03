"""--markdown on each command that takes it. How each block is written is in unit/render_test.cpp."""

from support import CommandTest

NAME = "*Ann* <b>"
CALLS = (["long", "all:hp=3"], ["long", "--days", "3"], ["edit", "all:hp=3", "-n"], ["status"],
         ["odds", "long", "all:hp=3", "--trials", "10"])


class MarkdownTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("party.json", {"name": NAME, "rules": "obscured", "characters": [
            {"name": NAME, "hp": 5, "max_hp": 10, "conditions": ["poisoned"]}]})

    def test_names_are_escaped_outside_tables(self) -> None:
        for call in CALLS:
            with self.subTest(call):
                text = self.rest(*call, "--markdown")
                self.assertRegex(text, r"^###? ")
                prose = "".join(text.split("```\n")[::2])
                self.assertIn(r"\*Ann\* \<b>", prose)
                self.assertNotIn(NAME, prose)

    def test_only_the_report_goes_to_standard_output(self) -> None:
        for flag, said in (("--dry-run", "Not saved"), ("--save", "Saved")):
            done = self.call("long", "--markdown", flag)
            self.assertNotIn(said, done.stdout)
            self.assertIn(said, done.stderr)
        self.assertNotIn("##", self.rest("log", "1"))

    def test_json_as_well_is_refused(self) -> None:
        before = self.files()
        for call in (*CALLS, ["long", "--save"]):
            self.assertIn("give only one", self.error(2, *call, "--markdown", "--json"))
        self.assertEqual(self.files(), before)

    def test_help_and_completion_offer_it(self) -> None:
        for command in ("long", "edit", "status", "odds"):
            self.assertIn("--markdown", self.rest(command, "--help"))
            self.assertIn("--markdown", self.rest("completion", "--line", f"rest {command} --mark"))

"""A command that is offered acts on the party that it was offered for, and a flag means what it says."""

import json
import shlex
import subprocess
from typing import Any

from support import REST, CommandTest

ANN: dict[str, Any] = {"name": "Ann", "level": 2, "hp": 1, "max_hp": 30, "hit_dice": "2d8"}
PARTY: dict[str, Any] = {"rules": "5e-2014", "characters": [{**ANN, "abilities": {"con": 10}}]}


def last_command(output: str) -> list[str]:
    """The words after `rest` in the output's last line."""
    words = shlex.split(output.splitlines()[-1])
    return words[words.index("rest") + 1:]


class Switches(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("house.json", {"extends": "5e-2014", "inputs": {"cosy": {"is": "flag"}}})
        self.write("party.json", {**PARTY, "rules": "house.json"})

    def test_a_bad_value_is_a_usage_error(self) -> None:
        for *words, switch in (["long", "--save"], ["long", "--dry-run"], ["long", "--json"],
                               ["long", "--cosy"], ["edit", "Ann:hp=2", "--save"], ["batch", "--save"],
                               ["import", "a.json", "--save"], ["init", "--example"], ["undo", "--help"]):
            for value in "never", "", "banana", "{}":
                self.assertIn(f"{switch} takes yes or no", self.error(2, *words, f"{switch}={value}", switch))

    def test_an_empty_value_does_not_take_the_next_argument(self) -> None:
        self.assertIn("--only needs a value", self.error(2, "long", "--only=", "Ann", "--save"))

    def test_no_means_no(self) -> None:
        for words in ["long"], ["edit", "Ann:hp=2"]:
            self.assertFalse(self.result(*words, "--save=no")["saved"])
        self.assertTrue(self.result("long", "--save=yes")["saved"])


class Remedies(CommandTest):
    def test_the_fix_edits_the_party_that_needs_it(self) -> None:
        other = self.write("party.json", PARTY).read_bytes()
        cases: list[tuple[dict[str, Any], str]] = [({"rules": "5e-2024"}, "5e-2024"), ({}, "5e-2014")]
        for own_rules, after in cases:
            north = self.write("north.json", {**own_rules, "characters": [ANN]})
            message = self.error(3, "short", "Ann:heal=1", "-p", "north.json", "--rules", "5e-2014")
            self.rest(*last_command(message.replace("=N", "=12")))
            fixed = json.loads(north.read_bytes())
            self.assertEqual((fixed["characters"][0]["abilities"], fixed["rules"]), ({"con": 12}, after))
        self.assertEqual(self.party_path.read_bytes(), other)

    def test_every_offer_names_the_party(self) -> None:
        self.write("north.json", {"rules": "5e-2014", "characters": [ANN]})
        for words in (["long", "--colour"], ["edit"], ["odds"], ["log", "9"], ["undo"], ["rules", "new"],
                      ["edit", "Ann:hp=2"], ["undo"], ["log"], ["redo"], ["edit", "Ann:hp=3", "-n"]):
            done = self.call(*words, "-p", "north.json")
            self.assertEqual(last_command(done.stdout or done.stderr)[-2:], ["-p", "north.json"], words)
        self.assertEqual(last_command(self.error(3, "long", "-p", "south.json")),
                         ["init", "--example", "-p", "south.json"])
        answer = self.call("batch", "-p", "north.json", stdin='{"procedure": "short", "words": "Ann:heal=1"}')
        self.assertEqual(last_command(json.loads(answer.stdout)["error"]["message"]),
                         ["edit", "Ann:con=N", "-p", "north.json"])


class Keeping(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("house.json", {"extends": "5e-2014"})
        self.write("party.json", {**PARTY, "rules": "house.json"})

    def test_it_works_once_and_again_after_an_undo(self) -> None:
        for words in ["long"], ["edit", "party:+Bo", "hp=1/2", "-n"]:
            keep = last_command(self.rest(*words))
            self.rest(*keep)
            kept = self.party_path.read_bytes()
            self.assertIn("have changed", self.error(1, *keep))
            self.rest("undo")
            self.rest(*keep)
            self.assertEqual(self.party_path.read_bytes(), kept)

    def test_it_is_refused_after_a_change_to_the_party_or_the_rules(self) -> None:
        keep = last_command(self.rest("long"))
        self.rest("edit", "Ann:hp=2")
        self.error(1, *keep)
        self.rest("undo")
        self.write("house.json", {"extends": "5e-2024"})
        self.error(1, *keep)

    def test_a_switch_of_system_is_mentioned(self) -> None:
        offer = self.rest("long", "--rules", "obscured")
        self.assertIn("and switch the party from house.json to obscured:", offer)
        self.assertIn("Saved, and the party now uses obscured.", self.rest(*last_command(offer)))
        self.assertNotIn("switch", self.rest("long", "--rules", "obscured"))


class RuleFiles(CommandTest):
    """The party is in north/, and the working folder has a house.json that is not its own."""

    def setUp(self) -> None:
        super().setUp()
        (self.folder / "north").mkdir()
        self.write("north/house.json", {"extends": "5e-2014"})
        self.write("north/party.json", {**PARTY, "rules": "house.json"})
        self.write("house.json", "not these")

    def test_a_link_finds_them_beside_the_party(self) -> None:
        self.party_path.symlink_to("north/party.json")
        self.assertEqual(self.result("long")["party"]["characters"][0]["hp"], 30)
        self.rest("batch", stdin='{"procedure": "long"}')
        self.write("other.json", {"extends": "obscured"})
        self.assertEqual(self.result("edit", "--rules", "other.json")["party"]["rules"], "../other.json")
        self.rest("long", "-p", "north/party.json")

    def test_a_result_finds_them_wherever_it_goes(self) -> None:
        for first in "short", "status":
            result = self.rest(first, "--json", "-p", "north/party.json")
            again = self.rest("short", "--json", "-p", "-", stdin=result)
            self.write("result.json", again)
            self.assertEqual(self.result("long", "-p", "result.json")["party"]["characters"][0]["hp"], 30)
            self.rest("batch", stdin=json.dumps({"procedure": "long", "party": json.loads(result)}))
            subprocess.run([REST, "long", "-p", "-"], cwd="/", input=again.encode(), check=True,
                           stdout=subprocess.DEVNULL)

    def test_a_result_may_move_with_its_rules(self) -> None:
        self.write("north/result.json", self.rest("short", "--json", "-p", "north/party.json"))
        (self.folder / "north").rename(self.folder / "south")
        self.assertEqual(self.result("long", "-p", "south/result.json")["party"]["characters"][0]["hp"], 30)

"""Past each limit comes a refusal that names it, and nothing changes."""

import json
import unittest

from support import CommandTest

MIB = 1 << 20


def party(count: int = 1, **more: object) -> dict[str, object]:
    return {"rules": "obscured", "characters": [
        {"name": f"c{index}", "hp": 1, "max_hp": 2, **more} for index in range(count)]}


class LimitsTest(CommandTest):
    def test_a_file_may_fill_its_limit_and_no_more(self) -> None:
        text = json.dumps(party())
        self.write("party.json", text.ljust(16 * MIB + 1))
        for command in (["status"], ["long", "--save"], ["edit", "c0:hp=2"]):
            self.assertIn("limit of 16 MiB", self.error(3, *command))
        self.write("party.json", text[:-1].ljust(16 * MIB - 1) + "}")
        self.assertIn("limit of 16 MiB", self.error(4, "edit", "c0:gear.rope=1"))

    def test_a_rule_file_and_an_import_have_limits_of_size(self) -> None:
        self.write("party.json", party())
        self.write("big.json", " " * (16 * MIB + 1))
        self.assertIn("limit of 16 MiB", self.error(3, "status", "--rules", "big.json"))
        self.write("big.json", " " * (64 * MIB + 1))
        self.assertIn("limit of 64 MiB", self.error(3, "import", "big.json"))

    def test_a_batch_line_that_is_too_long_does_not_stop_the_next(self) -> None:
        self.write("party.json", party())
        done = self.call("batch", stdin="x" * (16 * MIB + 1) + '\n{"procedure": "long"}\n')
        first, second = map(json.loads, done.stdout.splitlines())
        self.assertIn("16 MiB", first["error"]["message"])
        self.assertEqual(second["party"]["day"], 1)

    def test_values(self) -> None:
        self.write("party.json", "[" + "0," * 2_000_000 + "0]")
        self.assertIn("limit of 2000000 values", self.error(3, "status"))

    def test_nesting(self) -> None:
        def nested(depth: int) -> object:
            return {**party(), "notes": json.loads("[" * (depth - 1) + "]" * (depth - 1))}

        self.write("party.json", nested(64))
        self.rest("status")
        self.write("party.json", nested(65))
        self.assertIn("limit of 64", self.error(3, "status"))

    def test_characters(self) -> None:
        self.write("party.json", party(10_001))
        self.assertIn("the limit is 10000", self.error(3, "status"))
        self.write("party.json", party(10_000))
        self.assertIn("limit of 10000 characters", self.error(2, "edit", "party:+Ann", "hp=1/1"))

    def test_names_still_match_after_many_leave_and_join(self) -> None:
        self.write("party.json", party(200))
        leaving = [f"party:-c{index}" for index in (199, *range(0, 198, 2))]
        after = self.result("edit", *leaving, "party:+c0", "hp=5/5", "c197:hp=2")["party"]
        hp = {each["name"]: each["hp"] for each in after["characters"]}
        stayed = {f"c{index}": 1 for index in (*range(1, 197, 2), 198)}
        self.assertEqual(hp, stayed | {"c197": 2, "c0": 5})

    def test_days(self) -> None:
        self.write("party.json", party(11))
        self.assertIn("limit of 100000", self.error(2, "long", "--days", "100001"))
        self.assertIn("up to 90909 days at a time", self.error(2, "long", "--days", "100000"))
        self.write("party.json", party() | {"day": 1_000_000})
        self.assertIn("past day 1000000", self.error(2, "long"))

    def test_a_long_run_counts_every_day_once(self) -> None:
        self.write("party.json", party())
        for days in (999, 1000, 1001, 3500):
            self.assertEqual(self.result("long", "--days", str(days))["party"]["day"], days)

    def test_numbers_and_dice(self) -> None:
        self.write("party.json", party(max_hp=1_000_001))
        self.assertIn("from 0 to 1000000", self.error(3, "status"))
        self.write("party.json", party(resources={"wand": {"max": 1, "regain": "1001d6"}}))
        self.assertIn("up to 1000 dice", self.error(3, "status"))
        self.write("party.json", party())
        self.assertIn("up to 1000000", self.error(2, "edit", "c0:hp+=1000001"))

    def test_edits_and_activities(self) -> None:
        self.write("party.json", party(1000))
        self.assertIn("limit of 250000", self.error(2, "edit", *["all:hp+=1"] * 251))

    def test_formulas(self) -> None:
        self.write("party.json", party())
        for formula, limit in (("1001d6", "1000"), ("(" * 65 + "1" + ")" * 65, "limit of 64"),
                               ("max(" + "hp, " * 2000 + "1)", "limit of 2000")):
            self.write("house.json", {"extends": "obscured", "steps": {
                "extra": {"after": "sleep", "do": [{"raise": "hp", "by": formula}]}}})
            self.assertIn(limit, self.error(3, "status", "--rules", "house.json").splitlines()[0])

    def test_entries_and_extends(self) -> None:
        self.write("party.json", party())
        self.write("house.json", {"conditions": {f"c{n}": {"text": "."} for n in range(1001)}})
        self.assertIn("limit of 1000", self.error(3, "status", "--rules", "house.json"))
        for depth in range(17):
            self.write(f"{depth}.json", {"extends": f"{depth - 1}.json" if depth else "obscured"})
        self.assertIn("limit of 16", self.error(3, "status", "--rules", "16.json"))


if __name__ == "__main__":
    unittest.main()

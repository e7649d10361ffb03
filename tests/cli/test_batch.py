"""rest batch: order, bad lines, campaigns and pipes."""

import json
import select
import subprocess
from typing import Any

from support import REST, ROOT, CommandTest

PARTY = {"rules": "5e-2014", "day": 0, "characters": [
    {"name": "Ann", "level": 3, "hp": 2, "max_hp": 30, "hit_dice": "d8", "abilities": {"con": 12}}]}
WOUND = {"procedure": "edit", "words": ["Ann:hp-=1"]}


def lines(*requests: object) -> str:
    return "".join((each if isinstance(each, str) else json.dumps(each)) + "\n"
                   for each in requests)


def hp(answer: Any) -> Any:
    return answer["party"]["characters"][0]["hp"]


class BatchTest(CommandTest):
    def answers(self, text: str, *flags: str, code: int = 0) -> list[Any]:
        done = self.call("batch", *flags, stdin=text)
        self.assertEqual((done.returncode, done.stderr), (code, ""), done.stdout[:500])
        return [json.loads(line) for line in done.stdout.splitlines()]

    def start(self, *flags: str) -> "subprocess.Popen[bytes]":
        process = subprocess.Popen([REST, "batch", *flags], cwd=self.folder, bufsize=0,
                                   stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                   stderr=subprocess.PIPE, restore_signals=False)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def ask(self, process: "subprocess.Popen[bytes]", text: str) -> Any:
        assert process.stdin and process.stdout
        process.stdin.write(text.encode())
        self.assertTrue(select.select([process.stdout], [], [], 60)[0], "no answer came")
        return json.loads(process.stdout.readline())

    def test_a_line_gives_what_the_command_does(self) -> None:
        party = json.loads((ROOT / "examples" / "ashkrim.json").read_text())
        self.write("party.json", party)
        expected = self.result("camp", "Mara:watch", "--season", "winter", "--days", "3",
                               "--seed", "42", "--only", "Mara,Bran")
        request = {"procedure": "camp", "inputs": {"season": "winter"}}
        typed = {"words": ["Mara:watch"], "days": 3, "seed": 42, "only": ["Mara", "Bran"]}
        as_text = {"words": "Mara:watch", "days": "3", "seed": "42", "only": "Mara,Bran"}
        self.assertEqual(self.answers(lines(request | typed | {"party": party}, request | as_text)),
                         [expected, expected])

    def test_rolls_dice_and_rules(self) -> None:
        heal = {"procedure": "short", "words": "Ann:heal=2", "party": PARTY}
        answers = self.answers(lines(heal | {"rolls": [3, 4]}, heal | {"rolls": "3,4"},
                                     heal | {"dice": "max", "rules": "5e-2024"}))
        self.assertEqual([hp(each) for each in answers], [11, 11, 20])
        self.assertEqual(answers[2]["party"]["rules"], "5e-2024")

    def test_answers_keep_their_order_on_any_number_of_threads(self) -> None:
        self.write("party.json", PARTY)
        requests: list[dict[str, object]] = [
            {"id": n, "seed": n, "procedure": "long", "party": PARTY} for n in range(400)]
        for request in requests[::90]:
            del request["party"]
        text = lines(*requests)
        answers = self.answers(text, "--threads", "5")
        self.assertEqual([each["id"] for each in answers], list(range(400)))
        self.assertEqual([each["party"]["day"] for each in answers[::90]], [1, 2, 3, 4, 5])
        self.assertEqual(answers, self.answers(text, "--threads", "1"))

    def test_bad_lines_harm_no_other(self) -> None:
        good = {"procedure": "long", "party": PARTY}
        answers = self.answers(lines(
            good | {"id": "a", "party": {"rules": "5e-2014", "characters": 1}}, "{oops", "[]",
            good | {"sede": 1, "id": [7]}, {"id": 8}, good | {"party": None}, {"procedure": "long"},
            good | {"days": {}}, good), code=3)
        self.assertEqual([(each.get("id"), each["line"], each["error"]["code"])
                          for each in answers[:-1]],
                         [("a", 1, 3), (None, 2, 2), (None, 3, 2), ([7], 4, 2), (8, 5, 2),
                          (None, 6, 2), (None, 7, 3), (None, 8, 2)])
        self.assertIn("did you mean 'seed'", answers[3]["error"]["message"])
        self.assertIn("name one with --party", answers[6]["error"]["message"])
        self.assertEqual(hp(answers[-1]), 30)

    def test_line_ends_marks_and_blank_lines(self) -> None:
        good = json.dumps({"procedure": "long", "party": PARTY})
        self.write("in.jsonl", f"\ufeff{good}\r\n\r\n \n?\r\n{good}")
        answers = self.answers("", "in.jsonl", code=2)
        self.assertEqual([each.get("line") for each in answers], [None, 4, None])
        self.assertEqual(self.answers(""), [])
        self.assertIn("missing.jsonl", self.error(3, "batch", "missing.jsonl"))

    def test_a_line_over_the_limit_is_refused(self) -> None:
        first, second = self.answers(
            lines("x" * (17 << 20), {"procedure": "long", "party": PARTY}), code=2)
        self.assertIn("16 MiB", first["error"]["message"])
        self.assertEqual(hp(second), 30)

    def test_a_campaign_is_written_only_with_save(self) -> None:
        before = self.write("party.json", PARTY).read_bytes()
        text = lines(WOUND, {"procedure": "nap"}, {"procedure": "long"}, WOUND)
        for flags in (list[str](), ["--save"]):
            self.assertEqual(self.party_path.read_bytes(), before)
            answers = self.answers(text, *flags, code=2)
            del answers[1]
            self.assertEqual([(hp(each), each["saved"]) for each in answers],
                             [(left, bool(flags)) for left in (1, 30, 29)])
        for _ in range(3):
            self.rest("undo")
        self.assertEqual(self.party_path.read_bytes(), before)

    def test_each_line_is_saved_and_answered_before_the_next_comes(self) -> None:
        self.write("party.json", PARTY)
        process = self.start("--save")
        self.assertEqual(hp(self.ask(process, lines(WOUND) + '{"proced')), 1)
        self.assertEqual(hp(self.result("status")), 1)
        self.rest("edit", "Ann:hp=20")
        self.assertEqual(hp(self.ask(process, 'ure": "edit", "words": "Ann:hp-=1"}\n')), 19)

    def test_it_leaves_quietly_when_nobody_reads(self) -> None:
        process = self.start()
        assert process.stdin and process.stdout and process.stderr
        process.stdout.close()
        process.stdin.write(lines({"procedure": "long", "party": PARTY}).encode())
        self.assertEqual((process.wait(60), process.stderr.read()), (4, b""))

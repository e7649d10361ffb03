"""What the tests of `rest import` share."""

import copy
import json
from collections.abc import Iterator
from typing import Any

from actors import Json
from support import CommandTest


def paths_in(value: Any) -> Iterator[tuple[Any, ...]]:
    if isinstance(value, (dict, list)):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (key,)
            yield from ((key, *deeper) for deeper in paths_in(value[key]))


class ImportTest(CommandTest):
    remarks = ""

    def party(self, *actors: Json, options: tuple[str, ...] = ()) -> Any:
        names = [self.write(f"actor{n}.json", one).name for n, one in enumerate(actors)]
        done = self.call("import", *names, *options)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.remarks = done.stderr
        return json.loads(done.stdout)

    def sheet(self, exported: Json, *options: str) -> Any:
        return self.party(exported, options=options)["characters"][0]

    def pools(self, exported: Json) -> dict[str, tuple[object, ...]]:
        """Each resource as left, most and recharge."""
        return {name: (pool["left"], pool["max"], pool.get("recharge", "long"))
                for name, pool in self.sheet(exported).get("resources", {}).items()}

    def with_features(self) -> tuple[str, ...]:
        """The options for a system that has sizes and a few features."""
        self.write("house.json", {
            "format": 1, "extends": "obscured",
            "tracks": {"size": {"default": "medium", "choices": ["small", "medium", "large"]}},
            "features": {"trance": {}, "ring-of-regeneration": {}, "sustenance": {"from": "level > 14"},
                         "arcane-recovery": {"from": "level > 9"}}})
        return ("--rules", "house.json")

    def refusal(self, exported: object) -> str:
        self.write("actor.json", exported)
        message = self.error(3, "import", "actor.json", "--save")
        self.assertIn("actor.json", message)
        return message

    def check_wrong_values(self, sound: Json) -> None:
        """A wrong value in any one place gives a party that rests, or an error."""
        wrong: list[object] = [None, "text", -7, 1_000_000, [[]], {"a": {}}, 0.25]
        for number, (*parents, last) in enumerate(paths_in(sound)):
            place = broken = copy.deepcopy(sound)
            for key in parents:
                place = place[key]
            place[last] = wrong[number % len(wrong)]
            self.write("actor.json", broken)
            done = self.call("import", "actor.json")
            self.assertIn(done.returncode, (0, 3), (parents, last, done.stderr))
            if done.returncode == 0:
                self.rest("long", "-p", "-", stdin=done.stdout)

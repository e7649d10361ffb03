"""Runs the `rest` binary that the environment variable REST names, in a scratch folder."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
REST = Path(os.environ.get("REST", ROOT / "build" / "rest")).resolve()


class CommandTest(unittest.TestCase):
    """Each test starts in an empty folder of its own."""

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.party_path = self.folder / "party.json"

    def write(self, name: str, contents: object) -> Path:
        """Writes bytes or text as they are, and anything else as JSON."""
        if not isinstance(contents, (bytes, str)):
            contents = json.dumps(contents, indent=2) + "\n"
        path = self.folder / name
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    def call(self, *words: str, stdin: str = "") -> subprocess.CompletedProcess[str]:
        return subprocess.run([REST, *words], cwd=self.folder, input=stdin, capture_output=True,
                              encoding="utf-8", timeout=120, check=False)

    def rest(self, *words: str, stdin: str = "") -> str:
        """What a call that must succeed prints."""
        done = self.call(*words, stdin=stdin)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def result(self, *words: str, stdin: str = "") -> Any:
        return json.loads(self.rest(*words, "--json", stdin=stdin))

    def error(self, code: int, *words: str, stdin: str = "") -> str:
        """The message of a call that must fail with this code, print nothing and change nothing."""
        before = self.files()
        done = self.call(*words, stdin=stdin)
        self.assertEqual((done.returncode, done.stdout), (code, ""), done.stderr)
        self.assertTrue(done.stderr.startswith("rest: "), done.stderr)
        self.assertEqual(self.files(), before)
        return done.stderr

    def files(self) -> dict[Path, bytes]:
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

"""Runs the commands in the ```console blocks of README.md and docs/, and compares their output.

A page's commands run in order, each in a new shell, in one folder with a copy of examples/.
A command begins with `$ `, and goes on after a backslash or through a here-document. The lines
after it are its output, where `...` stands for any lines; with none, the output is not compared.

`test_docs.py --update [PAGE...]` rewrites the output that no longer matches.
"""

import difflib
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import textwrap
import unittest
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from support import REST, ROOT, CommandTest

GAP = "..."
# The id changes with any byte of a rule file, so pages all show the same one.
STATE = re.compile(r"(?<=--if-state )[0-9a-f]{8}")
SHOWN_STATE = "5c1e9a07"
BLOCK = re.compile(r"^(?P<indent> *)```console\n(?P<body>.*?)^(?P=indent)```$", re.M | re.S)
EXAMPLE = re.compile(
    r"""^\$\ (?P<command> (?:.*\\\n)*
                          (?: .*<<\ ?['"]?(?P<end>\w+).*\n (?:.*\n)*? (?P=end)\n | .*\n ))
        (?P<output> (?:(?!\$\ ).*\n)* )""", re.M | re.X)


@dataclass
class Example:
    command: str
    expected: list[str]
    actual: list[str]
    status: int

    def matches(self) -> bool:
        pattern = "".join(r"(?:.*\n)*" if line == GAP else re.escape(line) + "\n"
                          for line in self.expected)
        return not self.expected or re.fullmatch(pattern, joined(self.actual)) is not None

    def ended_well(self) -> bool:
        """A command may fail only to show an error. `head` may close a pipe early."""
        shows_error = joined(self.expected).startswith("rest: ")
        return shows_error or self.status in (0, 128 + signal.SIGPIPE)

    def updated(self) -> list[str]:
        """The output to show, with its gaps kept where they were."""
        if self.matches():
            return self.expected
        first, *others = [part.splitlines() for part in
                          re.split(r"^\.\.\.\n", joined(self.expected), flags=re.M)]
        if not others:
            return self.actual
        *middles, last = others
        shown, left = self.actual[:len(first)], self.actual[len(first):]
        for part in middles:
            start = likeliest_start(part, left)
            shown += [GAP, *left[start:start + len(part)]]
            left = left[start + len(part):]
        return [*shown, GAP, *left[max(0, len(left) - len(last)):]]


def joined(lines: list[str]) -> str:
    return "".join(line + "\n" for line in lines)


def likeliest_start(part: list[str], lines: list[str]) -> int:
    def likeness(start: int) -> float:
        window = lines[start:start + len(part)]
        return difflib.SequenceMatcher(None, joined(part), joined(window)).ratio()

    return max(range(len(lines)), key=likeness, default=0)


def pages() -> list[Path]:
    return [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/**/*.md"))]


class Session:
    """The folder in which one page's commands run."""

    def __init__(self, scratch: Path) -> None:
        self.folder = scratch / "table"
        shutil.copytree(ROOT / "examples", self.folder / "examples")
        for link in (scratch / "bin" / "rest", self.folder / "scripts" / "run"):
            link.parent.mkdir()
            link.symlink_to(REST)
        self.environment = {**os.environ, "LC_ALL": "C.UTF-8", "HOME": str(scratch),
                            "PATH": f"{scratch / 'bin'}{os.pathsep}{os.environ['PATH']}"}

    def run(self, block: re.Match[str]) -> Iterator[Example]:
        body = textwrap.dedent(block["body"])
        if not body.startswith("$ "):
            raise ValueError(f"a console block must begin with a command:\n{body}")
        for found in EXAMPLE.finditer(body):
            done = subprocess.run(["bash", "-o", "pipefail", "-c", found["command"]],
                                  cwd=self.folder, env=self.environment, stdin=subprocess.DEVNULL,
                                  stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                                  encoding="utf-8", timeout=120, check=False)
            yield Example(found["command"], found["output"].splitlines(),
                          STATE.sub(SHOWN_STATE, done.stdout).splitlines(), done.returncode)

    def examples(self, page: str) -> list[Example]:
        return [example for block in BLOCK.finditer(page) for example in self.run(block)]

    def updated(self, page: str) -> str:
        def rewrite(block: re.Match[str]) -> str:
            body = "".join(f"$ {each.command}{joined(each.updated())}" for each in self.run(block))
            return textwrap.indent(f"```console\n{body}```", block["indent"])

        return BLOCK.sub(rewrite, page)


class DocsTest(CommandTest):
    maxDiff = None

    def test_every_command_prints_what_its_page_shows(self) -> None:
        for number, page in enumerate(pages()):
            for example in Session(self.folder / str(number)).examples(page.read_text("utf-8")):
                with self.subTest(page=str(page.relative_to(ROOT)), command=example.command):
                    self.assertTrue(example.ended_well(), joined(example.actual))
                    if not example.matches():
                        self.assertEqual(joined(example.expected), joined(example.actual))

    def test_wrong_output_and_hidden_failures_are_caught(self) -> None:
        examples = Session(self.folder).examples(
            "```console\n$ seq 3\n1\n...\n$ seq 3\n1\n3\n$ false | cat\n"
            "$ cat <<'END'; false\nrest: no\nEND\nrest: no\n```\n")
        self.assertEqual([(each.matches(), each.ended_well()) for each in examples],
                         [(True, True), (False, True), (True, False), (True, True)])

    def test_an_update_keeps_the_gaps(self) -> None:
        page = "Text\n  ```console\n  $ seq 10 \\\n  19\n  {}\n  ...\n  {}\n  ...\n  {}\n  ```\n"
        self.assertEqual(Session(self.folder).updated(page.format("a", "15 b", "c")),
                         page.format(10, 15, 19))


def update(page: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        page.write_text(Session(Path(scratch)).updated(page.read_text("utf-8")), "utf-8")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--update"]:
        for path in [Path(name) for name in sys.argv[2:]] or pages():
            update(path)
    else:
        unittest.main()

"""What `cmake --install` gives works away from the checkout."""

import os
import subprocess
from pathlib import Path

from support import REST, ROOT, CommandTest

CMAKE = os.environ.get("CMAKE", "cmake")


class InstallTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.prefix = self.folder / "prefix"

    def output(self, *command: str | Path) -> str:
        done = subprocess.run(command, cwd=self.folder, capture_output=True, encoding="utf-8",
                              timeout=500, check=False)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def install(self, component: str) -> None:
        self.output(CMAKE, "--install", REST.parent, "--prefix", self.prefix,
                    "--component", component)

    def test_the_command_comes_with_its_data_and_completions(self) -> None:
        self.install("command")
        share = self.prefix / "share"
        copies = {share / "rest" / path.relative_to(ROOT): path
                  for folder in ("rules", "schemas") for path in ROOT.glob(f"{folder}/*.json")}
        copies |= {share / "doc/rest" / name: ROOT / name for name in ("LICENSE", "NOTICE")}
        copies[share / "man/man1/rest.1"] = ROOT / "docs/rest.1"
        for copy, original in copies.items():
            self.assertEqual(copy.read_bytes(), original.read_bytes())
        for shell, script in (("bash", "bash-completion/completions/rest"),
                              ("fish", "fish/vendor_completions.d/rest.fish"),
                              ("zsh", "zsh/site-functions/_rest")):
            self.assertEqual((share / script).read_text("utf-8"), self.rest("completion", shell))

    def test_a_program_that_embeds_the_library_prints_the_same_report(self) -> None:
        self.install("library")
        self.output(CMAKE, "-S", ROOT / "examples/embed", "-B", "embed",
                    f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.output(CMAKE, "--build", "embed")
        party = str(ROOT / "examples/party.json")
        report = self.output("embed/embed", "mental-drain", party, "long", "7")
        self.assertIn("Mara", report)
        self.assertIn(report, self.rest("long", "-p", party, "--rules", "mental-drain", "--seed=7"))

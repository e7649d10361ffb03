"""Completion: its answers, and Tab in each real shell."""

import os
import shutil

import pexpect  # type: ignore

from support import REST, ROOT, CommandTest

# What is typed before Tab, and the words that the command then gets.
TABS = {
    "rest ca": "camp",
    "rest camp --sea": "camp|--season",
    "rest camp --season w": "camp|--season|winter",
    "rest camp --danger=de": "camp|--danger=deadly",
    "rest camp Br\tpra": "camp|Bran:prayer",
    "rest camp Bran:forage=fu": "camp|Bran:forage=fuel",
    "rest camp Bran:chirurgery=Mara,To": "camp|Bran:chirurgery=Mara,Tom",
    "rest camp Sir\twat": "camp|Sir$(id):watch",
    "rest status --party par": "status|--party|party.json",
}


class CompletionTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        shutil.copy(ROOT / "examples" / "ashkrim.json", self.party_path)

    def offers(self, line: str) -> list[str]:
        return self.rest("completion", "--line", line).splitlines()

    def test_it_offers_what_this_party_and_system_have(self) -> None:
        self.assertEqual(self.offers("rest t"), ["travel", "town"])
        self.assertEqual(self.offers("rest town --lo"), ["--lodging"])
        self.assertEqual(self.offers("rest camp --lo"), [])
        self.assertEqual(self.offers("rest odds camp --tr"), ["--trials"])
        self.assertEqual(self.offers("rest camp --only Mara,B"), ["Mara,Bran"])
        self.assertEqual(self.offers("rest edit 'Tom:fa"), ["Tom:fatigue="])
        self.assertEqual(self.offers("rest edit setting:season=w"), ["setting:season=winter"])
        self.assertEqual(self.offers("rest rules schema p"), ["party"])

    def test_a_gms_own_procedures_and_inputs_are_offered(self) -> None:
        self.write("own.json", {"inputs": {"mood": {"default": "calm", "choices": ["calm", "grim"]}},
                                "procedures": {"nap": {"steps": ["doze"]}},
                                "steps": {"doze": {"when": "mood == 'calm'", "do": [{"raise": "hp"}]}}})
        self.assertEqual(self.offers("rest nap --rules own.json --mood g"), ["grim"])
        self.rest("edit", "--rules", "own.json")
        self.assertEqual(self.offers("rest na"), ["nap"])

    def test_a_broken_party_only_offers_less(self) -> None:
        self.write("party.json", "{")
        self.assertEqual(self.offers("rest camp all:pra"), ["all:prayer"])

    def press_tabs(self, shell: list[str], setup: str) -> None:
        """A stand-in for `rest` passes completion on, and prints the words of any other call."""
        self.rest("edit", "Odo:name=Sir $(id)")
        self.write("rest", f'#!/bin/sh\n[ "$1" != completion ] || exec "{REST}" "$@"\n'
                           'IFS="|"; echo "got <$*>"\n').chmod(0o755)
        environment = {**os.environ, "PATH": f"{self.folder}:{os.environ['PATH']}", "TERM": "xterm",
                       "HOME": str(self.folder / "home")}
        # Fish would spend a while making completions from manual pages, if this were missing.
        (self.folder / "home/.local/share/fish/generated_completions").mkdir(parents=True)
        terminal = pexpect.spawn(shell[0], shell[1:], cwd=str(self.folder), env=environment,
                                 encoding="utf-8", timeout=60, dimensions=(24, 200))
        self.addCleanup(terminal.close, force=True)
        terminal.sendline(f"{setup}; rest ready")
        terminal.expect_exact("got <ready>")
        for typed, words in TABS.items():
            terminal.sendline(typed + "\t")
            terminal.expect(r"got <(.*?)>")
            self.assertEqual(terminal.match.group(1), words)

    def test_bash(self) -> None:
        self.press_tabs(["bash", "--norc"], "source <(rest completion bash)")

    def test_zsh(self) -> None:
        self.press_tabs(["zsh", "-f"], "autoload compinit; compinit -uD; source <(rest completion zsh)")

    def test_fish(self) -> None:
        self.press_tabs(["fish"], "rest completion fish | source")

"""Saving, undoing and the log, through the command."""

import json
import os
import resource
import shutil
import stat
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

from support import REST, ROOT, CommandTest

PARTY = """\
{ "rules": "mental-drain",   "day": 12, "gold": 1.10,
  "stock": {"ration": 6},
  "characters": [
    { "name": "Mara", "level": 5, "hit_dice": "5d10", "abilities": {"con": 14},
      "hp": 2,
      "max_hp": 44 } ] }
"""
NOBODY = 65534


class SavingTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("party.json", PARTY)
        self.history_path = self.folder / "party.json.history"

    def rations(self) -> int:
        return int(json.loads(self.party_path.read_bytes())["stock"]["ration"])


class SaveAndUndo(SavingTest):
    def test_a_script_saves_only_when_told_to(self) -> None:
        before = self.files()
        for flags in (), ("--dry-run",):
            self.assertFalse(self.result("long", *flags)["saved"])
            self.assertEqual(self.files(), before)
        result = self.result("long", "--save")
        self.assertTrue(result["saved"])
        self.assertEqual(json.loads(self.party_path.read_bytes()), result["party"])

    def test_save_and_dry_run_contradict(self) -> None:
        self.error(2, "long", "--save", "--dry-run")

    def test_a_piped_party_cannot_be_saved(self) -> None:
        self.assertIn("standard input", self.error(2, "long", "-p", "-", "--save", stdin=PARTY))

    def test_one_hit_point_is_a_one_line_diff(self) -> None:
        self.rest("edit", "Mara:hp+=1")
        self.assertEqual(self.party_path.read_text(), PARTY.replace('"hp": 2,', '"hp": 3,'))

    def test_undo_restores_the_very_bytes_of_each_step(self) -> None:
        self.write("party.json", "\ufeff" + PARTY.replace("\n", "\r\n"))
        steps = []
        for words in "long --save", "edit party:+Ana hp=3/9", "edit party:-Ana", "short -s":
            steps.append(self.party_path.read_bytes())
            self.rest(*words.split())
        last = self.party_path.read_bytes()
        for contents in reversed(steps):
            self.rest("undo")
            self.assertEqual(self.party_path.read_bytes(), contents)
        self.assertIn("no step to undo", self.error(1, "undo"))
        self.rest("redo", "4")
        self.assertEqual(self.party_path.read_bytes(), last)
        self.rest("undo", "3")
        self.assertEqual(self.party_path.read_bytes(), steps[1])

    def test_a_count_must_be_one(self) -> None:
        for words in ["undo", "0"], ["redo", "x"], ["undo", "1", "2"], ["redo", "1", "--step", "0"]:
            self.error(2, *words)

    def test_a_hand_edit_is_a_step(self) -> None:
        self.rest("edit", "stock:ration=7")
        edited = self.write("party.json", PARTY.replace('"ration": 6', '"ration": 9')).read_bytes()
        self.assertIn("edited", self.rest("undo"))
        self.assertEqual(self.rations(), 7)
        self.rest("redo")
        self.assertEqual(self.party_path.read_bytes(), edited)

    def test_a_missing_or_broken_party_points_to_undo(self) -> None:
        self.party_path.chmod(0o640)
        self.rest("long", "--save")
        night = self.party_path.read_bytes()
        for broken in None, "", "{", "[]", '{"characters": []}', PARTY.replace('"hp": 2', '"hp": "x"'):
            if broken is None:
                self.party_path.unlink()
            else:
                self.write("party.json", broken)
            for words in ["long"], ["status"], ["edit", "Mara:hp=1"], ["odds", "long"], ["batch"]:
                done = self.call(*words, stdin='{"procedure": "long"}')
                self.assertIn(": rest undo", done.stdout + done.stderr, (broken, words))
                self.assertNotIn("rest init", done.stderr)
            self.rest("undo")
            self.assertEqual(self.party_path.read_bytes(), night)
            self.assertEqual(stat.S_IMODE(self.party_path.stat().st_mode), 0o640)

    def test_undo_is_not_advised_where_it_would_not_help(self) -> None:
        self.write("party.json", "{")
        self.assertNotIn("undo", self.error(3, "long"))
        self.write("party.json", PARTY)
        self.write("house.json", {"extends": "mental-drain"})
        self.rest("edit", "--rules", "house.json")
        (self.folder / "house.json").unlink()
        self.assertNotIn("undo", self.error(3, "long"))

    def test_a_new_party_hides_no_old_one(self) -> None:
        self.rest("edit", "stock:ration=7")
        self.party_path.unlink()
        self.assertIn("rest undo 2", self.rest("init", "--example"))
        self.assertIn("there is no party.json", self.rest("undo"))
        self.assertFalse(self.party_path.exists())
        self.rest("undo")
        self.assertEqual(self.rations(), 7)

    def test_a_party_is_safe_from_the_moment_it_is_made(self) -> None:
        self.party_path.unlink()
        self.rest("init", "--example")
        made = self.party_path.read_bytes()
        self.party_path.unlink()
        self.rest("undo")
        self.assertEqual(self.party_path.read_bytes(), made)

    def test_what_was_undone_outlives_a_later_save(self) -> None:
        self.rest("edit", "stock:ration=7")
        self.rest("undo")
        self.rest("edit", "stock:ration=8")
        self.assertIn("no step to redo", self.error(1, "redo"))
        self.assertRegex(self.rest("log"), r"\n +1 .*\[undone\] rest edit stock:ration=7\n")
        self.rest("redo", "--step", "1")
        self.assertEqual(self.rations(), 7)
        self.rest("undo")
        self.assertEqual(self.rations(), 8)

    def test_the_log_lists_saves_and_repeats_a_report(self) -> None:
        self.assertIn("no saves", self.rest("log"))
        report = self.rest("long", "Mara:heal=1", "--save")
        self.rest("edit", "stock:ration-=1")
        self.assertRegex(self.rest("log"), r"\n +1  \d{4}-\d\d-\d\d \d\d:\d\d +13  rest long Mara:heal=1\n"
                                           r" +2  .* 13  rest edit stock:ration-=1\n$")
        self.assertIn(self.rest("log", "1").partition("\n\n")[2], report)
        self.assertIn("Mara", self.rest("log", "1"))
        self.assertIn("no step 3", self.error(2, "log", "3"))
        self.error(2, "log", "first")

    def test_no_party_is_a_missing_file(self) -> None:
        for words in ["undo"], ["log"], ["edit", "stock:ration=1"], ["long", "--save"]:
            for path in "other.json", "nowhere/party.json":
                self.assertIn(path, self.error(3, *words, "-p", path))

    def test_fifty_edits_at_once_add_fifty(self) -> None:
        calls = [subprocess.Popen([REST, "edit", "stock:ration+=1"], cwd=self.folder,
                                  stdout=subprocess.DEVNULL) for _ in range(50)]
        self.assertEqual([call.wait() for call in calls], [0] * 50)
        self.assertEqual(self.rations(), 56)
        self.assertEqual(self.rest("log").count("rest edit"), 50)
        self.assertEqual(set(self.files()), {self.party_path, self.history_path})

    def test_a_history_of_format_1_opens_and_undoes(self) -> None:
        fixture = ROOT / "tests" / "fixtures" / "format-1"
        shutil.copytree(fixture, self.folder, dirs_exist_ok=True)
        self.assertEqual(self.rest("log").count("  rest "), 3)
        self.assertIn("Zoë", self.rest("log", "2"))
        self.rest("long", "--save")
        self.rest("undo", "4")
        self.assertEqual(self.party_path.read_bytes(), (fixture / "first.json").read_bytes())

    def test_a_history_of_format_2_opens_and_undoes(self) -> None:
        shutil.copytree(ROOT / "tests" / "fixtures" / "format-2", self.folder, dirs_exist_ok=True)
        for words, hp in (["undo"], 3), (["undo"], 2), (["redo", "2"], 4), (["redo", "--step", "1"], 9):
            self.rest(*words)
            self.assertEqual(self.result("status")["party"]["characters"][0]["hp"], hp)

    def test_line_ends_converted_by_git_do_not_block_undo(self) -> None:
        fixture = ROOT / "tests" / "fixtures" / "format-1"
        for saves in 0, 1:
            shutil.copytree(fixture, self.folder, dirs_exist_ok=True)
            for _ in range(saves):
                self.rest("long", "--save")
            for path in self.party_path, self.history_path:
                path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
            self.rest("undo", str(3 + saves))
            self.assertEqual(self.party_path.read_bytes(), (fixture / "first.json").read_bytes())


class Files(SavingTest):
    def limited(self, limit: Callable[[], None], *words: str) -> subprocess.CompletedProcess[str]:
        # By descriptor, since the user that the limit makes may not reach the build folder.
        with REST.open("rb") as binary:
            return subprocess.run([f"/dev/fd/{binary.fileno()}" if os.geteuid() == 0 else REST, *words],
                                  cwd=self.folder, preexec_fn=limit, pass_fds=[binary.fileno()],
                                  capture_output=True, encoding="utf-8", check=False)

    def assert_cannot_write(self, limit: Callable[[], None], cause: str) -> None:
        before = self.files()
        for words in ["long", "--save"], ["edit", "stock:ration+=1"], ["undo"]:
            done = self.limited(limit, *words)
            self.assertEqual((done.returncode, done.stdout), (4, ""), done.stderr)
            self.assertIn(cause, done.stderr)
            self.assertEqual(self.files(), before)

    def without_root(self) -> Callable[[], None]:
        """Root may write anywhere, so it hands the folder to another user and runs as them."""
        if os.geteuid() != 0:
            return lambda: None
        for path in self.folder, *self.files():
            os.chown(path, NOBODY, NOBODY)
        return lambda: os.setuid(NOBODY)

    def test_a_read_only_folder_changes_nothing(self) -> None:
        self.rest("long", "--save")
        user = self.without_root()
        self.folder.chmod(0o555)
        self.addCleanup(self.folder.chmod, 0o755)
        self.assert_cannot_write(user, "must both be writable")
        self.assertIn("rest long", self.limited(user, "log").stdout)

    def test_a_read_only_party_is_not_replaced(self) -> None:
        self.rest("long", "--save")
        self.party_path.chmod(0o444)
        self.assert_cannot_write(self.without_root(), "is read-only")

    def test_a_write_that_stops_half_way_changes_nothing(self) -> None:
        self.rest("long", "--save")
        self.assert_cannot_write(lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
                                 "File too large")

    def test_a_change_that_cannot_be_printed_is_taken_back(self) -> None:
        for words in ["long", "--save"], ["short", "--save"], ["undo"]:
            self.rest(*words)
        self.write("edited.json", PARTY)
        actor = str(ROOT / "examples" / "foundry" / "wren.json")
        before = self.files()
        nobody_reads, closed_pipe = os.pipe()
        os.close(nobody_reads)
        with self.party_path.open("rb") as not_for_writing, open(closed_pipe, "wb") as pipe:
            for words in (["long", "--save"], ["edit", "Mara:hp=1", "-p", "edited.json"], ["undo"], ["redo"],
                          ["redo", "--step", "0"], ["init", "--example", "-p", "new.json"], ["rules", "new"],
                          ["import", actor, "--save"], ["import", actor, "--save", "-p", "new.json"],
                          ["batch", "--save"]):
                for output in not_for_writing, pipe:
                    done = subprocess.run([REST, *words], cwd=self.folder, check=False, stdout=output,
                                          stderr=subprocess.PIPE, input=b'{"procedure": "long"}\n' * 2)
                    self.assertEqual((done.returncode, self.files()), (4, before), words)
                    self.assertIn(b"nothing was changed", done.stderr)

    def test_links_permissions_and_owner_survive(self) -> None:
        self.without_root()
        self.party_path.chmod(0o640)
        owner = self.party_path.stat().st_uid
        link = self.folder / "table" / "link.json"
        link.parent.mkdir()
        link.symlink_to("../party.json")
        self.rest("edit", "stock:ration=9", "-p", str(link))
        self.assertEqual(self.rations(), 9)
        self.assertEqual(list(link.parent.iterdir()), [link])
        self.assertTrue(link.is_symlink())
        for path in self.party_path, self.history_path:
            self.assertEqual((stat.S_IMODE(path.stat().st_mode), path.stat().st_uid), (0o640, owner))
        self.rest("undo")
        self.assertEqual(self.rations(), 6)
        self.party_path.unlink()
        self.rest("undo", "-p", str(link))
        self.assertEqual((self.rations(), link.is_symlink()), (6, True))

    def test_input_and_output_may_be_non_blocking(self) -> None:
        request = json.dumps({"procedure": "long", "days": 300, "party": json.loads(PARTY)})
        for words, text in (["long", "--days", "300", "--json", "-p", "-"], PARTY), (["batch"], request):
            (its_input, to_it), (from_it, its_output) = os.pipe(), os.pipe()
            for end in its_input, its_output:
                os.set_blocking(end, False)
            with subprocess.Popen([REST, *words], stdin=its_input, stdout=its_output) as process:
                os.close(its_input)
                os.close(its_output)
                with open(to_it, "wb", buffering=0) as pipe:
                    for part in text[:20], text[20:]:
                        time.sleep(0.1)  # So that it finds the pipe empty.
                        pipe.write(part.encode())
                with open(from_it, "rb") as answer:
                    self.assertEqual(json.load(answer)["party"]["day"], 312)
            self.assertEqual(process.returncode, 0)

    def test_a_lost_or_damaged_history_blocks_no_rest(self) -> None:
        self.rest("long", "--save")
        whole = self.history_path.read_bytes()
        for damaged in b"", whole[:40], whole.replace(b"Mara", b"Mary"), bytes(range(256)) * 999:
            self.history_path.write_bytes(damaged)
            before = self.party_path.read_bytes()
            self.assertEqual("is damaged" in self.error(1, "undo"), bool(damaged))
            self.rest("long", "--save")
            self.rest("undo")
            self.assertEqual(self.party_path.read_bytes(), before)

    def test_something_else_in_the_historys_place_is_left_alone(self) -> None:
        blockers: list[Callable[[Path], None]] = [
            os.mkfifo, lambda path: path.symlink_to("party.json"), Path.mkdir]
        for rations, block in enumerate(blockers):
            self.history_path.unlink(missing_ok=True)
            block(self.history_path)
            done = self.call("edit", f"stock:ration={rations}")
            self.assertEqual((done.returncode, self.rations()), (0, rations), done.stderr)
            self.assertIn("cannot be undone", done.stderr)


class Interrupted(SavingTest):
    """strace fails, interrupts or kills the binary at each of its calls on the party's folder."""

    def traced(self, options: list[str], words: list[str]) -> subprocess.CompletedProcess[str]:
        folder = self.folder.resolve()
        names = ["", "party.json", "party.json.history", ".party.json.saving"]
        return subprocess.run(
            ["strace", "-qq", *(f"-P{folder / name}" for name in names), *options, REST, *words],
            cwd=folder, capture_output=True, encoding="utf-8", check=False,
            # The leak checker needs ptrace for itself.
            env={**os.environ, "ASAN_OPTIONS": "detect_leaks=0"})

    def setUp(self) -> None:
        super().setUp()
        if not shutil.which("strace") or self.traced([], ["--version"]).returncode != 0:
            self.skipTest("strace cannot run here")

    def restore(self, files: dict[Path, bytes]) -> None:
        for path in self.files():
            path.unlink()
        for path, contents in files.items():
            path.write_bytes(contents)

    def check_each_call(self, fault: str, words: list[str]) -> None:
        self.rest("edit", "stock:ration=7")
        if words == ["redo"]:
            self.rest("undo")
        start = self.files()
        trace = self.traced([], words).stderr
        calls = [line.partition("(")[0] for line in trace.splitlines() if line.count("(")]
        self.assertIn("fsync", calls)
        outcomes = set()
        for index, call in enumerate(calls):
            # Signals at other calls find the disk as the next of these does.
            if fault.startswith("signal") and not call.startswith(
                    ("open", "write", "ftruncate", "fsync", "rename", "unlink")):
                continue
            with self.subTest(call=call, index=index):
                self.restore(start)
                when = calls[:index + 1].count(call)
                done = self.traced(["-o/dev/null", f"-einject={call}:{fault}:when={when}"], words)
                outcomes.add(self.rations())
                if fault.startswith("error"):
                    self.assertIn(done.returncode, (0, 3, 4), done.stderr)
                    self.assertEqual(self.files() == start, done.returncode != 0)
                if fault != "signal=KILL":
                    self.assertLessEqual(set(self.files()), set(start))
                self.assert_undo_agrees()
        self.assertEqual(len(outcomes), 2)

    def assert_undo_agrees(self) -> None:
        saves = [6, 7, 8].index(self.rations())
        self.assertEqual(self.rest("log").count("  rest edit"), saves)
        for _ in range(saves):
            self.rest("undo")
        self.assertEqual(self.party_path.read_text(), PARTY)
        self.assertLessEqual(set(self.files()), {self.party_path, self.history_path})

    def test_a_file_system_may_lack_features(self) -> None:
        for fault in ("fsync:error=EINVAL", "fchmod:error=EOPNOTSUPP", "fchmod:error=ENOSYS",
                      "flock:error=ENOLCK"):
            self.restore({self.party_path: PARTY.encode()})
            for words, rations in (["edit", "stock:ration=7"], 7), (["log"], 7), (["undo"], 6):
                done = self.traced([f"-einject={fault}"], words)
                self.assertEqual((done.returncode, self.rations()), (0, rations), done.stderr)
                self.assertNotIn("\nrest: ", done.stderr)
                self.assertTrue(words == ["log"] or "(INJECTED)" in done.stderr)

    def test_a_save_is_killed(self) -> None:
        self.check_each_call("signal=KILL", ["edit", "stock:ration=8"])

    def test_a_save_is_interrupted(self) -> None:
        self.check_each_call("signal=INT", ["edit", "stock:ration=8"])

    def test_a_save_fails(self) -> None:
        self.check_each_call("error=ENOSPC", ["edit", "stock:ration=8"])

    def test_an_undo_is_killed(self) -> None:
        self.check_each_call("signal=KILL", ["undo"])

    def test_a_redo_is_killed(self) -> None:
        self.check_each_call("signal=KILL", ["redo"])

    def test_an_undo_fails(self) -> None:
        self.check_each_call("error=EIO", ["undo"])

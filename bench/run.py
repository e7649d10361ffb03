#!/usr/bin/env python3
"""Times a Release build of rest beside its baselines, and prints Markdown tables.

It needs hyperfine, node and GNU time, and about 1 GB in the temporary folder.
"""

import argparse
import json
import os
import platform
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path

import workloads

HERE = Path(__file__).resolve().parent


class Bench:
    """Runs commands in the working folder. `shrink` divides every large count."""

    def __init__(self, shrink: int) -> None:
        self.shrink = shrink
        self.baseline: float | None = None

    def scaled(self, count: int) -> int:
        return max(2, count // self.shrink)

    def table(self, title: str) -> None:
        """Starts a table, whose first row is what the others are compared with."""
        self.baseline = None
        print(f"\n## {title}\n\n| Work | Median ms | Times the first | Peak MB |\n"
              "|---|--:|--:|--:|")

    def row(self, label: str, command: str, runs: int = 3, shell: bool = False) -> None:
        subprocess.run(["hyperfine", "--style=none", f"--shell={'sh' if shell else 'none'}",
                        f"--runs={self.scaled(runs)}", "--export-json=time.json", command],
                       check=True, stderr=subprocess.DEVNULL)
        seconds = json.loads(Path("time.json").read_text())["results"][0]["median"]
        subprocess.run(["time", "-f%M", "-opeak", "sh", "-c", f"exec {command}"], check=True,
                       stdout=subprocess.DEVNULL)
        self.baseline = self.baseline or seconds
        print(f"| {label} | {seconds * 1000:,.2f} | {seconds / self.baseline:.2f} "
              f"| {int(Path('peak').read_text()) / 1024:.1f} |", flush=True)


def write(name: str, contents: object) -> str:
    Path(name).write_text(json.dumps(contents, indent=2), encoding="utf-8")
    return name


def write_lines(lines: Iterable[str]) -> str:
    with open("requests.jsonl", "w", encoding="utf-8") as file:
        file.writelines(lines)
    return file.name


def node(script: str) -> str:
    return f"node {shlex.quote(str(HERE / script))}"


def one_rest(bench: Bench) -> None:
    bench.table("One call for five characters")
    bench.row("`true`", str(shutil.which("true")), 300)
    for system, night in workloads.NIGHTS.items():
        party = write("party.json", workloads.example(system))
        for words in (night, f"{night} --json", "status"):
            bench.row(f"{system}: `{words}`", f"./rest {words} -p {party}", 300)
    party = write("party.json", workloads.example("mental-drain"))
    rules = write("house.json", workloads.HOUSE_RULES)
    bench.row("a house-rule file", f"./rest long -p {party} --rules {rules}", 300)


def batch(bench: Bench) -> None:
    bench.table("Batch")
    count = bench.scaled(50_000)
    lines = write_lines(workloads.requests(count))
    bench.row(f"node, {count:,} lines", f"{node('batch_baseline.js')} < {lines}", shell=True)
    bench.row(f"rest, {count:,} lines", f"./rest batch {lines}")
    bench.row("the same on one thread", f"./rest batch {lines} --threads 1")
    bench.row("ten times the lines", f"./rest batch {write_lines(workloads.requests(count * 10))}")
    count = bench.scaled(10_000)
    for system, night in workloads.NIGHTS.items():
        line = json.dumps({"procedure": night, "party": workloads.example(system)}) + "\n"
        bench.row(f"{system}, {count:,} lines", f"./rest batch {write_lines([line] * count)}")


def odds(bench: Bench) -> None:
    bench.table("Odds over 20 days")
    trials = bench.scaled(100_000)
    party = write("party.json", workloads.trekkers())
    trek = f"./rest odds camp all:forage --days 20 --environment hills --danger risky -p {party}"
    bench.row(f"node, {trials:,} treks", f"{node('odds_baseline.js')} {party} {trials}")
    bench.row(f"rest, {trials:,} treks", f"{trek} --trials {trials}")
    bench.row("the same on one thread", f"{trek} --trials {trials} --threads 1")
    bench.row("ten times the treks", f"{trek} --trials {trials * 10}")
    for system, night in workloads.NIGHTS.items():
        party = write("party.json", workloads.example(system))
        bench.row(f"{system}, {trials:,} trials",
                  f"./rest odds {night} --days 20 -p {party} --trials {trials}")


def growth(bench: Bench) -> None:
    for system in ("ashkrim", "survival"):
        call = f"./rest {workloads.NIGHTS[system]} --seed 1 -p party.json"
        bench.table(f"Larger parties in {system}")
        for size in (bench.scaled(500), bench.scaled(5000)):
            write("party.json", workloads.example(system, size))
            bench.row(f"{size:,} characters", call, 10)
        bench.table(f"Longer runs in {system}")
        write("party.json", workloads.example(system))
        for form in ("", " --json"):
            for days in (bench.scaled(3650), bench.scaled(36_500)):
                bench.row(f"`--days {days}{form}`", f"{call} --days {days}{form}", 10)


def saves(bench: Bench) -> None:
    bench.table("Saving")
    party = write("saved.json", workloads.example("mental-drain"))
    bench.row("early in the history", f"./rest long --save -p {party}", 50)
    count = bench.scaled(10_000)
    lines = write_lines(['{"procedure": "long"}\n'] * count)
    subprocess.run(["./rest", "batch", lines, "--save", "-p", party], check=True,
                   stdout=subprocess.DEVNULL)
    bench.row(f"after {count:,} saves", f"./rest long --save -p {party}", 50)


def main() -> None:
    parts = {part.__name__: part for part in (one_rest, batch, odds, growth, saves)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rest", type=Path, help="the program to time")
    parser.add_argument("--only", choices=parts, action="append", help="run just this part")
    parser.add_argument("--shrink", type=int, default=1, help="divide the work, for a quick trial")
    arguments = parser.parse_args()
    program = arguments.rest.resolve(strict=True)
    # Loading extra certificates would slow node's start.
    os.environ.pop("NODE_EXTRA_CA_CERTS", None)
    print(f"{platform.system()} on {platform.machine()}, {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        Path("rest").symlink_to(program)
        for name in arguments.only or parts:
            parts[name](Bench(arguments.shrink))


if __name__ == "__main__":
    main()

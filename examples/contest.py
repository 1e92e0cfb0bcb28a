#!/usr/bin/env python3
"""Runs solvers over a folder of puzzles, grades them with `ice verify`, and prints a table.

A puzzle is two files whose names differ in the words start and end, such as maze-start.pbm and
maze-end.pbm. A solver is a command that takes those two files and prints its answer.
"""

import argparse
import json
import os
import resource
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

LONGEST_ANSWER = 1 << 30  # Bytes. A solver that prints forever must not fill the disk.


@dataclass
class Run:
    answer: Path
    seconds: float
    verdict: str  # Empty until the answer is graded.


def find_puzzles(folder: Path) -> dict[str, list[str]]:
    """The two files of each puzzle, by its name."""
    puzzles: dict[str, list[str]] = {}
    for start in sorted(folder.glob("*start*")):
        before, _, after = start.stem.rpartition("start")
        end = start.with_name(f"{before}end{after}{start.suffix}")
        name = (before + after).strip("-_. ") or start.name
        if end.is_file():
            puzzles[start.name if name in puzzles else name] = [
                str(start.absolute()), str(end.absolute())]
    return puzzles


def limit_output() -> None:
    resource.setrlimit(resource.RLIMIT_FSIZE, (LONGEST_ANSWER, LONGEST_ANSWER))


def run_solver(command: list[str], answer: Path, limit: float) -> Run:
    began = time.monotonic()
    with answer.open("wb") as output:
        try:
            solver = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output,
                                      stderr=subprocess.DEVNULL, start_new_session=True,
                                      preexec_fn=limit_output)
        except OSError as error:  # Such as a program that was built for another system.
            print(f"cannot run {command[0]}: {error.strerror}", file=sys.stderr)
            return Run(answer, 0, "FAILED")

    def kill() -> None:
        with suppress(ProcessLookupError):
            os.killpg(solver.pid, signal.SIGKILL)  # Whatever it has started goes too.

    timer = threading.Timer(limit, kill)  # A wait with a timeout polls, which blurs short times.
    timer.start()
    try:
        status = solver.wait()
        seconds = time.monotonic() - began
    finally:
        timer.cancel()
        timer.join()
        kill()
    return Run(answer, seconds, "TIMEOUT" if seconds >= limit else "FAILED" if status else "")


def grade(ice: str, puzzle: list[str], runs: list[Run], limit: str) -> None:
    """One call for all, so that a claim of IMPOSSIBLE is checked once."""
    finished = [run for run in runs if not run.verdict]
    if not finished:
        return
    report = subprocess.run([ice, "verify", *puzzle, *(str(run.answer) for run in finished),
                             "--json", "--time-limit", limit], stdout=subprocess.PIPE)
    unchecked = [{"verdict": "undecided"}] * len(finished)  # ice has said why.
    for run, entry in zip(finished, json.loads(report.stdout) if report.stdout else unchecked):
        run.verdict = entry["verdict"].upper()


def print_table(solvers: list[str], results: dict[str, list[Run]], times: bool) -> None:
    rows = [["puzzle", *solvers]]
    for name, runs in results.items():
        rows.append([name, *(f"OK {run.seconds:.3f} s" if times and run.verdict == "OK"
                             else run.verdict for run in runs)])
    right = [[run.seconds for run in runs if run.verdict == "OK"]
             for runs in zip(*results.values())]
    rows.append(["right", *(f"{len(each)} of {len(results)}" for each in right)])
    if times:
        rows.append(["their time", *(f"{sum(each):.3f} s" for each in right)])
    widths = [max(map(len, column)) for column in zip(*rows)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the puzzles")
    parser.add_argument("solvers", nargs="+", metavar="solver", help="such as 'ice --threads 1'")
    parser.add_argument("--limit", type=float, default=10, help="seconds for a run (default: 10)")
    parser.add_argument("--no-times", action="store_true", help="print only the verdicts")
    parser.add_argument("--check-limit", default="5m", metavar="TIME",
                        help="for checking a claim of IMPOSSIBLE (default: 5m)")
    parser.add_argument("--ice", default=shutil.which("ice") or "./ice", help="the judge")
    options = parser.parse_args()
    commands = [shlex.split(solver) or [""] for solver in options.solvers]
    for program in options.ice, *(command[0] for command in commands):
        if not shutil.which(program):
            parser.error(f"cannot run '{program}'")
    puzzles = find_puzzles(options.folder)
    if not puzzles:
        parser.error(f"{options.folder} has no files such as NAME-start.pbm and NAME-end.pbm")

    results = {}
    with tempfile.TemporaryDirectory() as answers:
        for name, puzzle in puzzles.items():
            results[name] = [run_solver(command + puzzle, Path(answers, str(i)), options.limit)
                             for i, command in enumerate(commands)]
            grade(options.ice, puzzle, results[name], options.check_limit)
    print_table(options.solvers, results, not options.no_times)


if __name__ == "__main__":
    # A solver has a session of its own, so only the clean-up after Ctrl-C ends it.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)

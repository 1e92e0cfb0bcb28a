"""What more threads cost: CPU time should stay as it is, and be spread over them."""

import os
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bench.context import Context
from bench.judge import judge
from bench.puzzles import Puzzle, Walk
from bench.report import ABSENT, duration, print_table, ratio
from bench.runner import NOWHERE, Run, stop

THREADS = (2, 8, 64)
WALKS = (Walk(64, 64, 1228, 4912), Walk(96, 96, 230, 1840), Walk(64, 2000, 38400, 38400),
         Walk(512, 512, 78643, 78643))
LIMIT = 30
SAMPLE_SECONDS = 0.02


class Load(NamedTuple):
    cpu_seconds: float
    busiest_share: float  # Of the thread that had the most.


def sample_threads(pid: int, ticks: dict[str, int]) -> None:
    """Notes each thread's CPU time. The kernel forgets it when the thread ends."""
    for path in Path(f"/proc/{pid}/task").glob("*/stat"):
        with suppress(OSError):
            user, system = path.read_text().rpartition(")")[2].split()[11:13]
            ticks[path.parent.name] = int(user) + int(system)


def load_of(context: Context, puzzle: Puzzle, threads: int) -> Load | None:
    """Nothing without a right answer."""
    output = context.runner.folder / "output"
    command = [context.program("ice"), f"--threads={threads}", str(puzzle.start), str(puzzle.end)]
    ticks: dict[str, int] = {}
    before, deadline = os.times(), time.monotonic() + context.limit(LIMIT)
    process = context.runner.start(command, output, NOWHERE)
    try:
        while (not os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT | os.WNOHANG)
               and time.monotonic() < deadline):
            sample_threads(process.pid, ticks)
            time.sleep(SAMPLE_SECONDS)
    finally:
        stop(process)
    after = os.times()
    if process.returncode != 0:
        return None
    [attempt] = judge(puzzle, [[Run(0, 0, output.read_text())]])
    if not attempt.answered:
        context.fault(f"a wrong answer to {puzzle.name} on {threads} threads")
        return None
    seconds = (after.children_user + after.children_system
               - before.children_user - before.children_system)
    return Load(seconds, max(ticks.values(), default=0) / max(sum(ticks.values()), 1))


def median_load(context: Context, puzzle: Puzzle, threads: int) -> Load | None:
    loads = [load_of(context, puzzle, threads) for _ in range(context.rounds())]
    answered = sorted(load for load in loads if load)
    return answered[len(loads) // 2] if len(answered) == len(loads) else None


def threads(context: Context) -> None:
    rows = []
    for walk in context.sample(WALKS):
        puzzle = walk.make(context)
        two, eight, many = (median_load(context, puzzle, count) for count in THREADS)
        rows.append([f"{walk.width}x{walk.height}",
                     duration(two.cpu_seconds) if two else "no answer",
                     *(ratio(load.cpu_seconds, two.cpu_seconds) if load and two else ABSENT
                       for load in (eight, many)),
                     f"{eight.busiest_share:.2f}" if eight else ABSENT])
    print_table("CPU time on more threads",
                ["Board", "2 threads", "8 against 2", "64 against 2", "Busiest of 8"], rows)

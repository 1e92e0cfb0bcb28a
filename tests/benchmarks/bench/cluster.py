"""The section on the cluster: one-thread workers on loopback against as many local threads."""

import re
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bench.context import Context
from bench.counting import (COUNTING_LIMIT, PieceJob, agreed_count, board_to_explore,
                            per_position)
from bench.judge import compete
from bench.puzzles import SUITES, walks
from bench.report import mebibytes, print_table, time_of, time_ratio
from bench.runner import Run, in_turns, stop, typical

LISTENING = re.compile(r"listening on (127\.[0-9.]+:[0-9]+)\s")
START_PATIENCE = 10
PIECE_JOB = PieceJob("count", 34, "fixed")
DIVIDED_JOB = PieceJob("count", 36, "fixed")
HEADER = ["1 worker", "Against 1 thread", "2 workers", "Against 2 threads", "2 / 1"]

# The flags for each of: 1 thread, 2 threads, 1 worker, 2 workers.
Setups = list[list[str]]


class Worker(NamedTuple):
    address: str
    pid: int

    @property
    def cpu_clock(self) -> int:
        """As clock_getcpuclockid() makes it. Clock ticks would be too coarse."""
        return ~self.pid << 3 | 2


@contextmanager
def worker_process(context: Context, number: int, *options: str, host: str = "127.0.0.1",
                   launcher: Sequence[str] = ()) -> Iterator[Worker]:
    log = context.runner.folder / f"worker{number}.log"
    command = [context.program("worker"), "--listen", f"{host}:0", "--threads=1", *options]
    process = context.runner.start([*launcher, *command], log, log)
    try:
        deadline = time.monotonic() + START_PATIENCE
        while not (listening := LISTENING.search(log.read_text())):
            if time.monotonic() > deadline:
                raise RuntimeError(f"a worker did not start: {log.read_text()}")
            time.sleep(0.02)
        yield Worker(listening[1], process.pid)
    finally:
        stop(process)


@contextmanager
def worker(context: Context, number: int, *options: str) -> Iterator[str]:
    """Runs a worker, and gives its address."""
    with worker_process(context, number, *options) as running:
        yield running.address


def loopback_bytes() -> int:
    """All that this machine has sent to itself, with the headers."""
    lines = Path("/proc/net/dev").read_text().replace(":", " ").splitlines()
    return next(int(words[1]) for words in map(str.split, lines) if words[0] == "lo")


def time_row(name: str, runs: Sequence[Run]) -> list[str]:
    """The local runs appear only in ratios, since other sections give such times."""
    one_thread, two_threads, one_worker, two_workers = runs
    return [name, time_of(one_worker), time_ratio(one_worker, one_thread), time_of(two_workers),
            time_ratio(two_workers, two_threads), time_ratio(two_workers, one_worker)]


def counting_rows(context: Context, name: str, command: list[str],
                  setups: Setups) -> tuple[list[str], list[str]]:
    """A row of times, and one of the bytes sent for each thing counted."""
    def measure(flags: list[str]) -> Run:
        before = loopback_bytes()
        run = context.runner.once([*command, *flags], COUNTING_LIMIT)
        return replace(run, wire_bytes=loopback_bytes() - before)

    runs = in_turns([partial(measure, flags) for flags in setups], context.rounds())
    count = agreed_count(context, name, runs)
    one, two = (per_position(run.wire_bytes, count) for run in runs[2:])
    return time_row(name, runs), [one, "", two, "", ""]


def walk_rows(context: Context, setups: Setups) -> list[list[str]]:
    """The median total over seeds. A puzzle without an answer counts with the time it took."""
    puzzles = [walk.make(context) for walk in context.sample(walks((64,), (0.25, 1, 4)))]
    limit = context.limit(SUITES["walk"].limit)
    ice = context.program("ice")
    totals: list[list[Run]] = [[] for _ in setups]
    answered = [0 for _ in setups]
    for seed in range(context.rounds()):
        for number, flags in enumerate(setups):
            attempts = [compete(context, puzzle, [[ice, f"--seed={seed}", *flags]], limit)[0]
                        for puzzle in puzzles]
            totals[number].append(Run(sum(attempt.seconds for attempt in attempts), 0, ""))
            answered[number] += sum(attempt.answered for attempt in attempts)
    one_thread, two_threads, one_worker, two_workers = map(str, answered)
    return [time_row(f"{len(puzzles)} walks of 64x64", [typical(runs) for runs in totals]),
            [f"Answers in {len(puzzles) * context.rounds()} runs",
             one_worker, one_thread, two_workers, two_threads, ""]]


def divided_row(context: Context, how: str, memory_limit: str) -> list[str]:
    """Few cores cannot show four workers' speed, so this gives their CPU time."""
    with ExitStack() as stack:
        pool = [stack.enter_context(worker_process(context, n, f"--memory-limit={memory_limit}"))
                for n in range(4)]
        before = loopback_bytes()
        run = context.runner.once(
            [context.program("ipa3"), *DIVIDED_JOB.arguments(context), "--require-cluster",
             "--workers", ",".join(member.address for member in pool)], COUNTING_LIMIT)
        sent = loopback_bytes() - before
        agreed_count(context, how, [run])
        seconds = [time.clock_gettime(member.cpu_clock) for member in pool]
    return [how, f"{max(seconds):.2f} s", f"{sum(seconds):.2f} s", mebibytes(sent)]


def cluster(context: Context) -> None:
    if not Path(context.program("worker")).exists():
        print("\nThe cluster is left out: this build has no worker.")
        return
    explore = [context.program("ice"), "explore", str(board_to_explore(context))]
    count = PIECE_JOB.arguments(context)
    with ExitStack() as workers:
        addresses = [workers.enter_context(worker(context, number)) for number in range(2)]
        setups = [["--local", f"--threads={n}"] for n in (1, 2)]
        setups += [["--require-cluster", "--workers", ",".join(addresses[:n])] for n in (1, 2)]
        explore_times, traffic = counting_rows(context, "ice explore", explore, setups)
        count_times, _ = counting_rows(context, " ".join(["ipa3", *count]),
                                       [context.program("ipa3"), *count], setups)
        print_table("The cluster, on loopback", ["Job", *HEADER],
                    [explore_times, ["Wire bytes a position", *traffic],
                     *walk_rows(context, setups), count_times])
    print_table(f"ipa3 {' '.join(DIVIDED_JOB.arguments(context))} on four workers",
                ["Sweeps", "CPU of the busiest", "CPU of all", "Sent"],
                [divided_row(context, "Whole, on workers of 1G", "1G"),
                 divided_row(context, "Divided, on workers of 5M", "5M")])

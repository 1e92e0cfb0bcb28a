"""The sections on one large search: on threads, on disk, on workers and with checkpoints."""

import os
import resource
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from bench.cluster import Worker, loopback_bytes, worker_process
from bench.context import Context
from bench.counting import (COUNTING_LIMIT, EXPLORE_ROUNDS, agreed_count, board_reaching,
                            board_to_explore, per_position)
from bench.report import mebibytes, print_table, time_of, time_ratio
from bench.runner import Run, in_turns

SMALL_POSITIONS = range(150_000, 400_000)
SAVING = ["--checkpoint=saved", "--checkpoint-every=1"]
LOSS_AT = 0.8  # Of the time that the search takes undisturbed.
MANY_WORKERS = 16
LAB_WORKERS = 20  # Here they share the cores, so only their traffic says anything of a lab.


def a_byte_a_position(context: Context) -> int:
    """In MiB: about a quarter of what the search needs."""
    positions = agreed_count(context, "positions", [run_here(context)])
    return max(positions >> 20, 4)


def explore(context: Context, board: Path, *flags: str) -> list[str]:
    return [context.program("ice"), "explore", str(board), *flags]


def on_workers(workers: Sequence[Worker]) -> list[str]:
    return ["--require-cluster", "--workers", ",".join(worker.address for worker in workers)]


@contextmanager
def pool_of(context: Context, memory_limits: Sequence[str]) -> Iterator[list[Worker]]:
    with ExitStack() as workers:
        yield [workers.enter_context(worker_process(context, number, f"--memory-limit={limit}"))
               for number, limit in enumerate(memory_limits)]


def run_here(context: Context, *flags: str) -> Run:
    command = explore(context, board_to_explore(context), "--local", *flags)
    return context.runner.with_memory(command, COUNTING_LIMIT)


def run_on_pool(context: Context, memory_limits: Sequence[str], *flags: str,
                loss_after: float | None = None) -> Run:
    """On new workers, of which the first is killed after `loss_after` seconds."""
    with pool_of(context, memory_limits) as workers:
        loss = threading.Timer(loss_after or 0, os.kill, [workers[0].pid, signal.SIGKILL])
        if loss_after is not None:
            loss.start()
        before = loopback_bytes()
        command = explore(context, board_to_explore(context), *on_workers(workers), *flags)
        try:
            run = context.runner.once(command, COUNTING_LIMIT)
        finally:
            loss.cancel()
        return replace(run, wire_bytes=loopback_bytes() - before)


def compare(context: Context, title: str, setups: dict[str, Callable[[], Run]]) -> None:
    runs = in_turns(list(setups.values()), min(context.rounds(), EXPLORE_ROUNDS))
    positions = agreed_count(context, title, runs)
    print_table(f"{title}: {positions:,} positions",
                ["Setup", "Time", "Speed", "Peak memory", "Bytes a position", "On the wire"],
                [[name, time_of(run), time_ratio(runs[0], run), mebibytes(run.peak_bytes),
                  per_position(run.peak_bytes, positions), per_position(run.wire_bytes, positions)]
                 for name, run in zip(setups, runs)])


def storage(context: Context) -> None:
    limit = f"--memory-limit={a_byte_a_position(context)}M"
    compare(context, "A large search on this machine", {
        "One thread": partial(run_here, context, "--threads=1"),
        "Two threads": partial(run_here, context, "--threads=2"),
        f"Two threads, {limit} --spill":
            partial(run_here, context, "--threads=2", limit, "--spill=disk"),
    })


def pool(context: Context) -> None:
    if not has_workers(context):
        return
    small = f"{a_byte_a_position(context) // 2}M"
    compare(context, "A large search on workers", {
        "One worker": partial(run_on_pool, context, ["2G"]),
        "Two workers": partial(run_on_pool, context, ["2G", "2G"]),
        f"Workers of {small} and 2G": partial(run_on_pool, context, [small, "2G"]),
        f"{LAB_WORKERS} workers": partial(run_on_pool, context, ["1G"] * LAB_WORKERS),
    })
    small_search(context)


def recovery(context: Context) -> None:
    if not has_workers(context):
        return
    on_three = partial(run_on_pool, context, ["2G"] * 3, *SAVING)
    undisturbed: list[Run] = []

    def run_undisturbed() -> Run:
        undisturbed.append(on_three())
        return undisturbed[-1]

    compare(context, "A large search with checkpoints", {
        "Three workers": run_undisturbed,
        f"One killed at {LOSS_AT:.0%}":
            lambda: on_three(loss_after=LOSS_AT * undisturbed[-1].seconds),
    })


def has_workers(context: Context) -> bool:
    if Path(context.program("worker")).exists():
        return True
    print("\nA section is left out: this build has no worker.")
    return False


def cpu_seconds(workers: Sequence[Worker]) -> float:
    """Of the workers and of all programs that have ended."""
    ended = resource.getrusage(resource.RUSAGE_CHILDREN)
    clocks = [worker.cpu_clock for worker in workers]
    return ended.ru_utime + ended.ru_stime + sum(map(time.clock_gettime, clocks))


def small_search(context: Context) -> None:
    board = board_reaching(context, SMALL_POSITIONS)

    def cpu_on(workers: Sequence[Worker]) -> Run:
        before = cpu_seconds(workers)
        run = context.runner.once(explore(context, board, *on_workers(workers)), COUNTING_LIMIT)
        return replace(run, seconds=cpu_seconds(workers) - before)

    with pool_of(context, ["1G"] * MANY_WORKERS) as workers:
        runs = in_turns([partial(cpu_on, workers[:1]), partial(cpu_on, workers)], context.rounds())
    print_table(f"A small search: {agreed_count(context, 'a small search', runs):,} positions",
                ["Pool", "CPU time", "Against one"],
                [[name, time_of(run), time_ratio(run, runs[0])]
                 for name, run in zip(["One worker", f"{MANY_WORKERS} workers"], runs)])

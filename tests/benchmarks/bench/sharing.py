"""The section on sharing a machine: what a worker takes from a busy program on the same core."""

import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from bench.cluster import worker
from bench.context import Context
from bench.report import print_table
from bench.runner import NOWHERE, Command, stop

ENDLESS_COUNT = ["count", "26", "--kind=free", "--no-holes"]
BUSY_LOOP = ["sh", "-c", "while :; do :; done"]
SETTLING_SECONDS = 0.5
WATCHED_SECONDS = 3


@contextmanager
def running(context: Context, command: Command) -> Iterator[int]:
    """Runs a program in a session of its own, and gives its process number."""
    process = context.runner.start(command, NOWHERE, NOWHERE)
    try:
        yield process.pid
    finally:
        stop(process)


@contextmanager
def on_one_core() -> Iterator[None]:
    """Confines the programs that are started meanwhile."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def cpu_ticks(pid: int) -> int:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return int(fields[11]) + int(fields[12])


def share_kept(context: Context, niceness: int) -> float:
    """The part of its core that a busy program keeps while a worker counts there."""
    with ExitStack() as programs:
        with on_one_core():
            address = programs.enter_context(worker(context, niceness, f"--nice={niceness}"))
            rival = programs.enter_context(running(context, BUSY_LOOP))
        programs.enter_context(running(context, [context.program("ipa3"), *ENDLESS_COUNT,
                                                 "--require-cluster", "--workers", address]))
        time.sleep(SETTLING_SECONDS)
        began, ticks = time.monotonic(), cpu_ticks(rival)
        time.sleep(context.limit(WATCHED_SECONDS))
        ticks_a_second = (cpu_ticks(rival) - ticks) / (time.monotonic() - began)
    return ticks_a_second / os.sysconf("SC_CLK_TCK")


def sharing(context: Context) -> None:
    if not Path(context.program("worker")).exists():
        print("\nSharing is left out: this build has no worker.")
        return
    print_table("Sharing a core", ["Worker", "The busy program loses"],
                [[f"--nice {niceness}", f"{1 - share_kept(context, niceness):.0%}"]
                 for niceness in (0, 10, 19)])

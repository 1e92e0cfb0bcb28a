"""Runs whole programs and times them from outside."""

import os
import signal
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path

Command = Sequence[str | Path]

NOWHERE = Path(os.devnull)

# A quick run is repeated until one of these is reached. They trade noise against time.
MOST_REPEATS = 9
REPEAT_SECONDS = 0.05


class Output(Enum):
    """What becomes of standard output. It is never a pipe, whose reader could slow a program."""

    READ = auto()
    WRITTEN = auto()
    DISCARDED = auto()


@dataclass(frozen=True)
class Run:
    seconds: float
    status: int | None  # Nothing when the time limit ended it.
    output: str
    peak_bytes: int = 0
    wire_bytes: int = 0
    spread: float | None = None  # Of the runs that this one stands for; see spread_of().

    @property
    def ok(self) -> bool:
        return self.status == 0


class Runner:
    """Programs work in `folder`, and see none of the user's settings for ice."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.environment = {name: value for name, value in os.environ.items()
                            if not name.startswith(("ICE_", "IPA3_"))}
        self.environment["XDG_CONFIG_HOME"] = str(folder / "settings")

    def start(self, command: Command, output: Path, errors: Path) -> subprocess.Popen[bytes]:
        with open(output, "wb") as out, open(errors, "wb") as err:
            return subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=out, stderr=err,
                                    cwd=self.folder, env=self.environment, start_new_session=True)

    def once(self, command: Command, limit: float, fate: Output = Output.READ) -> Run:
        output = self.folder / "output"
        output.unlink(missing_ok=True)
        began = time.perf_counter()
        process = self.start(command, NOWHERE if fate is Output.DISCARDED else output, NOWHERE)
        # With a timeout, Popen.wait() polls, which is too coarse.
        signal.signal(signal.SIGALRM, lambda *_: os.killpg(process.pid, signal.SIGKILL))
        signal.setitimer(signal.ITIMER_REAL, limit)
        try:
            os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
            seconds = time.perf_counter() - began
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            stop(process)
        if seconds >= limit:
            return Run(limit, None, "")
        text = output.read_text(errors="replace") if fate is Output.READ else ""
        return Run(seconds, process.returncode, text)

    def repeatedly(self, command: Command, limit: float) -> list[Run]:
        """One run, or several of a quick program."""
        runs = [self.once(command, limit)]
        while len(runs) < MOST_REPEATS and sum(run.seconds for run in runs) < REPEAT_SECONDS:
            runs.append(self.once(command, limit))
        return runs

    def with_memory(self, command: Command, limit: float) -> Run:
        """Through GNU time, because the kernel counts a parent's memory in its child's peak."""
        record = self.folder / "memory"
        run = self.once(["time", "--format=%M", f"--output={record}", *command], limit)
        return replace(run, peak_bytes=1024 * int(record.read_text())) if run.ok else run


def in_turns(rivals: Sequence[Callable[[], Run]], rounds: int) -> list[Run]:
    """Each rival's typical run. They take turns, so that a slow minute slows them all."""
    table = [[rival() for rival in rivals] for _ in range(rounds)]
    return [typical(runs) for runs in zip(*table)]


def typical(runs: Sequence[Run]) -> Run:
    """A failed run, or else the one of median time, with every different output."""
    median = sorted(runs, key=lambda run: run.seconds)[len(runs) // 2]
    outputs = "".join(sorted({run.output for run in runs}))
    return next((run for run in runs if not run.ok),
                replace(median, output=outputs, spread=spread_of([run.seconds for run in runs])))


def spread_of(times: Sequence[float]) -> float | None:
    """Half the distance between the quartiles, as a fraction of the median."""
    if len(times) < 3:
        return None
    low, median, high = statistics.quantiles(times)
    return (high - low) / 2 / median


def stop(process: subprocess.Popen[bytes]) -> None:
    """Ends a process from Runner.start() that has not been waited for, and all its children."""
    os.killpg(process.pid, signal.SIGKILL)
    process.wait()

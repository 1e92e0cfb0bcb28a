"""The sections on counting positions and pieces on one machine."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bench.context import Context
from bench.puzzles import Walk
from bench.report import ABSENT, mebibytes, print_table, time_of, time_ratio
from bench.runner import Output, Run, in_turns

COUNTING_LIMIT = 900
EXPLORE_ROUNDS = 3  # The fewest that give a spread. The baseline takes a minute.

# Boards of one shape reach from dozens of positions to a hundred million, so the benchmark looks
# for one in this range. It trades the baseline's time against fitting in the processor's caches.
EXPLORED_POSITIONS = range(8_000_000, 25_000_000)
QUICK_POSITIONS = range(10_000, 300_000)


class PieceJob(NamedTuple):
    verb: str
    size: int
    kind: str

    def arguments(self, context: Context) -> list[str]:
        return [self.verb, str(self.size // 2 if context.quick else self.size), "--kind", self.kind]


PIECE_JOBS = {
    "free": PieceJob("generate", 13, "free"),
    "one-sided": PieceJob("generate", 15, "one-sided"),
    "fixed": PieceJob("count", 28, "fixed"),
}


class LargeCount(NamedTuple):
    job: PieceJob
    threads: Sequence[int]
    rounds: int
    spills_above: str = ""  # A memory limit, beyond which the count goes to disk.


LARGE_COUNTS = [
    LargeCount(PieceJob("count", 34, "fixed"), threads=(1, 2), rounds=3),
    LargeCount(PieceJob("count", 34, "free"), threads=(2,), rounds=3),
    LargeCount(PieceJob("count", 40, "fixed"), threads=(2,), rounds=1),
    LargeCount(PieceJob("count", 39, "fixed"), threads=(2,), rounds=1),
    LargeCount(PieceJob("count", 39, "fixed"), threads=(2,), rounds=1, spills_above="8M"),
]


def board_reaching(context: Context, wanted: range) -> Path:
    """The seed's first 6x6 board with 12 bits that reaches that many positions."""
    memory = f"--memory-limit={8 * wanted.stop + 2**21}"  # Ends a board that is far too large.
    for number in range(1000):
        board = Walk(6, 6, 12, 0, number).make(context).start
        run = context.runner.once([context.program("ice"), "explore", board, memory],
                                  COUNTING_LIMIT)
        if run.ok and int(run.output) in wanted:
            return board
    raise RuntimeError("ice explore found no board of a fair size")


def board_to_explore(context: Context) -> Path:
    """The user's board, or else one of a fair size."""
    if context.explore_board is None:
        wanted = QUICK_POSITIONS if context.quick else EXPLORED_POSITIONS
        context.explore_board = board_reaching(context, wanted)
    return context.explore_board


def agreed_count(context: Context, what: str, runs: Iterable[Run]) -> int:
    """The number that every run has printed. Otherwise it is a fault, and 0."""
    outputs = {run.output.strip() if run.ok else time_of(run) for run in runs}
    if len(outputs) == 1 and min(outputs).isdigit():
        return int(min(outputs))
    context.fault(f"no single count of {what}: {sorted(outputs)}")
    return 0


def per_position(size: int, positions: int) -> str:
    return f"{size / positions:.1f}" if size and positions else ABSENT


def explore(context: Context) -> None:
    board = board_to_explore(context)
    commands = {
        "baseline, one thread": [context.program("search_baseline")],
        "ice explore, one thread": [context.program("ice"), "explore", "--threads=1"],
        "ice explore, all cores": [context.program("ice"), "explore"],
    }
    runs = in_turns([partial(context.runner.with_memory, [*command, str(board)], COUNTING_LIMIT)
                     for command in commands.values()], min(context.rounds(), EXPLORE_ROUNDS))
    positions = agreed_count(context, "positions", runs)
    print_table(f"Exploring {positions:,} positions",
                ["Program", "Time", "Speed", "Peak memory", "Bytes a position"],
                [[name, time_of(run), time_ratio(runs[0], run), mebibytes(run.peak_bytes),
                  per_position(run.peak_bytes, positions)] for name, run in zip(commands, runs)])


def pieces(context: Context) -> None:
    print_table("Pieces", ["ipa3", "Output", "One thread", "All cores", "Peer",
                           "Peer against one thread"],
                [row for name in PIECE_JOBS for row in piece_rows(context, name)])


def piece_rows(context: Context, name: str) -> list[list[str]]:
    """A row for each fate of the output, all against the one time of the peer."""
    job = PIECE_JOBS[name]
    arguments = job.arguments(context)
    ipa3 = [context.program("ipa3"), *arguments]
    fates = [Output.DISCARDED, Output.WRITTEN] if job.verb == "generate" else [Output.DISCARDED]
    ours = [(command, fate) for fate in fates for command in ([*ipa3, "--threads=1"], ipa3)]
    theirs = [(context.peers[name], Output.DISCARDED)] if name in context.peers else []
    runs = in_turns([partial(context.runner.once, command, COUNTING_LIMIT, fate)
                     for command, fate in ours + theirs], context.rounds())
    peer = runs.pop() if theirs else None
    if not all(run.ok for run in runs):
        context.fault(f"ipa3 failed on {name} pieces")
    return [[" ".join(arguments), fate.name.lower(), time_of(alone), time_of(together),
             *((time_of(peer), time_ratio(peer, alone)) if peer else (ABSENT, ABSENT))]
            for fate, alone, together in zip(fates, runs[::2], runs[1::2])]


def counts(context: Context) -> None:
    print_table("Large counts", ["ipa3", "Threads", "Time", "Peak memory"],
                [row for count in LARGE_COUNTS for row in count_rows(context, count)])


def count_rows(context: Context, count: LargeCount) -> list[list[str]]:
    arguments = count.job.arguments(context)
    name = " ".join(arguments)
    ipa3 = [context.program("ipa3"), *arguments]
    if count.spills_above:
        name += f" --memory-limit {count.spills_above} --spill DIR"
        ipa3 += [f"--memory-limit={count.spills_above}", f"--spill={context.runner.folder}"]
    runs = in_turns([partial(context.runner.with_memory, [*ipa3, f"--threads={n}"], COUNTING_LIMIT)
                     for n in count.threads], min(context.rounds(), count.rounds))
    agreed_count(context, name, runs)
    return [[name, str(threads), time_of(run), mebibytes(run.peak_bytes)]
            for threads, run in zip(count.threads, runs)]

"""The section on a puzzle of independent parts: on one worker, on four, and stopped repeatedly."""

import time
from collections.abc import Sequence
from itertools import accumulate

from bench.boards import Board, replays
from bench.context import Context
from bench.pool import has_workers, on_workers, pool_of
from bench.puzzles import Puzzle, Walk, written
from bench.report import duration, print_table, ratio
from bench.runner import Run

PARTS = 12
LIMIT = 120
STOPPED_AT = 0.4  # Of the time that the puzzle takes undisturbed.


def along_a_diagonal(boards: Sequence[Board]) -> Board:
    """The boards are square."""
    corners = list(accumulate((board.width for board in boards), initial=0))
    return Board.of(corners[-1], corners[-1],
                    ((x + at, y + at) for board, at in zip(boards, corners)
                     for x, y in board.bits()))


def puzzle_of_parts(context: Context) -> Puzzle:
    side = 32 if context.quick else 128
    bits = side * side * 3 // 10
    walks = [Walk(side, side, bits, bits, number).make(context) for number in range(PARTS)]
    return written(context, "parts", along_a_diagonal([Board.read(walk.start) for walk in walks]),
                   along_a_diagonal([Board.read(walk.end) for walk in walks]))


def solve(context: Context, puzzle: Puzzle, *flags: str) -> Run:
    run = context.runner.once([context.program("ice"), puzzle.start, puzzle.end, *flags], LIMIT)
    if run.ok and not replays(puzzle.start, puzzle.end, run.output):
        context.fault(f"wrong answer on {puzzle.name}")
    return run


def cpu_of_each_worker(context: Context, puzzle: Puzzle, count: int) -> list[float]:
    """The busiest comes last."""
    with pool_of(context, ["1G"] * count) as workers:
        if not solve(context, puzzle, *on_workers(workers)).ok:
            context.fault(f"no answer on {puzzle.name}")
        return sorted(time.clock_gettime(worker.cpu_clock) for worker in workers)


def runs_when_stopped(context: Context, puzzle: Puzzle) -> int | None:
    patience = STOPPED_AT * solve(context, puzzle, "--local").seconds
    flags = ["--local", "--checkpoint=saved-parts", f"--time-limit={patience:.3f}"]
    return next((runs for runs in range(1, 2 * PARTS) if solve(context, puzzle, *flags).ok), None)


def parts(context: Context) -> None:
    if not has_workers(context):
        return
    puzzle = puzzle_of_parts(context)
    [alone] = cpu_of_each_worker(context, puzzle, 1)
    four = cpu_of_each_worker(context, puzzle, 4)
    print_table(f"A puzzle of {PARTS} parts", ["CPU time of", "Time", "Against one worker"],
                [[name, duration(seconds), ratio(seconds, alone)]
                 for name, seconds in (("One worker", alone), ("The busiest of four", four[-1]),
                                       ("All four", sum(four)))])
    runs = runs_when_stopped(context, puzzle)
    print(f"\nStopped at {STOPPED_AT:.0%} of its time, with --checkpoint, it",
          f"ends in run {runs}." if runs else "does not end.")

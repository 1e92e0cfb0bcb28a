"""Runs solvers on a puzzle and judges their answers."""

import statistics
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from bench.boards import replays
from bench.context import Context
from bench.puzzles import Puzzle
from bench.runner import Command, Run


class Verdict(Enum):
    # In the order in which the worst of repeated runs is chosen.
    SOLVED = auto()
    IMPOSSIBLE = auto()
    NO_ANSWER = auto()
    WRONG = auto()


class Attempt(NamedTuple):
    verdict: Verdict
    seconds: float

    @property
    def answered(self) -> bool:
        return self.verdict in (Verdict.SOLVED, Verdict.IMPOSSIBLE)


def verdict_of(puzzle: Puzzle, run: Run) -> Verdict:
    """A right answer counts whatever its exit status, as peers have conventions of their own."""
    if run.output.strip() == "IMPOSSIBLE":
        return Verdict.IMPOSSIBLE
    if run.status is not None and replays(puzzle.start, puzzle.end, run.output):
        return Verdict.SOLVED
    return Verdict.WRONG if run.ok else Verdict.NO_ANSWER


def judge(puzzle: Puzzle, runs_by_solver: Sequence[Sequence[Run]]) -> list[Attempt]:
    """IMPOSSIBLE stands unless the puzzle was made by a walk, or any run has solved it."""
    verdicts = [{verdict_of(puzzle, run) for run in {replace(run, seconds=0) for run in runs}}
                for runs in runs_by_solver]  # Equal answers are replayed once.
    solvable = puzzle.solvable or any(Verdict.SOLVED in found for found in verdicts)
    return [Attempt(Verdict.WRONG if solvable and Verdict.IMPOSSIBLE in found
                    else max(found, key=lambda verdict: verdict.value),
                    statistics.median(run.seconds for run in runs))
            for found, runs in zip(verdicts, runs_by_solver)]


def compete(context: Context, puzzle: Puzzle, solvers: Sequence[Command],
            limit: float) -> list[Attempt]:
    """The first solver is ours, so its wrong answer is a fault."""
    attempts = judge(puzzle, [context.runner.repeatedly([*solver, puzzle.start, puzzle.end], limit)
                              for solver in solvers])
    if attempts[0].verdict is Verdict.WRONG:
        context.fault(f"wrong answer on {puzzle.name}")
    return attempts

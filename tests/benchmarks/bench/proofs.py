"""What a certificate costs to write and to check, beside solving alone."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from bench.boards import Board
from bench.context import Context
from bench.puzzles import SUITES, Puzzle, generate, new_puzzle
from bench.report import duration, print_table, ratio
from bench.runner import in_turns

LIMIT = 60
SCREENING_LIMIT = 1

# Windows refute it at once. The search alone must visit two million positions.
LONG_SEARCH = (
    ".#...# ...### ...#.. ...#.. ....## #.#.#.",
    ".....# ...#.# ..###. ...##. ...#.. .###..",
)


class Cost(NamedTuple):
    solving: float
    proving: float  # Solving too.
    checking: float
    size: int


def long_search(context: Context) -> Puzzle:
    puzzle = new_puzzle(context, "long-search", 0)
    for drawing, path in zip(LONG_SEARCH, (puzzle.start, puzzle.end)):
        rows = drawing.split()
        bits = ((x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "#")
        Board.of(len(rows[0]), len(rows), bits).write(path)
    return puzzle


def beyond_invariants(context: Context, side: int, number: int) -> Puzzle:
    puzzle = new_puzzle(context, f"impossible-{side}-{number}", side * side)
    generate(context, puzzle, f"--size={side}x{side}", f"--bits={side * side // 4}", "--impossible")
    return puzzle


def measure(context: Context, puzzle: Puzzle, engine: str, limit: float) -> Cost | None:
    """Nothing unless the engine finds the puzzle impossible within the limit."""
    runner = context.runner
    proof = runner.folder / "proof"
    proof.unlink(missing_ok=True)
    solve = [context.program("ice"), str(puzzle.start), str(puzzle.end), f"--engine={engine}"]
    if runner.once(solve, context.limit(limit)).output != "IMPOSSIBLE\n":
        return None
    check = [context.program("ice-check"), str(puzzle.start), str(puzzle.end), str(proof)]
    commands = (solve, [*solve, f"--proof={proof}"], check)
    runs = in_turns([partial(runner.once, command, LIMIT) for command in commands],
                    min(context.rounds(), 3))
    if not all(run.ok for run in runs):
        context.fault(f"{puzzle.name} has no certificate that is accepted")
        return None
    return Cost(runs[0].seconds, runs[1].seconds, runs[2].seconds, proof.stat().st_size)


def row(context: Context, name: str, puzzles: Sequence[Puzzle], engine: str,
        limit: float) -> list[object]:
    costs = [cost for puzzle in puzzles if (cost := measure(context, puzzle, engine, limit))]
    solving, proving, checking = (sum(cost[i] for cost in costs) for i in range(3))
    return [name, len(costs), duration(solving), duration(proving), ratio(proving, solving),
            duration(checking), ratio(checking, solving),
            f"{max((cost.size for cost in costs), default=0):,}"]


def certificates(context: Context) -> None:
    near = [recipe.make(context) for recipe in context.sample(SUITES["near"].recipes)]
    shapes = [(side, number) for side in (6, 8, 12) for number in range(10)]
    generated = [beyond_invariants(context, *shape) for shape in context.sample(shapes)]
    rows = [row(context, "near", near, "auto", SCREENING_LIMIT),
            row(context, "generated", generated, "auto", SCREENING_LIMIT),
            row(context, "a long search", [long_search(context)], "search", LIMIT)]
    print_table("Certificates", ["Puzzles", "Impossible", "Solving", "With --proof", "Ratio",
                                 "Checking", "Ratio", "Most bytes"], rows)

"""How many of the first answer's moves --shorten leaves."""

from bench.context import Context
from bench.judge import Verdict, judge
from bench.puzzles import SUITES, Puzzle
from bench.report import print_table

LIMIT = 60
TIMES = (0.2, 2)


def count_moves(context: Context, puzzle: Puzzle, *options: str) -> int:
    run = context.runner.once([context.program("ice"), puzzle.start, puzzle.end, *options], LIMIT)
    if judge(puzzle, [[run]])[0].verdict is not Verdict.SOLVED:
        context.fault(f"{puzzle.name} is not solved with {' '.join(options) or 'no options'}")
    return run.output.count("\n")


def shortening(context: Context) -> None:
    rows = []
    for suite, stride in ("walk", 4), ("thin", 4), ("framed", 3):
        recipes = context.sample(SUITES[suite].recipes[stride - 1::stride])
        puzzles = [recipe.make(context) for recipe in recipes]
        first = sum(count_moves(context, puzzle) for puzzle in puzzles)
        left = [sum(count_moves(context, puzzle, f"--shorten={context.limit(time)}")
                    for puzzle in puzzles) for time in TIMES]
        rows.append([suite, len(puzzles), f"{first:,}", *(f"{n / first:.2f}" for n in left)])
    print_table("Shorter answers", ["Suite", "Puzzles", "Moves at first",
                                    *(f"Left by --shorten {time}" for time in TIMES)], rows)

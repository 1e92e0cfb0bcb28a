"""The sections on solving puzzles on one machine."""

import statistics
from collections.abc import Sequence
from functools import partial

from bench.context import Context
from bench.judge import Attempt, Verdict, compete
from bench.plot import Series
from bench.puzzles import SUITES, Walk
from bench.report import (ABSENT, duration, mebibytes, print_table, quartiles, ratio, time_of,
                          time_ratio)
from bench.runner import Output, Run, in_turns, typical

STARTUP_ROUNDS = 30
PLOTTED_SUITES = ("walk", "large")

SCALING_SIDES = (32, 100, 316, 1000, 3162)  # Each has ten times the cells of the last.
SCALING_MOVES = 200
SCALING_LIMIT = 20

GROWTH_SIDES = (256, 512)
GROWTH_LIMIT = 60


def solvers_of(context: Context) -> dict[str, list[str]]:
    ours = {"ice": [context.program("ice")]}
    return ours | {"peer": context.peers["ice"]} if "ice" in context.peers else ours


def startup(context: Context) -> None:
    puzzle = Walk(5, 3, 4, 1).make(context)
    commands = {f"{name}, one move": [*solver, str(puzzle.start), str(puzzle.end)]
                for name, solver in solvers_of(context).items()}
    commands["ipa3 count 1"] = [context.program("ipa3"), "count", "1"]
    commands["true, which does nothing"] = ["/bin/true"]
    runs: dict[str, list[Run]] = {name: [] for name in commands}
    for _ in context.sample(range(STARTUP_ROUNDS)):
        for name, command in commands.items():
            runs[name] += context.runner.repeatedly(command, 1)
    medians = {name: typical(runs[name]) for name in commands}
    print_table("Start-up", ["Command", "Median", "Against ice"],
                [[name, time_of(median), time_ratio(median, medians["ice, one move"])]
                 for name, median in medians.items()])


def summarise(attempts: Sequence[Attempt], ours: Sequence[Attempt]) -> list[object]:
    verdicts = [attempt.verdict for attempt in attempts]
    times = [attempt.seconds for attempt in attempts if attempt.answered]
    shared = [(a.seconds, b.seconds) for a, b in zip(attempts, ours) if a.answered and b.answered]
    figures = [duration(statistics.median(times)), quartiles(times), duration(max(times)),
               duration(sum(times))] if times else [ABSENT] * 4
    return [f"{len(times)} of {len(attempts)}", verdicts.count(Verdict.IMPOSSIBLE),
            verdicts.count(Verdict.WRONG), *figures,
            ratio(sum(theirs for theirs, _ in shared), sum(own for _, own in shared))]


def suites(context: Context, names: Sequence[str]) -> None:
    solvers = solvers_of(context)
    plotted = {solver: Series(f"{solver}: random walks") for solver in solvers}
    rows = []
    for name in names:
        limit, recipes = SUITES[name]
        limit = context.limit(limit)
        puzzles = [recipe.make(context) for recipe in context.sample(recipes)]
        results = [compete(context, puzzle, list(solvers.values()), limit) for puzzle in puzzles]
        ours = [result[0] for result in results]
        for solver, attempts in zip(solvers, zip(*results)):
            rows.append([f"{name}: {solver}", f"{limit} s", *summarise(attempts, ours)])
            if name in PLOTTED_SUITES:
                for puzzle, attempt in zip(puzzles, attempts):
                    plotted[solver].add(puzzle.cells, attempt.seconds, attempt.answered)
    context.series += plotted.values()
    print_table("Puzzles", ["Suite", "Limit", "Answered", "Impossible", "Wrong", "Median",
                            "Quartiles", "Slowest", "Total", "Against ice"], rows)


def scaling(context: Context) -> None:
    series = Series(f"ice: {SCALING_MOVES} moves", joined=True)
    rows = []
    last_run, last_bytes = Run(0, None, ""), 0
    for side in context.sample(SCALING_SIDES):
        puzzle = Walk(side, side, side * side * 3 // 10, SCALING_MOVES).make(context)
        ice = [context.program("ice")]
        [attempt] = compete(context, puzzle, [ice], context.limit(SCALING_LIMIT))
        run, peak = Run(attempt.seconds, None, ""), 0
        if attempt.answered:
            command = [*ice, str(puzzle.start), str(puzzle.end)]
            [run] = in_turns([partial(context.runner.once, command, SCALING_LIMIT,
                                      Output.DISCARDED)], context.rounds())
            peak = context.runner.with_memory(command, SCALING_LIMIT).peak_bytes
        series.add(puzzle.cells, run.seconds, run.ok)
        rows.append([f"{side}x{side}", time_of(run) if run.ok else "no answer",
                     time_ratio(run, last_run), mebibytes(peak), ratio(peak, last_bytes)])
        last_run, last_bytes = run, peak
    context.series.append(series)
    print_table(f"Ten times the cells, at {SCALING_MOVES} moves",
                ["Board", "Time", "Growth", "Peak memory", "Growth"], rows)


def growth(context: Context) -> None:
    """Four times the work, on one thread and on two."""
    rows = []
    last_run, last_bytes = Run(0, None, ""), 0
    for side in GROWTH_SIDES[:1] if context.quick else GROWTH_SIDES:
        bits = side * side * 3 // 10
        puzzle = Walk(side, side, bits, bits).make(context)
        limit = context.limit(GROWTH_LIMIT)
        commands = [[context.program("ice"), f"--threads={threads}", str(puzzle.start),
                     str(puzzle.end)] for threads in (1, 2)]
        runs = [partial(context.runner.with_memory, command, limit) for command in commands]
        one, two = in_turns(runs, context.rounds())
        rows.append([f"{side}x{side}", time_of(two), time_ratio(two, last_run),
                     mebibytes(two.peak_bytes), ratio(two.peak_bytes, last_bytes),
                     time_ratio(one, two)])
        last_run, last_bytes = two, two.peak_bytes
    print_table("Four times the bits and the moves",
                ["Board", "Two threads", "Growth", "Peak memory", "Growth", "One thread"], rows)

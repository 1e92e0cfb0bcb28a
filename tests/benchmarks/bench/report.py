"""Figures as Markdown."""

import statistics
from collections.abc import Sequence

from bench.runner import Run

ABSENT = "-"


def print_table(title: str, header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """The first column is text, and the others are figures."""
    cells = [list(header), *([str(cell) for cell in row] for row in rows)]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])])
    print(f"\n### {title}\n")
    for first, *figures in cells:
        padded = [first.ljust(widths[0]), *map(str.rjust, figures, widths[1:])]
        print(f"| {' | '.join(padded)} |", flush=True)


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.2f} s"
    return f"{seconds * 1000:.{2 if seconds < 0.01 else 0}f} ms"


def time_of(run: Run) -> str:
    if run.status is None:
        return f"over {run.seconds:g} s"
    return duration(run.seconds) + margin(run.spread) if run.ok else f"failed ({run.status})"


def margin(spread: float | None) -> str:
    return "" if spread is None else f" ±{spread:.0%}"


def quartiles(times: Sequence[float]) -> str:
    """The spread of different cases, which is too wide and too skewed for a margin."""
    if len(times) < 3:
        return ABSENT
    low, _, high = statistics.quantiles(times)
    return f"{duration(low)} to {duration(high)}"


def ratio(numerator: float, denominator: float) -> str:
    if not numerator or not denominator:
        return ABSENT
    value = numerator / denominator
    return f"{value:,.{2 if value < 10 else 0}f}x"


def time_ratio(numerator: Run, denominator: Run) -> str:
    both_ended = numerator.ok and denominator.ok
    return ratio(numerator.seconds, denominator.seconds) if both_ended else ABSENT


def mebibytes(size: int) -> str:
    return f"{size / 2**20:,.1f} MiB" if size else ABSENT

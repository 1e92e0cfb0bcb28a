"""Pictures of the kind that people draw as ends."""

from collections.abc import Callable

from bench.boards import Cell

LETTERING = (
    ".###..#...#...###...#...#",
    "#.....##..#..#...#..#...#",
    ".###..#.#.#..#...#..#.#.#",
    "....#.#..##..#...#..#.#.#",
    ".###..#...#...###....#.#.",
)
DIGITS = (
    "#..#..####",
    "#..#.....#",
    "####..####",
    "...#..#...",
    "...#..####",
)


def traced(rows: tuple[str, ...]) -> set[Cell]:
    return {(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"}


def figure(radius: int, inside: Callable[[int, int], bool]) -> set[Cell]:
    """The cells of a square for which `inside` holds, given their offsets from its middle."""
    offsets = range(-radius, radius + 1)
    return {(x + radius, y + radius) for x in offsets for y in offsets if inside(x, y)}


def gallery() -> list[tuple[str, set[Cell]]]:
    return [
        ("diamond", figure(5, lambda x, y: abs(x) + abs(y) <= 5)),
        ("cross", figure(7, lambda x, y: min(abs(x), abs(y)) <= 1)),
        ("wheel", figure(10, lambda x, y: 49 <= x * x + y * y <= 100)),
        ("stripes", figure(8, lambda x, y: y % 4 < 2)),
        ("digits", traced(DIGITS)),
        ("lettering", traced(LETTERING)),
    ]

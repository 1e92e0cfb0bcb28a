"""Pairs of large pictures, in which most bits must travel far."""

import math
import random
from collections.abc import Callable

from bench import rinks
from bench.boards import Cell

# Of a point from -0.5 to 0.5, and of chance. The lowest cells get the bits.
SHADES: dict[str, Callable[[float, float, random.Random], float]] = {
    "disc": lambda x, y, _: math.hypot(x, y),
    "diamond": lambda x, y, _: abs(x) + abs(y),
    "star": lambda x, y, _: math.hypot(x, y) * (3 + math.cos(5 * math.atan2(x, y))),
    "hole": lambda x, y, _: -math.hypot(x, y),
    "photo": lambda x, y, dice: math.sin(11 * x + 4 * y) * math.cos(8 * y) + 2 * dice.random(),
    "code": lambda x, y, _: random.Random(f"{x * 41 // 1} {y * 41 // 1}").random(),
    "scatter": lambda x, y, dice: dice.random(),
}


def paint(cells: set[Cell], side: int, bits: int, shade: str, dice: random.Random) -> set[Cell]:
    def darkness(cell: Cell) -> float:
        return SHADES[shade](cell[0] / side - 0.5, cell[1] / side - 0.5, dice)

    return set(sorted(sorted(cells), key=darkness)[:bits])


def arena(wall: str, side: int, dice: random.Random) -> tuple[set[Cell], set[Cell]]:
    """The bits of that kind of wall, and the cells within it."""
    inside = set(rinks.grid(range(1, side - 1)))
    if wall == "frame":
        return rinks.frame(side), inside
    if wall == "gaps":
        return {cell for cell in sorted(rinks.frame(side)) if dice.random() < 0.7}, inside
    if wall == "round":
        radius = side / 2 - 1
        depths = {(x, y): radius - math.hypot(x - radius, y - radius)
                  for x, y in rinks.grid(range(side))}
        return ({cell for cell, depth in depths.items() if -1 < depth <= 0.5},
                {cell for cell, depth in depths.items() if depth > 0.5})
    return set(), inside | rinks.frame(side)

"""Starts and ends of the kinds that people design: mazes, and few bits in a frame."""

import random

from bench.boards import STEPS, Board, Cell


def grid(lines: range) -> list[Cell]:
    return [(x, y) for x in lines for y in lines]


def frame(side: int) -> set[Cell]:
    return set(grid(range(side))) - set(grid(range(1, side - 1)))


def scattered(side: int, percent: int, dice: random.Random) -> set[Cell]:
    """A frame, and bits on that share of the cells inside it."""
    inside = grid(range(1, side - 1))
    return frame(side) | set(dice.sample(inside, len(inside) * percent // 100))


def corridors(side: int, dice: random.Random) -> set[Cell]:
    """The walls of a maze whose rooms are joined in random order, unless they are already."""
    rooms = grid(range(1, side - 1, 2))
    group = {room: [room] for room in rooms}
    doors = [((x, y), (x + dx, y + dy)) for x, y in rooms for dx, dy in ((2, 0), (0, 2))
             if (x + dx, y + dy) in group]
    walls = set(grid(range(side))) - set(rooms)
    for a, b in dice.sample(doors, len(doors)):
        small, big = sorted((group[a], group[b]), key=len)
        if small is not big or dice.random() < 0.2:
            walls.remove(((a[0] + b[0]) // 2, (a[1] + b[1]) // 2))
        if small is not big:
            big += small
            group.update(dict.fromkeys(small, big))
    return walls


def stop_of(board: Board, cell: Cell, step: Cell) -> Cell:
    """Inside a frame, where every slide has a blocker."""
    while not board.has(ahead := (cell[0] + step[0], cell[1] + step[1])):
        cell = ahead
    return cell


def last_stop(board: Board, cell: Cell) -> Cell:
    """Where the most slides take a new bit on an empty cell, while the others stay."""
    seen, frontier = {cell}, {cell}
    while beyond := {stop_of(board, at, step) for at in frontier for step in STEPS.values()} - seen:
        seen |= beyond
        frontier = beyond
    return min(frontier)


def journeys(side: int, walls: set[Cell], bits: int, dice: random.Random) -> tuple[Board, Board]:
    """A start with more bits among the walls, and the end after each has gone as far as it can."""
    travellers = dice.sample(sorted(set(grid(range(side))) - walls), bits)
    start, end = (Board.of(side, side, walls | set(travellers)) for _ in range(2))
    for bit in travellers:
        end.flip(bit)
        end.flip(last_stop(end, bit))
    return start, end

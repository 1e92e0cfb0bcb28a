"""The suites of puzzles. A seed fixes them all."""

import random
import subprocess
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, Protocol

from bench import pictures, posters, rinks
from bench.boards import STEPS, Board, Cell
from bench.context import Context


@dataclass(frozen=True)
class Puzzle:
    name: str
    start: Path
    end: Path
    cells: int
    solvable: bool = True  # False means unknown.


class Recipe(Protocol):
    def make(self, context: Context) -> Puzzle: ...


def new_puzzle(context: Context, name: str, cells: int) -> Puzzle:
    folder = context.runner.folder
    return Puzzle(name, folder / f"{name}.start.pbm", folder / f"{name}.end.pbm", cells)


def seed_of(context: Context, name: str) -> int:
    return zlib.crc32(f"{context.seed} {name}".encode())


def generate(context: Context, puzzle: Puzzle, *options: str) -> None:
    subprocess.run([context.program("ice"), "generate", puzzle.start, puzzle.end, *options,
                    "--force", f"--seed={seed_of(context, puzzle.name)}"],
                   env=context.runner.environment, check=True,
                   stderr=subprocess.DEVNULL)  # A walk may say that it ended early.


class Walk(NamedTuple):
    """Scattered bits, and the end of a random walk from them."""

    width: int
    height: int
    bits: int
    moves: int
    number: int = 0  # Tells puzzles of one shape apart.

    def make(self, context: Context) -> Puzzle:
        puzzle = new_puzzle(context, "{}x{}-b{}-m{}-{}".format(*self), self.width * self.height)
        generate(context, puzzle, f"--size={self.width}x{self.height}", f"--bits={self.bits}",
                 f"--moves={self.moves}")
        return puzzle


class NearMiss(NamedTuple):
    """A walk with one bit of its end put on the next cell. Many are impossible."""

    walk: Walk

    def make(self, context: Context) -> Puzzle:
        walk = self.walk.make(context)
        end = Board.read(walk.end)
        nudges = [((x, y), (x + dx, y + dy)) for x, y in end.bits() for dx, dy in STEPS.values()]
        nudges = [(bit, to) for bit, to in nudges if end.contains(to) and not end.has(to)]
        for cell in random.Random(seed_of(context, walk.name)).choice(nudges):
            end.flip(cell)
        puzzle = new_puzzle(context, f"near-{walk.name}", walk.cells)
        end.write(puzzle.end)
        return replace(puzzle, start=walk.start, solvable=False)


class Drawing(NamedTuple):
    """Scattered bits that must form a picture. Some are impossible."""

    name: str
    picture: set[Cell]
    margin: int

    def make(self, context: Context) -> Puzzle:
        width, height = (max(axis) + 1 + 2 * self.margin for axis in zip(*self.picture))
        puzzle = new_puzzle(context, f"{self.name}-margin{self.margin}", width * height)
        generate(context, puzzle, f"--size={width}x{height}", f"--bits={len(self.picture)}",
                 "--moves=0")
        bits = ((x + self.margin, y + self.margin) for x, y in self.picture)
        Board.of(width, height, bits).write(puzzle.end)
        return replace(puzzle, solvable=False)


def written(context: Context, name: str, start: Board, end: Board) -> Puzzle:
    puzzle = new_puzzle(context, name, start.width * start.height)
    start.write(puzzle.start)
    end.write(puzzle.end)
    return puzzle


class Maze(NamedTuple):
    """A few bits that travel far, through corridors or among scattered rocks."""

    side: int
    rock_percent: int | None
    bits: int

    def make(self, context: Context) -> Puzzle:
        name = "maze-{}-{}-b{}".format(*self)
        dice = random.Random(seed_of(context, name))
        walls = (rinks.scattered(self.side, self.rock_percent, dice) if self.rock_percent
                 else rinks.corridors(self.side, dice))
        return written(context, name, *rinks.journeys(self.side, walls, self.bits, dice))


class Framed(NamedTuple):
    """Two unrelated scatterings in a frame. Some may be impossible."""

    side: int
    percent: int

    def make(self, context: Context) -> Puzzle:
        name = "framed-{}-p{}".format(*self)
        dice = random.Random(seed_of(context, name))
        boards = (Board.of(self.side, self.side, rinks.scattered(*self, dice)) for _ in range(2))
        return replace(written(context, name, *boards), solvable=False)


class Shifted(NamedTuple):
    """A picture that moves from a corner of a frame to the middle. Some may be impossible."""

    name: str
    picture: set[Cell]

    def make(self, context: Context) -> Puzzle:
        extent = max(max(cell) for cell in self.picture) + 1
        side = 2 * extent + 6
        places = ({(x + at, y + at) for x, y in self.picture} for at in (1, (side - extent) // 2))
        boards = (Board.of(side, side, rinks.frame(side) | bits) for bits in places)
        return replace(written(context, f"shifted-{self.name}", *boards), solvable=False)


class Poster(NamedTuple):
    """One picture into another, within a kind of wall. Some may be impossible."""

    wall: str
    start: str
    end: str
    percent: int
    side: int

    def make(self, context: Context) -> Puzzle:
        name = "{}-{}-{}-p{}-{}".format(*self)
        dice = random.Random(seed_of(context, name))
        wall, cells = posters.arena(self.wall, self.side, dice)
        bits = len(cells) * self.percent // 100
        start, end = (wall | posters.paint(cells, self.side, bits, shade, dice)
                      for shade in (self.start, self.end))
        boards = (Board.of(self.side, self.side, on) for on in (start, end))
        return replace(written(context, name, *boards), solvable=False)


class Melted(NamedTuple):
    """A solid picture, and the cloud that `generate --to` makes of it."""

    shade: str
    side: int

    def make(self, context: Context) -> Puzzle:
        puzzle = new_puzzle(context, "melted-{}-{}".format(*self), self.side * self.side)
        cells = set(rinks.grid(range(self.side)))
        bits = posters.paint(cells, self.side, len(cells) // 5, self.shade, random.Random(0))
        Board.of(self.side, self.side, bits).write(puzzle.end)
        generate(context, puzzle, f"--to={puzzle.end}")
        return puzzle


def walks(sides: Sequence[int], lengths: Sequence[float]) -> list[Walk]:
    """Square boards at three densities. A length counts moves per bit, or per gap if fewer."""
    shapes = ((side, side * side * percent // 100) for side in sides for percent in (10, 30, 60))
    return [Walk(side, side, bits, max(4, int(length * min(bits, side * side - bits))))
            for side, bits in shapes for length in lengths]


class Suite(NamedTuple):
    limit: float  # Seconds for each puzzle.
    recipes: Sequence[Recipe]


EVERYDAY_SHAPES = ((5, 3, 5, 3), (5, 5, 8, 6), (6, 6, 10, 8), (8, 8, 14, 10), (10, 10, 20, 12),
                   (12, 6, 18, 12), (17, 5, 30, 15), (12, 12, 30, 15))
NEAR_SHAPES = ((6, 6, 13, 15), (7, 7, 14, 20), (8, 8, 18, 20), (8, 8, 28, 30), (10, 10, 26, 30),
               (12, 12, 24, 25))
SPARSE_WALKS = (Walk(40, 40, 60, 50), Walk(64, 64, 160, 120), Walk(150, 8, 220, 150),
                Walk(4, 250, 240, 150), Walk(3000, 1, 400, 400), Walk(160, 160, 300, 100),
                Walk(400, 400, 500, 100), Walk(1000, 1000, 1500, 100), Walk(1000, 1000, 30000, 100),
                Walk(1000, 1000, 850000, 800))

POSTER_KINDS = (("frame", "disc", "photo", 30), ("frame", "code", "star", 45),
                ("frame", "photo", "hole", 75), ("gaps", "star", "photo", 30),
                ("round", "diamond", "star", 25), ("none", "scatter", "star", 25))

SUITES = {
    "everyday": Suite(1, [Walk(*shape, n) for shape in EVERYDAY_SHAPES for n in range(5)]),
    "walk": Suite(5, walks((8, 12, 16, 24, 32, 64), (0.25, 1, 4))),
    "sparse": Suite(10, SPARSE_WALKS),
    "large": Suite(15, walks((96, 128), (1,)) + walks((256,), (0.25,))),
    "huge": Suite(30, walks((512,), (0.25, 1)) + walks((1024,), (0.25,))),
    "long": Suite(5, walks((32, 64), (30,))),
    "thin": Suite(10, [Walk(side, side, side * side // share, laps * side * side // share)
                       for side in (32, 64, 96) for share in (20, 40) for laps in (2, 8)]),
    "strips": Suite(5, [Walk(length, rows, length * rows * 3 // 10, 2 * length * rows)
                        for length in (250, 1000, 4000) for rows in (3, 4, 6)]),
    "bare": Suite(10, [Walk(side, side, per_line * side, 8 * per_line * side)
                       for side in (150, 250, 400) for per_line in (2, 6)]),
    "maze": Suite(2, [Maze(side, rocks, bits)
                      for side in (41, 101, 251) for rocks in (None, 12) for bits in (1, 6)]),
    "framed": Suite(10, [Framed(side, percent)
                         for side in (14, 28, 48) for percent in (6, 20, 50)]),
    "shifted": Suite(10, [Shifted(*picture) for picture in pictures.gallery()]),
    "pictures": Suite(5, [*(Poster(*kind, side) for kind in POSTER_KINDS for side in (96, 256)),
                          *(Melted(shade, 256) for shade in ("disc", "diamond", "star"))]),
    "posters": Suite(15, [*(Poster(*POSTER_KINDS[i], side) for i in (0, 5) for side in (512, 1024)),
                          Melted("disc", 512)]),
    "drawn": Suite(5, [Drawing(name, picture, margin)
                       for name, picture in pictures.gallery() for margin in (2, 5)]),
    "near": Suite(1, [NearMiss(Walk(*shape, n)) for shape in NEAR_SHAPES for n in range(6)]),
}

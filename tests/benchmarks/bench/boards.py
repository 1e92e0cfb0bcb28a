"""Boards and a replay of moves that shares no code with the product."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

Cell = tuple[int, int]

STEPS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
MOVE = re.compile(r"\s*([0-9]+)\s+([0-9]+)\s+([NESW])\s*")
ON, OFF = b"10"


@dataclass
class Board:
    width: int
    height: int
    pixels: bytearray  # ON or OFF for each cell, in reading order.

    @classmethod
    def of(cls, width: int, height: int, bits: Iterable[Cell]) -> "Board":
        board = cls(width, height, bytearray([OFF]) * (width * height))
        for cell in bits:
            board.flip(cell)
        return board

    @classmethod
    def read(cls, path: Path) -> "Board":
        """Reads only the layout that `ice generate` writes."""
        _, width, height, raster = path.read_bytes().split(maxsplit=3)
        return cls(int(width), int(height), bytearray(raster.translate(None, b" \n")))

    def write(self, path: Path) -> None:
        text = self.pixels.decode()
        rows = (" ".join(text[i:i + self.width]) for i in range(0, len(text), self.width))
        path.write_text(f"P1 {self.width} {self.height}\n" + "\n".join(rows) + "\n")

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def has(self, cell: Cell) -> bool:
        return self.contains(cell) and self.pixels[cell[1] * self.width + cell[0]] == ON

    def flip(self, cell: Cell) -> None:
        self.pixels[cell[1] * self.width + cell[0]] ^= ON ^ OFF

    def bits(self) -> list[Cell]:
        return [(i % self.width, i // self.width) for i, p in enumerate(self.pixels) if p == ON]


def stop_in(line: bytearray, place: int, step: int) -> int | None:
    """Where the bit at that place stops, if it may slide that way."""
    blocker = line.find(ON, place + 1) if step > 0 else line.rfind(ON, 0, place)
    return None if line[place] != ON or blocker in (-1, place + step) else blocker - step


def replays(start: Path, end: Path, answer: str) -> bool:
    """Whether the answer is nothing but legal moves from the start to the end."""
    board = Board.read(start)
    rows = [board.pixels[y * board.width:(y + 1) * board.width] for y in range(board.height)]
    columns = [board.pixels[x::board.width] for x in range(board.width)]
    for line in filter(str.strip, answer.splitlines()):
        move = MOVE.fullmatch(line)
        if not move or not board.contains((int(move[1]), int(move[2]))):
            return False
        x, y, (dx, dy) = int(move[1]), int(move[2]), STEPS[move[3]]
        stop = stop_in(rows[y], x, dx) if dx else stop_in(columns[x], y, dy)
        if stop is None:
            return False
        rows[y][x] = columns[x][y] = OFF
        x, y = (stop, y) if dx else (x, stop)
        rows[y][x] = columns[x][y] = ON
    return Board(board.width, board.height, bytearray().join(rows)) == Board.read(end)

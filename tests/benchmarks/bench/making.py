"""What an instructor does: making puzzles, and checking answers."""

from functools import partial

from bench.boards import Board
from bench.context import Context
from bench.report import mebibytes, print_table, time_of
from bench.runner import in_turns

LIMIT = 60
LINE_LENGTH = 1 << 20
PICTURE_SIDE = 256
CLASS_SIZE = 1000

RECIPES = [
    "--size 256x256 --bits 20000 --moves 100000",
    "--to disc.pbm",
    "--size 8x8 --bits 20 --impossible",
    "--size 32x32 --bits 300 --impossible",
]


def write_disc(context: Context) -> None:
    """A solid picture, half as wide as its board."""
    middle, radius = PICTURE_SIDE // 2, PICTURE_SIDE // 4
    cells = ((x, y) for x in range(PICTURE_SIDE) for y in range(PICTURE_SIDE)
             if (x - middle) ** 2 + (y - middle) ** 2 < radius ** 2)
    Board.of(PICTURE_SIDE, PICTURE_SIDE, cells).write(context.runner.folder / "disc.pbm")


def write_line(context: Context, direction: str, slides: int) -> list[str]:
    """Bits cross a board of one row or column. Returns the start, the end and the answer."""
    size = f"{LINE_LENGTH} 1" if direction == "W" else f"1 {LINE_LENGTH}"
    move = "{} 0 W\n" if direction == "W" else "0 {} N\n"
    gap = "0" * (LINE_LENGTH - slides - 1)
    files = {"start": f"P1 {size} 1{gap}{'1' * slides}",
             "end": f"P1 {size} 1{'1' * slides}{gap}",
             "moves": "".join(map(move.format, range(LINE_LENGTH - slides, LINE_LENGTH)))}
    for name, text in files.items():
        (context.runner.folder / f"{direction}-{name}").write_text(text)
    return [f"{direction}-{name}" for name in files]


def write_class(context: Context) -> list[str]:
    """A walk, and its answer once for each pupil."""
    ice, boards = context.program("ice"), ["class-start", "class-end"]
    walk = f"--size 16x16 --bits 80 --moves 60 --force --seed {context.seed}"
    context.runner.once([ice, "generate", *boards, *walk.split()], LIMIT)
    (context.runner.folder / "answer").write_text(context.runner.once([ice, *boards], LIMIT).output)
    return boards + ["answer"] * CLASS_SIZE


def making(context: Context) -> None:
    write_disc(context)
    jobs = {f"generate {recipe}": f"generate a b --force --seed {context.seed} {recipe}".split()
            for recipe in context.sample(RECIPES)}
    slides = 1 << (8 if context.quick else 15)
    for line, direction in (("row", "W"), ("column", "N")):
        jobs[f"verify {slides:,} slides along a {line}"] = [
            "verify", *write_line(context, direction, slides)]
    jobs[f"verify {CLASS_SIZE:,} answers"] = ["verify", *write_class(context)]
    rows = []
    for name, arguments in jobs.items():
        measure = partial(context.runner.with_memory, [context.program("ice"), *arguments], LIMIT)
        [run] = in_turns([measure], context.rounds())
        if not run.ok:
            context.fault(f"ice {name} failed")
        rows.append([name, time_of(run), mebibytes(run.peak_bytes)])
    print_table("Making and checking", ["ice", "Time", "Peak memory"], rows)

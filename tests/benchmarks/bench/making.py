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
LIST_SIZE = 13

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


def write_shuttle(context: Context, moves: int) -> list[str]:
    """One bit goes to and fro. Returns the start, the end and the answer."""
    (context.runner.folder / "shuttle").write_text("##" + "." * 253 + "#\n")
    (context.runner.folder / "shuttle-moves").write_text("1 0 E\n254 0 W\n" * (moves // 2))
    return ["shuttle", "shuttle", "shuttle-moves"]


def write_photo(context: Context, side: int) -> str:
    """Every grey, in slanting stripes."""
    greys = bytes(range(256)) * (side // 128 + 1)
    rows = b"".join(greys[y % 256:y % 256 + side] for y in range(side))
    (context.runner.folder / "photo.pgm").write_bytes(f"P5 {side} {side} 255\n".encode() + rows)
    return "photo.pgm"


def write_pieces(context: Context, size: int) -> str:
    listing = context.runner.once([context.program("ipa3"), "generate", str(size)], LIMIT)
    (context.runner.folder / "pieces").write_text(listing.output)
    return "pieces"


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
    moves, side, size = (1000, 256, 6) if context.quick else (10_000_000, 4096, LIST_SIZE)
    jobs[f"verify {moves:,} moves"] = ["verify", *write_shuttle(context, moves)]
    jobs[f"show {side}x{side} greys --size 64x64"] = [
        "show", write_photo(context, side), "--size", "64x64"]
    commands = {f"ice {name}": [context.program("ice"), *words] for name, words in jobs.items()}
    commands[f"ipa3 verify {size}"] = [
        context.program("ipa3"), "verify", str(size), write_pieces(context, size)]
    rows = []
    for name, command in commands.items():
        measure = partial(context.runner.with_memory, command, LIMIT)
        [run] = in_turns([measure], context.rounds())
        if not run.ok:
            context.fault(f"{name} failed")
        rows.append([name, time_of(run), mebibytes(run.peak_bytes)])
    print_table("Making and checking", ["Command", "Time", "Peak memory"], rows)

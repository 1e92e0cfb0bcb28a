"""Times ice, ipa3 and the cluster, checks their answers, and prints Markdown tables."""

import argparse
import os
import platform
import re
import shlex
import shutil
import signal
import sys
import tempfile
from pathlib import Path

from bench import (cluster, counting, making, network, parts, plot, pool, proofs, sharing,
                   shortening, solving, threads)
from bench.context import Context
from bench.puzzles import SUITES
from bench.runner import Runner

# The suites share one table, which comes first.
OTHER_SECTIONS = {
    "scaling": solving.scaling,
    "growth": solving.growth,
    "threads": threads.threads,
    "shortening": shortening.shortening,
    "startup": solving.startup,
    "explore": counting.explore,
    "pieces": counting.pieces,
    "counts": counting.counts,
    "making": making.making,
    "certificates": proofs.certificates,
    "cluster": cluster.cluster,
    "parts": parts.parts,
    "storage": pool.storage,
    "pool": pool.pool,
    "recovery": pool.recovery,
    "network": network.network,
    "sharing": sharing.sharing,
}
SECTIONS = [*SUITES, *OTHER_SECTIONS]


def section(name: str) -> str:
    if name not in SECTIONS:
        raise argparse.ArgumentTypeError(f"'{name}' is none of {', '.join(SECTIONS)}")
    return name


def existing_path(text: str) -> Path:
    if not os.path.exists(text):
        raise argparse.ArgumentTypeError(f"there is no {text}")
    return Path(text).absolute()


def peer_command(text: str) -> list[str]:
    """Peers run in a scratch folder, so the program's path is made absolute."""
    program, *arguments = shlex.split(text)
    found = shutil.which(program)
    if found is None:
        raise argparse.ArgumentTypeError(f"cannot run {program}")
    return [os.path.abspath(found), *arguments]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench", description=__doc__)
    parser.add_argument("sections", nargs="*", type=section, metavar="SECTION",
                        help=f"by default all of: {', '.join(SECTIONS)}")
    parser.add_argument("--programs", type=existing_path, default="build/bin", metavar="FOLDER")
    parser.add_argument("--seed", type=int, default=1, help="chooses the puzzles")
    parser.add_argument("--quick", action="store_true", help="only try each section")
    parser.add_argument("--plot", type=Path, metavar="FILE", help="draw time against board size")
    parser.add_argument("--explore-board", type=existing_path, metavar="FILE",
                        help="a board of at most 64 cells to explore")
    parser.add_argument("--peer", dest="ice", type=peer_command, metavar="COMMAND",
                        help="another solver; START and END are added to it")
    for name, job in counting.PIECE_JOBS.items():
        parser.add_argument(f"--peer-{name}", dest=name, type=peer_command, metavar="COMMAND",
                            help=f"a whole command to {job.verb} {name} pieces of size {job.size}")
    return parser.parse_intermixed_args()


def describe_machine() -> str:
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return f"{model[1] if model else platform.machine()}, {len(os.sched_getaffinity(0))} cores"


def run_sections(context: Context, names: list[str]) -> None:
    print(f"{describe_machine()}, seed {context.seed}.", flush=True)
    if suites := [name for name in SUITES if name in names]:
        solving.suites(context, suites)
    for name, run in OTHER_SECTIONS.items():
        if name in names:
            run(context)


def main() -> int:
    arguments = parse_arguments()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that no child outlives us.
    peers = {job: command for job in ("ice", *counting.PIECE_JOBS)
             if (command := getattr(arguments, job))}
    with tempfile.TemporaryDirectory(prefix="ice-bench-") as folder:
        context = Context(arguments.programs, Runner(Path(folder)), arguments.seed,
                          arguments.quick, peers, arguments.explore_board)
        run_sections(context, arguments.sections or SECTIONS)
    if arguments.plot and (series := [series for series in context.series if series.points]):
        arguments.plot.write_text(plot.draw(series))
    return 1 if context.faults else 0


if __name__ == "__main__":
    sys.exit(main())

"""The benchmark's figures are only as good as its judge and its clock."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from bench.judge import Verdict, judge
from bench.puzzles import Puzzle
from bench.report import quartiles, time_of
from bench.runner import Run, Runner, typical

ROOT = Path(__file__).parents[2]
SOLUTION = "3 0 W\n1 2 N\n"


def verdicts(*outputs: str, status: int | None = 0, solvable: bool = True) -> list[Verdict]:
    """On the assignment's example, with a solver for each output."""
    puzzle = Puzzle("", ROOT / "examples/start.pbm", ROOT / "examples/end.pbm", 15, solvable)
    return [attempt.verdict for attempt in judge(puzzle, [[Run(1, status, o)] for o in outputs])]


class JudgeTest(unittest.TestCase):
    def test_only_legal_moves_that_reach_the_end_solve_a_puzzle(self) -> None:
        self.assertEqual(verdicts(SOLUTION), [Verdict.SOLVED])
        for wrong in ("", "3 0 W\n", "4 1 E\n" + SOLUTION, "2 0 E\n" + SOLUTION,
                      SOLUTION + "0 0 E\n", "9 9 N\n" + SOLUTION, SOLUTION + "done\n"):
            self.assertEqual(verdicts(wrong), [Verdict.WRONG], wrong)

    def test_impossible_is_wrong_once_a_solution_is_known(self) -> None:
        self.assertEqual(verdicts("IMPOSSIBLE\n", solvable=False), [Verdict.IMPOSSIBLE])
        self.assertEqual(verdicts("IMPOSSIBLE\n"), [Verdict.WRONG])
        self.assertEqual(verdicts("IMPOSSIBLE\n", SOLUTION, solvable=False),
                         [Verdict.WRONG, Verdict.SOLVED])

    def test_giving_up_is_not_wrong(self) -> None:
        for status in (3, None):
            self.assertEqual(verdicts("", status=status), [Verdict.NO_ANSWER])


class SpreadTest(unittest.TestCase):
    def test_a_median_stands_with_half_the_distance_between_its_quartiles(self) -> None:
        self.assertEqual(time_of(typical([Run(t, 0, "") for t in (2.4, 1.8, 2)])), "2.00 s ±15%")

    def test_too_few_runs_claim_no_spread(self) -> None:
        self.assertEqual(time_of(typical([Run(2, 0, "")])), "2.00 s")

    def test_different_cases_show_their_quartiles(self) -> None:
        self.assertEqual(quartiles([1, 2, 3, 4, 5, 6, 70]), "2.00 s to 6.00 s")


class RunTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_the_limit_ends_a_run_and_voids_its_output(self) -> None:
        run = Runner(self.folder).once(["sh", "-c", "echo half; sleep 600"], limit=0.05)
        self.assertEqual(run, Run(0.05, None, ""))

    def test_peak_memory_is_the_programs_own(self) -> None:
        runner = Runner(self.folder)
        self.assertLess(runner.with_memory(["true"], 60).peak_bytes, 8e6)
        hog = [sys.executable, "-c", "b'x' * 50_000_000"]
        self.assertGreater(runner.with_memory(hog, 60).peak_bytes, 50e6)

    def test_a_quick_run_shows_up_a_lying_peer_and_draws_the_plot(self) -> None:
        plot = self.folder / "plot.svg"
        tables = subprocess.check_output(
            [sys.executable, "-B", "-m", "bench", "walk", "pieces", "--quick", "--plot", str(plot),
             "--programs", os.environ.get("ICE_PROGRAMS", str(ROOT / "build/bin")),
             "--peer", "sh -c 'echo IMPOSSIBLE'"], text=True)
        self.assertRegex(tables, r"walk: peer .* 0 of 2 \| +0 \| +2 \|")
        self.assertIn("count 14 --kind fixed", tables)
        self.assertIn("peer: random walks", ElementTree.parse(plot).getroot().itertext())

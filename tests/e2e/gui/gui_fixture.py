"""Runs ice-gui and ice for a test, in a folder of its own."""

import os
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable, Sequence
from pathlib import Path

PROGRAMS = Path(os.environ.get("ICE_PROGRAMS", Path(__file__).parents[3] / "build/bin"))
PATIENCE = 60  # Seconds: enough for a sanitized build on a loaded machine.

EXAMPLE_START = ("#..#.", "....#", ".#...")
EXAMPLE_END = ("##...", ".#..#", ".....")


class GuiTest(unittest.TestCase):
    """The folder begins with the assignment's example, as start.pbm and end.pbm."""

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.environment = {"PATH": os.defpath, "HOME": str(self.folder), "ICE_THREADS": "1",
                            "TMPDIR": str(self.folder)}
        self.save("start.pbm", EXAMPLE_START)
        self.save("end.pbm", EXAMPLE_END)

    def save(self, name: str, rows: Sequence[str]) -> None:
        pixels = "\n".join(rows).replace("#", "1").replace(".", "0")
        (self.folder / name).write_text(f"P1 {len(rows[0])} {len(rows)}\n{pixels}\n")

    def run_program(self, name: str, *arguments: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run([str(PROGRAMS / name), *arguments], cwd=self.folder, text=True,
                              env=self.environment, capture_output=True, timeout=PATIENCE)

    def launch(self, *arguments: str, output: str = "moves.txt") -> str:
        """Starts ice-gui until the end of the test, and returns its address."""
        with open(self.folder / output, "wb") as moves:
            self.gui = self.enterContext(subprocess.Popen(
                [str(PROGRAMS / "ice-gui"), *arguments], cwd=self.folder, env=self.environment,
                stdout=moves, stderr=subprocess.PIPE, text=True))
        self.addCleanup(self.gui.kill)
        greeting = self.next_message()
        self.assertRegex(greeting, r"http://127\.0\.0\.1:\d+/\?key=[0-9a-f]{32}$")
        return greeting.split()[-1]

    def next_message(self) -> str:
        assert self.gui.stderr is not None
        return self.gui.stderr.readline()

    def printed(self) -> str:
        return (self.folder / "moves.txt").read_text()

    def output_after_quitting(self) -> str:
        self.gui.terminate()
        self.assertEqual(self.gui.wait(PATIENCE), 0)
        return self.printed()

    def expect(self, observe: Callable[[], object], expected: object) -> None:
        """Waits until `observe` returns what is expected."""
        deadline = time.monotonic() + PATIENCE
        while (seen := observe()) != expected and time.monotonic() < deadline:
            time.sleep(0.02)
        self.assertEqual(seen, expected)

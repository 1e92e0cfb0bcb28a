"""Times ice-gui's player in headless Chromium, on a long answer for the largest board.

usage: /usr/bin/python3 tests/e2e/gui/measure_player.py      prints a Markdown table
"""

import time
import unittest

from page_fixture import BrowserTest

MOVES = 300_000
WALK = f"--size 256x256 --bits 20000 --moves {MOVES} --seed 1 --solution answer.txt --force"

# Each script calls its last argument with the result. A frame is on screen when the next begins.
COUNT_FRAMES = """
    const began = performance.now();
    const steps = new Set();
    const count = () => {
      steps.add(document.getElementById('place').textContent);
      const seconds = (performance.now() - began) / 1000;
      if (document.getElementById('toggle-label').textContent === 'Pause') {
        requestAnimationFrame(count);
      } else {
        arguments[0]([steps.size / seconds, seconds]);
      }
    };
    document.getElementById('toggle').click();
    count();"""
SEEK = """
    const began = performance.now();
    const slider = Object.assign(document.getElementById('seek'), {value: arguments[0]});
    slider.dispatchEvent(new Event('input'));
    requestAnimationFrame(() => requestAnimationFrame(() =>
      arguments[1](performance.now() - began)));"""


class Measurement(BrowserTest):
    def seek(self, step: int) -> float:
        milliseconds = self.browser.driver.execute_async_script(SEEK, step)
        self.expect(lambda: self.browser.text("#status") != "Watching", True)
        return float(milliseconds)

    def test_the_player(self) -> None:
        self.run_program("ice", "generate", "start.pbm", "end.pbm", *WALK.split())
        self.browser.set_viewport(1200, 800)
        self.play("start.pbm", "end.pbm")
        began = time.monotonic()
        self.browser.choose_files("#files", self.folder / "answer.txt")
        self.expect_text("#status", "Watching")
        print("| Player | Figure |\n|---|---:|")
        print(f"| From opening the file to its first frame | {time.monotonic() - began:.2f} s |")
        self.browser.each("#speed", "e.selectedIndex = e.length - 1")
        for view, keys in ("fitted", "0"), ("zoomed in", "+++++"):
            self.browser.press(keys)
            slowest = max(self.seek(MOVES * tenths // 10) for tenths in (10, 0, 7, 2, 9, 0))
            rate, seconds = self.browser.driver.execute_async_script(COUNT_FRAMES)
            print(f"| The slowest of six seeks, {view} | {slowest:.0f} ms |")
            print(f"| The whole answer, {view} | {seconds:.1f} s, {rate:.0f} frames a second |")


if __name__ == "__main__":
    unittest.main()

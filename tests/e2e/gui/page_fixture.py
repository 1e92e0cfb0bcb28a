"""What the tests of the page share. One browser serves them all."""

import atexit
from functools import cache

from chromium import Chromium
from gui_fixture import GuiTest


@cache
def shared_browser() -> Chromium:
    browser = Chromium()
    atexit.register(browser.close)
    return browser


class BrowserTest(GuiTest):
    def setUp(self) -> None:
        super().setUp()
        self.browser = shared_browser()

    def tearDown(self) -> None:
        self.browser.evaluate("localStorage.clear()")  # Another test may get the same port.
        self.browser.open("about:blank")
        errors = self.browser.errors()
        if hasattr(self, "gui") and self.gui.poll() is not None:  # The page may have asked again.
            errors = [error for error in errors if "net::ERR_" not in error]
        self.assertEqual(errors, [])

    def play(self, *arguments: str) -> None:
        self.browser.open(self.launch(*arguments))
        self.expect_text("#status", "Your move")

    def expect_text(self, selector: str, text: str) -> None:
        self.expect(lambda: self.browser.text(selector), text)

    def arrows(self, kind: str = "arrow") -> list[str]:
        return sorted(self.browser.each(f"#board .{kind}", "e.dataset.move"))

    def click_arrow(self, move: str) -> None:
        self.expect(lambda: move in self.arrows(), True)
        self.browser.click(f"[data-move='{move}']")

    def draw(self, side: str, width: int, *cells: tuple[int, int]) -> None:
        [ice] = self.browser.each(f"#{side}-canvas .ice", "e.getBoundingClientRect()")
        pixels = ice["width"] / width
        self.browser.drag(*((ice["x"] + (x + 0.5) * pixels, ice["y"] + (y + 0.5) * pixels)
                            for x, y in cells))

    def expect_verified(self) -> None:
        verify = self.run_program("ice", "verify", "start.pbm", "end.pbm", "moves.txt")
        self.assertEqual(verify.returncode, 0, verify.stderr)

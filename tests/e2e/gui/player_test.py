"""Watches answers in ice-gui's player, in a real browser."""

from gui_fixture import PATIENCE
from page_fixture import BrowserTest
from selenium.webdriver.common.keys import Keys

TO_AND_FRO = "1 0 E\n254 0 W\n"


class PlayerTest(BrowserTest):
    def watch_long_answer(self, moves: str) -> None:
        """On the largest board, where one bit can go to and fro for ever."""
        rows = ["##" + "." * 253 + "#"] + ["." * 256] * 255
        self.save("start.pbm", rows)
        self.save("end.pbm", rows[::-1])
        self.play("start.pbm", "end.pbm")
        (self.folder / "answer.txt").write_text(moves)
        self.browser.choose_files("#files", self.folder / "answer.txt")
        self.expect(lambda: self.browser.each("#player", "e.hidden"), [False])

    def seek(self, step: int) -> None:
        self.browser.each("#seek", f"(e.value = {step}, e.dispatchEvent(new Event('input')))")
        self.expect_text("#status", "Your move")
        self.assertEqual(self.browser.text("#steps"), str(step))

    def test_a_solution_is_printed_only_on_quitting(self) -> None:
        self.play("start.pbm", "end.pbm")
        self.browser.click("#playback")
        self.expect_text("#status", "SOLVED!")
        self.assertEqual(self.printed(), "")
        self.browser.click("#quit")
        self.assertEqual(self.gui.wait(PATIENCE), 0)
        self.assertEqual(self.printed(), "3 0 W\n1 2 N\n")

    def test_the_output_catches_up_when_the_person_plays_on(self) -> None:
        self.play("start.pbm", "end.pbm")
        self.browser.paste("3 0 W\n1 2 N\n")
        self.expect_text("#status", "SOLVED!")
        self.browser.press("u")
        self.click_arrow("1 0 S")
        self.expect(self.printed, "3 0 W\n1 0 S\n")
        self.expect(lambda: self.browser.each("#player", "e.hidden"), [True])

    def test_a_long_answer_is_sent_once_and_the_slider_goes_anywhere_in_it(self) -> None:
        self.watch_long_answer(TO_AND_FRO * 50_000)
        self.assertEqual(self.browser.each("#viewport", "e.scrollHeight > e.clientHeight"), [False])
        self.assertEqual(self.browser.each("#speed option", "e.value")[-1], "10000")
        self.seek(99_998)
        self.seek(1000)
        self.browser.each("#seek", "e.focus()")
        self.browser.press(Keys.RIGHT)
        self.expect_text("#place", "1,001 / 100,000")
        self.expect_text("#status", "Your move")
        self.assertEqual(self.browser.evaluate(
            "performance.getEntries().filter(e => e.name.includes('api/slides')).length"), 1)
        self.browser.reload()
        self.expect_text("#place", "1,001 / 100,000")
        self.assertEqual(self.printed(), "")
        self.assertEqual(self.output_after_quitting(), TO_AND_FRO * 500 + "1 0 E\n")

    def test_a_button_jumps_to_the_first_illegal_move(self) -> None:
        self.watch_long_answer(TO_AND_FRO * 5000 + "1 0 S\n" + TO_AND_FRO)
        self.assertIn("move 10001 (1 0 S) is illegal", self.browser.text("#problem"))
        self.browser.click("#to-illegal")
        self.expect_text("#steps", "10000")
        self.assertEqual(self.browser.each(
            ".illegal", "[e.cx, e.cy].map(c => c.baseVal.value).concat(e.r.baseVal.value > 0)"),
            [[1.5, 0.5, True]])

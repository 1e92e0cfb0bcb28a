"""Plays ice-gui, and views the pictures of ice --svg, in a real browser."""

from gui_fixture import PATIENCE
from page_fixture import BrowserTest
from selenium.webdriver.common.keys import Keys


class PageTest(BrowserTest):
    def test_clicks_solve_the_assignments_example(self) -> None:
        self.play("start.pbm", "end.pbm", "50")
        self.assertEqual(self.arrows("placed"), ["0 0 E"])
        self.assertEqual(self.arrows("astray"), ["3 0 W"])
        [width] = self.browser.each("#board .ice", "e.getBoundingClientRect().width")
        self.assertAlmostEqual(width, 5 * 50, delta=2)
        self.click_arrow("3 0 W")
        self.click_arrow("1 2 N")
        self.expect_text("#status", "SOLVED!")
        self.assertEqual(self.browser.text("#steps"), "2")
        self.assertEqual(self.printed(), "3 0 W\n1 2 N\n")
        self.browser.click("#quit")
        self.assertEqual(self.gui.wait(PATIENCE), 0)

    def test_a_stuck_game_can_be_undone_and_its_output_still_replays(self) -> None:
        self.play("start.pbm", "end.pbm")
        self.click_arrow("0 0 E")
        self.expect_text("#status", "STUCK!")
        self.expect_text("#outlook", "Can no longer be won")
        self.browser.click("#undo")
        self.click_arrow("3 0 W")
        self.expect_text("#steps", "1")
        self.browser.click("#reset")
        self.click_arrow("3 0 W")
        self.click_arrow("1 2 N")
        self.expect_text("#status", "SOLVED!")
        self.assertEqual(self.printed(), "0 0 E\nUNDO\n3 0 W\nRESET\n3 0 W\n1 2 N\n")
        self.expect_verified()

    def test_a_reset_can_be_undone_and_a_move_redone(self) -> None:
        self.play("start.pbm", "end.pbm")
        self.click_arrow("3 0 W")
        self.click_arrow("1 2 N")
        self.expect_text("#steps", "2")
        for key, steps in (("r", "0"), ("u", "2"), ("u", "1"), ("y", "2")):
            self.browser.press(key)
            self.expect_text("#steps", steps)
        self.expect_verified()

    def test_no_verdict_offers_to_think_longer(self) -> None:
        self.run_program("ice", "generate", "start.pbm", "end.pbm", "--size", "9x9", "--bits", "30",
                         "--moves", "20", "--seed", "1", "--force")
        self.play("start.pbm", "end.pbm", "--time-limit", "0.000001")
        self.expect_text("#outlook", "No verdict")

        def think_longer() -> str:
            self.browser.each("#think:not([hidden])", "e.click()")
            return self.browser.text("#outlook")
        self.expect(think_longer, "Can be won")

    def test_a_loss_is_noticed_while_moves_remain(self) -> None:
        self.save("start.pbm", ["#..#..#"])
        self.save("end.pbm", ["....###"])
        self.play("start.pbm", "end.pbm")
        self.expect_text("#outlook", "Can be won")
        self.click_arrow("6 0 W")
        self.expect_text("#outlook", "Can no longer be won")
        self.assertEqual(self.browser.text("#status"), "Your move")

    def test_hints_lead_to_the_end(self) -> None:
        self.run_program("ice", "generate", "start.pbm", "end.pbm", "--size", "6x6", "--bits", "9",
                         "--moves", "6", "--seed", "1", "--force")
        self.play("start.pbm", "end.pbm")
        steps = 0
        while self.browser.text("#status") != "SOLVED!":
            self.browser.click("#hint")
            self.expect(lambda: len(self.arrows("hinted")), 1)
            self.browser.click(".hinted")
            steps += 1
            self.expect_text("#steps", str(steps))
        self.expect_verified()

    def test_the_keyboard_alone_plays(self) -> None:
        self.play("start.pbm", "end.pbm")
        self.browser.press(Keys.RIGHT, Keys.SHIFT, Keys.RIGHT)
        self.expect_text("#status", "STUCK!")
        self.browser.press("u")
        self.expect_text("#steps", "0")
        self.browser.press(Keys.RIGHT, Keys.SHIFT, Keys.LEFT)
        self.expect_text("#steps", "1")
        self.browser.press(".", Keys.SHIFT, Keys.UP)
        self.expect_text("#status", "SOLVED!")
        self.assertEqual(self.printed(), "0 0 E\nUNDO\n3 0 W\n1 2 N\n")

    def test_a_puzzle_drawn_from_blank_is_saved_solved_and_played(self) -> None:
        saved = self.folder / "saved"
        self.browser.download_to(saved)
        self.play()
        self.browser.click("#show-editor")
        self.browser.click("#clear")
        self.browser.click("#width")
        self.browser.press(Keys.CONTROL, "a", Keys.NULL, "6", Keys.TAB, "2", Keys.TAB)
        self.draw("start", 6, (0, 1), (2, 1))
        self.draw("start", 6, (5, 1))
        self.draw("end", 6, (0, 1), (4, 1))
        self.browser.press(Keys.RIGHT, Keys.LEFT, Keys.SPACE)
        for side in ("start", "end"):
            self.browser.click(f"#save-{side}")
            file = saved / f"{side}.pbm"
            self.expect(lambda: file.exists() and file.stat().st_size > 0, True)
        self.assertEqual((saved / "end.pbm").read_text(), "P1 6 2\n0 0 0 0 0 0\n1 1 1 1 0 0\n")
        solve = self.run_program("ice", "saved/start.pbm", "saved/end.pbm")
        self.assertEqual(solve.stdout, "5 1 W\n")
        self.browser.click("#try")
        self.expect(self.arrows, ["2 1 E", "5 1 W"])
        self.click_arrow("5 1 W")
        self.expect_text("#status", "SOLVED!")

    def test_zooming_into_a_large_board_brings_its_arrows_within_reach(self) -> None:
        middle = "." * 100 + "#..#" + "." * 96
        self.save("start.pbm", ["." * 200] * 100 + [middle] + ["." * 200] * 99)
        self.save("end.pbm", ["." * 200] * 200)
        self.play("start.pbm", "end.pbm")
        self.assertEqual(self.arrows(), [])
        self.browser.press("+++++++")
        self.click_arrow("100 100 E")
        self.expect(self.printed, "100 100 E\n")

    def test_a_file_name_stays_text(self) -> None:
        name = "<b>&amp;\"bold\".pbm"
        (self.folder / "start.pbm").rename(self.folder / name)
        self.play(name, "end.pbm")
        self.assertIn(name, self.browser.text("#puzzle-name"))

    def test_a_picture_moves_the_bits_from_the_start_to_the_end(self) -> None:
        self.run_program("ice", "start.pbm", "end.pbm", "--svg", "a.svg")
        self.browser.open((self.folder / "a.svg").as_uri())
        middle = "(r => [r.x + r.width / 2, r.y + r.height / 2].map(Math.round))" \
                 "(e.getBoundingClientRect())"
        ends = sorted(self.browser.each(".end rect", middle))
        for seconds, solved in ((0, False), (3, True)):
            self.browser.each("svg", f"(e.pauseAnimations(), e.setCurrentTime({seconds}))")
            self.expect(lambda: sorted(self.browser.each("circle", middle)) == ends, solved)
            self.assertEqual(self.browser.each(".verdict", "getComputedStyle(e).visibility"),
                             ["visible" if solved else "hidden"])

    def test_a_picture_of_an_impossible_puzzle_marks_cells_on_both_boards(self) -> None:
        self.run_program("ice", "end.pbm", "start.pbm", "--svg", "a.svg")
        self.browser.open((self.folder / "a.svg").as_uri())
        self.assertEqual(self.browser.text(".verdict"), "IMPOSSIBLE")
        self.assertEqual(self.browser.each(".mark", "e.children.length > 0"), [True, True])

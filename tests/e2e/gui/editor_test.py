"""Opens files in ice-gui and draws in its editor, in a real browser."""

from pathlib import Path

from gui_fixture import EXAMPLE_END, EXAMPLE_START
from page_fixture import BrowserTest
from selenium.webdriver.common.keys import Keys

LOGO = Path(__file__).parents[3] / "examples/logo.png"
SNOWFLAKE = LOGO.with_name("snowflake.png")


class EditorTest(BrowserTest):
    def edit(self) -> None:
        self.play("start.pbm", "end.pbm")
        self.browser.click("#show-editor")

    def expect_drawn(self, side: str, *rows: str) -> None:
        """Reads the columns of the bits off the outlines that the page has drawn."""
        layer = f"#{side}-canvas :is(.bits, .ends):not(.shadow) path"
        columns = r"[...e.getAttribute('d').matchAll(/M(\d+)/g)].map(m => +m[1])"
        self.expect(lambda: self.browser.each(layer, columns),
                    [[x for x, mark in enumerate(row) if mark == "#"] for row in rows])

    def expect_problem(self, text: str) -> None:
        self.expect(lambda: text in self.browser.text("#problem:not([hidden])"), True)

    def test_two_boards_and_their_moves_are_opened_and_watched(self) -> None:
        self.play()
        (self.folder / "answer.txt").write_text("3 0 W\n1 2 N\n")
        self.browser.choose_files(
            "#files", *(self.folder / name for name in ("answer.txt", "end.pbm", "start.pbm")))
        self.expect_text("#status", "SOLVED!")
        self.assertEqual(self.output_after_quitting(), "3 0 W\n1 2 N\n")

    def test_a_picture_is_dropped_on_one_board_and_that_can_be_undone(self) -> None:
        self.edit()
        self.browser.drop("#end-canvas", LOGO)
        self.expect_drawn("end", *self.run_program("ice", "show", str(LOGO)).stdout.split())
        self.browser.click("#edit-undo")
        self.expect_drawn("end", *EXAMPLE_END)

    def test_a_picture_gets_the_threshold_of_ice_show_and_a_scattered_start(self) -> None:
        def expect_shown(*options: str) -> None:
            shown = self.run_program("ice", "show", str(SNOWFLAKE), "--size=12x12", "--margin=3",
                                     *options)
            self.expect_drawn("end", *shown.stdout.split())
        self.play()
        self.browser.choose_files("#files", SNOWFLAKE)
        self.expect_text("#picture-percent", "50%")
        self.browser.click("#picture-width")
        self.browser.press(Keys.CONTROL, "a", Keys.NULL, "12", Keys.TAB)
        expect_shown()
        self.browser.each("#picture-threshold", "e.focus()")
        self.browser.press(Keys.PAGE_UP * 3)
        expect_shown("--threshold=80")
        self.browser.click("#scatter")
        self.expect_text("#verdict .headline", "Can be won")

    def test_the_browser_decodes_a_format_that_ice_does_not_read(self) -> None:
        (self.folder / "end.svg").write_text(
            '<svg xmlns="http://www.w3.org/2000/svg" width="3" height="1">'
            '<rect width="2" height="1" fill="white"/></svg>')
        self.edit()
        self.browser.choose_files("#files", self.folder / "end.svg")
        self.expect_drawn("end", "##.")

    def test_what_ice_show_prints_can_be_pasted(self) -> None:
        self.play()
        self.browser.paste(self.run_program("ice", "show", "start.pbm", "end.pbm").stdout)
        self.expect(self.arrows, ["0 0 E", "3 0 W"])
        self.browser.paste("3 0 W\n1 2 S\n")
        self.expect_problem("move 2 (1 2 S) is illegal")
        self.expect_text("#steps", "1")

    def test_a_bad_file_is_named_as_text_and_changes_nothing(self) -> None:
        self.edit()
        (self.folder / "<b>.gif").write_text("GIF89a")
        self.browser.choose_files("#files", self.folder / "<b>.gif")
        self.expect_problem("<b>.gif: the file is a GIF image")
        self.assertRegex("".join(self.browser.errors()), "api/read.* 400")
        self.save("small.pbm", ["#."])
        self.browser.choose_files("#files", self.folder / "start.pbm", self.folder / "small.pbm")
        self.expect_problem("differ in size")
        self.expect_drawn("start", *EXAMPLE_START)

    def test_a_clear_can_be_undone_and_redone(self) -> None:
        self.edit()
        self.browser.click("#clear")
        self.expect_text("#start-bits", "0 bits")
        self.browser.press(Keys.CONTROL, "z")
        self.expect_drawn("start", *EXAMPLE_START)
        self.expect_drawn("end", *EXAMPLE_END)
        self.browser.click("#edit-redo")
        self.expect_text("#end-bits", "0 bits")

    def test_a_drawing_and_its_history_survive_a_reload(self) -> None:
        self.edit()
        self.draw("start", 5, (2, 2), (4, 2))
        self.browser.reload()
        self.expect_drawn("start", "#..#.", "....#", ".####")
        self.browser.click("#edit-undo")
        self.expect_drawn("start", *EXAMPLE_START)

    def test_the_tools_draw_and_erase(self) -> None:
        self.edit()
        self.browser.click("#clear")
        self.browser.click("#tool-rectangle")
        self.draw("start", 5, (0, 0), (4, 1), (3, 2))
        self.expect_drawn("start", "####.", "#..#.", "####.")
        self.browser.click("#tool-line")
        self.draw("start", 5, (0, 0), (3, 0), (2, 2))
        self.expect_drawn("start", ".###.", "#..#.", "##.#.")
        self.browser.click("#tool-shift")
        self.draw("start", 5, (0, 1), (2, 0))
        self.expect_drawn("start", "#.#..", "#.##.", "#..##")
        self.browser.click("#tool-rectangle")
        self.browser.click("#fill")
        self.browser.each("#end-canvas", "e.focus()")
        self.browser.press(Keys.SPACE, Keys.RIGHT, Keys.RIGHT, Keys.DOWN, Keys.DOWN, Keys.SPACE)
        self.expect_drawn("end", "###..", "###..", "###..")

    def test_the_verdict_follows_the_drawing(self) -> None:
        self.edit()
        self.expect_text("#verdict .detail", "There is a way in 2 moves.")
        self.draw("end", 5, (2, 2))
        self.expect_text("#verdict .detail", "The start is 1 bit short.")
        self.browser.click("#edit-undo")
        self.expect_text("#verdict .headline", "Can be won")
        self.browser.click("#swap")
        self.expect_text("#verdict .headline", "This puzzle is impossible")
        self.assertEqual(self.printed(), "")

    def test_each_earlier_check_of_a_proof_marks_its_own_cells(self) -> None:
        (self.folder / "a").write_text(".##.....\n..#.##..\n...##.#.\n..###...\n#..#..##\n")
        (self.folder / "b").write_text(".##.....\n..####..\n...#.##.\n.#....#.\n##....##\n")
        self.play("a", "b", "--threads", "1")
        self.expect_checks("#checks", "#board")
        self.browser.click("#show-editor")
        self.expect_checks("#edit-checks", "#start-canvas")

    def expect_checks(self, checks: str, board: str) -> None:
        self.expect(lambda: "earlier check" in self.browser.text(f"{checks}:not([hidden])"), True)
        self.browser.click(f"{checks} summary")
        conclusion = self.browser.each(f"{board} .marks", "e.getAttribute('d')")
        self.browser.press(Keys.TAB)
        self.assertIn("move", self.browser.text(f"{checks} li:focus"))
        self.assertNotEqual(self.browser.each(f"{board} .marks", "e.getAttribute('d')"), conclusion)
        self.browser.click(f"{checks} summary")
        self.assertEqual(self.browser.each(f"{board} .marks", "e.getAttribute('d')"), conclusion)

    def test_nothing_overflows_a_phone(self) -> None:
        self.browser.set_viewport(360, 740)
        self.addCleanup(self.browser.reset_viewport)
        self.play("start.pbm", "end.pbm")
        self.browser.paste("3 0 W\n1 2 S\n")
        self.expect_text("#place", "1 / 1")
        self.browser.choose_files("#files", SNOWFLAKE)
        self.expect_text("#picture-percent", "50%")
        for screen in ("#show-game", "#show-editor", "#tool-rectangle"):
            self.browser.click(screen)
            self.expect(lambda: "".join(self.browser.each(
                "html, header, aside, .bar, .card, button, .viewport",
                "e.scrollWidth > e.clientWidth ? e.outerHTML.slice(0, 40) : ''")), "")

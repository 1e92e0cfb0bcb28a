"""The program ice-gui without a browser: its command line, its guard and its end."""

import json
import signal
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

from gui_fixture import PATIENCE, GuiTest


def post_move(url: str, headers: dict[str, str]) -> int:
    """Asks for the example's first move, and returns the HTTP status."""
    with closing(HTTPConnection(urlsplit(url).netloc, timeout=PATIENCE)) as connection:
        connection.request("POST", "/api/move", json.dumps({"x": 3, "y": 0, "direction": "W"}),
                           {"Content-Type": "application/json"} | headers)
        return connection.getresponse().status


class ServerTest(GuiTest):
    def expect_refusal(self, message: str, *arguments: str) -> None:
        run = self.run_program("ice-gui", *arguments)
        self.assertEqual((run.returncode, run.stdout), (2, ""))
        self.assertIn(message, run.stderr)

    def test_only_its_own_page_can_make_a_move(self) -> None:
        url = self.launch("start.pbm", "end.pbm")
        for headers in ({"Origin": "http://other.example"},
                        {"Origin": "http://127.0.0.1:1"},
                        {"Origin": "null"},
                        {"Host": "other.example", "Origin": "http://other.example"},
                        {"Host": "localhost.other.example"},
                        {"Content-Type": "text/plain"}):
            self.assertEqual(post_move(url, headers), 403, headers)
        self.assertEqual(self.printed(), "")
        self.assertEqual(post_move(url, {"Origin": url.rstrip("/")}), 200)
        self.assertEqual(self.printed(), "3 0 W\n")

    def test_a_forwarded_port_works(self) -> None:
        headers = {"Host": "localhost:9000", "Origin": "http://localhost:9000"}
        self.assertEqual(post_move(self.launch("start.pbm", "end.pbm"), headers), 200)

    def test_an_illegal_move_is_refused(self) -> None:
        self.assertEqual(post_move(self.launch("end.pbm", "start.pbm"), {}), 400)
        self.assertEqual(self.printed(), "")

    def test_an_interrupt_ends_it_cleanly(self) -> None:
        self.launch()
        self.gui.send_signal(signal.SIGINT)
        self.assertEqual(self.gui.wait(PATIENCE), 0)

    def test_it_ends_when_a_move_cannot_be_written(self) -> None:
        post_move(self.launch("start.pbm", "end.pbm", output="/dev/full"), {})
        self.assertEqual(self.gui.wait(PATIENCE), 5)
        self.assertIn("cannot write standard output", self.next_message())

    def test_it_opens_the_browser_and_keeps_its_chatter_out_of_the_moves(self) -> None:
        browser, opened = self.folder / "browser", self.folder / "opened"
        browser.write_text('#!/bin/sh\necho chatter\necho "$1" >opened\n')
        browser.chmod(0o700)
        opened.touch()
        self.environment["BROWSER"] = str(browser)
        self.expect(opened.read_text, self.launch() + "\n")
        self.assertEqual(self.printed(), "")

    def test_a_port_in_use_is_refused(self) -> None:
        self.expect_refusal("already in use", "--port", str(urlsplit(self.launch()).port))

    def test_bad_input_is_refused(self) -> None:
        self.save("big.pbm", ["." * 300] * 300)
        self.expect_refusal("big.pbm: a board of 300x300 is too large", "big.pbm", "big.pbm")
        self.expect_refusal("missing.pbm", "start.pbm", "missing.pbm")
        self.expect_refusal("two boards", "start.pbm")
        self.expect_refusal("PIXELS", "start.pbm", "end.pbm", "0")

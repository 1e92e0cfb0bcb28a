"""The program ice-gui without a browser: its command line, its guard and its end."""

import gzip
import json
import signal
from collections.abc import Iterable
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

from gui_fixture import PATIENCE, GuiTest


MOVE = json.dumps({"x": 3, "y": 0, "direction": "W"}).encode()


def send(url: str, path: str, body: bytes | Iterable[bytes] | None, headers: dict[str, str]) -> int:
    """Returns the HTTP status. The request has the query of `url`."""
    address = urlsplit(url)
    with closing(HTTPConnection(address.netloc, timeout=PATIENCE)) as connection:
        with suppress(ConnectionError):  # A refusal may come before the body is sent.
            connection.request("GET" if body is None else "POST", f"{path}?{address.query}", body,
                               {"Content-Type": "application/json"} | headers)
        return connection.getresponse().status


def post_move(url: str, headers: dict[str, str]) -> int:
    """Asks for the example's first move."""
    return send(url, "/api/move", MOVE, headers)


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
        self.assertEqual(post_move(url, {"Origin": url.split("/?")[0]}), 200)
        self.assertEqual(self.printed(), "3 0 W\n")

    def test_nothing_is_done_or_shown_without_this_runs_key(self) -> None:
        other_key = urlsplit(self.launch()).query
        url = self.launch("start.pbm", "end.pbm")
        for query in ("", "key=", other_key, urlsplit(url).query[:-1]):
            keyless = urlsplit(url)._replace(query=query).geturl()
            for action in ("move", "state", "quit"):
                self.assertEqual(send(keyless, f"/api/{action}", MOVE, {}), 403)
            self.assertEqual(send(keyless, "/", None, {}), 403)
        self.assertEqual(send(url, "/", None, {}), 200)
        self.assertEqual(self.output_after_quitting(), "")

    def test_a_body_is_refused_unread_unless_its_length_is_known_to_fit(self) -> None:
        url = self.launch("start.pbm", "end.pbm")
        self.assertEqual(send(url, "/api/move", iter([MOVE]), {}), 411)
        self.assertEqual(send(url, "/api/move", gzip.compress(MOVE), {"Content-Encoding": "gzip"}),
                         411)
        self.assertEqual(post_move(url, {"Content-Length": str(1 << 30)}), 413)
        self.assertEqual(self.printed(), "")

    def test_headers_and_json_are_limited_too(self) -> None:
        url = self.launch("start.pbm", "end.pbm")
        self.assertEqual(post_move(url, {f"H{i}": "x" * 1000 for i in range(70)}), 400)
        padded = MOVE[:-1] + b', "more": [' + b"0," * 5000 + b"0]}"
        self.assertEqual(send(url, "/api/move", padded, {}), 400)
        self.assertEqual(self.printed(), "")
        self.assertEqual(post_move(url, {f"H{i}": "x" * 1000 for i in range(50)}), 200)

    def test_a_forwarded_port_works(self) -> None:
        headers = {"Host": "localhost:9000", "Origin": "http://localhost:9000"}
        self.assertEqual(post_move(self.launch("start.pbm", "end.pbm"), headers), 200)

    def test_an_illegal_move_is_refused(self) -> None:
        self.assertEqual(post_move(self.launch("end.pbm", "start.pbm"), {}), 400)
        self.assertEqual(self.printed(), "")

    def test_a_signal_to_stop_ends_it_cleanly(self) -> None:
        for stop in signal.SIGINT, signal.SIGXCPU, signal.SIGUSR1:
            self.launch()
            self.gui.send_signal(stop)
            self.assertEqual(self.gui.wait(PATIENCE), 0)

    def test_it_ends_when_a_move_cannot_be_written(self) -> None:
        post_move(self.launch("start.pbm", "end.pbm", output="/dev/full"), {})
        self.assertEqual(self.gui.wait(PATIENCE), 5)
        self.assertIn("cannot write standard output", self.next_message())

    def test_the_browser_gets_the_address_in_a_private_file_and_prints_no_moves(self) -> None:
        browser, opened = self.folder / "browser", self.folder / "opened"
        browser.write_text('#!/bin/sh\necho chatter\nprintf %s "$*" >new && mv new opened\n')
        browser.chmod(0o700)
        self.environment["BROWSER"] = str(browser)
        url = self.launch()
        self.expect(opened.exists, True)
        page = Path(opened.read_text())
        self.assertIn(url, page.read_text())
        self.assertEqual(page.stat().st_mode & 0o777, 0o600)
        self.assertEqual(self.output_after_quitting(), "")
        self.assertFalse(page.exists())

    def test_a_port_in_use_is_refused(self) -> None:
        self.expect_refusal("already in use", "--port", str(urlsplit(self.launch()).port))

    def test_bad_input_is_refused(self) -> None:
        self.save("big.pbm", ["." * 300] * 300)
        self.expect_refusal("big.pbm: a board of 300x300 is too large", "big.pbm", "big.pbm")
        self.expect_refusal("missing.pbm", "start.pbm", "missing.pbm")
        self.expect_refusal("two boards", "start.pbm")
        self.expect_refusal("PIXELS", "start.pbm", "end.pbm", "0")

"""The live site, exported once for all test processes, on a plain file server and under a sub-path."""

import fcntl
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from core.data.catalog import load
from lessons.kit.own_table import OwnTable
from lessons.walkthrough import Slide, Walkthrough, save
from splitwood.cli import main

PATH = "courses/ml"


def exported(folder):
    """With a teacher's walkthrough, on a table of its own."""
    slide = Slide("grow", {"data": "own"}, "Our table", "Two lines\nof note.", OwnTable(load("iris")))
    with (folder / "site.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / PATH / "index.html").exists():
            (file := folder / "Week 1.json").write_bytes(save(Walkthrough("Week one", (slide,))))
            words = ["export", "--course", "--live", "--include", str(file), "--output", str(folder / PATH)]
            assert main(words) == 0
    return folder


@contextmanager
def file_server(folder, asked):
    """`asked` gets the path of each request."""

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            asked.append(self.path)

        log_error = log_request

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{PATH}/"
        server.shutdown()

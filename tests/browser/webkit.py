"""WebKit, Safari's engine, through Debian's WebDriver. Playwright's own build of it is not packaged there."""

import json
import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from http.client import HTTPConnection

from benchmarks.harness import free_port, wait_for_port

PROGRAMS = ("WebKitWebDriver", "Xvfb")
ENTER, PAGE_DOWN = "\ue007", "\ue00f"
_PATIENCE = 60  # seconds
_FIND = """[...document.querySelectorAll(arguments[0])]
  .find((each) => each.getClientRects().length && each.textContent.includes(arguments[1]))"""


def is_installed():
    return all(map(shutil.which, PROGRAMS))


class Window:
    """Elements are named by a CSS selector and some of their text, and are waited for."""

    def __init__(self, port, capabilities):
        self.port, self.path = port, "/session"
        self.path += "/" + self.command("", capabilities={"alwaysMatch": capabilities})["sessionId"]

    def command(self, path, method="POST", **body):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=_PATIENCE)
        connection.request(method, self.path + path, json.dumps(body) if method == "POST" else None)
        response = connection.getresponse()
        value = json.load(response)["value"]
        connection.close()
        assert response.status == 200, value
        return value

    def goto(self, url, width=1366, height=768):
        self.command("/window/rect", width=width, height=height)
        self.command("/url", url=url)

    def evaluate(self, expression, *arguments):
        """A promise is awaited."""
        return self.command("/execute/sync", script=f"return ({expression})", args=arguments)

    def wait_for(self, expression, *arguments):
        deadline = time.monotonic() + _PATIENCE
        while not (value := self.evaluate(expression, *arguments)):
            assert time.monotonic() < deadline, (
                arguments or expression,
                self.evaluate("document.body.innerText"),
            )
            time.sleep(0.1)
        return value

    def find(self, selector, text=""):
        return self.wait_for(_FIND, selector, text)

    def click(self, selector, text=""):
        (element,) = self.find(selector, text).values()
        self.command(f"/element/{element}/click")

    def type(self, selector, keys):
        (element,) = self.find(selector).values()
        self.command(f"/element/{element}/value", text=keys)

    def upload(self, selector, file):
        (element,) = self.wait_for("document.querySelector(arguments[0])", selector).values()  # it is hidden
        self.command(f"/element/{element}/value", text=str(file))


@contextmanager
def _running(command, **options):
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def webkit_window():
    """On a screen of its own, which nobody sees."""
    with _running(["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp"]) as screen:
        port, display = free_port(), f":{int(screen.stdout.readline())}"
        environment = os.environ | {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}  # no GPU
        with _running(["WebKitWebDriver", f"--port={port}"], env=environment) as driver:
            wait_for_port(port, driver)
            window = Window(port, {})
            try:
                yield window
            finally:
                window.command("", "DELETE")

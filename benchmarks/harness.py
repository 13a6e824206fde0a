"""A real server and a real browser, both on this machine. The browser tests use these too."""

import os
import shutil
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil
from playwright.sync_api import Browser, Page, sync_playwright

SERVE = (sys.executable, "-m", "splitwood", "serve", "--no-browser", "--port")
EMPTY_PAGE = (
    sys.executable,
    "-m",
    "streamlit",
    "run",
    "benchmarks/empty_page.py",
    "--server.headless=true",
    "--server.address=127.0.0.1",
    "--server.port",
)
_QUIET = ("--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic")
# To the browser, NAME.test is another machine on plain http, and so no secure context. It is this one.
_ALIASES = "--host-resolver-rules=MAP *.test 127.0.0.1"
_TEXT = "--font-render-hinting=none"  # so that the headless shell sets text as wide as the browser does
_NO_GPU = ("--disable-gpu", "--disable-software-rasterizer")  # or each tab starts an imitation of one
_SETTLED = """() => document.querySelector('[data-test-script-state=notRunning] .stMain h1')
  && !document.querySelector('[data-stale=true], [aria-busy=true], [data-testid*=Skeleton], .stSpinner')
  && document.getAnimations().every((each) => each.playState !== 'running')"""
# Milliseconds from an act to the paint after the page's last change, charts included, once it has been quiet.
TIMED = """async (act, quiet) => {
  // Timers would otherwise put every act at one point of the screen's refresh, lucky or not.
  await new Promise((resume) => setTimeout(resume, 17 * Math.random()));
  const began = performance.now();
  let painted;
  // A tree's edges follow its nodes as they glide, which is motion and no news.
  const isMotion = ({ attributeName, target }) => attributeName === 'd' && target.closest('.sw-tree-panel');
  const changes = new MutationObserver((changed) => {
    if (changed.every(isMotion)) return;
    requestAnimationFrame(() => setTimeout(() => (painted = performance.now())));
  });
  const watched = { subtree: true, childList: true, characterData: true, attributes: true };
  changes.observe(document.querySelector('.stMain'), watched);
  act();
  const isBusy = () => document.querySelector('[aria-busy=true], [data-test-script-state=running]');
  while (!painted || isBusy() || performance.now() - painted < quiet) {
    await new Promise((resume) => setTimeout(resume, 100));
  }
  changes.disconnect();
  return painted - began;
}"""
# On a page of the live site, it starts a Python of its own, which `ask(message)` then answers.
START_WORKER = """async () => {
  const text = atob(document.getElementById("recording").textContent);
  const packed = new Blob([Uint8Array.from(text, (sign) => sign.charCodeAt(0))]).stream();
  const { setup } = await new Response(packed.pipeThrough(new DecompressionStream("gzip"))).json();
  const worker = new Worker(setup.files["worker.js"].path, { type: "module" });
  window.ask = (message) => new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) =>
      data.failure ? reject(data.failure) : (data.answer || data.isReady) && resolve(data.answer);
    worker.postMessage(message);
  });
  await ask({ setup, base: new URL(".", location.href).href });
}"""


@dataclass(frozen=True)
class Server:
    port: int
    process: subprocess.Popen[bytes]

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def wait_for_port(port: int, process: subprocess.Popen[bytes]) -> None:
    deadline = time.monotonic() + 90
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    raise RuntimeError(f"{process.args!r} did not start")


@contextmanager
def serving(command: Sequence[str] = SERVE, folder: Path | None = None, port: int = 0) -> Iterator[Server]:
    """Run a command that ends in its port flag, on this port or a free one."""
    port = port or free_port()
    process = subprocess.Popen([*command, str(port)], cwd=folder, stdout=subprocess.DEVNULL)
    try:
        wait_for_port(port, process)
        yield Server(port, process)
    finally:
        process.kill()
        process.wait()


@contextmanager
def file_server(folder: Path, asked: list[str]) -> Iterator[str]:
    """A plain one, with no compression. It gives its URL, and `asked` gets the path of each request."""

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_: object, **__: object) -> None:
            asked.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def chromium_path() -> str | None:
    """The headless shell opens a page with less than half of the whole browser's work."""
    found = map(shutil.which, ("chromium-headless-shell", "chromium", "chromium-browser"))
    return os.environ.get("CHROMIUM") or next(filter(None, found), None)


@contextmanager
def chromium(*more_flags: str) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        flags = (*_QUIET, *_NO_GPU, _ALIASES, _TEXT, *more_flags)
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=flags)
        try:
            yield browser
        finally:
            browser.close()


def settle(page: Page) -> None:
    """Wait until the page has finished its run, has not begun another, and nothing on it moves."""
    for _ in range(2):
        page.wait_for_timeout(150)
        page.wait_for_function(_SETTLED, timeout=90_000, polling=50)


def cpu_seconds(server: Server) -> float:
    times = psutil.Process(server.process.pid).cpu_times()
    return float(times.user + times.system)


def report(what: str, ours: float, peer: float, unit: str, reach: float | None = None) -> None:
    verdict = "" if reach is None else f"  reach {reach:g}: {'met' if ours <= reach * peer else 'MISSED'}"
    print(f"{what:<58}{ours:9.1f} against {peer:8.1f} {unit:<3}{ours / peer:6.2f}x{verdict}", flush=True)

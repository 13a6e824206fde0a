"""The live site beside the app, bare Pyodide and the installed Python. It takes an exported site's folder."""

import gzip
import json
import sys
import tarfile
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from urllib.parse import parse_qsl

from playwright.sync_api import Browser, Page

from benchmarks.harness import START_WORKER, chromium, file_server, report, serving
from lessons.kit.screen import Visitor
from lessons.site.playbacks import site_playback
from splitwood.live.downloads import ABI, PYODIDE, WHEELS, fetched

TIMES = 5
LINKS = (
    "grow?data=moons&algorithm=cart",
    "prune?data=heart_disease",
    "bagging?data=moons",
    "boosting?data=moons",
    "gradient?data=sine",
    "combine?view=pool&data=wine&method=bagging",
)
_TEN_MEGABITS = {"offline": False, "latency": 0, "downloadThroughput": 1.25e6, "uploadThroughput": 1.25e6}
_WHEEL = f"numpy-{WHEELS['numpy'].version}-cp314-cp314-pyemscripten_{ABI}_wasm32.whl"
_BARE_WORKER = f"""
import {{ loadPyodide }} from "./package/pyodide.mjs";
const pyodide = await loadPyodide({{ packages: [new URL("{_WHEEL}", location.href).href] }});
postMessage(pyodide.runPython("import numpy; numpy.__version__"));
"""
_BARE = """async () => {
  const began = performance.now();
  await new Promise((resolve) => (new Worker("worker.js", { type: "module" }).onmessage = resolve));
  return performance.now() - began;
}"""
_ASK = """async (text) => {
  const began = performance.now();
  await ask(text);
  return performance.now() - began;
}"""


def first_sentence(browser: Browser, url: str) -> float:
    """In milliseconds, at 10 Mbit/s and with nothing cached."""
    with browser.new_context() as context:
        page = context.new_page()
        network = context.new_cdp_session(page)
        network.send("Network.enable")
        network.send("Network.emulateNetworkConditions", _TEN_MEGABITS)
        page.goto(url, wait_until="commit")
        said = "document.querySelector('.sw-say')?.textContent && performance.now()"
        return float(page.wait_for_function(said, timeout=90_000).json_value())


def first_change(browser: Browser, url: str) -> float:
    """From picking other data to its sentence, with nothing cached."""
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{url}grow.html")
        picker = page.get_by_label("Data", exact=True)
        picker.wait_for()
        began = page.evaluate("performance.now()")
        picker.select_option("iris")
        shown = "document.querySelector('.sw-say').textContent.includes('petal') && performance.now()"
        return float(page.wait_for_function(shown, timeout=90_000).json_value() - began)


def bare_pyodide(browser: Browser, url: str) -> float:
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(url)
        return float(page.evaluate(_BARE))


def new_setting(page: Page, link: str, seed: int) -> tuple[float, float]:
    """The first and the last frame under a new seed, in the worker and here."""
    (name, _, query), began = f"{link}&seed={seed}".partition("?"), perf_counter()
    playback = site_playback(name, dict(parse_qsl(query)), Visitor())
    request = {"player": "benchmark", "actions": [], "wanted": [0, playback.steps - 1]}
    playback.take(request)
    playback.reply()
    native = 1000 * (perf_counter() - began)
    return page.evaluate(_ASK, json.dumps({"open": f"{name}?{query}", "request": request})), native


def medians(pairs: list[tuple[float, float]]) -> tuple[float, float]:
    return median(ours for ours, _ in pairs), median(peer for _, peer in pairs)


def main(folder: Path) -> None:
    asked: list[str] = []
    with chromium() as browser, file_server(folder, asked) as url, TemporaryDirectory() as stock:
        with serving() as app:
            for name in ("grow", "prune", "bagging"):
                first_sentence(browser, f"{app.url}/{name}")  # so that the server has the lesson
                addresses = f"{url}{name}.html", f"{app.url}/{name}"
                pairs = [
                    (first_sentence(browser, addresses[0]), first_sentence(browser, addresses[1]))
                    for _ in range(3)
                ]
                size = (folder / f"{name}.html").stat().st_size / 1e6
                report(f"First sentence of /{name}, from {size:.2f} MB", *medians(pairs), "ms", 0.3)
        with tarfile.open(fetched(PYODIDE)) as package:
            package.extractall(stock)
        Path(stock, _WHEEL).write_bytes(fetched(WHEELS["numpy"]).read_bytes())
        Path(stock, "worker.js").write_text(_BARE_WORKER)
        asked.clear()
        with file_server(Path(stock), []) as bare:
            pairs = [(first_change(browser, url), bare_pyodide(browser, bare)) for _ in range(TIMES)]
        report("Python ready, and the first change shown", *medians(pairs), "ms", 1.2)
        files = {*(folder / path.lstrip("/") for path in asked), folder / "bagging.html"} - {
            folder / "grow.html"
        }
        megabytes = sum(len(gzip.compress(file.read_bytes())) for file in files) / 1e6
        report("All downloads for /bagging, gzipped", megabytes, 12, "MB", 1)
        page = browser.new_page()
        page.goto(f"{url}room.html")
        page.evaluate(START_WORKER)
        for link in LINKS:
            pairs = [new_setting(page, link, seed) for seed in range(3 * TIMES + 1)][1:]
            report(f"A new seed on /{link}", *medians(pairs), "ms", 2.5)


if __name__ == "__main__":
    main(Path(sys.argv[1]))

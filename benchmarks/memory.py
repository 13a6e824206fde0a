"""The memory of the server and its workers under tables that are small to send and large to work on."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import numpy as np
import psutil
from playwright.sync_api import Browser, Page, expect

from benchmarks.fitting import table
from benchmarks.harness import Server, chromium, serving, settle
from core import limits
from core.data.export import rows_to_csv, to_csv

SCREENS = (
    "grow?data=own&algorithm=id3",
    "grow?data=own&algorithm=id3&step=last",
    "grow?data=own&algorithm=cart&step=last",
    "prune?data=own",
)
BOOSTED = ("gradient?data=own&view=rate&members=200", "gradient?data=own&members=500")
DEEP = ("stop?data=own", "prune?data=own")
WIDE = ("grow?data=own&depth=1", "bagging?data=own&members=5&depth=1")
SETTLING = 15  # seconds after a tab closes


def many_categories() -> bytes:
    rng = np.random.default_rng(0)
    rows = (
        [*(f"v{code}" for code in rng.integers(900, size=3)), "ab"[rng.integers(2)]] for _ in range(4_000)
    )
    return rows_to_csv([["p", "q", "r", "class"], *rows])


def alternating() -> bytes:
    """Its tree is as deep as it has rows."""
    return rows_to_csv([["x", "class"], *([str(n), "ab"[n % 2]] for n in range(5_000))])


def fifty_classes(rows: int, features: int) -> bytes:
    """Digits that say nothing of the class, so the trees are as large as they get."""
    cells = (
        np.random.default_rng(0).integers(10 if features > 2 else 1_000, size=(rows, features)).astype(str)
    )
    lines = ([*own, f"c{n % limits.CLASSES}"] for n, own in enumerate(cells.tolist()))
    return rows_to_csv([[*(f"x{f}" for f in range(features)), "class"], *lines])


def megabytes(server: Server) -> tuple[float, float]:
    """Resident in the server, and in all its workers."""
    own, workers = psutil.Process(server.process.pid), 0
    for child in own.children():
        with suppress(psutil.Error):  # it has just been replaced
            workers += child.memory_info().rss
    return own.memory_info().rss / 1e6, workers / 1e6


@contextmanager
def watching(server: Server) -> Iterator[list[tuple[float, float]]]:
    samples: list[tuple[float, float]] = []
    is_over = threading.Event()

    def sample() -> None:
        while not is_over.wait(0.05):
            samples.append(megabytes(server))

    threading.Thread(target=sample, daemon=True).start()
    try:
        yield samples
    finally:
        is_over.set()


def open_screen(page: Page, screen: str) -> None:
    """Within the tab's session, as the browser's Back does. A table may be too large to outlive a reload."""
    page.evaluate(
        "(to) => { History.prototype.pushState.call(history, {}, '', to); "
        "dispatchEvent(new PopStateEvent('popstate')) }",
        screen,
    )
    expect(page.locator(".sw-player .sw-say")).not_to_be_empty()
    settle(page)
    expect(page.locator(".sw-failure")).to_have_count(0)


def measure(browser: Browser, name: str, content: bytes, screens: tuple[str, ...]) -> None:
    with serving() as server:
        with browser.new_page() as page:  # so that the libraries are loaded before the first figure
            for lesson in ("grow", "prune", "data?source=edit"):
                page.goto(f"{server.url}/{lesson}")
                settle(page)
        before = megabytes(server)
        with watching(server) as samples, browser.new_page() as page:
            page.goto(f"{server.url}/data")
            page.locator("input[type=file]").set_input_files(
                {"name": "t.csv", "mimeType": "text/csv", "buffer": content}
            )
            expect(page.locator(".sw-say")).to_contain_text("Lessons will predict")
            for screen in screens:
                open_screen(page, screen)
            page.goto("about:blank")
        time.sleep(SETTLING)
        figures = (before, max(samples, key=sum), megabytes(server))
        print(
            f"{name:<34}{len(content) / 1e3:>8,.0f} KB",
            *(f"{a:>10.0f} +{b:>4.0f}" for a, b in figures),
            flush=True,
        )


if __name__ == "__main__":
    expect.set_options(timeout=180_000)
    print(f"{'MB, in the server + its workers':<45}{'before':>17}{'at most':>17}{'tab closed':>17}")
    with chromium() as launched:
        measure(launched, "4,000 rows of 900 categories", many_categories(), SCREENS)
        measure(launched, "5,000 rows of alternating classes", alternating(), SCREENS[2:])
        measure(launched, f"{limits.ROWS:,} rows of 20 numbers", to_csv(table(limits.ROWS)), SCREENS[3:])
        measure(launched, "100 rows of 50 classes", fifty_classes(100, 2), BOOSTED)
        measure(launched, f"{limits.ROWS:,} rows of 50 classes", fifty_classes(limits.ROWS, 2), DEEP)
        measure(launched, "The same, with 50 features", fifty_classes(limits.ROWS, 50), WIDE)
        measure(launched, "The same, with 97, which fill a file", fifty_classes(limits.ROWS, 97), WIDE[1:])

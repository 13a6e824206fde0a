"""Opening a lesson and changing a setting, beside an earlier commit, which is the first argument."""

import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page

from benchmarks.harness import SERVE, Server, chromium, report, serving, settle

VISITS = 15
# A link that both commits show alike, and the text on the control to change.
CHANGES = {
    "impurity?step=2": "A number",
    "grow?data=play_tennis": "CART",
    "stop?data=moons": "What stopping costs",
    "prune?data=heart_disease": "Cut by hand",
    "bagging?data=moons&members=10": "Why it works",
    "boosting?data=moons": "The tree",
    "choose?data=moons": "Diversity",
    "combine?view=profile": "A trained pool",
}

# Both commits change attributes whenever they hear from the server, so only elements and text count.
_WATCH = """new MutationObserver((changes) => {
  if (!changes.some(({ target }) => target.parentElement?.closest('.stMain'))) return;
  requestAnimationFrame(() => setTimeout(() => (window.painted = performance.now())));
}).observe(document, { subtree: true, childList: true, characterData: true })"""
_CLICK = "(control) => { const began = performance.now(); control.click(); return began; }"


def last_paint(page: Page) -> float:
    settle(page)
    page.wait_for_function("performance.now() - window.painted > 500")
    return float(page.evaluate("window.painted"))


def visit(browser: Browser, server: Server, link: str, seed: int) -> tuple[float, float]:
    """Milliseconds to open, in a browser that has nothing cached, and to change. The seed is a new one."""
    with browser.new_context(viewport={"width": 1366, "height": 768}, reduced_motion="reduce") as context:
        page = context.new_page()
        page.add_init_script(_WATCH)
        page.goto(f"{server.url}/{link}&seed={seed}")
        opened = last_paint(page)
        sidebar = page.get_by_test_id("stSidebarUserContent")
        began = sidebar.get_by_text(CHANGES[link], exact=True).first.evaluate(_CLICK)
        return opened, last_paint(page) - began


def main(commit: str) -> None:
    with TemporaryDirectory() as folder:
        archive = subprocess.run(["git", "archive", commit], check=True, capture_output=True).stdout
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        subprocess.run(["uv", "sync", "--quiet", "--no-dev"], cwd=folder, check=True)
        earlier = (f"{folder}/.venv/bin/python", *SERVE[1:])
        with serving() as now, serving(earlier, Path(folder)) as then, chromium() as browser:
            for link in sys.argv[2:] or CHANGES:
                times = [
                    [visit(browser, server, link, seed) for server in (now, then)] for seed in range(VISITS)
                ]
                for index, what in enumerate(("Opening", "Changing")):
                    ours, peer = (median(pair[side][index] for pair in times) for side in (0, 1))
                    report(f"{what} /{link}", ours, peer, "ms", 1)


if __name__ == "__main__":
    main(sys.argv[1])

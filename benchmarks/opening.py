"""Opening a lesson and changing a setting, beside opening an empty Streamlit page and clicking on it."""

import sys
from statistics import median

from playwright.sync_api import Browser, Page

from benchmarks.harness import EMPTY_PAGE, chromium, report, serving, settle

VISITS = 7
# A link, and the text on the control to change.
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

# Both pages change attributes whenever they hear from the server, so only elements and text count.
_WATCH = """new MutationObserver((changes) => {
  if (!changes.some(({ target }) => target.parentElement?.closest('.stMain'))) return;
  requestAnimationFrame(() => setTimeout(() => (window.painted = performance.now())));
}).observe(document, { subtree: true, childList: true, characterData: true })"""
_CLICK = "(control) => { const began = performance.now(); control.click(); return began; }"


def last_paint(page: Page) -> float:
    settle(page)
    page.wait_for_function("performance.now() - window.painted > 500")
    return float(page.evaluate("window.painted"))


def visit(browser: Browser, address: str, control: str) -> tuple[float, float]:
    """Milliseconds to open, in a browser that has nothing cached, and to change."""
    with browser.new_context(viewport={"width": 1366, "height": 768}, reduced_motion="reduce") as context:
        page = context.new_page()
        page.add_init_script(_WATCH)
        page.goto(address)
        opened = last_paint(page)
        began = page.get_by_text(control, exact=True).first.evaluate(_CLICK)
        return opened, last_paint(page) - began


def main() -> None:
    with serving() as app, serving(EMPTY_PAGE) as empty, chromium() as browser:
        for link in sys.argv[1:] or CHANGES:
            times = [
                (
                    visit(browser, f"{app.url}/{link}&seed={seed}", CHANGES[link]),
                    visit(browser, empty.url, "Next"),
                )
                for seed in range(VISITS)
            ]
            for index, what in enumerate(("Opening", "Changing")):
                ours, peer = (median(pair[side][index] for pair in times) for side in (0, 1))
                report(f"{what} /{link}", ours, peer, "ms")


if __name__ == "__main__":
    main()

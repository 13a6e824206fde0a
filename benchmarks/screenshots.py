"""Remake the README's pictures."""

import io
from pathlib import Path
from time import monotonic

from PIL import Image
from playwright.sync_api import Page

from benchmarks.harness import chromium, serving, settle

FOLDER = Path(__file__).resolve().parents[1] / "docs" / "pictures"
STEPS, SLOWER = 6, 10
_MOTION, _REST = 0.45, 1400  # seconds that a step moves for; milliseconds that it is then held
_SLOW_CLOCK = """(slower) => {
  const now = performance.now.bind(performance);
  performance.now = () => now() / slower;
}"""


def film(page: Page, file: Path) -> None:
    """The page's clocks are slowed, so that screenshots catch its motion."""
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 1 / SLOWER})
    page.evaluate(_SLOW_CLOCK, SLOWER)
    stills, durations = [page.screenshot()], [_REST]
    for _ in range(STEPS):
        page.keyboard.press("PageDown")
        began = monotonic()
        for tick in range(1, 9):
            page.wait_for_timeout(max(1000 * (began + SLOWER * _MOTION * tick / 8 - monotonic()), 0))
            stills.append(page.screenshot())
        durations += [round(1000 * _MOTION / 8)] * 7 + [_REST]
    first, *rest = (Image.open(io.BytesIO(still)).convert("RGB") for still in stills)
    first.save(file, save_all=True, append_images=rest, duration=durations, loop=0, quality=70)


if __name__ == "__main__":
    with serving() as server, chromium() as browser:
        light = browser.new_page(viewport={"width": 1366, "height": 768})
        light.goto(f"{server.url}/grow?data=iris&algorithm=cart&features=3,4")
        settle(light)
        film(light, FOLDER / "grow.webp")
        dark = browser.new_page(viewport={"width": 1366, "height": 768}, color_scheme="dark")
        dark.goto(f"{server.url}/boosting?step=6")
        settle(dark)
        dark.screenshot(path=FOLDER / "boosting.png")

"""Remake the README's screenshots."""

from pathlib import Path
from typing import Literal

from benchmarks.harness import chromium, serving, settle

FOLDER = Path(__file__).resolve().parents[1] / "docs" / "pictures"
SCREENS: dict[str, tuple[str, Literal["light", "dark"]]] = {
    "grow": ("/grow?step=2", "light"),
    "boosting": ("/boosting?step=6", "dark"),
}

if __name__ == "__main__":
    with serving() as server, chromium() as browser:
        for name, (address, scheme) in SCREENS.items():
            page = browser.new_page(viewport={"width": 1366, "height": 768}, color_scheme=scheme)
            page.goto(server.url + address)
            settle(page)
            page.locator(".katex").first.wait_for()
            page.screenshot(path=FOLDER / f"{name}.png")

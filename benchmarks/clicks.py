"""What one step costs in Chromium, from the click to the paint, beside a click on an empty Streamlit page."""

import sys
from statistics import median

from playwright.sync_api import Page

from benchmarks.harness import EMPTY_PAGE, TIMED, chromium, report, serving, settle
from lessons.contents import LESSONS

CLICKS = 25  # a click waits for the screen's refresh by chance, which is as long as the step itself
REACH = dict.fromkeys([name for name in LESSONS if name not in ("check", "practice")], 1.5) | {
    "grow?data=moons&size=2000&algorithm=cart": 3,
    "bagging?size=4000": 3,  # half of the rows train, and are plotted
    "boosting?size=4000": 3,
    "bagging?members=500&step=400": 3,
    "boosting?members=500&step=400": 3,
}

_NEXT = f"""async () => {{
  const enabled = () => [...document.querySelectorAll('.stMain button:enabled')];
  const press = (name) => ({TIMED})(() => enabled().find((each) => each.textContent === name).click(), 200);
  if (!enabled().some((each) => each.textContent === 'Next')) await press('First');
  return press('Next');
}}"""


def click(page: Page) -> float:
    page.bring_to_front()
    return float(page.evaluate(_NEXT))


def main() -> None:
    with serving() as app, serving(EMPTY_PAGE) as empty, chromium() as browser:
        plain, lesson = (browser.new_page(viewport={"width": 1366, "height": 768}) for _ in range(2))
        plain.goto(empty.url)
        settle(plain)
        for link in sys.argv[1:] or REACH:
            for motion in ("reduce", "no-preference"):
                lesson.emulate_media(reduced_motion="reduce" if motion == "reduce" else "no-preference")
                lesson.goto(f"{app.url}/{link}")
                settle(lesson)
                times = [(click(lesson), click(plain)) for _ in range(CLICKS)]
                ours, peer = map(median, zip(*times, strict=True))
                report(f"/{link}{' in motion' * (motion != 'reduce')}", ours, peer, "ms", REACH.get(link))


if __name__ == "__main__":
    main()

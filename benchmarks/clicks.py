"""What one step costs, beside an empty Streamlit page: click to paint in Chromium, and the server's CPU."""

import asyncio
import sys
from statistics import median

from playwright.sync_api import Page

from benchmarks.harness import EMPTY_PAGE, Server, chromium, cpu_seconds, report, serving, settle
from benchmarks.student import student
from ui.course import SECTIONS

CLICKS, STEPS = 24, 400

# From the click until the run is over, the sentence is new, every chart is drawn, and a frame is painted.
_CLICK = """async () => {
  const one = (selector) => document.querySelector(selector);
  const frame = () => new Promise(requestAnimationFrame);
  const before = one('.sw-say').textContent;
  const button = one('.st-key-step-next button:enabled') ?? one('.st-key-step-first button');
  const isDone = () => one('.sw-say') && one('.sw-say').textContent !== before
    && one('[data-test-script-state=notRunning]') && !one('[data-testid*=Skeleton]')
    && [...document.querySelectorAll('.stPlotlyChart, .sw-chart')].every((chart) => chart.querySelector('.cartesianlayer *')
      && chart.ariaBusy !== 'true');
  const began = performance.now();
  button.click();
  do await frame(); while (!isDone() && performance.now() - began < 5000);
  await new Promise((painted) => setTimeout(painted));
  return performance.now() - began;
}"""


def click(page: Page) -> float:
    page.bring_to_front()
    page.wait_for_timeout(200)
    return float(page.evaluate(_CLICK))


async def cpu_per_step(server: Server, page: str) -> float:
    async with student(server.port, page) as visitor:
        for _ in range(20):
            await visitor.step()
        began = cpu_seconds(server)
        for _ in range(STEPS):
            await visitor.step()
        return 1000 * (cpu_seconds(server) - began) / STEPS


def main() -> None:
    with serving() as app, serving(EMPTY_PAGE) as empty:
        ours, peer = asyncio.run(cpu_per_step(app, "grow")), asyncio.run(cpu_per_step(empty, ""))
        report("Server CPU for a step on /grow", ours, peer, "ms", 3)
        with chromium() as browser:
            plain, lesson = (browser.new_page(viewport={"width": 1366, "height": 768}) for _ in range(2))
            plain.goto(empty.url)
            settle(plain)
            for name in sys.argv[1:] or [*SECTIONS["Trees"], *SECTIONS["Ensembles"]]:
                lesson.goto(f"{app.url}/{name}")
                settle(lesson)
                times = [(click(lesson), click(plain)) for _ in range(CLICKS)]
                ours, peer = map(median, zip(*times, strict=True))
                report(f"Click to paint on /{name}", ours, peer, "ms", 4)


if __name__ == "__main__":
    main()

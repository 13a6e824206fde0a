"""What one step costs, beside an empty Streamlit page: click to paint in Chromium, and the server's CPU."""

import asyncio
import sys
from statistics import median

from playwright.sync_api import Page

from benchmarks.harness import EMPTY_PAGE, Server, chromium, cpu_seconds, report, serving, settle
from benchmarks.student import student
from ui.course import SECTIONS

CLICKS, STEPS = 24, 400

# From the click to the frame after the page's last change, charts included.
_CLICK = """async () => {
  const one = (selector) => document.querySelector(selector);
  const before = one('.sw-say').textContent;
  const button = one('.st-key-step-next button:enabled') ?? one('.st-key-step-first button');
  const began = performance.now();
  let painted = began;
  const changes = new MutationObserver(() => {
    requestAnimationFrame(() => setTimeout(() => (painted = performance.now())));
  });
  changes.observe(one('.stMain'), { subtree: true, childList: true, characterData: true, attributes: true });
  button.click();
  while (one('.sw-say')?.textContent === before || performance.now() - painted < 300) {
    await new Promise((resume) => setTimeout(resume, 100));
  }
  changes.disconnect();
  return painted - began;
}"""


def click(page: Page) -> float:
    page.bring_to_front()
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

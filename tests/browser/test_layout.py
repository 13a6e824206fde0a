"""Every view of every lesson, and every screen of every tour, fits a 1366 × 768 projector."""

import pytest
from playwright.sync_api import expect

from lessons.captions import caption
from lessons.contents import LESSONS
from lessons.kit.playback import query_text
from lessons.walkthrough import tours
from tests.browser.direct import drawn
from tests.browser.layout import layout_faults
from tests.lessons.views import view_links

# Beside each view's own example: screens that are known to be crowded.
CROWDED = {
    "grow": ["data=penguins&algorithm=c45", "data=auto_mpg&step=2", "view=hand&data=moons&algorithm=cart"],
    "prune": ["data=auto_mpg"],
    "bagging": ["step=5", "data=play_tennis&method=forest&step=3"],
    "boosting": ["step=3", "data=iris&depth=2&step=4", "data=iris&step=24&row=7"],
}
# Says whether there was such a button to press.
PRESS = """(name) => {
  const buttons = [...document.querySelectorAll('.sw-stepper:not([hidden]) button:enabled')];
  const button = buttons.find((each) => each.textContent === name);
  button?.click();
  return Boolean(button);
}"""


@pytest.mark.parametrize("name", LESSONS)
def test_nothing_is_clipped_or_covered(play, name):
    faults = []
    for way in ("plain", "projected"):
        for query in [*map(query_text, view_links(name)), *CROWDED.get(name, [])]:
            page = play(f"/{name}?{query}", way)
            for button in ("", "Next", "Last"):
                if not button or page.evaluate(PRESS, button):
                    drawn(page)
                    faults += [f"{way} {page.url.partition('?')[2]}: {each}" for each in layout_faults(page)]
    assert not faults, "\n".join(dict.fromkeys(faults))


def test_a_screen_that_is_too_small_has_faults(play):
    page = play("/boosting")
    page.locator(".sw-player").evaluate("player => (player.style.height = '220px')")
    assert any(fault.startswith("clipped") for fault in layout_faults(page))


@pytest.mark.parametrize("name", tours())
def test_each_screen_of_a_tour_fits_under_its_note_and_asks_before_it_tells(play, name):
    tour = tours()[name]
    for index, slide in enumerate(tour.slides):
        page = play(f"/{slide.page}?{query_text(slide.settings)}", "toured", slide.table)
        note = page.locator(".st-key-walk .stHtml")
        note.evaluate("(note, html) => (note.innerHTML = html, played.place())", caption(tour, index))
        drawn(page)
        if "reveal" in slide.settings:
            answer = note.locator(".sw-text .sw-after-guess")
            expect(page.locator(".sw-guesses button").first).to_be_visible()
            expect(answer).to_be_hidden()
            assert layout_faults(page) == [], slide.title
            page.locator(".st-key-walk-next button").click()
            expect(answer).to_be_visible()
        if page.locator(".sw-unfinished").count():
            page.keyboard.press("PageDown")
        drawn(page)
        assert layout_faults(page) == [], slide.title

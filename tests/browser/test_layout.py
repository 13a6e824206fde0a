"""Every view of every lesson fits a 1366 × 768 projector."""

import pytest

from lessons.course import LESSONS
from lessons.kit.playback import Playback, query_text
from tests.browser.layout import go_to, layout_faults

# Beside each view's own example: screens that are known to be crowded.
CROWDED = {
    "grow": ["data=penguins&algorithm=c45", "data=auto_mpg&step=2", "view=hand&data=moons&algorithm=cart"],
    "prune": ["data=auto_mpg"],
    "bagging": ["step=5", "data=play_tennis&method=forest&step=3"],
    "boosting": ["step=3", "data=iris&depth=2&step=4"],
}


def views(name):
    playback = Playback(name, {})
    field = playback.screen.fields.get("view")
    live = {"class"}  # it needs a room
    own = [query_text({"view": view}) for view in field.options if view not in live] if field else []
    return [query_text(playback.lesson.opening), *own, *CROWDED.get(name, [])]


@pytest.mark.parametrize("name", LESSONS)
def test_nothing_is_clipped_or_covered(visit, name):
    page, faults = visit(f"/{name}"), []
    for mode in ("projector=0", "projector=1"):
        for query in views(name):
            go_to(page, f"{query}&{mode}")
            for button in ("", "Next", "Last"):
                pressed = page.locator(".sw-stepper button:enabled:visible", has_text=button)
                if button and pressed.count():
                    pressed.click()
                    page.wait_for_function("!document.querySelector('[aria-busy=true]')")
                faults += [f"{page.url.partition('?')[2]}: {fault}" for fault in layout_faults(page)]
    assert not faults, "\n".join(dict.fromkeys(faults))

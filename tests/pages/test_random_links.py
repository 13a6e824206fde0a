"""The pages that are no lessons, under odd links and random clicks. The fixture fails on any exception."""

import random

import pytest

from lessons.contents import LESSONS, TITLES

JUNK = ["", "0", "1", "-1", "9" * 30, "<b>x</b>", "mine", "first-tree", "paste", "edit", "draw", "locked"]


@pytest.mark.parametrize("name", [name for name in TITLES if name not in LESSONS])
def test_no_exception_reaches_the_screen(lesson, name):
    for seed in range(6):
        rng = random.Random(f"{name} {seed}")
        names = ("source", "tour", "stop", "step", "projector", "controls")
        page = lesson(name, **{each: rng.choice(JUNK) for each in names if rng.random() < 0.4})
        for _ in range(2):
            if buttons := [button for button in page.app.button if not button.disabled]:
                rng.choice(buttons).click()
                page.run()
        assert page.markup or "<h1" in page.components

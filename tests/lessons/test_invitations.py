"""An exported file has no Python, so whatever asks for a click or for typing is marked to be left out."""

import re

import pytest

from lessons.captions import caption
from lessons.contents import LESSONS
from lessons.walkthrough import tours
from tests.lessons.views import view_links

ASKS = re.compile(r"\b(?:click|type (?:a|each|its|your)|tick (?:a|others)|choose one)\b.{0,25}", re.I)
HIDDEN = re.compile(r'<span class="sw-needs-python">.*?</span>|<button[^>]*data-action.*?</button>|<[^>]+>')
ONLY_STEPS = "Click a row for its tree"


@pytest.mark.parametrize("name", LESSONS)
def test_no_invitation_is_left_unmarked(lesson, name):
    for params in view_links(name):
        played = lesson(name, **params)
        words = HIDDEN.sub(" ", f"{played.sentence} {played.markup}").replace(ONLY_STEPS, "")
        assert ASKS.findall(words) == [], params


def test_a_tours_invitations_are_marked():
    notes = [caption(tour, index) for tour in tours().values() for index in range(len(tour.slides))]
    assert ASKS.findall(HIDDEN.sub(" ", " ".join(notes))) == []

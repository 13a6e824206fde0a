"""Every view's page draws its form, and every tour turns its pages."""

import pytest

from lessons.contents import LESSONS
from lessons.kit.standing import Standing
from lessons.walkthrough import tours
from tests.lessons.views import view_links


@pytest.mark.parametrize("name", LESSONS)
def test_every_view_opens_with_no_message(lesson, name):
    for link in view_links(name):
        page = lesson(name, **link)
        assert page.sentence
        assert not (page.errors or page.warnings or page.playback.screen.notices), link


@pytest.mark.parametrize("name", tours())
def test_a_tour_turns_to_its_end(lesson, name):
    page, slides = lesson("walkthrough", tour=name), tours()[name].slides
    for place, slide in enumerate(slides, 1):
        assert f"{place}/{len(slides)} · {slide.title}" in page.note
        assert page.visit.page == slide.page
        assert not (page.errors or page.warnings)
        page.turn(place)
    assert page.visit.page == "course" and Standing.of(page.visit.visitor).outcomes("tour", name)

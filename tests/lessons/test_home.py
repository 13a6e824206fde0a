"""The home page."""

from lessons.contents import LESSONS
from lessons.kit.playback import Playback
from lessons.kit.screen import Visitor
from lessons.kit.touring import playing
from lessons.walkthrough import Slide, Walkthrough


def test_every_subject_and_random_forests_have_a_link(lesson):
    links = dict(lesson("home").frame.links)
    assert {f"{name}?" for name in LESSONS if name != "check"} <= links.keys()
    assert links["bagging?view=forest"] == "Random forests"
    assert "room?" not in links  # there is none without a server


def test_a_published_walkthrough_is_listed_and_plays():
    visitor = Visitor(published={"week-1": Walkthrough("<Week 1>", (Slide("grow", {"step": "2"}, "", ""),))})
    home = Playback("home", {}, visitor)
    address = next(address for address, label in home.frame().links if label == "<Week 1>")
    home.act("open", address)
    assert playing(Playback(*home.destination, visitor).screen).walkthrough.title == "<Week 1>"

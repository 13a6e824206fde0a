"""What this is, and where to start."""

from dataclasses import dataclass
from pathlib import Path

from markupsafe import Markup

from core.practice.units import units
from lessons.common.way_on import link_to, way_on
from lessons.contents import PAGES, SECTIONS, Card
from lessons.kit.lesson import Lesson, Run, View
from lessons.kit.screen import Screen
from lessons.kit.standing import Standing
from lessons.kit.touring import Stop, playable
from lessons.walkthrough import tours
from render.frame import Frame, Text
from render.markup import fine_print, heading, link, paragraph, tag


@dataclass(frozen=True)
class Welcome:
    """What differs from visitor to visitor."""

    standing: Standing
    walkthroughs: tuple[Markup, ...]  # a link to each that is no guided tour
    has_server: bool


_MORE = {
    "practice": "Practise by hand",
    "data": "Use your own table in every lesson",
    "homework": "Set homework",
    "room": "Teach a live room, with phones",
}


def prepare(screen: Screen) -> Run:
    visitor = screen.visitor
    own = (Stop(name, one) for name, one in playable(visitor).items() if name not in tours())
    starts = tuple(link_to(stop.address, stop.walkthrough.title or "Untitled") for stop in own)
    return HOME.on(Welcome(Standing.of(visitor), starts, visitor.has_server))


def frame(welcome: Welcome, step: int, screen: Screen) -> Frame:
    standing, own = welcome.standing, welcome.walkthroughs
    done = sum(standing.next_task(unit) is None for unit in units().values())
    path = f"{done} of {len(units())} units done" if standing.deeds else "See the units, or find a subject"
    more = (
        link(page, label, {})
        for page, label in _MORE.items()
        if welcome.has_server or not PAGES[page].needs_server
    )
    parts = [
        tag("h1", "Decision trees and ensembles, one step at a time"),
        paragraph(
            "Every step shows its arithmetic, and every screen has a link. "
            "New to all this? The course assumes nothing."
        ),
        tag("p", way_on(standing), link("course", path, {}), kind="sw-pills sw-leading"),
        tag("p", tag("b", "Walkthroughs"), *own, kind="sw-pills") if own else "",
        *map(_section, SECTIONS),
        tag("p", *more, kind="sw-pills sw-quiet"),
    ]
    return Frame("", Text(tag("div", *parts, kind="sw-page")))


def _section(title: str) -> Markup:
    cards = [
        _card(page.name, card) for page in SECTIONS[title] for card in page.cards if card.sketch(page.name)
    ]
    return heading(title) + tag("ul", *cards, kind="sw-cards") if cards else Markup()


def _card(page: str, card: Card) -> Markup:
    sketch = tag("div", Markup(card.sketch(page)), aria_hidden="true")
    opens = link(page, card.title, {"view": card.view} if card.view else {})
    return tag("li", sketch, opens, fine_print([card.blurb]))


HOME = View(frame)
LESSON = Lesson(
    (), prepare, (Path(__file__).parents[1] / "common/page.css", Path(__file__).with_name("style.css"))
)

"""What this is, and where to start."""

from dataclasses import dataclass
from pathlib import Path

from markupsafe import Markup

from lessons.contents import SECTIONS, Card
from lessons.kit.lesson import Lesson, Run, View
from lessons.kit.screen import Screen
from lessons.kit.touring import Stop, playable
from lessons.walkthrough import MAIN_TOURS, tours
from render.frame import Frame, Text
from render.markup import fine_print, heading, link, paragraph, tag


@dataclass(frozen=True)
class Welcome:
    """What differs from visitor to visitor."""

    walkthroughs: tuple[Markup, ...]  # a link to each that is no guided tour
    has_server: bool


def prepare(screen: Screen) -> Run:
    own = (Stop(name, one) for name, one in playable(screen.visitor).items() if name not in tours())
    starts = tuple(_start(stop, stop.walkthrough.title) for stop in own)
    return HOME.on(Welcome(starts, screen.visitor.has_server))


def frame(welcome: Welcome, step: int, screen: Screen) -> Frame:
    top = tag("h1", "Decision trees and ensembles, one step at a time", kind="sw-hero") + paragraph(
        "Every step shows its arithmetic, and every screen has a link. New to all this? "
        "The tours assume nothing: take them in order."
    )
    first = list(tours().items())[:MAIN_TOURS]
    starts = [
        _start(Stop(name, tour), f"{number} · {tour.title}") for number, (name, tour) in enumerate(first, 1)
    ]
    own = welcome.walkthroughs
    more = [
        link("practice", "Practise, or print homework", {}),
        *([link("room", "Teach a live room, with phones", {})] if welcome.has_server else []),
        link("data", "Use your own table in every lesson", {}),
    ]
    parts = [
        top,
        tag("p", *starts, kind="sw-pills sw-leading"),
        tag("p", tag("b", "Walkthroughs"), *own, kind="sw-pills") if own else "",
        *map(_section, SECTIONS),
        tag("p", *more, kind="sw-pills sw-quiet"),
    ]
    return Frame("", Text(tag("div", *parts, kind="sw-page")))


def _start(stop: Stop, label: str) -> Markup:
    page, params = stop.address
    return link(page, label, params)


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

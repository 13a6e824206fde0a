"""One unit: its aims, its four tasks, its recap, and the way on."""

from collections.abc import Iterable
from dataclasses import dataclass

from markupsafe import Markup

from core.notation import count
from core.practice.topics import TOPICS
from core.practice.units import Unit, number_of, unit_after, units
from lessons.common.way_on import link_to, mark, mastery_text
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from lessons.kit.standing import Standing, Task, address_of, tour_address
from lessons.walkthrough import tours
from render.frame import Frame, Text
from render.glossary import with_definitions
from render.markup import fine_print, heading, link, paragraph, tag

_INVITATIONS = {
    "tour": "Take the tour",
    "challenge": "Try the challenge",
    "check": "Take the check",
    "practice": "Work a problem",
}


@dataclass(frozen=True)
class Studying:
    unit: str
    standing: Standing


def frame(setup: Studying, step: int, screen: Screen) -> Frame:
    unit, standing = units()[setup.unit], setup.standing
    task, after = standing.next_task(unit), unit_after(unit)
    ways = [
        link_to(task.address, _INVITATIONS[task.kind]) if task else "",
        link("course", f"Next unit: {after.title}", {"unit": after.name}) if after else "",
        link("course", "The whole course", {}),
    ]
    recap = tag("summary", "Recap") + _list(map(with_definitions, unit.recap))
    parts = (
        fine_print([f"Unit {number_of(unit)} of {len(units())} · about {unit.minutes} minutes"]),
        tag("h1", unit.title if task else f"{unit.title}: done ✓"),
        paragraph(unit.lead),
        tag("p", *ways, kind="sw-pills sw-leading"),
        tag("ol", *(_card(each, standing, each == task) for each in standing.tasks(unit)), kind="sw-cards"),
        tag(
            "div",
            tag("div", heading("You will be able to"), _list(unit.aims), _further(unit, standing)),
            # It would answer the check, so it stays folded until that is done.
            tag("details", recap, open=None if standing.open_questions(unit) else "", kind="sw-recap"),
            kind="sw-halves",
        ),
    )
    return Frame("", Text(tag("div", *parts, kind="sw-page")))


def _card(task: Task, standing: Standing, is_next: bool) -> Markup:
    unit, tour = task.unit, tours()[task.unit.tour]
    done = len(unit.questions) - len(standing.open_questions(unit))
    title, note = {
        "tour": (tour.title, f"{tour.about} {count(len(tour.slides), 'screen')}."),
        "challenge": (
            unit.challenge.title.rstrip("."),
            "You do it in the lesson, with hints if you want them.",
        ),
        "check": (
            count(len(unit.questions), "question"),
            f"On what is most often misunderstood. {done} done.",
        ),
        "practice": ("Work it by hand", "One problem finishes the unit."),
    }[task.kind]
    topics = (
        tag(
            "p",
            link_to(mastery.next_problem().address, TOPICS[mastery.topic].title),
            mastery_text(mastery),
            kind="sw-note sw-topic",
        )
        for mastery in map(standing.mastery, unit.practice if task.kind == "practice" else ())
    )
    head = mark(task.kind.capitalize(), task.is_done) + link_to(task.address, title)
    return tag("li", head, fine_print([note]), *topics, aria_current="step" if is_next else None)


def _further(unit: Unit, standing: Standing) -> Markup:
    ticks = {name: " ✓" if standing.outcomes("tour", name) else "" for name in unit.further_tours}
    links = [
        link_to(tour_address(name), f"Tour: {tours()[name].title}{tick}") for name, tick in ticks.items()
    ]
    links += [link_to(address_of(address), title) for title, address in unit.further.items()]
    if not links:
        return Markup()
    return heading("Going further, if you like") + tag("p", *links, kind="sw-pills sw-quiet")


def _list(items: Iterable[str]) -> Markup:
    return tag("ul", *(tag("li", item) for item in items), kind="sw-points")


UNIT_PAGE = View(frame)

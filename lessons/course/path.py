"""All the units in order, beside the index."""

from markupsafe import Markup

from core.notation import decimal
from core.practice.units import Unit, number_of, units
from lessons.common.way_on import mark, way_on
from lessons.course.index import index
from lessons.course.keeping import Kept, keeping
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from lessons.kit.standing import Standing
from render.frame import Frame, Text
from render.markup import heading, link, paragraph, tag


def frame(kept: Kept, step: int, screen: Screen) -> Frame:
    standing, hours = kept.standing, sum(unit.minutes for unit in units().values()) / 60
    about = (
        f"{len(units())} units, about {decimal(round(2 * hours) / 2)} hours in all, that assume nothing. "
        "Each has a tour, a challenge, a check and practice."
    )
    onward, tools = way_on(standing), keeping(kept, screen)
    path = (
        tag("h1", "The course"),
        paragraph(about),
        tag("p", onward, kind="sw-pills sw-leading") if onward else paragraph("✓ You have finished it."),
        tag("ol", *(_unit(unit, standing) for unit in units().values()), kind="sw-path"),
        heading("Your progress"),
        tools.markup,
    )
    page = tag("div", tag("div", *path), index(), kind="sw-page sw-halves")
    return Frame("", Text(page, actions=tools.actions))


def _unit(unit: Unit, standing: Standing) -> Markup:
    tasks = standing.tasks(unit)
    is_done = all(task.is_done for task in tasks)
    marks = (mark(task.kind.capitalize(), task.is_done) for task in tasks)
    return tag(
        "li",
        tag("b", "✓" if is_done else str(number_of(unit)), kind="sw-number", aria_hidden="true"),
        link("course", unit.title, {"unit": unit.name}),
        tag("span", f"{unit.minutes} min", kind="sw-note"),
        tag("span", *marks, kind="sw-marks"),
        kind="sw-done" if is_done else "",
    )


PATH = View(frame)

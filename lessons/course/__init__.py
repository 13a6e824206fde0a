"""The course: its path and its index, or one unit."""

from pathlib import Path

from core.practice.units import units
from lessons.course.keeping import Kept
from lessons.course.path import PATH
from lessons.course.unit import UNIT_PAGE, Studying
from lessons.kit.fields import OneOf, Role, as_typed
from lessons.kit.lesson import Lesson, Run
from lessons.kit.screen import Screen
from lessons.kit.standing import Standing

UNIT = OneOf("unit", "Unit", "", Role.VIEW, options=as_typed(list(units())))


def prepare(screen: Screen) -> Run:
    if name := screen[UNIT]:
        return UNIT_PAGE.on(Studying(name, Standing.of(screen.visitor)))
    return PATH.on(Kept.of(screen.visitor))


LESSON = Lesson(
    (UNIT,), prepare, (Path(__file__).parents[1] / "common/page.css", Path(__file__).with_name("style.css"))
)

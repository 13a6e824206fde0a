"""Set a node's rows and watch its impurity. Then deal them into two children and watch the gain."""

from pathlib import Path

from lessons.impurity.classes import CLASSES, COUNTS, MEASURE, MOST, MOST_CLASSES, TypedCounts
from lessons.impurity.dealing import LEFT
from lessons.impurity.numbers import NUMBERS, VALUES, TypedValues
from lessons.kit.fields import OneOf, Role, Whole
from lessons.kit.lesson import Lesson, Run
from lessons.kit.screen import STEP, Screen

TARGET = OneOf(
    "target",
    "Predict",
    "class",
    Role.DATA,
    options={"class": "A class", "number": "A number"},
    style="buttons",
)


def prepare(screen: Screen) -> Run:
    first = int(LEFT.name in screen.params)
    if screen.control(TARGET, then=lambda: screen.clear(STEP)) == "number":
        return NUMBERS.on(TypedValues(screen[VALUES]), first)
    counts = screen[COUNTS]
    # In no link: the counts say how many classes there are.
    classes = Whole("classes", "Classes", len(counts), Role.WORK, low=2, high=MOST_CLASSES)

    def resize() -> None:
        resized = (*counts, *[5] * MOST_CLASSES)[: screen[classes]]
        screen.clear(classes, LEFT)
        screen[COUNTS] = resized if any(resized) else (5,) * len(resized)

    screen.control(classes, then=resize)
    return CLASSES.on(TypedCounts(counts, screen.control(MEASURE)), first)


LESSON = Lesson((TARGET, MEASURE, COUNTS, MOST, VALUES, LEFT), prepare, Path(__file__).with_name("style.css"))

"""What dealing rows into two children takes, whether they have classes or numbers."""

from collections.abc import Sequence
from dataclasses import replace

from core.arrays import TIE
from core.trees.criteria import ImpurityMeasure
from core.trees.inspection import Division
from lessons.common.profile_links import write_numbers
from lessons.kit.fields import Coded, Role
from render.frame import Panel, Question

LINKS = ("parent", "left", "right")


LEFT: Coded[tuple[int, ...]] = Coded("left", "Left", (), Role.WORK, read=lambda _: (), write=write_numbers)


def left_field(most: Sequence[int], default: Sequence[int]) -> Coded[tuple[int, ...]]:
    """How many of each class, or of each row, go left."""

    def read(text: str) -> tuple[int, ...]:
        left = tuple(map(int, text.split(",")))
        if not all(0 <= some <= limit for some, limit in zip(left, most, strict=True)):
            raise ValueError(text)
        return left

    return replace(LEFT, default=tuple(default), read=read)


def purer_child(division: Division, measure: ImpurityMeasure, stage: Panel) -> Question:
    """For a split whose children both have rows."""
    left, right = (child.impurity(measure) for child in division.branches)
    answer = 2 if abs(left - right) <= TIE * max(left, right) else int(right < left)
    return Question(
        f"Which child has the lower {measure.name}?", stage, ["Left", "Right", "Neither"], [answer]
    )

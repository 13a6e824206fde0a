"""A node and its two children made from typed numbers, for playing with impurity."""

from collections.abc import Sequence
from string import ascii_uppercase

import numpy as np

from core.arrays import Floats
from core.data.dataset import Column, Dataset
from core.trees.criteria import ImpurityMeasure
from core.trees.inspection import Division, Group, divide
from core.trees.tree import Split


def _divided(target: Column, y: Floats, goes_right: Floats, weights: Floats) -> Division:
    side = Column("side", ("left", "right"))
    data = Dataset.numbered("sandbox", (side,), target, goes_right[:, None], y)
    return divide(Group.of(data, weights), Split(0, groups=((0,), (1,))))


def deal_classes(counts: Sequence[int], left: Sequence[int]) -> Division:
    """`left` of each class's `counts` go to the left child. The classes are A, B, C and so on."""
    classes = len(counts)
    weights = np.r_[left, np.subtract(counts, left)].astype(np.float64)
    y, goes_right = np.tile(np.arange(classes, dtype=np.float64), 2), np.repeat([0.0, 1.0], classes)
    return _divided(Column("class", tuple(ascii_uppercase[:classes])), y, goes_right, weights)


def deal_values(values: Sequence[float], goes_left: Sequence[int]) -> Division:
    y = np.array(values, dtype=np.float64)
    return _divided(Column("y"), y, 1 - np.array(goes_left, dtype=np.float64), np.ones(len(y)))


def first_share(group: Group) -> float:
    return float(group.counts[0] / group.weight)


def impurity_curve(counts: Floats, measure: ImpurityMeasure) -> tuple[Floats, Floats]:
    """Impurity as the first class's share goes from 0 to 1, while the others keep their proportions."""
    others = (
        counts[1:] / counts[1:].sum() if counts[1:].any() else np.full(len(counts) - 1, 1 / (len(counts) - 1))
    )
    share = np.linspace(0, 1, 241)
    return share, measure.of(np.vstack([share, np.outer(others, 1 - share)]))


def greatest_impurity(classes: int, measure: ImpurityMeasure) -> float:
    return float(measure.of(np.full(classes, 1 / classes)))

"""Splits that the learner makes."""

from collections.abc import Collection, Iterable

from core.data.dataset import Dataset
from core.trees.categories import multiway_route
from core.trees.growth import Choices
from core.trees.settings import TreeSettings
from core.trees.tree import Path, Split

Move = tuple[Path, Split | None]  # None makes a leaf


def by_category(data: Dataset, feature: int, settings: TreeSettings) -> Split:
    return Split.from_route(feature, multiway_route(data, feature, settings))


def by_subset(data: Dataset, feature: int, left: Collection[int]) -> Split:
    every = range(len(data.features[feature].categories or ()))
    return Split(
        feature, groups=(tuple(c for c in every if c in left), tuple(c for c in every if c not in left))
    )


def choices_after(moves: Iterable[Move]) -> Choices:
    """The moves that stand: deciding a node afresh undoes what was decided below it."""
    choices: dict[Path, Split | None] = {}
    for path, split in moves:
        choices = {other: kept for other, kept in choices.items() if other[: len(path)] != path}
        choices[path] = split
    return choices

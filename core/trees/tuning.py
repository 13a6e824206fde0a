"""Choosing a depth or a leaf size by cross-validation."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Floats
from core.data.dataset import Dataset
from core.progress import Progress, unwatched
from core.trees.cross_validation import CrossValidation, cross_validate
from core.trees.growth import grow
from core.trees.routing import row_losses
from core.trees.settings import TreeSettings
from core.trees.tree import Tree

_EVERY_DEPTH = 15  # up to here; deeper ones are spaced out
_SPACED_DEPTHS = 10
_LEAF_SIZES = 12


def depths_to_try(train: Dataset, settings: TreeSettings) -> list[int]:
    """From the full tree's depth down to 0."""
    deepest = grow(train, settings).depth
    spaced = np.linspace(0, deepest, _SPACED_DEPTHS).round().astype(int).tolist()
    return sorted({*range(min(deepest, _EVERY_DEPTH) + 1), *spaced}, reverse=True)


def leaf_sizes_to_try(train: Dataset, settings: TreeSettings) -> list[int]:
    """From 1 up to half of the rows, in even ratios."""
    return sorted(set(np.geomspace(1, max(len(train) // 2, 1), _LEAF_SIZES).round().astype(int).tolist()))


@dataclass(frozen=True)
class Tunable:
    """A setting whose `values` run from the largest tree to the smallest. `title` has {} for one of them."""

    unit: str
    title: str
    values: Callable[[Dataset, TreeSettings], list[int]]
    applied: Callable[[TreeSettings, int], TreeSettings]


TUNABLE = {
    "depth": Tunable("depth", "depth {}", depths_to_try, lambda own, depth: replace(own, max_depth=depth)),
    "min-leaf": Tunable(
        "rows per leaf", "leaves of {} or more", leaf_sizes_to_try, lambda own, n: replace(own, min_leaf=n)
    ),
}


@dataclass(frozen=True, eq=False)
class Tuning:
    """The values tried, the tree that each grows on all training rows, and how the folds judged them."""

    values: tuple[int, ...]
    trees: tuple[Tree, ...]
    cross_validation: CrossValidation


def tune(
    setting: str,
    train: Dataset,
    settings: TreeSettings,
    folds: int,
    seed: int = 0,
    progress: Progress = unwatched,
) -> Tuning:
    """`setting` is a key of `TUNABLE`."""
    tunable = TUNABLE[setting]
    values = tunable.values(train, settings)
    candidates = [tunable.applied(settings, value) for value in values]

    def trees(rows: Dataset) -> Iterator[Tree]:
        grown: dict[TreeSettings, Tree] = {}
        return (grow_or_reuse(rows, each, grown) for each in candidates)

    def losses(rows: Dataset, held_out: Dataset) -> Iterator[Floats]:
        return (row_losses(tree, held_out) for tree in trees(rows))

    judged = cross_validate(train, folds, seed, losses, progress)
    return Tuning(tuple(values), tuple(trees(train)), judged)


def grow_or_reuse(rows: Dataset, settings: TreeSettings, grown: dict[TreeSettings, Tree]) -> Tree:
    """Settings that differ only in depth share a tree in `grown`, which must all be on these rows."""
    # A depth limit only cuts off the bottom, unless C4.5 collapses what it leaves.
    deepest = settings if settings.corrections else replace(settings, max_depth=None)
    if deepest not in grown:
        grown[deepest] = grow(rows, deepest)
    return grown[deepest].to_depth(settings.max_depth)

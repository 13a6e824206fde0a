"""Choosing a subtree, a depth or a leaf size by cross-validation."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Floats, Ints
from core.data.dataset import Dataset
from core.notation import count
from core.progress import Progress
from core.trees.cross_validation import CrossValidation, cross_validate
from core.trees.growth import grow
from core.trees.pruning.cost_complexity import leaf_counts
from core.trees.recipe import Recipe, finish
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
    """The candidates, from the largest tree to the smallest. Their `sizes` are numbers of `unit`.

    trees: by candidate, those that the two rules choose, grown on all rows.
    """

    judged: CrossValidation
    unit: str
    sizes: Ints
    titles: tuple[str, ...]
    trees: dict[int, Tree]

    @classmethod
    def of_subtrees(cls, judged: CrossValidation, leaves: Ints, trees: dict[int, Tree]) -> "Tuning":
        return cls(judged, "leaves", leaves, tuple(count(size, "leaf", "leaves") for size in leaves), trees)


def tune(setting: str, train: Dataset, recipe: Recipe, folds: int, seed: int, progress: Progress) -> Tuning:
    """`setting` is "alpha", for the subtrees of cost-complexity pruning, or a key of `TUNABLE`."""
    if setting == "alpha":
        recipe = replace(recipe, pruning="cost-complexity", folds=folds, seed=seed)
        path = finish(grow(train, recipe.settings), recipe, train, progress=progress)
        judged = path.cross_validation
        assert judged is not None
        trees = {each: path.tree_after(each) for each in (judged.least, judged.one_se)}
        return Tuning.of_subtrees(judged, leaf_counts(path), trees)

    tunable = TUNABLE[setting]
    values = tunable.values(train, recipe.settings)
    candidates = [tunable.applied(recipe.settings, value) for value in values]

    def losses(rows: Dataset, held_out: Dataset) -> Iterator[Floats]:
        grown: dict[TreeSettings, Tree] = {}
        return (row_losses(grow_or_reuse(rows, each, grown), held_out) for each in candidates)

    judged = cross_validate(train, folds, seed, losses, progress)
    trees = {each: grow(train, candidates[each]) for each in {judged.least, judged.one_se}}
    return Tuning(judged, tunable.unit, np.array(values), tuple(map(tunable.title.format, values)), trees)


def grow_or_reuse(rows: Dataset, settings: TreeSettings, grown: dict[TreeSettings, Tree]) -> Tree:
    """Settings that differ only in depth share a tree in `grown`, which must all be on these rows."""
    # A depth limit only cuts off the bottom, unless C4.5 collapses what it leaves.
    deepest = settings if settings.corrections else replace(settings, max_depth=None)
    if deepest not in grown:
        grown[deepest] = grow(rows, deepest)
    return grown[deepest].to_depth(settings.max_depth)

"""Winnowing: dropping unhelpful features before growth, as Kuhn and Johnson (2013) describe it for C5.0."""

import math
from dataclasses import dataclass, replace

import numpy as np

from core.data.dataset import Column, Dataset
from core.data.splits import partition
from core.errors import InputError
from core.trees.costs import Costs
from core.trees.pruning.scoreboard import loss_tolerance
from core.trees.recipe import Recipe, fit
from core.trees.routing import row_losses
from core.trees.settings import TreeSettings
from core.trees.tree import Tree

_FRACTIONS = 20_000  # of rows below one split, in a batch


@dataclass(frozen=True)
class Hiding:
    """A feature that the trial tree uses, and the total loss on the judging half with it missing."""

    feature: int
    loss: float
    goes: bool


@dataclass(frozen=True, eq=False)
class Winnowing:
    """Half of the rows, `growing`, give the trial `tree`, which has a total `loss` on the `judging` half.

    survivors: the features that the tree uses and that pass their hiding.
    second_tree, second_loss: the same for the survivors alone; None if they are all or none of the features.
    stands: whether the others go. They do not if the second tree does worse, or if no feature would be left.
    """

    growing: Dataset
    judging: Dataset
    tree: Tree
    loss: float
    hidings: tuple[Hiding, ...]
    survivors: tuple[str, ...]
    second_tree: Tree | None
    second_loss: float | None
    stands: bool

    @property
    def unused(self) -> tuple[str, ...]:
        used = {hiding.feature for hiding in self.hidings}
        return tuple(name for feature, name in enumerate(self.growing.feature_names) if feature not in used)

    @property
    def kept(self) -> tuple[str, ...]:
        return self.survivors if self.stands else self.growing.feature_names

    @property
    def dropped(self) -> tuple[str, ...]:
        return tuple(name for name in self.growing.feature_names if name not in self.kept)


def winnow(train: Dataset, settings: TreeSettings, seed: int = 0, costs: Costs | None = None) -> Winnowing:
    # An unpruned tree would find a use for almost any feature.
    recipe = Recipe(settings, pruning="none" if train.is_regression else "error-based", costs=costs)
    growing, judging = _halves(train, seed)
    tree = fit(recipe, growing).tree
    loss, tolerance = _loss(tree, judging), loss_tolerance(tree)

    hidings = []
    for feature in np.unique(tree.feature[tree.internal]).tolist():
        without = _loss(tree, _hidden(judging, feature))
        hidings.append(Hiding(feature, without, goes=without < loss - tolerance))
    survivors = tuple(train.feature_names[hiding.feature] for hiding in hidings if not hiding.goes)

    second_tree = second_loss = None
    if 0 < len(survivors) < len(train.features):
        second_tree = fit(recipe, growing.select(survivors)).tree
        second_loss = _loss(second_tree, judging.select(survivors))
    stands = second_loss is not None and second_loss <= loss + tolerance
    return Winnowing(
        growing, judging, tree, loss, tuple(hidings), survivors, second_tree, second_loss, stands
    )


def with_noise(data: Dataset, features: int, seed: int) -> Dataset:
    """The table with more numeric features, which are random and so say nothing about the target."""
    taken = {*data.feature_names, data.target.name}
    names = (f"noise {number}" for number in range(1, features + len(taken) + 1))
    added = tuple(Column(name) for name in names if name not in taken)[:features]
    # Drawn a column at a time, so that asking for more leaves the earlier ones as they are.
    noise = np.random.default_rng([seed, 2]).random((features, len(data))).T.round(2)
    return replace(data, features=data.features + added, X=np.column_stack([data.X, noise]))


def _halves(train: Dataset, seed: int) -> tuple[Dataset, Dataset]:
    try:
        halves = partition(train, seed, validation=0.5, test=0)
    except InputError:
        raise InputError(f"Winnowing halves the rows, and {train.name} has too few ({len(train)}).") from None
    return halves.train, halves.validation


def _hidden(rows: Dataset, feature: int) -> Dataset:
    X = rows.X.copy()
    X[:, feature] = np.nan
    return replace(rows, X=X)


def _loss(tree: Tree, rows: Dataset) -> float:
    """In batches, since a row with a hidden value becomes a fraction for each branch."""
    batches = math.ceil(len(rows) * max(tree.branches.max(), 1) / _FRACTIONS)
    parts = np.array_split(np.arange(len(rows)), batches)
    return float(sum(row_losses(tree, rows.take(part)).sum() for part in parts))

"""Stopping rules that judge the split which a node has chosen.

Such a verdict does not depend on what would grow below, so it is given on the grown tree, from the top down.
Depth and rows per leaf change the search itself, and are in `TreeSettings`.
The chi-square test as a stopping rule is from Quinlan (1986).
"""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from core import limits
from core.arrays import TIE, Floats, sum_by
from core.data.dataset import Dataset
from core.distributions import chi_square_tail
from core.errors import InputError
from core.settings import Setting
from core.trees.best_first import best_first
from core.trees.pruning.scoreboard import loss_tolerance
from core.trees.routing import at_root, descend, loss_function
from core.trees.tree import Stop, Tree
from core.values import Limits, Reals, Switch


# fmt: off
@dataclass(frozen=True)
class Stopping:
    least_gain: Annotated[float, Setting(
        "Least gain", "Split only if the score is at least this.", Reals(0, 1e300), keyword="min_gain",
    )] = 0
    significance: Annotated[float | None, Setting(
        "Chi-square level", "Split only if p is at most this.", Reals(0, 1),
        keyword="chi_square", for_classes=True,
    )] = None
    validation: Annotated[bool, Setting(
        "Validation gain", "Split only if the validation rows gain.", Switch(),
        keyword="validation_gain", link=None,
    )] = False
    max_leaves: Annotated[int | None, Setting(
        "Most leaves", "The leaf whose split removes most impurity goes first.", Limits(1, limits.NODES),
    )] = None
# fmt: on


@dataclass(frozen=True, eq=False)
class ChiSquare:
    """Pearson's test of a branches × classes table. `rows` and `columns` index those that are not empty."""

    observed: Floats
    expected: Floats
    rows: tuple[int, ...]
    columns: tuple[int, ...]
    statistic: float
    freedom: int
    p: float


def chi_square(table: Floats) -> ChiSquare:
    rows, columns = np.flatnonzero(table.sum(axis=1)), np.flatnonzero(table.sum(axis=0))
    observed = table[np.ix_(rows, columns)]
    expected = np.outer(observed.sum(axis=1), observed.sum(axis=0)) / observed.sum()
    statistic = float(((observed - expected) ** 2 / expected).sum())
    statistic = statistic if statistic > 1e-20 else 0.0
    freedom = (len(rows) - 1) * (len(columns) - 1)
    p = chi_square_tail(statistic, freedom) if freedom else 1.0
    return ChiSquare(observed, expected, tuple(rows.tolist()), tuple(columns.tolist()), statistic, freedom, p)


def chi_square_at(tree: Tree, node: int) -> ChiSquare:
    return chi_square(tree.counts[list(tree.children(node))])


def stop_early(tree: Tree, rules: Stopping, validation: Dataset | None = None) -> Tree:
    """The tree that growth would give under these rules. Splits made by hand have no gain, and stand."""
    if rules.least_gain:
        tree = tree.cut(np.flatnonzero(tree.gain < rules.least_gain * (1 - TIE)), Stop.LITTLE_GAIN)
    if rules.significance is not None:
        tree = _stop_by_chance(tree, rules.significance)
    if rules.validation:
        if validation is None:
            raise ValueError("this stopping rule needs validation rows")
        tree = _stop_by_validation(tree, validation)
    if rules.max_leaves is not None:
        tree = best_first(tree, rules.max_leaves).tree
    return tree


def _stop_by_chance(tree: Tree, significance: float) -> Tree:
    if tree.is_regression:
        raise InputError("The chi-square test counts classes, and this target is a number.")
    if tree.weighing:
        raise InputError("The chi-square test counts rows, so it does not go with class or sample weights.")
    stopped, waiting = [], [0]
    for node in waiting:
        if tree.is_leaf[node]:
            continue
        if not np.isnan(tree.gain[node]) and chi_square_at(tree, node).p > significance:
            stopped.append(node)
        else:
            waiting += tree.children(node)
    return tree.cut(stopped, Stop.NOT_SIGNIFICANT)


def _stop_by_validation(tree: Tree, data: Dataset) -> Tree:
    """Split a node, in pre-order, only if its children as leaves do better on the validation rows."""
    output, losses = np.tile(tree.output[0], (len(data), 1)), loss_function(tree, data)
    stopped, stack = [], [(0, at_root(len(data)))]
    while stack:
        node, here = stack.pop()
        if tree.is_leaf[node]:
            continue
        source, below = descend(tree, data.X, here, tree.weight)
        shift = below.weight[:, None] * (tree.output[below.node] - tree.output[node])
        before = output[here.row]
        after = before + sum_by(source, shift, len(here.row))
        saved = losses(before, here.row) - losses(after, here.row)
        if saved.sum() > loss_tolerance(tree) or np.isnan(tree.gain[node]):
            output[here.row] = after
            stack += [(child, below.pick(below.node == child)) for child in reversed(tree.children(node))]
        else:
            stopped.append(node)
    return tree.cut(stopped, Stop.NO_VALIDATION_GAIN)

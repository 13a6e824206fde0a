"""Sending rows down a tree. A row with a missing value goes down every branch, as fractions.

That is C4.5's way (Quinlan, 1993, chapter 3).
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields, replace
from typing import Any, NamedTuple

import numpy as np

from core import limits
from core.arrays import Floats, Ints, runs, starts_of, sum_by
from core.data.dataset import UNSEEN, Dataset
from core.errors import InputError
from core.trees.costs import Costs, answers
from core.trees.tree import NO_BRANCH, Tests, Tree

_VISITS_AT_ONCE = 8_000  # past this, sharing a level saves nothing


class Visits(NamedTuple):
    """Rows, or fractions of rows, at nodes. Each array is (visits,)."""

    row: Ints
    node: Ints
    weight: Floats

    def pick(self, which: np.ndarray) -> "Visits":
        return Visits(self.row[which], self.node[which], self.weight[which])


def joined(parts: list[Visits]) -> Visits:
    rows, nodes, weights = zip(*parts, strict=True)
    return Visits(np.concatenate(rows), np.concatenate(nodes), np.concatenate(weights))


def at_root(rows: int) -> Visits:
    return Visits(np.arange(rows), np.zeros(rows, dtype=np.intp), np.ones(rows))


def descend(tests: Tests, X: Floats, visits: Visits, trained: Floats | None) -> tuple[Ints, Visits]:
    """One step down. Gives the visits to children, and for each the index of the visit that it came from.

    A missing value is shared out in proportion to `trained`, the children's training weights. Without them,
    as in growth, the shares come from the rows here whose value is known.
    """
    source = (tests.branches > 0).take(visits.node).nonzero()[0]
    row, node, weight = visits if len(source) == len(visits.row) else visits.pick(source)
    value, threshold = X[row, tests.feature[node]], tests.threshold[node]
    branch = (value > threshold).astype(np.intp)
    missing = np.isnan(value)
    categorical = (np.isnan(threshold) & ~missing).nonzero()[0]
    if len(categorical):
        code = value[categorical].astype(np.intp)
        route = tests.routes[tests.route_start[node[categorical]] + code]
        branch[categorical] = np.where(code == UNSEEN, NO_BRANCH, route)
        goes_on = branch != NO_BRANCH
        source, branch, missing = source[goes_on], branch[goes_on], missing[goes_on]
        row, node, weight = visits.pick(source)
    child = tests.first_child[node] + branch
    if missing.any():
        copied, child, share = _share_out(tests, node, child, weight, missing, trained)
        source, row, weight = source[copied], row[copied], weight[copied] * share
    return source, Visits(row, child, weight)


def _share_out(
    tests: Tests, node: Ints, child: Ints, weight: Floats, missing: np.ndarray, trained: Floats | None
) -> tuple[Ints, Ints, Floats]:
    """Copy each missing visit to all of its node's children: which visit, which child, what share."""
    copies = np.where(missing, tests.branches[node], 1)
    if copies.sum() > limits.LEVEL_CELLS:
        raise InputError(TOO_MANY_FRACTIONS)
    copied, children = np.repeat(np.arange(len(node)), copies), runs(child, copies)
    if trained is None:
        trained = np.asarray(np.bincount(child, weight * ~missing, children.max() + 1), dtype=np.float64)
    part = np.where(missing[copied], trained[children], 1.0)
    whole = np.bincount(copied, part)[copied]
    # Where no row has the value, nothing favours one branch.
    share = np.divide(part, whole, out=1.0 / copies[copied], where=whole > 0)
    kept = share > 0
    return copied[kept], children[kept], share[kept]


TOO_MANY_FRACTIONS = (
    "So many values are missing that the rows break into more fractions than fit in memory. "
    "Limit the depth, ask for more rows per leaf, or leave out the emptiest columns."
)


def walk(tree: Tree, X: Floats, visits: Visits, retrain: bool = False) -> Iterator[tuple[Visits, Visits]]:
    """Level by level from the given visits: all visits of the level, and those that go no further."""
    while tree.branches[visits.node].any():
        source, below = descend(tree, X, visits, None if retrain else tree.weight)
        stays = np.ones(len(visits.row), dtype=bool)
        stays[source] = False
        yield visits, visits.pick(stays.nonzero()[0])
        visits = below
    yield visits, visits


def endings(tree: Tree, X: Floats, start: Visits | None = None, retrain: bool = False) -> Visits:
    """Where the rows end: at a leaf, or at a node that has no branch for their category."""
    start = at_root(len(X)) if start is None else start
    return joined([ended for _, ended in walk(tree, X, start, retrain)])


def lightest_first(tree: Tree, X: Floats) -> Visits:
    """The `endings` in an order in which a row's last is the one that has most of it."""
    ends = endings(tree, X)
    return ends.pick(ends.weight.argsort(kind="stable"))


def all_visits(tree: Tree, X: Floats, start: Visits | None = None, retrain: bool = False) -> Visits:
    start = at_root(len(X)) if start is None else start
    return joined([level for level, _ in walk(tree, X, start, retrain)])


def predict(tree: Tree, X: Floats) -> Floats:
    """Class probabilities, (rows, classes), or predicted numbers, (rows, 1)."""
    return _mixed_outputs(tree, endings(tree, X), len(X))


def _mixed_outputs(tree: Tree, ends: Visits, rows: int) -> Floats:
    row, node, weight = ends
    if len(row) == rows:
        return sum_by(row, weight[:, None] * tree.output.take(node, axis=0), rows)
    # Missing values can make hundreds of endings of a row, too many to hold for all classes at once.
    by_class = [np.bincount(row, weight * column.take(node), rows) for column in tree.output.T]
    return np.column_stack(by_class).astype(np.float64, copy=False)


def predict_each(trees: Sequence[Tree], X: Floats) -> Iterator[Floats]:
    """`predict` for each tree in turn. On few rows a level costs mostly its calls, so trees share those."""
    largest, rows = max(len(tree.feature) for tree in trees), max(1, len(X))
    # At worst, missing values send a row to every node.
    step = max(1, min(_VISITS_AT_ONCE // rows, limits.LEVEL_CELLS // (rows * largest)))
    for first in range(0, len(trees), step):
        forest, roots = _side_by_side(trees[first : first + step])
        copies = len(roots) * len(X)  # of the rows: a set for each tree
        start = Visits(np.tile(np.arange(len(X)), len(roots)), roots.repeat(len(X)), np.ones(copies))
        row, node, weight = endings(forest, X, start)
        copy = (roots.searchsorted(node, side="right") - 1) * len(X) + row
        yield from np.split(_mixed_outputs(forest, Visits(copy, node, weight), copies), len(roots))


def _side_by_side(trees: Sequence[Tree]) -> tuple[Tree, Ints]:
    """The trees' nodes as those of one, which is good only for sending rows down, and their roots in it."""
    nodes = np.array([len(tree.feature) for tree in trees])
    roots, first_routes = starts_of(nodes), starts_of(np.array([len(tree.routes) for tree in trees]))
    names = [*(each.name for each in fields(Tests)), "weight", "output"]
    arrays: dict[str, Any] = {name: np.concatenate([getattr(tree, name) for tree in trees]) for name in names}
    arrays["first_child"] = arrays["first_child"] + roots.repeat(nodes)
    arrays["route_start"] = arrays["route_start"] + first_routes.repeat(nodes)
    return replace(trees[0], **arrays), roots


def weights_at(tree: Tree, X: Floats, node: int) -> Floats:
    """How much of each row reaches the node: (rows,)."""
    visits = at_root(len(X))
    for step in tree.lineage(node)[1:]:
        _, below = descend(tree, X, visits, tree.weight)
        visits = below.pick(below.node == step)
    weights = np.zeros(len(X))
    weights[visits.row] = visits.weight
    return weights


def losses(output: Floats, y: Floats, is_regression: bool, costs: Costs | None = None) -> Floats:
    """Each row's squared error, its answer's cost, or else 1 if its class is wrong: (rows, J) -> (rows,)."""
    if is_regression:
        return (output[:, 0] - y) ** 2
    answer = answers(output, costs)
    return costs.paid(y.astype(np.intp), answer) if costs else np.asarray(answer != y, dtype=np.float64)


def loss_function(tree: Tree, data: Dataset) -> Callable[[Floats, Ints | slice], Floats]:
    """From outputs for some rows of `data`, and which rows, to their `losses` as this tree counts them."""
    weights = tree.weighing.of_losses(data) if tree.weighing else np.ones(len(data))
    return lambda output, rows: losses(output, data.y[rows], data.is_regression, tree.costs) * weights[rows]


def row_losses(tree: Tree, data: Dataset) -> Floats:
    """The tree's loss on each row: (rows,)."""
    return loss_function(tree, data)(predict(tree, data.X), slice(None))


def score_from(loss: float, data: Dataset) -> float:
    """Accuracy, or mean squared error, from the sum of the rows' losses."""
    return loss / len(data) if data.is_regression else (len(data) - loss) / len(data)


def score_of(output: Floats, data: Dataset, costs: Costs | None = None) -> float:
    """Accuracy, or mean squared error. Costs change the answers, but a wrong one still counts once."""
    each = (output[:, 0] - data.y) ** 2 if data.is_regression else answers(output, costs) == data.y
    return float(each.mean())


def score(tree: Tree, data: Dataset) -> float:
    return score_of(predict(tree, data.X), data, tree.costs)

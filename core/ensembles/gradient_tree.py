"""One tree of gradient boosting. It is a `Tree` like any other, grown node by node on sorted columns.

The engine in `core.trees` pays for each level, which suits one deep tree or many at once. Boosting grows
small trees one after another, and XGBoost's gain is no impurity, so they have this leaner search.
"""

from collections import deque

import numpy as np

from core import limits
from core.arrays import Bools, Floats, starts_of
from core.data.dataset import Column, Dataset
from core.ensembles.gradient_search import Cut, NodeRows, Search
from core.errors import InputError
from core.trees.routing import TOO_MANY_FRACTIONS, Visits
from core.trees.thresholds import midpoint
from core.trees.tree import LEAF, NO_BRANCH, Stop, Tree

RESIDUAL = Column("residual")

_ROUNDING = 1e-13
_NO_CUT = Cut(np.nan, LEAF)
_NO_ROUTES = np.zeros(0, dtype=np.intp)


def sorted_root(data: Dataset) -> NodeRows:
    """All rows, with no terms yet. This is the one sort that every round shares."""
    values = np.take_along_axis(data.numeric_columns, data.sorted_rows, axis=1)
    return NodeRows(np.arange(len(data)), np.empty((4, 0)), data.sorted_rows, values)


def keep_rows(node: NodeRows, kept: Bools, terms: Floats, sort: bool = True) -> NodeRows:
    """Some of a node's rows. Dropping rows keeps each column sorted. kept: (all rows,)."""
    rows = node.rows.compress(kept.take(node.rows))
    if not sort:
        return NodeRows(rows, terms, node.order, node.values)
    cells, shape = kept.take(node.order).ravel().nonzero()[0], (len(node.order), len(rows))
    return NodeRows(
        rows, terms, node.order.take(cells).reshape(shape), node.values.take(cells).reshape(shape)
    )


def grow_on_residuals(
    search: Search, root: NodeRows, residuals: Floats, covers: Floats, depth: int | None
) -> tuple[Tree, Visits]:
    """A tree of mean residuals, and every visit of a row to a node. residuals, covers: (all rows,).

    It grows breadth first, which is how a `Tree` numbers its nodes.
    """
    root = root._replace(terms=search.terms(residuals, covers))
    waiting = deque([(root, 0)])
    cuts, stops, rows, fractions = [], [], [], []
    visits = 0
    while waiting:
        node, level = waiting.popleft()
        cut, stop = (_NO_CUT, Stop.DEPTH) if level == depth else _decide(search, node, residuals)
        cuts.append(cut)
        stops.append(stop)
        rows.append(node.rows)
        if search.has_gaps or search.weights is not None:
            fractions.append(node.terms[2].take(node.rows))
        if stop == Stop.NOT_A_LEAF:
            waiting.extend((child, level + 1) for child in _divide(search, node, cut, level + 1 != depth))
        visits += len(node.rows)
        if search.has_gaps and max(visits, len(waiting) * len(residuals)) > limits.LEVEL_CELLS:
            raise InputError(TOO_MANY_FRACTIONS)
    nodes = np.arange(len(rows)).repeat([len(own) for own in rows])
    visited = Visits(np.concatenate(rows), nodes, np.concatenate(fractions or [np.ones(visits)]))
    return _tree(search.data, cuts, stops, visited, residuals), visited


def _decide(search: Search, node: NodeRows, residuals: Floats) -> tuple[Cut, Stop]:
    own = residuals.take(node.rows)
    if own.item(0) == own.item(-1) and (own == own[0]).all():
        return _NO_CUT, Stop.PURE
    cut = search.best_cut(node)
    if cut is None:
        return _NO_CUT, Stop.NO_SPLIT
    return (cut, Stop.NOT_A_LEAF) if cut.gain > search.least_gain else (_NO_CUT, Stop.NO_GAIN)


def _divide(search: Search, node: NodeRows, cut: Cut, sort: bool) -> list[NodeRows]:
    """The two children. A row without the value goes to both, in proportion to the rows that have it."""
    column = search.data.X[:, cut.feature]
    if cut.route is None:
        sides = column <= cut.low, column > cut.low
    else:
        branch = np.append(cut.route, NO_BRANCH)[np.where(column >= 0, column, -1).astype(np.intp)]
        sides = branch == 0, branch == 1
    if not (search.has_gaps and np.isnan(column[node.rows]).any()):
        return [keep_rows(node, side, node.terms, sort) for side in sides]
    missing = np.isnan(column)
    known = np.array([node.terms[2, node.rows] @ side[node.rows] for side in sides])
    return [
        keep_rows(node, side | missing, node.terms * np.where(missing, share, 1), sort)
        for side, share in zip(sides, known / known.sum(), strict=True)
    ]


def _tree(data: Dataset, cuts: list[Cut], stops: list[Stop], visits: Visits, residuals: Floats) -> Tree:
    gains, features, lows, highs, routes = zip(*cuts, strict=True)
    feature = np.array(features)
    branches = 2 * (feature != LEAF)
    sizes = np.array([0 if route is None else len(route) for route in routes])
    own = residuals.take(visits.row)
    weight = np.asarray(np.bincount(visits.node, visits.weight), dtype=np.float64)
    mean = np.bincount(visits.node, visits.weight * own) / weight
    own -= mean.take(visits.node)
    variance = np.bincount(visits.node, visits.weight * own * own) / weight
    mean[mean * mean < _ROUNDING**2 * variance] = 0  # residuals that cancel should print as 0
    return Tree(
        feature=feature,
        threshold=midpoint(np.array(lows), np.array(highs)),
        route_start=starts_of(sizes),
        routes=np.concatenate([_NO_ROUTES, *(route for route in routes if route is not None)]),
        first_child=1 + starts_of(branches),
        branches=branches,
        weight=weight,
        output=mean[:, None],
        impurity=variance,
        gain=np.array(gains),
        stop=np.array(stops),
        features=data.features,
        target=RESIDUAL,
    )


def undo_splits(tree: Tree, least_gain: float) -> Tree:
    """From the bottom, undo each split over two leaves that gains less than γ."""
    stays = tree.gain >= least_gain
    for node in np.flatnonzero(~tree.is_leaf)[::-1].tolist():
        stays[node] |= stays[tree.first_child[node] : tree.first_child[node] + 2].any()
    return tree.cut(np.flatnonzero(~stays), Stop.LITTLE_GAIN)

"""Splitting on a categorical feature, at every node of a frontier.

ID3 gives each category a branch (Quinlan, 1986), and CART finds the best two subsets (Breiman et al., 1984).
"""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

import numpy as np

from core import limits
from core.arrays import TIE, Bools, Floats, Ints
from core.data.dataset import Dataset
from core.trees import c45
from core.trees.frontier import Frontier, weighted_impurity
from core.trees.settings import TreeSettings
from core.trees.thresholds import gain_from
from core.trees.tree import NO_BRANCH

EXHAUSTIVE = 12  # up to this many categories, every subset is tried
_BATCH = 1_000_000  # cells scored at a time
_TOGETHER = 10_000  # entries × features, up to which NumPy's calls cost more than copies of the entries


class _Slots(NamedTuple):
    """A node is scored on a table with a slot for each of the K categories, or only for those that it holds.

    category: (nodes, slots), with K in a spare slot. of_entry: (entries,), past the last slot if missing.
    """

    category: Ints
    of_entry: Ints


class Grouping(NamedTuple):
    """A feature's best split at each node, in a form that stays small with thousands of categories.

    gain: (nodes,). sides: (branches, nodes), the known weights.
    category, branch: (nodes, slots). The branch of each category that a node holds.
    usual: (K,). The multiway split that has its empty branches too; NO_BRANCH throughout for two subsets.
    """

    gain: Floats
    sides: Floats
    category: Ints
    branch: Ints
    usual: Ints

    def routes(self, nodes: Ints) -> Ints:
        """Each category's branch at these nodes: (nodes, K)."""
        routes = np.full((len(nodes), len(self.usual) + 1), NO_BRANCH, dtype=np.int16)
        np.put_along_axis(routes, self.category[nodes], self.branch[nodes], axis=1)
        routes = routes[:, :-1]  # without the spare slots' column
        if self.usual.max() != NO_BRANCH:
            # A row that finds no branch gets the node's own answer, as it would from an empty leaf.
            empty_branches = self.usual.max() - routes.max(axis=1)
            routes[empty_branches <= limits.EMPTY_BRANCHES] = self.usual
        return np.asarray(routes)


def multiway_route(data: Dataset, feature: int, settings: TreeSettings) -> Ints:
    """A branch for every category in the training rows, or with C4.5 for every declared one: (K,)."""
    column = data.X[:, feature]
    codes = column[column >= 0].astype(np.intp)
    seen = np.bincount(codes, minlength=len(data.features[feature].categories or ())) > 0
    return _branch_each(seen | settings.corrections)


def _branch_each(has_branch: Bools) -> Ints:
    return np.where(has_branch, has_branch.cumsum(axis=-1) - 1, NO_BRANCH)


def best_groupings(frontier: Frontier, settings: TreeSettings) -> dict[int, Grouping]:
    """That of each categorical feature with a choice of categories, in the features' order."""
    data, alike = frontier.data, defaultdict(list)
    for feature in data.categorical.tolist():
        alike[len(data.features[feature].categories or ())].append(feature)
    groupings: dict[int, Grouping] = {}
    for categories, features in alike.items():
        if categories > 1:
            step = max(1, _TOGETHER // len(frontier.row)) if categories <= EXHAUSTIVE else 1
            for first in range(0, len(features), step):
                groupings |= _group_alike(frontier, settings, features[first : first + step])
    return dict(sorted(groupings.items()))


def _group_alike(frontier: Frontier, settings: TreeSettings, features: list[int]) -> dict[int, Grouping]:
    """Features with equally many categories are searched at once, each on its own copy of the nodes."""
    data, nodes = frontier.data, len(frontier.sizes)
    categories = len(data.features[features[0]].categories or ())
    values = data.X[frontier.row, np.array(features)[:, None]].ravel()
    gain, sides, category, branch = _search(frontier.repeated(len(features)), settings, values, categories)
    groupings, no_route = {}, np.full(categories, NO_BRANCH)
    for copy, feature in enumerate(features):
        own = slice(copy * nodes, (copy + 1) * nodes)
        usual = multiway_route(data, feature, settings) if settings.multiway else no_route
        groupings[feature] = Grouping(gain[own], sides[:, own], category[own], branch[own], usual)
    return groupings


def _search(
    frontier: Frontier, settings: TreeSettings, values: Floats, categories: int
) -> tuple[Floats, Floats, Ints, Ints]:
    """The first four parts of a `Grouping`. values: (entries,), each one's category."""
    slots, tries_all = _slots(frontier, values, categories), categories <= EXHAUSTIVE
    nodes, width = slots.category.shape
    cells_per_node = len(frontier.terms) * (2 ** (categories - 1) if tries_all else width)
    step = max(1, _BATCH // cells_per_node)
    batches = []
    for first in range(0, nodes, step):
        batch = slice(first, min(first + step, nodes))
        table = _table(frontier, slots, batch, frontier.terms)
        rows = table[0] / frontier.scale[batch, None]
        if frontier.weighing.rows is not None:
            rows = _table(frontier, slots, batch, frontier.rows[None])[0]
        lightest = frontier.weighing.least * (1 - TIE) * frontier.scale[batch, None]
        if settings.multiway:
            remaining = _multiway(table, rows, lightest, settings)
            branch, sides = _branch_each(table[0] > 0), table[0].copy()  # a view would keep the whole table
        else:
            remaining, branch, sides = _best_subset(table, rows, lightest, settings, tries_all)
        before = weighted_impurity(table.sum(axis=2), settings.scoring.measure)
        batches.append((before, remaining, branch.astype(np.int16), sides))
    before, remaining, branch, sides = map(np.concatenate, zip(*batches, strict=True))
    return gain_from(frontier, settings, before, remaining), sides.T / frontier.scale, slots.category, branch


def _slots(frontier: Frontier, values: Floats, categories: int) -> _Slots:
    nodes, is_known = len(frontier.sizes), values >= 0
    code = np.where(is_known, values, categories).astype(np.intp)
    if categories <= limits.EMPTY_BRANCHES:
        return _Slots(np.broadcast_to(np.arange(categories), (nodes, categories)), code)
    pairs, pair_of_entry = np.unique((frontier.node * categories + code)[is_known], return_inverse=True)
    node, held = np.divmod(pairs, categories)
    slot = np.arange(len(pairs)) - np.searchsorted(node, node)  # a pair's place among its node's
    width = max(2, slot.max(initial=0) + 1)
    category, of_entry = np.full((nodes, width), categories, dtype=np.int16), np.full(len(code), width)
    category[node, slot], of_entry[is_known] = held, slot[pair_of_entry]
    return _Slots(category, of_entry)


def _table(frontier: Frontier, slots: _Slots, batch: slice, terms: np.ndarray) -> Floats:
    """The sums of the entries' terms by node and slot: (1 + J, nodes, slots). Missing values are left out."""
    nodes, start = batch.stop - batch.start, frontier.starts[batch.start]
    entries = slice(start, start + frontier.sizes[batch].sum())
    width = slots.category.shape[1] + 1  # the last gathers the missing values
    cell = (frontier.node[entries] - batch.start) * width + slots.of_entry[entries]
    sums = [np.bincount(cell, term[entries], nodes * width) for term in terms]
    return np.array(sums, dtype=np.float64).reshape(-1, nodes, width)[..., :-1]


def _is_enough(rows: Floats, settings: TreeSettings) -> Bools:
    least = settings.min_leaf - c45.SMALL if settings.corrections else settings.min_leaf * (1 - TIE)
    return (rows >= least) & (rows > 0)


def _multiway(table: Floats, rows: Floats, lightest: Floats, settings: TreeSettings) -> Floats:
    """rows: (nodes, slots), their counts. lightest: (nodes, 1), the least scaled weight of a branch."""
    enough = _is_enough(rows, settings) & (table[0] >= lightest)
    allowed = enough.sum(axis=1) >= 2
    if not settings.corrections:
        # C4.5 asks for two full branches. Otherwise every branch that has a whole row must be full.
        allowed &= (enough | (rows < 1 - TIE)).all(axis=1)
    return np.where(allowed, weighted_impurity(table, settings.scoring.measure).sum(axis=1), np.inf)


def _best_subset(
    table: Floats, rows: Floats, lightest: Floats, settings: TreeSettings, tries_all: bool
) -> tuple[Floats, Ints, Floats]:
    """Each node's remaining impurity, its slots' branches and the weights of its two sides."""
    nodes, present = np.arange(table.shape[1]), table[0] > 0
    counted = np.concatenate([table, rows[None]])
    if tries_all:
        subsets = _subsets(table.shape[2])
        left, right = counted @ subsets.T, counted @ (1 - subsets.T)
    else:
        order = _order(table, settings.scoring.is_regression)
        ordered = np.take_along_axis(counted, order[None], axis=2)
        prefixes, suffixes = ordered.cumsum(axis=2), ordered[..., ::-1].cumsum(axis=2)[..., ::-1]
        left, right = prefixes[..., :-1], suffixes[..., 1:]
    allowed = _is_enough(np.minimum(left[-1], right[-1]), settings) & (
        np.minimum(left[0], right[0]) >= lightest
    )
    left, right, measure = left[:-1], right[:-1], settings.scoring.measure
    remaining = np.where(
        allowed, weighted_impurity(left, measure) + weighted_impurity(right, measure), np.inf
    )
    slack = TIE * weighted_impurity(table.sum(axis=2), measure).clip(0)
    best = (remaining <= (remaining.min(axis=1) + slack)[:, None]).argmax(axis=1)
    inside = subsets[best] > 0 if tries_all else order.argsort(axis=1) <= best[:, None]
    # The first category present names the first branch.
    second = inside != inside[nodes, present.argmax(axis=1), None]
    sides = np.column_stack([left[0, nodes, best], right[0, nodes, best]])
    return remaining[nodes, best], np.where(present, second, NO_BRANCH), sides


@cache
def _subsets(categories: int) -> Floats:
    """One side of every division in two, as rows of 0 and 1: (2^(K − 1), K). The last leaves a side empty."""
    codes = 2 * np.arange(2 ** (categories - 1)) + 1
    return np.asarray((codes[:, None] >> np.arange(categories)) & 1, dtype=np.float64)


def _order(table: Floats, is_regression: bool) -> Ints:
    """Categories by mean target, or by their share of the node's commonest class: (nodes, K).

    The best subset is a prefix of this order for regression and for two classes (Breiman et al., 1984).
    For more classes it is a heuristic.
    """
    term = 1 if is_regression else 1 + table[1:].sum(axis=2).argmax(axis=0)
    mean = table[term, np.arange(table.shape[1])] / np.where(table[0] > 0, table[0], 1)
    return np.argsort(mean, axis=1, kind="stable")

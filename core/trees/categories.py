"""Splitting on a categorical feature, at every node of a frontier: multiway, or into the best two subsets."""

from functools import cache
from typing import NamedTuple

import numpy as np

from core.arrays import TIE, Bools, Floats, Ints
from core.data.dataset import Dataset
from core.trees import c45
from core.trees.frontier import Frontier, weighted_impurity
from core.trees.settings import TreeSettings
from core.trees.thresholds import gain_from
from core.trees.tree import NO_BRANCH

EXHAUSTIVE = 12  # up to this many categories, every subset is tried
_BATCH = 1_000_000  # cells scored at a time


class Grouping(NamedTuple):
    """gain: (nodes,). route, each category's branch: (nodes, K). sides, known weights: (branches, nodes)."""

    gain: Floats
    route: Ints
    sides: Floats


def multiway_route(data: Dataset, feature: int, settings: TreeSettings) -> Ints:
    """A branch for every category in the training rows, or with C4.5 for every declared one: (K,)."""
    column = data.X[:, feature]
    codes = column[column >= 0].astype(np.intp)
    seen = np.bincount(codes, minlength=len(data.features[feature].categories or ())) > 0
    seen |= settings.corrections
    return np.where(seen, seen.cumsum() - 1, NO_BRANCH)


def best_grouping(frontier: Frontier, settings: TreeSettings, feature: int) -> Grouping:
    categories, nodes = len(frontier.data.features[feature].categories or ()), len(frontier.sizes)
    width = max(categories, 2 ** (categories - 1) if categories <= EXHAUSTIVE else 0)
    step = max(1, _BATCH // (width * len(frontier.terms)))
    batches = []
    for first in range(0, nodes, step):
        batch = slice(first, min(first + step, nodes))
        table = _table(frontier, feature, categories, batch)
        if settings.multiway:
            remaining = _multiway(table, frontier.scale[batch], settings)
            route, sides = (
                multiway_route(frontier.data, feature, settings)[None].repeat(len(remaining), 0),
                table[0],
            )
        else:
            remaining, route, sides = _best_subset(table, frontier, batch, settings)
        before = weighted_impurity(table.sum(axis=2), settings.scoring.measure)
        batches.append((before, remaining, route.astype(np.int16), sides))
    before, remaining, route, sides = map(np.concatenate, zip(*batches, strict=True))
    return Grouping(gain_from(frontier, settings, before, remaining), route, sides.T / frontier.scale)


def _table(frontier: Frontier, feature: int, categories: int, batch: slice) -> Floats:
    """The sums of the entries' terms by node and category: (1 + J, nodes, K). Missing values are left out."""
    nodes, start = batch.stop - batch.start, frontier.starts[batch.start]
    entries = slice(start, start + frontier.sizes[batch].sum())
    value = frontier.data.X[frontier.row[entries], feature]
    code = np.where(value >= 0, value, categories).astype(np.intp)
    cell = (frontier.node[entries] - batch.start) * (categories + 1) + code
    sums = [np.bincount(cell, term[entries], nodes * (categories + 1)) for term in frontier.terms]
    return np.array(sums, dtype=np.float64).reshape(-1, nodes, categories + 1)[..., :-1]


def _is_enough(weight: Floats, settings: TreeSettings) -> Bools:
    least = settings.min_leaf - c45.SMALL if settings.corrections else settings.min_leaf * (1 - TIE)
    return (weight >= least) & (weight > 0)


def _multiway(table: Floats, scale: Floats, settings: TreeSettings) -> Floats:
    weight = table[0] / scale[:, None]
    enough = _is_enough(weight, settings)
    allowed = enough.sum(axis=1) >= 2
    if not settings.corrections:
        # C4.5 asks for two full branches. Otherwise every branch that has a whole row must be full.
        allowed &= (enough | (weight < 1 - TIE)).all(axis=1)
    return np.where(allowed, weighted_impurity(table, settings.scoring.measure).sum(axis=1), np.inf)


def _best_subset(
    table: Floats, frontier: Frontier, batch: slice, settings: TreeSettings
) -> tuple[Floats, Ints, Floats]:
    categories, nodes = table.shape[2], np.arange(table.shape[1])
    present = table[0] > 0
    if categories <= EXHAUSTIVE:
        subsets = _subsets(categories)
        left, right = table @ subsets.T, table @ (1 - subsets.T)
    else:
        order = _order(table, frontier.data.is_regression)
        ordered = np.take_along_axis(table, order[None], axis=2)
        left, right = ordered.cumsum(axis=2)[..., :-1], ordered[..., ::-1].cumsum(axis=2)[..., -2::-1]
    scale, measure = frontier.scale[batch, None], settings.scoring.measure
    allowed = _is_enough(left[0] / scale, settings) & _is_enough(right[0] / scale, settings)
    remaining = np.where(
        allowed, weighted_impurity(left, measure) + weighted_impurity(right, measure), np.inf
    )
    slack = TIE * weighted_impurity(table.sum(axis=2), measure).clip(0)
    best = (remaining <= (remaining.min(axis=1) + slack)[:, None]).argmax(axis=1)
    inside = subsets[best] > 0 if categories <= EXHAUSTIVE else order.argsort(axis=1) <= best[:, None]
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

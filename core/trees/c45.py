"""C4.5's amendments to the search for a split, as Weka's J48 has them (release 8).

The average-gain filter is from Quinlan (1993), and the price of a threshold from Quinlan (1996).
"""

from collections.abc import Iterable

import numpy as np

from core.arrays import Bools, Floats
from core.data.dataset import Dataset
from core.trees.tree import Stop, Tree

SMALL = 1e-6  # J48's comparisons allow this much
LEAST_GAP = 1e-5  # neighbours closer than this count as one value
_TINY_SPAN = 0.01
AVERAGE_SLACK = 1e-3
_COLLAPSE_SLACK = 1e-3


def units(data: Dataset) -> Floats:
    """What `LEAST_GAP` and `SMALL` are measured in, for each numeric feature: (numeric features,).

    To J48, all values of a feature in tiny units are one. Here its constants shrink with such a feature.
    """
    return np.clip(data.spans, 0, _TINY_SPAN) / _TINY_SPAN


def least_side(known_weight: Floats, classes: int, min_leaf: float) -> Floats:
    """The weight that a threshold must leave on each side: a tenth of a class's fair share, up to 25."""
    return np.maximum(min_leaf, np.minimum(0.1 * known_weight / classes, 25))


def threshold_penalty(thresholds: Floats, weight: Floats) -> Floats:
    """The bits per row that it costs to say which of the thresholds was picked."""
    return np.asarray(np.log2(np.maximum(thresholds, 1)) / weight)


def average_gain(data: Dataset, gain: Floats, valid: Bools) -> Floats:
    """The bar that a gain must reach before its ratio counts: (features, nodes) -> (nodes,), NaN if none.

    Features with very many categories are left out of the average, which they would inflate.
    """
    crowded = np.array([len(column.categories or ()) >= 0.3 * len(data) - SMALL for column in data.features])
    counted = valid if crowded.all() else valid & ~crowded[:, None]
    voters = counted.sum(axis=0)
    return np.where(voters > 0, np.where(counted, gain, 0).sum(axis=0) / np.maximum(voters, 1), np.nan)


def seen_thresholds(column: Floats, low: Floats, middle: Floats, unit: float) -> Floats:
    """Move thresholds down to the largest value in the sorted training column that is not above them."""
    nearest = column[np.searchsorted(column, middle + SMALL * unit, side="right") - 1]
    return np.maximum(nearest, low)


def collapse(tree: Tree, spare: Iterable[int | None]) -> Tree:
    """Drop every subtree that makes no fewer training errors than its root would alone."""
    useless = tree.leaf_sum(tree.errors) >= tree.errors - _COLLAPSE_SLACK
    useless[[node for node in spare if node is not None]] = False
    return tree.cut(np.flatnonzero(useless), Stop.COLLAPSED)

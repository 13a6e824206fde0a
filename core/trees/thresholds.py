"""The best threshold of each numeric feature, at every node of a frontier, by cumulative sums.

One pass over the sorted values tries every cut between neighbours (Breiman et al., 1984).
"""

from typing import NamedTuple

import numpy as np

from core.arrays import TIE, Bools, Floats
from core.trees import c45
from core.trees.frontier import Frontier, removed, weighted_impurity
from core.trees.settings import TreeSettings

# Cells scored at a time: few enough to stay in the processor's cache.
_BATCH = 100_000


class Scan(NamedTuple):
    """A cut after each entry, for some features.

    remaining: (features, entries). Weight × impurity left in the two children; infinite where no cut may go.
    left: (features, entries). The weight on the left.
    known: (1 + J, features, nodes). The sums over the rows whose value is known.
    """

    remaining: Floats
    left: Floats
    known: Floats


class Thresholds(NamedTuple):
    """Each is (features, nodes), but `sides`, the known weights left and right, is (2, features, nodes)."""

    gain: Floats
    threshold: Floats
    sides: Floats
    penalty: Floats


def can_be_cut(frontier: Frontier, settings: TreeSettings) -> Bools | None:
    """Which numeric features can split each node, (features, nodes), if that is plain without a search.

    It is where no value is missing and any cut leaves enough on both sides: two different values will do.
    """
    if settings.corrections or frontier.weighing.least or frontier.rows.min() < settings.min_leaf * (1 - TIE):
        return None
    starts = frontier.starts
    lowest, highest = (
        frontier.values_at(frontier.order[:, at]) for at in (starts, starts + frontier.sizes - 1)
    )
    return None if np.isnan(highest).any() else np.asarray(lowest < highest)


def scan(frontier: Frontier, settings: TreeSettings, features: slice) -> Scan:
    values, starts, sizes = frontier.values[features], frontier.starts, frontier.sizes
    ends = starts + sizes - 1
    terms = frontier.terms.take(frontier.order[features], axis=1)
    if np.isnan(values[:, ends]).any():
        terms *= ~np.isnan(values)
    known = np.add.reduceat(terms, starts, axis=2)
    # Taking back each node's total at the start of the next makes one running sum serve all nodes.
    terms[..., starts[1:]] -= known[..., :-1]
    left = terms.cumsum(axis=2, out=terms).astype(np.float64, copy=False)
    known = known.astype(np.float64, copy=False)
    right = known.repeat(sizes, axis=2)
    right -= left

    allowed = np.empty(values.shape, dtype=bool)
    gap = values[:, :-1]
    if settings.corrections:
        gap = gap + c45.LEAST_GAP * c45.units(frontier.data)[features, None]
    np.less(gap, values[:, 1:], out=allowed[:, :-1])
    allowed[:, ends] = False
    if frontier.weighing.rows is not None:
        allowed &= _has_enough_rows(frontier, features, settings.min_leaf)
    elif settings.corrections or frontier.weight.min() < settings.min_leaf:
        least = _least_side(frontier, settings, values, known[0]).repeat(sizes, axis=-1)
        allowed &= (left[0] >= least) & (right[0] >= least)
    if frontier.weighing.least:
        least = (frontier.weighing.least * (1 - TIE) * frontier.scale).repeat(sizes)
        allowed &= (left[0] >= least) & (right[0] >= least)

    remaining = weighted_impurity(left, settings.scoring.measure)
    remaining += weighted_impurity(right, settings.scoring.measure)
    remaining[~allowed] = np.inf
    return Scan(remaining, left[0], known)


def _has_enough_rows(frontier: Frontier, features: slice, min_leaf: float) -> Bools:
    """Whether a cut after each entry leaves so many rows on both sides: (features, entries)."""
    rows = frontier.rows.take(frontier.order[features]) * ~np.isnan(frontier.values[features])
    known = np.add.reduceat(rows, frontier.starts, axis=1)
    rows[:, frontier.starts[1:]] -= known[:, :-1]
    left = rows.cumsum(axis=1)
    return np.asarray(np.minimum(left, known.repeat(frontier.sizes, axis=1) - left) >= min_leaf * (1 - TIE))


def _least_side(frontier: Frontier, settings: TreeSettings, values: Floats, known: Floats) -> Floats:
    """The scaled weight that each side of a cut must have: (nodes,) or (features, nodes)."""
    if not settings.corrections:
        return settings.min_leaf * (1 - TIE) * frontier.scale
    least = c45.least_side(known / frontier.scale, len(frontier.data.classes), settings.min_leaf)
    known_rows = np.add.reduceat(~np.isnan(values), frontier.starts, axis=1, dtype=np.intp)
    return np.where(known_rows < 2 * least - c45.SMALL, np.inf, (least - c45.SMALL) * frontier.scale)


def gain_from(frontier: Frontier, settings: TreeSettings, before: Floats, remaining: Floats) -> Floats:
    """What splits have `removed`; NaN where there is no split. (..., nodes)."""
    per_weight = frontier.unit / (frontier.summary.weight * frontier.scale)
    impurity, impossible = frontier.summary.impurity, np.isinf(remaining)
    if not settings.corrections:
        # If the rows that have the value all agree, only rows without it make the node impure.
        # They go down every branch, so this feature could split for ever and never set them apart.
        impossible |= before * per_weight < TIE * impurity
    return np.where(impossible, np.nan, removed(before, remaining, per_weight, impurity))


def tolerance(frontier: Frontier, settings: TreeSettings) -> Floats:
    """How close two gains must be to tie: (nodes,)."""
    impurity = frontier.summary.impurity
    return np.full_like(impurity, c45.SMALL) if settings.corrections else TIE * impurity


def midpoint(low: Floats, high: Floats) -> Floats:
    """Halfway, without overflow, and never as far as `high`, which belongs on the right."""
    middle = low / 2 + high / 2
    # Halfway from 1.9 to 3 must be the 2.45 that is printed, or a row at 2.45 could go against the label.
    magnitude = np.maximum(np.maximum(np.abs(low), np.abs(high)), 1e-300)
    places = 14 - np.floor(np.log10(magnitude))  # that keep 15 significant digits
    shift = 10.0 ** np.where((places >= 0) & (places <= 22), places, np.nan)
    tidy = np.round(middle * shift) / shift
    middle = np.where((low < tidy) & (tidy < high), tidy, middle)
    return np.where((low <= middle) & (middle < high), middle, low)


def best_thresholds(frontier: Frontier, settings: TreeSettings) -> Thresholds:
    step = max(1, _BATCH // frontier.terms.size)
    batches = [_best(frontier, settings, slice(at, at + step)) for at in range(0, len(frontier.order), step)]
    joined = (np.concatenate(part, axis=-2) for part in zip(*batches, strict=True))
    low, high, remaining, left, known, cuts = batches[0] if len(batches) == 1 else joined
    gain = gain_from(frontier, settings, weighted_impurity(known, settings.scoring.measure), remaining)
    threshold, penalty = midpoint(low, high), np.zeros(gain.shape)
    if settings.corrections:
        data = frontier.data
        penalty = c45.threshold_penalty(cuts, frontier.summary.weight)
        for index, (feature, unit) in enumerate(zip(data.numeric, c45.units(data), strict=True)):
            column = data.X[data.sorted_rows[index], feature]
            threshold[index] = c45.seen_thresholds(column, low[index], threshold[index], unit)
    return Thresholds(gain - penalty, threshold, np.array([left, known[0] - left]) / frontier.scale, penalty)


def _best(frontier: Frontier, settings: TreeSettings, features: slice) -> tuple[np.ndarray, ...]:
    """The lowest of each node's best cuts: its neighbours, what `scan` says of it, and how many competed."""
    remaining, left, known = scan(frontier, settings, features)
    starts = frontier.starts
    least = np.minimum.reduceat(remaining, starts, axis=1)
    slack = tolerance(frontier, settings) * frontier.summary.weight * frontier.scale / frontier.unit
    tied = np.flatnonzero(remaining <= (least + slack).repeat(frontier.sizes, axis=1))
    # `tied` indexes the flattened array, so each node's lowest is the first at or after the node's start.
    feature_start = np.arange(len(remaining))[:, None] * remaining.shape[1]
    first = tied[np.searchsorted(tied, feature_start + starts)]
    cuts = least  # only C4.5 reads them
    if settings.corrections:
        cuts = np.add.reduceat(np.isfinite(remaining), starts, axis=1, dtype=np.intp)
    values = frontier.values[features]
    low, high = values.take(first), values.take(first + 1, mode="clip")
    return low, high, remaining.take(first), left.take(first), known, cuts

"""The split of the greatest gain at one node of a boosted tree, from the rows' residuals and covers.

A node's similarity is G²/(H + λ), where G sums its residuals and H their covers. A split's gain is its
children's similarities less the node's (Chen and Guestrin 2016, equation 7, without the ½). With every
cover 1 and λ = 0, that is the fall in squared error, and the tree is CART's.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.arrays import TIE, Bools, Floats, Ints
from core.data.dataset import Dataset
from core.trees.tree import NO_BRANCH


class NodeRows(NamedTuple):
    """The rows at a node. A row that lacked a value further up is here as a fraction.

    rows: (rows here,).
    terms: (4, all rows). Each row's residual, cover and 1, times its weight; and 1. All times its fraction.
    order, values: (numeric features, rows here). The rows sorted by each feature, and its values, NaN last.
    """

    rows: Ints
    terms: Floats
    order: Ints
    values: Floats


class Cut(NamedTuple):
    """A numeric feature is cut between `low` and `high`. For a category, `route` gives its branch."""

    gain: float
    feature: int
    low: float = np.nan
    high: float = np.nan
    route: Ints | None = None


@dataclass(frozen=True, eq=False)
class Search:
    """What all nodes of all rounds share. `penalty` is λ, and `has_gaps` says that X has missing values.

    `counts_rows` says that every row is whole and covers 1, that λ is 0, and that any side is large enough.
    """

    data: Dataset
    penalty: float
    least_cover: float
    has_gaps: bool
    counts_rows: bool = False
    least_gain: float = -np.inf
    least_weight: float = 0
    least_rows: float = 0
    weights: Floats | None = None

    def terms(self, residuals: Floats, covers: Floats) -> Floats:
        """Those of `NodeRows`, at the root."""
        ones = np.ones(len(covers))
        terms = np.array([residuals, covers, ones, ones])
        if self.weights is not None:
            terms[:3] *= self.weights
        return terms

    @property
    def _summed(self) -> int:
        """How many of the terms a search must add up."""
        return 4 if self.least_weight or self.least_rows else 2

    def best_cut(self, node: NodeRows) -> Cut | None:
        """Ties go to the first feature and the lowest threshold, as in every tree."""
        cuts = [self._best_grouping(node)] if len(self.data.categorical) else []
        if len(node.order):
            cuts.append(self._best_threshold(node))
        found = [cut for cut in cuts if cut]
        if len(found) <= 1:
            return found[0] if found else None
        enough = _tied_with(max(cut.gain for cut in found))
        return min((cut for cut in found if cut.gain >= enough), key=lambda cut: cut.feature)

    def threshold_gains(self, node: NodeRows) -> Floats:
        """The gain of a cut after each sorted row, or −∞ where none may go: (numeric features, rows − 1)."""
        if self.counts_rows:
            return _falls_in_squared_error(node)
        sums = node.terms[: self._summed].take(node.order, axis=1)
        if self.has_gaps:
            sums *= ~np.isnan(node.values)
        return self._gains(sums, node.values[:, :-1] < node.values[:, 1:])

    def _best_threshold(self, node: NodeRows) -> Cut | None:
        gains = self.threshold_gains(node)
        first = _first_best(gains)
        if first is None:
            return None
        column, place = divmod(first, gains.shape[1])
        low, high = node.values[column, place : place + 2].tolist()
        return Cut(gains.item(first), self.data.numeric.item(column), low, high)

    @cached_property
    def _cells(self) -> tuple[Ints, Ints]:
        """Each value's cell in a table of (categorical features, categories), and each feature's categories.

        The first is (all rows, categorical features). The table has one more column, for gaps.
        """
        features = self.data.categorical
        sizes = np.array([len(self.data.features[f].categories or ()) for f in features.tolist()])
        codes, gap = self.data.X[:, features], sizes.max(initial=1)
        return np.where(codes >= 0, codes, gap).astype(np.intp) + (gap + 1) * np.arange(len(sizes)), sizes

    def _best_grouping(self, node: NodeRows) -> Cut | None:
        """The gain is convex in (G, H), so the best subset is a prefix of the categories by G/H."""
        every, sizes = self._cells
        cells, features, width = every.take(node.rows, axis=0).ravel(), len(sizes), sizes.max(initial=1) + 1
        terms = (term.take(node.rows).repeat(features) for term in node.terms[: self._summed])
        tables = np.array([np.bincount(cells, term, features * width) for term in (None, *terms)], float)
        tables = tables.reshape(-1, features, width)
        tables[:, :, -1] = 0
        is_present, sums = tables[0] > 0, tables[1:]
        order = np.lexsort((sums[0] / sums[1], ~is_present))
        allowed = np.arange(1, width) < is_present.sum(axis=1, keepdims=True)
        gains = self._gains(sums[:, np.arange(features)[:, None], order], allowed)
        first = _first_best(gains)
        if first is None:
            return None
        column, last = divmod(first, gains.shape[1])
        present = is_present[column].nonzero()[0]
        is_late = order[column].argsort()[present] > last
        route = np.full(sizes[column], NO_BRANCH)
        route[present] = is_late != is_late[0]  # the first category present names the first branch
        return Cut(gains.item(first), self.data.categorical.item(column), route=route)

    def _gains(self, sums: Floats, allowed: Bools) -> Floats:
        """sums: (terms, features, n), in order; allowed: (features, n − 1) -> the same."""
        running = sums.cumsum(axis=2, out=sums)
        g_left, h_left = running[0, :, :-1], running[1, :, :-1]
        g, h = running[0, :, -1:], running[1, :, -1:]
        h_right = h - h_left
        if self.least_cover:
            allowed &= np.minimum(h_left, h_right) >= self.least_cover * (1 - TIE)
        for left, least in zip(running[2:], (self.least_weight, self.least_rows), strict=False):
            if least:
                allowed &= np.minimum(left[:, :-1], left[:, -1:] - left[:, :-1]) >= least * (1 - TIE)
        both = h
        if self.penalty:
            h_left, h_right, both = h_left + self.penalty, h_right + self.penalty, h + 2 * self.penalty
        # G_L²/H_L + G_R²/H_R − G²/H, rearranged so that a large common residual cancels before it is squared.
        gains = g_left - h_left * (g / both)
        gains *= gains
        gains *= both / (h_left * h_right)
        if self.penalty:
            gains += g * g * (1 / both - 1 / (h + self.penalty))
        return np.where(allowed, gains, -np.inf)


def _falls_in_squared_error(node: NodeRows) -> Floats:
    """`threshold_gains` where H is a count, in fewer passes: (G_L − n_L G/n)² × n/(n_L n_R)."""
    rows, residuals = len(node.rows), node.terms[0]
    gains: Floats = residuals.take(node.order[:, :-1])
    gains -= np.add.reduce(residuals.take(node.rows)) / rows
    np.add.accumulate(gains, axis=1, out=gains)
    left = np.arange(1.0, rows)
    gains *= gains
    gains *= rows / (left * left[::-1])
    np.putmask(gains, node.values[:, :-1] == node.values[:, 1:], -np.inf)
    return gains


def _tied_with(gain: float) -> float:
    return gain - TIE * abs(gain)


def _first_best(gains: Floats) -> int | None:
    """The flat index of the first of the greatest gains, if any cut is allowed."""
    best = gains.item(gains.argmax())
    return int((gains >= _tied_with(best)).argmax()) if best > -np.inf else None

"""The nodes that wait to be split, with their rows laid out so that one array operation serves them all."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from core import limits
from core.arrays import Bools, Floats, Ints, starts_of
from core.data.dataset import Dataset
from core.errors import InputError
from core.trees.criteria import ImpurityMeasure
from core.trees.routing import TOO_MANY_FRACTIONS, Visits
from core.trees.tree import NO_BRANCH
from core.trees.weights import Weighing

_MOST_COUNTED = 2**40  # a node's weight, far below where floats or integers stop being exact


@dataclass(frozen=True, eq=False)
class Summary:
    """What the rows at some nodes add up to. See `Tree` for the shapes."""

    weight: Floats
    output: Floats
    impurity: Floats
    is_pure: Bools

    def pick(self, nodes: Ints) -> "Summary":
        return Summary(self.weight[nodes], self.output[nodes], self.impurity[nodes], self.is_pure[nodes])


def summarise(data: Dataset, visits: Visits, nodes: int, measure: ImpurityMeasure) -> Summary:
    row, node, weight = visits
    total = np.bincount(node, weight, nodes).astype(np.float64, copy=False)
    divisor = np.where(total > 0, total, 1)
    if data.is_regression:
        # Measuring from one of the node's own values keeps a constant target's variance at exactly 0.
        origin = np.zeros(nodes)
        origin[node] = data.y[row]
        offset = data.y[row] - origin[node]
        mean = np.bincount(node, weight * offset, nodes) / divisor
        variance = np.bincount(node, weight * (offset - mean[node]) ** 2, nodes) / divisor
        return Summary(total, (origin + mean)[:, None], variance, variance == 0)
    classes = len(data.classes)
    counts = np.bincount(node * classes + data.labels[row], weight, nodes * classes).reshape(nodes, classes)
    proportions = counts / divisor[:, None]
    is_pure = (counts > 0).sum(axis=1) <= 1
    return Summary(total, proportions, np.where(is_pure, 0, measure.of(proportions.T)), is_pure)


@dataclass(frozen=True, eq=False)
class Frontier:
    """An entry is a row, or a fraction of one, at a node. Each node's entries are one stretch.

    row, weight: (entries,)
    sizes: (nodes,). The lengths of the stretches.
    order: (numeric features, entries). Within each stretch, its entries sorted by the feature.
    values: (numeric features, entries). The feature's values in that order, NaN last. Where nodes search
        only a few features, it is left empty, since looking those up costs less than carrying all along.
    """

    weighing: Weighing
    summary: Summary
    row: Ints
    weight: Floats
    sizes: Ints
    order: Ints
    values: Floats = field(default_factory=lambda: np.empty((0, 0)))

    @classmethod
    def of_roots(cls, weighing: Weighing, weights: Floats, summary: Summary) -> "Frontier":
        """One node for each row of `weights`: (nodes, rows)."""
        data, present = weighing.train, weights > 0
        cells = present.ravel().nonzero()[0]
        row, entry_of_cell = cells % len(data), np.full(weights.shape, -1)
        entry_of_cell.put(cells, np.arange(len(row)))
        order = np.empty((len(data.numeric), len(row)), np.intp)
        for own, rows in zip(order, data.sorted_rows, strict=True):  # one at a time stays in the cache
            by_value = entry_of_cell.take(rows, axis=1).ravel()
            by_value.take((by_value >= 0).nonzero()[0], out=own, mode="clip")
        return cls(weighing, summary, row, weights.take(cells), present.sum(axis=1), order)

    def values_at(self, entries: Ints, columns: Ints | None = None) -> Floats:
        """Those of entries, (features, n), each in its numeric column: by default, the columns in turn."""
        cells = self.row.take(entries)
        cells += len(self.data) * (np.arange(len(entries))[:, None] if columns is None else columns)
        return self.data.numeric_columns.take(cells)

    def with_values(self) -> "Frontier":
        return self if len(self.values) else replace(self, values=self.values_at(self.order))

    def repeated(self, times: int) -> "Frontier":
        """All its nodes, so many times over, for a search that needs no sorted columns."""
        if times == 1:
            return self
        summary = self.summary.pick(np.arange(times * len(self.sizes)) % len(self.sizes))
        row, weight, sizes = np.tile(self.row, times), np.tile(self.weight, times), np.tile(self.sizes, times)
        return Frontier(self.weighing, summary, row, weight, sizes, self.order[:0])

    def narrowed(self, wanted: Bools) -> tuple["Frontier", Ints]:
        """A frontier to search, in which each node has only the columns that it wants, or a few more.

        wanted: (numeric features, nodes). Also gives which column each node has where: (fewer, nodes).
        """
        columns = np.argsort(~wanted, axis=0, kind="stable")[: max(1, wanted.sum(axis=0).max())]
        own = columns.repeat(self.sizes, axis=1)
        cells = own * len(self.row)
        cells += np.arange(len(self.row))
        order = self.order.take(cells)
        return replace(self, order=order, values=self.values_at(order, own)), columns

    @property
    def data(self) -> Dataset:
        return self.weighing.train

    @cached_property
    def rows(self) -> Floats:
        """How many rows each entry counts as, whatever it weighs: (entries,)."""
        own = self.weighing.rows
        return self.weight if own is None else self.weight / own[self.row]

    @cached_property
    def starts(self) -> Ints:
        return starts_of(self.sizes)

    @cached_property
    def node(self) -> Ints:
        """Each entry's node: (entries,)."""
        return np.arange(len(self.sizes)).repeat(self.sizes)

    @cached_property
    def counts(self) -> Ints | None:
        """The weights, if they count whole rows of classes. Integers add up exactly, and much sooner."""
        if self.data.is_regression or self.summary.weight.max() > _MOST_COUNTED:
            return None
        whole = self.weight.astype(np.intp)
        return whole if (whole == self.weight).all() else None

    @cached_property
    def scale(self) -> Floats:
        """Brings each node's weight near 1, so that a light node is not lost in a heavy one's rounding.

        It is a power of two, which adds no rounding of its own. Counts need none.
        """
        if self.counts is not None:
            return np.ones(len(self.sizes))
        _, exponent = np.frexp(self.summary.weight)
        return np.asarray(np.ldexp(1.0, np.minimum(-exponent, 1000)))

    @cached_property
    def unit(self) -> Floats:
        """What an impurity found from `terms` is measured in: 1, or for regression the node's variance."""
        if self.data.is_regression:
            return np.where(self.summary.is_pure, 1.0, self.summary.impurity)
        return np.ones(len(self.sizes))

    @cached_property
    def terms(self) -> np.ndarray:
        """What each entry adds to a branch: (1 + J, entries).

        First its scaled weight w; then w under its class, or w·z and w·z² for the standardised target z.
        They are integers if the weights are `counts`.
        """
        weight = self.weight * self.scale.repeat(self.sizes) if self.counts is None else self.counts
        if self.data.is_regression:
            z = (self.data.y[self.row] - self.summary.output[self.node, 0]) / np.sqrt(self.unit)[self.node]
            return np.stack([weight, weight * z, weight * z * z])
        terms = np.empty((1 + len(self.data.classes), len(weight)), weight.dtype)
        terms[0] = weight
        in_class = self.data.labels.take(self.row) == np.arange(len(self.data.classes))[:, None]
        np.multiply(weight, in_class, out=terms[1:])
        return terms

    def advance(self, source: Ints, below: Visits, branch: Ints, summary: Summary) -> tuple["Frontier", Ints]:
        """The next frontier, and which child each of its nodes is.

        `below` visits the children, and `source` says which entry each visit came from.
        branch: (children,). Each child's place among its siblings, or NO_BRANCH if it is to stay a leaf.
        Taking one branch at a time keeps every column sorted, so nothing is ever sorted twice.
        """
        features = len(self.order)
        branch_taken = branch.astype(np.int16).take(below.node)
        taking = [(branch_taken == each).nonzero()[0] for each in sorted({*branch.tolist()} - {NO_BRANCH})]
        going_on = np.concatenate(taking)
        if len(going_on) * max(features, summary.output.shape[1]) > limits.LEVEL_CELLS:
            raise InputError(TOO_MANY_FRACTIONS)
        order = np.empty((features, len(going_on)), np.intp)
        values = np.empty((len(self.values), len(going_on)))
        start = 0
        for visits in taking if features else ():
            count = len(visits)
            stretch = slice(start, start + count)
            renumbered = np.full(len(self.row), -1, np.int32)
            renumbered[source.take(visits)] = np.arange(start, start + count, dtype=np.int32)
            moved = renumbered.take(self.order)
            kept = (moved >= 0).ravel().nonzero()[0]
            order[:, stretch] = moved.take(kept).reshape(features, count)
            if len(values):
                values[:, stretch] = self.values.take(kept).reshape(features, count)
            start += count
        row, child, weight = below.pick(going_on)
        edges = np.concatenate([[0], 1 + (child[:-1] != child[1:]).nonzero()[0], [len(child)]])
        children, sizes = child[edges[:-1]], edges[1:] - edges[:-1]
        return Frontier(self.weighing, summary.pick(children), row, weight, sizes, order, values), children


def weighted_impurity(sums: Floats, measure: ImpurityMeasure) -> Floats:
    """Weight × impurity of branches, from sums of `Frontier.terms`: (1 + J, ...) -> (...)."""
    # An empty branch holds only rounding error, which the floor keeps from being blown up.
    return np.asarray(sums[0] * measure.of(sums[1:] / np.maximum(sums[0], 1e-13)))


def removed(before: Floats, after: Floats, per_weight: Floats | float, impurity: Floats | float) -> Floats:
    """A split's gain, from the `weighted_impurity` of the rows that have its feature, before and after it.

    `per_weight` is 1 over the node's whole weight, not the known weight, which multiplies the gain by the
    known share. Rounding leaves traces of the node's `impurity` where exact arithmetic would give 0.
    """
    gain = (before - after) * per_weight
    return np.where(gain > 1e-13 * impurity, gain, 0.0)

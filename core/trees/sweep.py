"""Every threshold of one numeric feature at one node, with the two children that each would make."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints
from core.trees.criteria import Criterion, ImpurityMeasure
from core.trees.inspection import Group
from core.trees.search import split_information
from core.trees.thresholds import midpoint


@dataclass(frozen=True, eq=False)
class Sweep:
    """What `Division` says of one threshold, for many at once.

    thresholds: (T,), rising. Each lies between two neighbouring values.
    below: (T,). The lower of those two values.
    sides: (2, T). The weight on the left and on the right.
    sums: (J, 2, T). Each class's weight there or, for a number, Σ d and Σ d², with d = y − the node's mean.
    """

    node: Group
    feature: int
    thresholds: Floats
    below: Floats
    sides: Floats
    sums: Floats

    def __len__(self) -> int:
        return len(self.thresholds)

    def take(self, kept: Ints) -> "Sweep":
        """Only some of the thresholds."""
        arrays = (each[..., kept] for each in (self.thresholds, self.below, self.sides, self.sums))
        return Sweep(self.node, self.feature, *arrays)

    def place(self, thresholds: Floats | float) -> Ints:
        """Which of its thresholds divides the rows as each of these does."""
        return np.asarray(np.searchsorted(self.below, thresholds, side="right") - 1)

    @property
    def means(self) -> Floats:
        """For a numeric target: (2, T)."""
        return np.asarray(self.node.mean + self.sums[0] / self.sides)

    def impurities(self, measure: ImpurityMeasure) -> Floats:
        """The children's: (2, T)."""
        return _without_dust(measure.of(self.sums / self.sides), self.node.impurity(measure))

    def remaining(self, measure: ImpurityMeasure) -> Floats:
        """The weighted mean of the children's impurities: (T,)."""
        return np.asarray(np.average(self.impurities(measure), axis=0, weights=self.sides))

    def gains(self, measure: ImpurityMeasure) -> Floats:
        """(T,). With missing values, they are multiplied by the known share."""
        known = self.sides.sum(axis=0)
        before = measure.of(self.sums.sum(axis=1) / known)
        removed = _without_dust(before - self.remaining(measure), self.node.impurity(measure))
        return np.asarray(removed * known / self.node.weight)

    def scores(self, criterion: Criterion, penalty: float = 0) -> Floats:
        gains = self.gains(criterion.measure) - penalty
        if not criterion.is_ratio:
            return gains
        return gains / split_information(self.sides, np.array(self.node.weight))


def sweep(node: Group, feature: int) -> Sweep:
    data, values = node.data, node.data.X[node.rows, feature]
    order = np.argsort(values, kind="stable")[: np.count_nonzero(~np.isnan(values))]  # NaN sorts last
    values, rows, weights = values[order], node.rows[order], node.weights[order]
    if data.is_regression:
        distance = data.y[rows] - node.mean
        terms = weights * np.array([distance, distance**2])
    else:
        terms = weights * (data.labels[rows] == np.arange(len(data.classes))[:, None])
    gaps = np.flatnonzero(values[:-1] < values[1:])
    thresholds = midpoint(values[gaps], values[gaps + 1])
    return Sweep(
        node, feature, thresholds, values[gaps], _either_side(weights, gaps), _either_side(terms, gaps)
    )


def _either_side(terms: Floats, gaps: Ints) -> Floats:
    """The sums up to each gap, and after it: (..., rows) -> (..., 2, gaps)."""
    from_right = terms[..., ::-1].cumsum(axis=-1)[..., ::-1]
    return np.stack([terms.cumsum(axis=-1)[..., gaps], from_right[..., gaps + 1]], axis=-2)


def _without_dust(values: Floats, scale: float) -> Floats:
    """Rounding leaves traces where exact arithmetic would give 0."""
    return np.where(values > 1e-12 * scale, values, 0.0)

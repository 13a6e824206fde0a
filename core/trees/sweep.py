"""Every threshold of one numeric feature at one node, with the two children that each would make."""

from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Floats, Ints
from core.trees.inspection import Children, Group
from core.trees.thresholds import midpoint


@dataclass(frozen=True, eq=False)
class Sweep(Children):
    """`sums` is (1 + J, 2, T), for the left and the right of T thresholds.

    thresholds: (T,), rising. Each lies between two neighbouring values.
    below: (T,). The lower of those two values.
    """

    feature: int
    thresholds: Floats
    below: Floats

    def __len__(self) -> int:
        return len(self.thresholds)

    def take(self, kept: Ints) -> "Sweep":
        """Only some of the thresholds."""
        return replace(
            self, sums=self.sums[..., kept], thresholds=self.thresholds[kept], below=self.below[kept]
        )

    def place(self, thresholds: Floats | float) -> Ints:
        """Which of its thresholds divides the rows as each of these does."""
        return np.asarray(np.searchsorted(self.below, thresholds, side="right") - 1)

    @property
    def counts(self) -> Floats:
        """Each class's weight: (classes, 2, T)."""
        return self.sums[1:]

    @property
    def means(self) -> Floats:
        """For a numeric target: (2, T)."""
        return np.asarray(self.node.mean + self.sums[1] / self.sides)


def sweep(node: Group, feature: int) -> Sweep:
    values = node.data.X[node.rows, feature]
    order = np.argsort(values, kind="stable")[: np.count_nonzero(~np.isnan(values))]  # NaN sorts last
    values, terms = values[order], node.where(order).terms(node)
    gaps = np.flatnonzero(values[:-1] < values[1:])
    left, right = terms.cumsum(axis=1)[:, gaps], terms[:, ::-1].cumsum(axis=1)[:, ::-1][:, gaps + 1]
    thresholds = midpoint(values[gaps], values[gaps + 1])
    return Sweep(node, np.stack([left, right], axis=1), feature, thresholds, values[gaps])

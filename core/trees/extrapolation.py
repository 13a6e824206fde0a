"""The straight line that a regression tree is set against. Past the data it goes on, and the tree is flat."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats


@dataclass(frozen=True)
class StraightLine:
    """Least squares: it passes through the means, with a slope of Σ(x − x̄)(y − ȳ) / Σ(x − x̄)²."""

    x_mean: float
    y_mean: float
    products: float
    squares: float

    @classmethod
    def through(cls, x: Floats, y: Floats) -> "StraightLine":
        """x, y: (rows,), with none missing."""
        across, up = x - x.mean(), y - y.mean()
        return cls(float(x.mean()), float(y.mean()), float(across @ up), float(across @ across))

    @property
    def slope(self) -> float:
        return self.products / self.squares if self.squares else 0.0

    def at(self, x: float) -> float:
        return self.y_mean + self.slope * (x - self.x_mean)


def widened(x: Floats) -> tuple[float, float]:
    """The range of the values, and half as much again on each side."""
    reach = float(np.ptp(x)) / 2 or 1.0
    return float(x.min()) - reach, float(x.max()) + reach

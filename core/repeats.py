"""Rivals' scores over repeated splits, and whether their differences are more than noise."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import TIE, Bools, Floats

SIGNIFICANCE = 0.05


@dataclass(frozen=True, eq=False)
class Repeats:
    """scores: (repeats, rivals). `overlap` is test rows / training rows."""

    scores: Floats
    overlap: float
    lower_is_better: bool = False

    @property
    def means(self) -> Floats:
        return np.asarray(self.scores.mean(axis=0))

    @property
    def spreads(self) -> Floats:
        return np.asarray(self.scores.std(axis=0, ddof=1))

    @cached_property
    def gaps(self) -> Floats:
        """How far each rival's mean is from the best one's: (rivals,)."""
        best = self.means.min() if self.lower_is_better else self.means.max()
        gaps = np.abs(self.means - best)
        return np.where(gaps > TIE * best, gaps, 0)

    @property
    def best(self) -> int:
        return int(self.gaps.argmin())

    @cached_property
    def margins(self) -> Floats:
        """How large each of those gaps may be by chance: (rivals,).

        It is Nadeau and Bengio's paired t-test, which allows for splits that share rows. Any rival might have
        come out best, so the level is shared among all the pairs (Bonferroni).
        """
        from scipy.special import stdtrit

        repeats, rivals = self.scores.shape
        differences = self.scores[:, [self.best]] - self.scores
        standard_errors = np.sqrt((1 / repeats + self.overlap) * differences.var(axis=0, ddof=1))
        return np.asarray(-stdtrit(repeats - 1, SIGNIFICANCE / (rivals * (rivals - 1))) * standard_errors)

    @property
    def behind(self) -> Bools:
        """The rivals that trail the best by more than noise: (rivals,)."""
        return np.asarray(self.gaps > self.margins)

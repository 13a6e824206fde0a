"""Rivals' scores over repeated splits, and whether their differences are more than noise."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import TIE, Bools, Floats, Ints, spread
from core.distributions import student_critical

SIGNIFICANCE = 0.05
FEWEST_REPEATS = 5  # with fewer, a gap's spread is itself mostly chance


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
        return spread(self.scores, axis=0)

    @cached_property
    def gaps(self) -> Floats:
        """How far each rival's mean is from the best one's: (rivals,)."""
        best = self.means.min() if self.lower_is_better else self.means.max()
        gaps = np.abs(self.means - best)
        return np.where(gaps > TIE * best, gaps, 0)

    @property
    def best(self) -> int:
        """The first of the `leaders`."""
        return int(self.gaps.argmin())

    @property
    def leaders(self) -> Ints:
        """All the rivals that tie for the best mean."""
        return np.flatnonzero(self.gaps == 0)

    @property
    def gap_spreads(self) -> Floats:
        """The standard deviation of each rival's gap over the splits: (rivals,)."""
        return spread(self.scores[:, [self.best]] - self.scores, axis=0)

    @property
    def _level(self) -> float:
        """Of one tail. Any rival might have come out best, so all the pairs share it (Bonferroni)."""
        rivals = self.scores.shape[1]
        return float(SIGNIFICANCE / (rivals * (rivals - 1)))

    @cached_property
    def critical(self) -> float:
        """Student's t."""
        return student_critical(self._level, len(self.scores) - 1)

    @cached_property
    def margins(self) -> Floats:
        """How wide each gap may be by chance: (rivals,).

        It is Nadeau and Bengio's paired t-test, which allows for splits that share rows.
        """
        return np.asarray(self.critical * self.gap_spreads * np.sqrt(1 / len(self.scores) + self.overlap))

    @property
    def undecided(self) -> Bools:
        """The rivals that trail, but on too few splits to tell that from noise: (rivals,).

        A gap that never varies has no t. Its chance is that of a coin that always falls on the same side.
        """
        repeats = len(self.scores)
        may_be_luck = (self.gap_spreads <= TIE * self.gaps) & (0.5**repeats > self._level)
        return np.asarray((self.gaps > 0) & (may_be_luck | (repeats < FEWEST_REPEATS)))

    @property
    def behind(self) -> Bools:
        """The rivals that trail the best by more than noise: (rivals,)."""
        return np.asarray((self.gaps > self.margins) & ~self.undecided)

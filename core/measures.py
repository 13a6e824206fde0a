"""Measures of a model on rows whose targets are known. A measure that is undefined is None."""

import math
from dataclasses import dataclass

import numpy as np

from core.arrays import Bools, Floats, Ints


def _ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None


@dataclass(frozen=True)
class Outcomes:
    """The rows of each kind, with one class taken as positive."""

    tp: int
    fp: int
    fn: int
    tn: int

    @classmethod
    def at(cls, threshold: float, is_positive: Bools, scores: Floats) -> "Outcomes":
        """A row is answered positive when its score is at least the threshold. The arrays are (rows,)."""
        return cls.of(confusion(is_positive.astype(np.intp), (scores >= threshold).astype(np.intp), 2), 1)

    @classmethod
    def of(cls, matrix: Ints, positive: int) -> "Outcomes":
        """From a `confusion` matrix."""
        tp = int(matrix[positive, positive])
        fp, fn = int(matrix[:, positive].sum()) - tp, int(matrix[positive].sum()) - tp
        return cls(tp, fp, fn, int(matrix.sum()) - tp - fp - fn)

    @property
    def accuracy(self) -> float | None:
        return _ratio(self.tp + self.tn, self.tp + self.fp + self.fn + self.tn)

    @property
    def precision(self) -> float | None:
        return _ratio(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> float | None:
        """The true positive rate."""
        return _ratio(self.tp, self.tp + self.fn)

    @property
    def false_positive_rate(self) -> float | None:
        return _ratio(self.fp, self.fp + self.tn)

    @property
    def f1(self) -> float | None:
        return _ratio(2 * self.tp, 2 * self.tp + self.fp + self.fn)


def confusion(truth: Ints, answers: Ints, classes: int) -> Ints:
    """Counts of rows: (true class, answer). A row of a class that was never seen, −1, is left out."""
    cells = (truth * classes + answers)[truth >= 0]
    return np.bincount(cells, minlength=classes**2).reshape(classes, classes)


@dataclass(frozen=True, eq=False)
class Roc:
    """A point for each different score, from the highest, after the point of an infinite threshold.

    thresholds, tp, fp: (points,). The counts are of the rows that score at least the threshold.
    """

    thresholds: Floats
    tp: Ints
    fp: Ints

    @property
    def rates(self) -> tuple[Floats, Floats] | None:
        """The false and the true positive rate at each point. They need rows of both classes."""
        return (self.fp / self.fp[-1], self.tp / self.tp[-1]) if self.tp[-1] and self.fp[-1] else None

    @property
    def pairs(self) -> int:
        """Of a positive row and a negative one."""
        return int(self.tp[-1]) * int(self.fp[-1])  # a browser's NumPy counts in 32 bits

    @property
    def pairs_won(self) -> float:
        """Those in which the positive row scores higher, with a tie as a half."""
        return float(np.diff(self.fp) @ ((self.tp[:-1] + self.tp[1:]) / 2))

    @property
    def area(self) -> float | None:
        return _ratio(self.pairs_won, self.pairs)


def roc(is_positive: Bools, scores: Floats) -> Roc:
    """Both are (rows,). Tied rows move together, along a diagonal."""
    levels, level = np.unique(-scores, return_inverse=True)
    tp, fp = (np.bincount(level[rows] + 1, minlength=len(levels) + 1) for rows in (is_positive, ~is_positive))
    return Roc(np.append(np.inf, -levels), tp.cumsum(), fp.cumsum())


@dataclass(frozen=True, eq=False)
class ClassMeasures:
    """truth, answers: (rows,), as class indexes. probabilities: (rows, classes)."""

    truth: Ints
    answers: Ints
    probabilities: Floats

    @property
    def accuracy(self) -> float:
        return float(np.mean(self.truth == self.answers))

    @property
    def confusion(self) -> Ints:
        return confusion(self.truth, self.answers, self.probabilities.shape[1])

    def outcomes(self, positive: int) -> Outcomes:
        return Outcomes.of(self.confusion, positive)

    def roc(self, positive: int) -> Roc:
        return roc(self.truth == positive, self.probabilities[:, positive])


@dataclass(frozen=True, eq=False)
class NumberMeasures:
    """Both are (rows,)."""

    truth: Floats
    predicted: Floats

    @property
    def residuals(self) -> Floats:
        return self.truth - self.predicted

    @property
    def mae(self) -> float:
        return float(np.abs(self.residuals).mean())

    @property
    def mse(self) -> float:
        return float(np.square(self.residuals).mean())

    @property
    def rmse(self) -> float:
        return math.sqrt(self.mse)

    @property
    def variance(self) -> float:
        """The mean squared error of these rows' own mean. Measured from one of them, a constant's is 0."""
        return float((self.truth - self.truth[0]).var())

    @property
    def r2(self) -> float | None:
        return 1 - self.mse / self.variance if self.variance else None

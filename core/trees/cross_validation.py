"""K-fold cross-validation of candidate trees, and the one-standard-error rule (Breiman et al., 1984)."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core import limits
from core.arrays import TIE, Floats, Ints
from core.data.dataset import Dataset
from core.errors import InputError
from core.progress import Progress

# Trains on the first rows, and gives each candidate's losses on the second: (held-out rows,) at a time.
Judge = Callable[[Dataset, Dataset], Iterable[Floats]]


@dataclass(frozen=True, eq=False)
class CrossValidation:
    """The candidates run from the largest tree to the smallest.

    fold: (rows,). The fold that holds each row out.
    totals: (folds, candidates). The sum of the held-out rows' losses.
    spreads: (folds, candidates). Their standard deviation within the fold.
    loss: what their mean is called.
    """

    fold: Ints
    totals: Floats
    spreads: Floats
    loss: str = "error"

    @classmethod
    def of_mistakes(cls, mistakes: Floats, fold_rows: int) -> "CrossValidation":
        """From counts alone: (folds, candidates), on folds of equal size."""
        folds, rate = len(mistakes), mistakes / fold_rows
        return cls(np.arange(folds * fold_rows) % folds, mistakes, np.sqrt(rate * (1 - rate)))

    @property
    def folds(self) -> int:
        return len(self.totals)

    @property
    def counts_mistakes(self) -> bool:
        return self.loss == "error"

    @cached_property
    def sizes(self) -> Ints:
        """The rows in each fold: (folds,)."""
        return np.bincount(self.fold)

    @cached_property
    def fold_errors(self) -> Floats:
        """The mean loss in each fold: (folds, candidates)."""
        return self.totals / self.sizes[:, None]

    @cached_property
    def error(self) -> Floats:
        """The mean loss over all rows: (candidates,)."""
        return self.error_after(self.folds)

    def error_after(self, folds: int) -> Floats:
        """The mean loss over the rows of the first folds: (candidates,)."""
        return np.asarray(self.totals[:folds].sum(axis=0) / self.sizes[:folds].sum())

    @cached_property
    def deviation(self) -> Floats:
        """The standard deviation of the rows' losses, from that within and between folds: (candidates,)."""
        in_each_fold = np.hypot(self.spreads, self.fold_errors - self.error)
        shares = self.sizes / len(self.fold)
        return np.asarray(np.hypot.reduce(in_each_fold * np.sqrt(shares)[:, None]))

    @cached_property
    def standard_error(self) -> Floats:
        """Of `error`. For an error rate e on n rows it is √(e (1 − e) / n)."""
        return np.asarray(self.deviation / np.sqrt(len(self.fold)))

    @cached_property
    def least(self) -> int:
        """The candidate with the least error; the smallest on a tie."""
        return self.least_after(self.folds)

    def least_after(self, folds: int) -> int:
        errors = self.error_after(folds)
        return _smallest_within(errors, errors.min())

    @property
    def bar(self) -> float:
        """The least error plus its standard error."""
        return float(self.error[self.least] + self.standard_error[self.least])

    @cached_property
    def one_se(self) -> int:
        """The smallest candidate within one standard error of the least error."""
        return _smallest_within(self.error, self.bar)


def _smallest_within(errors: Floats, bar: float) -> int:
    return int(np.flatnonzero(errors <= bar * (1 + TIE))[-1])


def deal_folds(data: Dataset, folds: int, seed: int) -> Ints:
    """Each row's fold: (rows,). Dealing the rows round in order of their target stratifies the folds."""
    if folds < 2:
        raise InputError("Cross-validation needs at least 2 folds.")
    if folds > len(data):
        raise InputError(f"{folds:,} folds need as many training rows, and {data.name} has {len(data):,}.")
    shuffled = np.random.default_rng(seed).permutation(len(data))
    by_target = shuffled[np.argsort(data.y[shuffled], kind="stable")]
    fold = np.empty(len(data), dtype=np.intp)
    fold[by_target] = np.arange(len(data)) % folds
    return fold


def cross_validate(
    data: Dataset, folds: int, seed: int, judge: Judge, progress: Progress, has_costs: bool = False
) -> CrossValidation:
    """Let each fold in turn judge the candidates that the other folds train."""
    fold = deal_folds(data, folds, seed)
    if folds * len(data) > limits.FOLD_ROWS:
        most = limits.FOLD_ROWS // len(data)
        raise InputError(f"With {len(data):,} training rows, ask for at most {most:,} folds.")
    figures = []
    for turn in range(folds):
        judged = judge(data.take(fold != turn), data.take(fold == turn))
        figures.append([_total_and_spread(losses) for losses in judged])
        progress((turn + 1) / folds)
    totals, spreads = np.array(figures).transpose(2, 0, 1).copy()
    loss = "mean squared error" if data.is_regression else "mean cost" if has_costs else "error"
    return CrossValidation(fold, totals, spreads, loss)


def _total_and_spread(losses: Floats) -> tuple[float, float]:
    """Losses may be squares already. `hypot` is the root of a sum of squares that cannot overflow."""
    total = losses.sum()
    return total, np.hypot.reduce(losses - total / len(losses)) / len(losses) ** 0.5

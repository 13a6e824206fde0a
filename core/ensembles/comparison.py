"""The rules' test accuracy over repeated splits, and whether their differences are more than noise."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from core import limits
from core.arrays import TIE, Bools, Floats, first_best
from core.data.dataset import Dataset
from core.data.splits import partition
from core.ensembles.combination import Combination
from core.ensembles.combiners import RULES
from core.ensembles.pool import PoolSettings, Progress, unwatched
from core.ensembles.trial import run_trial
from core.errors import InputError

SIGNIFICANCE = 0.05


@dataclass(frozen=True, eq=False)
class Comparison:
    """accuracies: (repeats, rules), in the order of RULES. `overlap` is test rows / training rows."""

    accuracies: Floats
    overlap: float

    @property
    def means(self) -> Floats:
        return np.asarray(self.accuracies.mean(axis=0))

    @property
    def spreads(self) -> Floats:
        return np.asarray(self.accuracies.std(axis=0, ddof=1))

    @property
    def best(self) -> int:
        return int(first_best(self.means))

    @property
    def gaps(self) -> Floats:
        """How far each rule's mean lies below the best one's: (rules,)."""
        return np.asarray(self.means.max() - self.means)

    @property
    def gap_spreads(self) -> Floats:
        """The standard deviation of each rule's gap over the splits: (rules,)."""
        return np.asarray((self.accuracies[:, [self.best]] - self.accuracies).std(axis=0, ddof=1))

    @cached_property
    def critical(self) -> float:
        """Student's t. Any rule might have come out best, so all the pairs share the level (Bonferroni)."""
        from scipy.stats import t

        repeats, rules = self.accuracies.shape
        return float(t.isf(SIGNIFICANCE / (rules * (rules - 1)), repeats - 1))

    @cached_property
    def margins(self) -> Floats:
        """How wide each rule's gap may be by chance: (rules,).

        It is Nadeau and Bengio's paired t-test, which allows for splits that share rows.
        """
        return np.asarray(self.critical * self.gap_spreads * np.sqrt(1 / len(self.accuracies) + self.overlap))

    @property
    def behind(self) -> Bools:
        """The rules that trail the best by more than noise: (rules,)."""
        return np.asarray(self.gaps > self.margins + TIE)


def compare_rules(
    data: Dataset,
    settings: PoolSettings,
    combination: Combination,
    repeats: int,
    label_noise: float = 0.0,
    progress: Progress = unwatched,
) -> Comparison:
    """Split afresh, train the same kind of pool and score every rule on the test rows, `repeats` times."""
    if not 2 <= repeats <= limits.REPEATS:
        raise InputError(f"A comparison takes 2 to {limits.REPEATS} splits, not {repeats:,}.")

    def report(finished: int, share: float) -> None:
        progress((finished + share) / repeats)

    accuracies = np.empty((repeats, len(RULES)))
    for repeat in range(repeats):
        parts = partition(data, settings.seed + repeat)
        trial = run_trial(parts, settings, label_noise, partial(report, repeat))
        decided = combination.decide(trial, trial.test.X)
        accuracies[repeat] = [np.mean(labels == trial.test.labels) for labels in decided.values()]
        report(repeat, 1)
    return Comparison(accuracies, len(trial.test) / len(trial.pool.data))

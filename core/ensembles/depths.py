"""What combining does for trees of several depths, over repeated splits."""

from dataclasses import dataclass, replace

import numpy as np

from core import limits
from core.arrays import Bools, Floats
from core.data.dataset import Dataset
from core.ensembles.algorithms import ALGORITHMS
from core.ensembles.curves import Growth
from core.ensembles.evaluation import evaluate_split
from core.ensembles.settings import NO_DEPTH_LIMIT, PoolSettings
from core.errors import InputError
from core.progress import Progress, unwatched

DEPTHS = (1, 2, 4, NO_DEPTH_LIMIT)
_MOST_SPLITS = 10
_CLEAR_SHARE = 0.1


@dataclass(frozen=True, eq=False)
class DepthStudy:
    """Test errors, (DEPTHS, splits): the mean of the members' own, and the ensemble's.

    shared: (DEPTHS, splits). The part of the members' own error that lies in mistakes the ensemble makes too.
    """

    alone: Floats
    together: Floats
    notices: tuple[str, ...]
    shared: Floats

    @property
    def mean_alone(self) -> Floats:
        return np.asarray(self.alone.mean(axis=1))

    @property
    def mean_together(self) -> Floats:
        return np.asarray(self.together.mean(axis=1))

    @property
    def gains(self) -> Floats:
        """How much less the ensemble errs than its members do, on average: (DEPTHS,)."""
        return self.mean_alone - self.mean_together

    @property
    def splits(self) -> int:
        return int(self.alone.shape[1])

    @property
    def is_clear_gain(self) -> Bools:
        """Whether combining removes a tenth of the error, and is ahead on most splits: (DEPTHS,)."""
        is_ahead = (self.together < self.alone) & ~np.isclose(self.together, self.alone, atol=0)
        return np.asarray((self.gains >= _CLEAR_SHARE * self.mean_alone) & (is_ahead.mean(axis=1) > 0.5))

    @property
    def is_mostly_shared(self) -> Bools:
        """Whether over half of the members' error lies in the ensemble's own mistakes: (DEPTHS,)."""
        return np.asarray(self.shared.mean(axis=1) > self.mean_alone / 2)


def study_depths(
    data: Dataset, settings: PoolSettings, label_noise: float = 0.0, progress: Progress = unwatched
) -> DepthStudy:
    """One small test set is too noisy to show the effect, so this takes as many splits as it can afford."""
    if settings.learner in ALGORITHMS:
        raise InputError("This compares trees of several depths. Make each member a tree.")
    alone, together, shared = np.empty((3, len(DEPTHS), affordable_splits(data, settings)))
    for done, (level, split) in enumerate(np.ndindex(alone.shape), start=1):
        evaluation = evaluate_split(data, replace(settings, depth=DEPTHS[level]), split, label_noise)
        judged = evaluation.on_test
        alone[level, split], together[level, split] = judged.average_error, judged.errors[-1]
        shared[level, split] = _shared_error(judged)
        progress(done / alone.size)
    return DepthStudy(alone, together, evaluation.notices, shared)


def affordable_splits(data: Dataset, settings: PoolSettings) -> int:
    return min(max(limits.TRIAL_CELLS // (settings.members * data.X.size), 1), _MOST_SPLITS)


def _shared_error(judged: Growth) -> float:
    if judged.data.is_regression:  # the members' squared error is their mean's, plus their spread about it
        return float(judged.errors[-1])
    truth = judged.data.y
    return float(((judged.alone != truth) & (judged.together[-1] != truth)).mean())

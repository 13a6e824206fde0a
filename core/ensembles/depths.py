"""What combining does for trees of several depths, over repeated splits."""

from dataclasses import dataclass, replace

import numpy as np

from core import limits
from core.arrays import Floats
from core.data.dataset import Dataset
from core.data.splits import partition
from core.ensembles.algorithms import ALGORITHMS
from core.ensembles.evaluation import evaluate_pool
from core.ensembles.pool import NO_DEPTH_LIMIT, PoolSettings, Progress, unwatched
from core.errors import InputError

DEPTHS = (1, 2, 4, NO_DEPTH_LIMIT)
_MOST_SPLITS = 10


@dataclass(frozen=True, eq=False)
class DepthStudy:
    """Test errors, (DEPTHS, splits): the mean of the members' own, and the ensemble's."""

    alone: Floats
    together: Floats
    notices: tuple[str, ...]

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


def study_depths(
    data: Dataset, settings: PoolSettings, label_noise: float = 0.0, progress: Progress = unwatched
) -> DepthStudy:
    """One small test set is too noisy to show the effect, so this takes as many splits as it can afford."""
    if settings.learner in ALGORITHMS:
        raise InputError("This compares trees of several depths. Make each member a tree.")
    splits = min(max(limits.TRIAL_CELLS // (settings.members * data.X.size), 1), _MOST_SPLITS)
    alone, together = np.empty((2, len(DEPTHS), splits))
    for done, (level, split) in enumerate(np.ndindex(alone.shape), start=1):
        rows = partition(data, settings.seed + split)
        evaluation = evaluate_pool(rows, replace(settings, depth=DEPTHS[level]), label_noise)
        judged = evaluation.on_test
        alone[level, split], together[level, split] = judged.member_errors.mean(), judged.errors[-1]
        progress(done / alone.size)
    return DepthStudy(alone, together, evaluation.notices)

"""What combining does for trees of several depths, over repeated splits."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Bools, Floats
from core.ensembles.algorithms import ALGORITHMS
from core.ensembles.curves import Growth
from core.ensembles.evaluation import Experiment
from core.ensembles.settings import NO_DEPTH_LIMIT
from core.errors import InputError
from core.progress import Progress, unwatched

DEPTHS = (1, 2, 4, NO_DEPTH_LIMIT)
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


def study_depths(experiment: Experiment, progress: Progress = unwatched) -> DepthStudy:
    if experiment.settings.learner in ALGORITHMS:
        raise InputError("This compares trees of several depths. Make each member a tree.")
    figures = []
    for evaluation in experiment.run(experiment.affordable_splits, progress, *({"depth": d} for d in DEPTHS)):
        judged = evaluation.on_test
        figures.append((judged.average_error, judged.errors[-1], _shared_error(judged)))
    alone, together, shared = np.transpose(figures).reshape(3, len(DEPTHS), -1)
    return DepthStudy(alone, together, evaluation.notices, shared)


def _shared_error(judged: Growth) -> float:
    if judged.data.is_regression:  # the members' squared error is their mean's, plus their spread about it
        return float(judged.errors[-1])
    truth = judged.data.y
    return float(((judged.alone != truth) & (judged.together[-1] != truth)).mean())

"""The rules' test accuracy over repeated splits."""

from functools import partial

import numpy as np

from core import limits
from core.data.dataset import Dataset
from core.data.splits import partition
from core.ensembles.combination import Combination
from core.ensembles.combiners import RULES
from core.ensembles.evaluation import evaluate_pool
from core.ensembles.pool import PoolSettings, Progress, unwatched
from core.errors import InputError
from core.repeats import Repeats


def compare_rules(
    data: Dataset,
    settings: PoolSettings,
    combination: Combination,
    repeats: int,
    label_noise: float = 0.0,
    progress: Progress = unwatched,
) -> Repeats:
    """Split afresh, train the same kind of pool and score every rule on the test rows, `repeats` times."""
    if not 2 <= repeats <= limits.REPEATS:
        raise InputError(f"A comparison takes 2 to {limits.REPEATS} splits, not {repeats:,}.")

    def report(finished: int, share: float) -> None:
        progress((finished + share) / repeats)

    accuracies = np.empty((repeats, len(RULES)))
    for repeat in range(repeats):
        parts = partition(data, settings.seed + repeat)
        evaluation = evaluate_pool(parts, settings, label_noise, partial(report, repeat))
        decided = combination.decide(evaluation, evaluation.test.X)
        accuracies[repeat] = [np.mean(labels == evaluation.test.labels) for labels in decided.values()]
        report(repeat, 1)
    return Repeats(accuracies, len(evaluation.test) / len(evaluation.pool.data))

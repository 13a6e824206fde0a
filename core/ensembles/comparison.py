"""Test accuracy over repeated splits: of the rules, and of choosing members."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from core import limits
from core.arrays import Floats
from core.data.dataset import Dataset
from core.ensembles.choice import choose, vote_right
from core.ensembles.combination import Combination
from core.ensembles.evaluation import Evaluation, evaluate_split
from core.ensembles.rule_results import families_part
from core.ensembles.settings import PoolSettings
from core.errors import InputError
from core.progress import Progress, unwatched
from core.repeats import Repeats

CHOICE_RIVALS = ("The best member alone", "The chosen members' vote", "The whole pool's vote")


@dataclass(frozen=True, eq=False)
class RepeatedRules:
    """parted: (repeats,), the share of the test rows on which the three families part."""

    accuracies: Repeats
    parted: Floats


def repeat_rules(
    data: Dataset,
    settings: PoolSettings,
    combination: Combination,
    repeats: int,
    label_noise: float = 0.0,
    progress: Progress = unwatched,
) -> RepeatedRules:
    """Split afresh, train the same kind of pool and score every rule on the test rows, `repeats` times."""
    accuracies, parted = [], []
    for evaluation in _on_each_split(data, settings, repeats, label_noise, progress):
        labels = np.array(list(combination.decide(evaluation, evaluation.test.X).values()))
        accuracies.append((labels == evaluation.test.labels).mean(axis=1))
        parted.append(families_part(labels).mean())
    return RepeatedRules(Repeats(np.array(accuracies), _overlap(evaluation)), np.array(parted))


def repeat_choice(
    data: Dataset,
    settings: PoolSettings,
    strategy: str,
    measure: str,
    balance: float,
    repeats: int,
    label_noise: float = 0.0,
    progress: Progress = unwatched,
) -> Repeats:
    """Choose afresh on each split's validation rows, and score the CHOICE_RIVALS on its test rows."""
    accuracies = []
    for evaluation in _on_each_split(data, settings, repeats, label_noise, progress):
        pool, test = evaluation.pool, evaluation.test
        if not len(pool):
            raise InputError(f"One of the splits gives no members. {pool.stopped}")
        selection = choose(
            evaluation.validation_outputs, evaluation.validation.labels, strategy, measure, balance
        )
        rivals = selection.picks[0].chosen, selection.best.chosen, tuple(range(len(pool)))
        labels = pool.answers(test.X).astype(np.intp)
        accuracies.append([vote_right(labels, test, voters).mean() for voters in rivals])
    return Repeats(np.array(accuracies), _overlap(evaluation))


def _on_each_split(
    data: Dataset, settings: PoolSettings, repeats: int, label_noise: float, progress: Progress
) -> Iterator[Evaluation]:
    if not 2 <= repeats <= limits.REPEATS:
        raise InputError(f"A comparison takes 2 to {limits.REPEATS} splits, not {repeats:,}.")

    def report(finished: int, share: float) -> None:
        progress((finished + share) / repeats)

    for repeat in range(repeats):
        yield evaluate_split(data, settings, repeat, label_noise, partial(report, repeat))
        report(repeat, 1)


def _overlap(evaluation: Evaluation) -> float:
    return len(evaluation.test) / len(evaluation.pool.data)

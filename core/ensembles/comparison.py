"""Test accuracy over repeated splits: of the rules, and of choosing members."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats
from core.ensembles.choice import choose, vote_right
from core.ensembles.combination import Combination
from core.ensembles.evaluation import Evaluation, Experiment
from core.ensembles.rule_results import apply_rules, families_part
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
    experiment: Experiment, combination: Combination, repeats: int, progress: Progress = unwatched
) -> RepeatedRules:
    """Score every rule on each split's test rows."""
    accuracies, parted = [], []
    for evaluation in experiment.run(repeats, progress):
        results = apply_rules(evaluation, combination)
        accuracies.append(results.accuracies)
        parted.append(families_part(results.labels).mean())
    return RepeatedRules(_repeats(accuracies, evaluation), np.array(parted))


def repeat_choice(
    experiment: Experiment, how: tuple[str, str, float], repeats: int, progress: Progress = unwatched
) -> Repeats:
    """Choose afresh on each split's validation rows, and score the CHOICE_RIVALS on its test rows.

    `how` is the strategy, the measure and the balance of `choose`.
    """
    accuracies = []
    for evaluation in experiment.run(repeats, progress):
        if not len(evaluation.pool):
            raise InputError(f"One of the splits gives no members. {evaluation.pool.stopped}")
        selection = choose(evaluation.validation_outputs, evaluation.validation.labels, *how)
        said = evaluation.pool.answers(evaluation.test.X)
        rivals = said[list(selection.picks[0].chosen)], said[list(selection.best.chosen)], said
        accuracies.append([vote_right(voters, evaluation.test).mean() for voters in rivals])
    return _repeats(accuracies, evaluation)


def _repeats(accuracies: ArrayLike, last: Evaluation) -> Repeats:
    return Repeats(np.array(accuracies), len(last.test) / len(last.pool.data))

"""AdaBoost: each member trains on weights that stress the rows that the last one got wrong.

Freund and Schapire (1997), "A decision-theoretic generalization of on-line learning and an application to
boosting". For more than two classes it is SAMME: Zhu, Zou, Rosset and Hastie (2009), "Multi-class AdaBoost".
"""

import math
from dataclasses import replace

import numpy as np

from core.arrays import TIE, Bools, Floats, first_best
from core.data.dataset import Dataset
from core.ensembles.classifiers import read_classifiers
from core.ensembles.learners import PoolSize, train
from core.ensembles.pool import Member, Pool, Round
from core.ensembles.settings import PoolSettings
from core.ensembles.stumps import stump_at
from core.notation import decimal
from core.progress import Progress
from core.trees.settings import PRESETS
from core.trees.weights import Weighing


def adaboost(data: Dataset, settings: PoolSettings, progress: Progress) -> Pool:
    rng = np.random.default_rng(settings.seed)
    weights = first_weights(data, settings)
    data = data if data.weights is None else replace(data, weights=None)
    classes = max(2, len(np.unique(data.labels[weights > 0])))
    members: list[Member] = []
    rounds: list[Round] = []
    given = read_classifiers(settings.classifiers, data)
    mistakes = np.array([each.answers(data.X) != data.labels for each in given]).reshape(-1, len(data))
    size, stopped = PoolSize(), None
    while len(members) < settings.members and not stopped:
        errors = mistakes @ weights
        if given:
            member: Member = given[int(np.argmax(errors <= errors.min() * (1 + TIE)))]
        elif len(members) < len(settings.stumps):
            member = stump_at(data, weights, settings.stumps[len(members)])
        else:
            member = _weak_member(data, settings, weights, rng)
        wrong = first_best(member.predict(data.X)) != data.labels
        error = float(weights[wrong].sum())
        if error >= 1 - 1 / classes - TIE:
            stopped = _no_better_than_chance(len(members) + 1, error, classes)
            break
        if error == 0:
            # The formula's α would be infinite. This one is finite and still outvotes all the others.
            alpha = 1 + sum(earlier.alpha for earlier in rounds)
            rounds.append(Round(weights, wrong, error, alpha, math.exp(-alpha), weights, classes))
            stopped = _no_error(len(members) + 1)
        else:
            rounds.append(_reweigh(weights, wrong, error, classes))
        if given:
            rivals = zip((each.name for each in given), errors.tolist(), strict=True)
            rounds[-1] = replace(rounds[-1], rivals=tuple(rivals))
        members.append(member)
        weights = rounds[-1].after
        size.add([member])
        progress(len(members) / settings.members)
    return Pool(settings, data, tuple(members), rounds=tuple(rounds), stopped=stopped)


def first_weights(data: Dataset, settings: PoolSettings) -> Floats:
    """1/N each, or in proportion to the rows' own weights: (rows,)."""
    own = Weighing.of(data, settings.class_weight).times(np.ones(len(data)))
    return np.asarray(own / own.sum())


def _weak_member(data: Dataset, settings: PoolSettings, weights: Floats, rng: np.random.Generator) -> Member:
    """A tree takes the weights, scaled to count rows. Any other learner gets a sample drawn by weight."""
    takes_weights = settings.learner in PRESETS
    times = weights * len(data) if takes_weights else rng.multinomial(len(data), weights).astype(np.float64)
    if takes_weights and (settings.min_leaf or 1) > 1 and settings.learner != "c45":
        # The least leaf counts rows, so here the weights cannot stand in for counts.
        data, times = replace(data, weights=times), np.ones(len(data))
    return train(data, settings, times[None], rng)[0]


def _reweigh(weights: Floats, wrong: Bools, error: float, classes: int) -> Round:
    alpha = (math.log(1 - error) - math.log(error) + math.log(classes - 1)) / 2
    scaled = weights * np.where(wrong, math.exp(alpha), math.exp(-alpha))
    normaliser = float(scaled.sum())
    return Round(weights, wrong, error, alpha, normaliser, scaled / normaliser, classes)


def _no_better_than_chance(number: int, error: float, classes: int) -> str:
    return (
        f"Boosting stops at round {number}: that member's error of {decimal(error)} is no better than "
        f"chance among {classes} classes ({decimal(1 - 1 / classes)}), so it is dropped."
    )


def _no_error(number: int) -> str:
    return (
        f"Boosting stops after round {number}: that member makes no error, so there is no row left to "
        "stress, and it decides alone."
    )

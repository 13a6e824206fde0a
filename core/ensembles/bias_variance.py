"""Squared error split into bias², variance and noise, by fitting one model to many training sets.

Geman, Bienenstock and Doursat (1992), "Neural networks and the bias/variance dilemma". For classes the
error is that of the probabilities against 1 for the true class and 0 for the others: Brier's score.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from core.arrays import Floats
from core.data.dataset import Dataset
from core.data.generators import generate
from core.data.splits import partition, sampled
from core.ensembles.generation import generate_pool
from core.ensembles.gradient import boost
from core.ensembles.settings import BoostSettings, PoolSettings
from core.progress import Progress, unwatched
from core.trees.growth import grow
from core.trees.routing import predict
from core.trees.settings import preset

_POINTS = 100  # along the wave
_MOST_POINTS = 500  # of a table


@dataclass(frozen=True, eq=False)
class TrainingSets:
    """Many sets from one source, and the points at which their models are judged.

    truth: (points, outputs). The noiseless target if `noise`, its variance, is known, and otherwise y itself.
    """

    sets: tuple[Dataset, ...]
    points: Floats
    truth: Floats
    noise: float | None


def sine_sets(sets: int, size: int, noise: float, seed: int) -> TrainingSets:
    """Fresh draws of the generated wave, whose truth is sin x. `noise` is the jitter's standard deviation."""
    seeds = np.random.default_rng(seed).integers(2**32, size=sets).tolist()
    points = (np.arange(_POINTS)[:, None] + 0.5) * 2 * np.pi / _POINTS
    drawn = tuple(generate("sine", size, noise, own) for own in seeds)
    return TrainingSets(drawn, points, np.sin(points), noise**2)


def resampled_sets(data: Dataset, sets: int, seed: int, most_rows: int | None = None) -> TrainingSets:
    """A third of a table judges, and each set is a random half of the rest.

    The halves are drawn without replacement: a row drawn twice would be in nearly every bagged sample.
    """
    parts = partition(data, seed, validation=0, test=1 / 3)
    train, test = parts.train, sampled(parts.test, _MOST_POINTS)
    rng, size = np.random.default_rng(seed), min(max(1, len(train) // 2), most_rows or len(train))
    drawn = tuple(train.take(np.sort(rng.choice(len(train), size, replace=False))) for _ in range(sets))
    truth = test.y[:, None] if data.is_regression else np.eye(len(data.classes))[test.labels]
    return TrainingSets(drawn, test.X, truth, None)


@dataclass(frozen=True)
class Model:
    """`fit(train, points, members, seed)` gives its numbers or probabilities there: (points, outputs)."""

    title: str
    fit: Callable[[Dataset, Floats, int, int], Floats]


def _tree(depth: int | None, train: Dataset, points: Floats, members: int, seed: int) -> Floats:
    return predict(grow(train, replace(preset("cart", train.is_regression), max_depth=depth)), points)


def _averaged(method: str, train: Dataset, points: Floats, members: int, seed: int) -> Floats:
    pool = generate_pool(train, PoolSettings(method, members, seed=seed))
    return np.asarray(np.mean([*pool.predictions(points)], axis=0))


def _boosted_stumps(train: Dataset, points: Floats, members: int, seed: int) -> Floats:
    return boost(train, BoostSettings(rounds=members, depth=1, learning_rate=0.5)).predict(points)


MODELS = {
    "stump": Model("Stump", partial(_tree, 1)),
    "tree": Model("Deep tree", partial(_tree, None)),
    "bagging": Model("Bagging", partial(_averaged, "bagging")),
    "forest": Model("Random forest", partial(_averaged, "forest")),
    "boosting": Model("Boosted stumps", _boosted_stumps),
}


@dataclass(frozen=True, eq=False)
class Decomposition:
    """fits: (sets, points, outputs). Every figure is a mean over the points."""

    source: TrainingSets
    fits: Floats

    @property
    def mean_fit(self) -> Floats:
        return np.asarray(self.fits.mean(axis=0))

    @property
    def bias(self) -> float:
        """Bias², which includes the noise where that is not known."""
        return _mean_square(self.mean_fit - self.source.truth)

    @property
    def variance(self) -> float:
        return _mean_square(self.fits - self.mean_fit)

    @property
    def noise(self) -> float:
        return self.source.noise or 0.0

    @property
    def error(self) -> float:
        """Measured against noisy targets, without the three parts.

        Known noise puts a target one standard deviation to each side of the truth. That has the noise's mean
        and variance, which are all that squared error depends on, and so adds no luck of its own.
        """
        jitter = np.sqrt(self.noise)
        return float(np.mean([_mean_square(self.fits - (self.source.truth + s * jitter)) for s in (-1, 1)]))


def decompose(
    source: TrainingSets, model: str, members: int = 25, seed: int = 0, progress: Progress = unwatched
) -> Decomposition:
    """`members` counts an ensemble's trees or rounds."""
    fits = []
    for number, train in enumerate(source.sets):
        fits.append(MODELS[model].fit(train, source.points, members, seed + number))
        progress(len(fits) / len(source.sets))
    return Decomposition(source, np.array(fits))


def _mean_square(differences: Floats) -> float:
    """Summed over the outputs, which are the last axis, and averaged over the rest."""
    return float((differences**2).sum(axis=-1).mean())

"""Members that differ by chance: in their rows (bagging), their features (subspace) or both (forest)."""

import math

import numpy as np

from core.arrays import Bools, Ints
from core.data.dataset import Dataset
from core.ensembles.learners import add_nodes, train
from core.ensembles.pool import Member, Pool, PoolSettings, Progress
from core.trees.settings import PRESETS

_BATCH = 400_000  # rows × features of the trees between two reports of progress


def bagging(data: Dataset, settings: PoolSettings, progress: Progress) -> Pool:
    rng = np.random.default_rng(settings.seed)
    return _grow(data, settings, progress, rng, draws=_bootstrap(settings.members, len(data), rng))


def random_subspace(data: Dataset, settings: PoolSettings, progress: Progress) -> Pool:
    rng = np.random.default_rng(settings.seed)
    places = rng.random((settings.members, len(data.features))).argsort(axis=1)
    return _grow(data, settings, progress, rng, sees=places < features_drawn(data, settings))


def random_forest(data: Dataset, settings: PoolSettings, progress: Progress) -> Pool:
    rng = np.random.default_rng(settings.seed)
    draws = _bootstrap(settings.members, len(data), rng)
    return _grow(data, settings, progress, rng, draws, features_per_node=features_drawn(data, settings))


def features_drawn(data: Dataset, settings: PoolSettings) -> int:
    """How many features a subspace member sees, or a forest's node chooses from."""
    features = len(data.features)
    usual = math.isqrt(features) if settings.method == "forest" else math.ceil(features / 2)
    return min(settings.features or usual, features)


def expected_share(rows: int) -> float:
    """The chance that a given row is drawn at least once. It falls to 1 − 1/e, or 63.2%."""
    return 1 - (1 - 1 / rows) ** rows


def _bootstrap(members: int, rows: int, rng: np.random.Generator) -> Ints:
    """How often each member draws each row, in as many draws as there are rows: (members, rows)."""
    return np.array([np.bincount(rng.integers(rows, size=rows), minlength=rows) for _ in range(members)])


def _grow(
    data: Dataset,
    settings: PoolSettings,
    progress: Progress,
    rng: np.random.Generator,
    draws: Ints | None = None,
    sees: Bools | None = None,
    features_per_node: int | None = None,
) -> Pool:
    weights = np.ones((settings.members, len(data))) if draws is None else draws.astype(np.float64)
    step = max(1, _BATCH // data.X.size) if settings.learner in PRESETS else 1
    members: list[Member] = []
    nodes = 0
    for first in range(0, settings.members, step):
        batch = slice(first, first + step)
        members += train(
            data, settings, weights[batch], rng, None if sees is None else sees[batch], features_per_node
        )
        nodes = add_nodes(nodes, members[batch])
        progress(len(members) / settings.members)
    return Pool(settings, data, tuple(members), draws, sees)

"""Members that differ by chance: in their rows (bagging), their features (subspace) or both (forest).

Breiman (1996), "Bagging predictors"; Ho (1998), "The random subspace method for constructing decision
forests"; Breiman (2001), "Random forests".
"""

import numpy as np

from core.arrays import Bools, Ints
from core.data.dataset import Dataset
from core.ensembles.learners import PoolSize, train
from core.ensembles.methods import METHODS
from core.ensembles.pool import Member, Pool
from core.ensembles.samples import count_draws, features_seen
from core.ensembles.settings import PoolSettings
from core.progress import Progress
from core.trees.settings import PRESETS

_BATCH = 400_000  # rows × features of the trees between two reports of progress


def by_chance(data: Dataset, settings: PoolSettings, progress: Progress) -> Pool:
    rng = np.random.default_rng(settings.seed)
    draws = _rows(data, settings, rng)
    sees = _features(data, settings, rng)
    per_node = features_drawn(data, settings) if METHODS[settings.method].draws_at_nodes else None
    weights = np.ones((settings.members, len(data))) if draws is None else draws.astype(np.float64)
    step = max(1, _BATCH // data.X.size) if settings.learner in PRESETS else 1
    members: list[Member] = []
    size = PoolSize()
    for first in range(0, settings.members, step):
        batch = slice(first, first + step)
        members += train(data, settings, weights[batch], rng, None if sees is None else sees[batch], per_node)
        size.add(members[batch])
        progress(len(members) / settings.members)
    return Pool(settings, data, tuple(members), draws, sees)


def _rows(data: Dataset, settings: PoolSettings, rng: np.random.Generator) -> Ints | None:
    """How often each member draws each row, (members, rows), unless all have every row."""
    if settings.samples:
        return count_draws(settings.samples, data)
    if settings.method == "subspace":
        return None
    rows, size = len(data), max(1, round(settings.sample_share * len(data)))
    draws = np.empty((settings.members, rows), dtype=np.intp)
    for own in draws:
        own[:] = np.bincount(rng.integers(rows, size=size), minlength=rows)
    return draws


def _features(data: Dataset, settings: PoolSettings, rng: np.random.Generator) -> Bools | None:
    """Which features each member sees, (members, features), unless all see every one."""
    if settings.subspaces:
        return features_seen(settings.subspaces, data)
    if settings.method != "subspace":
        return None
    places = rng.random((settings.members, len(data.features))).argsort(axis=1)
    return places < features_drawn(data, settings)


def features_drawn(data: Dataset, settings: PoolSettings) -> int:
    """How many features a subspace member sees, or a forest's node chooses from."""
    features = len(data.features)
    usual = features if settings.subspaces else METHODS[settings.method].usual_features(features)
    return min(settings.features or usual, features)


def expected_share(rows: int, draws: int | None = None) -> float:
    """The chance that a given row is drawn at least once. In N draws it falls to 1 − 1/e, or 63.2%."""
    return 1 - (1 - 1 / rows) ** (draws or rows)

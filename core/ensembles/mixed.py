"""Members that differ in their algorithm, all trained on the same rows (Kittler et al., 1998)."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from core.data.dataset import Dataset
from core.ensembles.algorithms import ALGORITHMS, fit_model
from core.ensembles.learners import train
from core.ensembles.pool import Member, Pool
from core.ensembles.settings import NO_DEPTH_LIMIT, PoolSettings
from core.errors import InputError
from core.progress import Progress

_TREE_DEPTHS = (4, NO_DEPTH_LIMIT, 1, 6, 2)
VARIANTS = len(_TREE_DEPTHS)  # settings of each algorithm


def algorithms_for(algorithms: Iterable[str], is_regression: bool) -> tuple[str, ...]:
    """Naive Bayes has no counterpart for numbers."""
    return tuple(key for key in algorithms if not (is_regression and key == "naive-bayes"))


def mixed(data: Dataset, settings: PoolSettings, progress: Progress) -> Pool:
    """One member of each algorithm, then each again with its next setting, and so on."""
    algorithms = algorithms_for(settings.algorithms, data.is_regression)
    if not algorithms:
        raise InputError("A mixed pool needs at least one algorithm.")
    plan = [(key, variant) for variant in range(VARIANTS) for key in algorithms][: settings.members]
    members: list[Member] = []
    for key, variant in plan:
        members.append(_member(data, settings, key, variant))
        progress(len(members) / len(plan))
    stopped = f"The pool stops at {len(plan)} members: each algorithm has {VARIANTS} settings to try."
    return Pool(settings, data, tuple(members), stopped=stopped if len(plan) < settings.members else None)


def _member(data: Dataset, settings: PoolSettings, key: str, variant: int) -> Member:
    if key in ALGORITHMS:
        return fit_model(key, ALGORITHMS[key].values[variant], data, settings.seed)
    tree = replace(settings, learner="cart", depth=_TREE_DEPTHS[variant])
    return train(data, tree, np.ones((1, len(data))), np.random.default_rng(settings.seed))[0]

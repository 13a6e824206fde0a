"""The methods that make an ensemble, as data: what sets each apart, and what it can be asked for."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from core.ensembles.algorithms import ALGORITHMS
from core.trees.settings import PRESET_TITLES

MIXED_ALGORITHMS = ("tree", *ALGORITHMS)
LEARNERS = {key: PRESET_TITLES[key] for key in ("cart", "c45", "id3")} | {
    key: algorithm.title for key, algorithm in ALGORITHMS.items()
}

TREE_LIMITS = frozenset({"depth", "min_leaf", "least_share"})
_LEARNER = TREE_LIMITS | {"learner", "criterion", "class_weight"}


def _half(features: int) -> int:
    return math.ceil(features / 2)


@dataclass(frozen=True)
class Method:
    """
    takes: the settings that it reads, by their fields' names, besides `members` and `seed`.
    averages: it can predict a number, by the members' mean.
    boosts: each member trains on weights that the earlier ones left.
    draws_at_nodes: each node draws features afresh, so its members must be trees.
    usual_features: how many of so many features it draws, unless it is told.
    """

    title: str
    takes: frozenset[str]
    usual_members: int = 25
    averages: bool = True
    boosts: bool = False
    draws_at_nodes: bool = False
    usual_features: Callable[[int], int] = _half


METHODS = {
    "bagging": Method("Bagging", _LEARNER | {"samples", "sample_share"}),
    "subspace": Method("Random subspace", _LEARNER | {"samples", "subspaces", "features"}),
    "forest": Method(
        "Random forest",
        _LEARNER | {"samples", "sample_share", "subspaces", "features"},
        draws_at_nodes=True,
        usual_features=math.isqrt,
    ),
    "adaboost": Method(
        "AdaBoost",
        _LEARNER | {"stumps", "classifiers"},
        averages=False,
        boosts=True,
    ),
    "mixed": Method(
        "Different algorithms",
        frozenset({"algorithms", "stack"}),
        usual_members=len(MIXED_ALGORITHMS),
    ),
}


@dataclass(frozen=True)
class Booster:
    """`second_order` says that splits too weigh each row by the loss's curvature, with λ, γ and a cover."""

    title: str
    usual_rate: float
    second_order: bool

    @property
    def takes(self) -> frozenset[str]:
        """The fields of `BoostSettings` that it reads, besides `rounds` and `seed`."""
        own = ("penalty", "gamma", "min_cover") if self.second_order else ()
        return TREE_LIMITS | {"learning_rate", "start", "subsample", "class_weight", *own}


BOOSTERS = {
    "gradient": Booster("Gradient boosting", 0.1, second_order=False),
    "newton": Booster("Newton boosting (XGBoost)", 0.3, second_order=True),
}

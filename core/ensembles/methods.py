"""The methods that generate a pool, as data: what sets each apart, and what it can be asked for."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from core.ensembles.algorithms import ALGORITHMS

MIXED_ALGORITHMS = ("tree", *ALGORITHMS)

_LEARNER = frozenset({"learner", "depth", "criterion"})


def _half(features: int) -> int:
    return math.ceil(features / 2)


@dataclass(frozen=True)
class Method:
    """
    takes: the fields of `PoolSettings` that it reads, besides `members` and `seed`.
    averages: it can predict a number, by the members' mean.
    boosts: each member trains on weights that the earlier ones left.
    draws_at_nodes: each node draws features afresh, so its members must be trees.
    usual_features: how many of so many features it draws, unless it is told.
    """

    title: str
    source: str
    takes: frozenset[str]
    usual_members: int = 25
    averages: bool = True
    boosts: bool = False
    draws_at_nodes: bool = False
    usual_features: Callable[[int], int] = _half


METHODS = {
    "bagging": Method("Bagging", "Breiman (1996)", _LEARNER | {"samples"}),
    "subspace": Method("Random subspace", "Ho (1998)", _LEARNER | {"features"}),
    "forest": Method(
        "Random forest",
        "Breiman (2001)",
        _LEARNER | {"samples", "features"},
        draws_at_nodes=True,
        usual_features=math.isqrt,
    ),
    "adaboost": Method(
        "AdaBoost", "Freund and Schapire (1997)", _LEARNER | {"stumps"}, averages=False, boosts=True
    ),
    "mixed": Method(
        "Different algorithms",
        "Kittler et al. (1998)",
        frozenset({"algorithms"}),
        usual_members=len(MIXED_ALGORITHMS),
        averages=False,
    ),
}

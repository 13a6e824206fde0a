"""Stumps for AdaBoost by hand: every one that could be picked, and the member that a pick makes."""

from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Floats, first_best
from core.data.dataset import Dataset
from core.ensembles.pool import TreeMember
from core.trees.growth import grow
from core.trees.settings import TreeSettings
from core.trees.thresholds import midpoint
from core.trees.tree import Split

_STUMP = TreeSettings(max_depth=1, min_leaf=0)


@dataclass(frozen=True)
class Stump:
    """`error` is ε: the weight of the rows that it gets wrong."""

    split: Split
    member: TreeMember
    error: float


def stump_at(data: Dataset, weights: Floats, split: Split) -> TreeMember:
    """The stump with this split. Each side answers its heaviest class. weights: (rows,), summing to 1."""
    return TreeMember("Stump", grow(data, _STUMP, weights * len(data), {(): split}))


def possible_splits(data: Dataset, feature: int) -> list[Split]:
    """A threshold between each two neighbouring values, or each category against the rest."""
    column = data.X[:, feature]
    values = np.unique(column[~np.isnan(column)])
    if data.features[feature].is_numeric:
        return [Split(feature, threshold) for threshold in midpoint(values[:-1], values[1:]).tolist()]
    codes = values.astype(np.intp).tolist()
    # Of two categories, either against the rest is the same split.
    alone = codes if len(codes) > 2 else codes[:-1]
    return [Split(feature, groups=((one,), tuple(code for code in codes if code != one))) for one in alone]


def least_error_split(data: Dataset, weights: Floats) -> Split | None:
    return grow(data, replace(_STUMP, criterion="error"), weights * len(data)).split(0)


def try_stump(data: Dataset, weights: Floats, split: Split) -> Stump:
    member = stump_at(data, weights, split)
    wrong = first_best(member.predict(data.X)) != data.labels
    return Stump(split, member, float(weights[wrong].sum()))

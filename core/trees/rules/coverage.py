"""Sets of training rows as bits, 64 to a word, so that `&` intersects them and counting is quick."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from core.arrays import Bools, Ints
from core.data.dataset import Dataset
from core.trees.rules.rule_set import Condition

RowSets = NDArray[np.uint64]  # (..., words)


def packed(is_member: Bools) -> RowSets:
    """(rows,) -> (words,)."""
    padded = np.zeros(-(-len(is_member) // 64) * 64, dtype=bool)
    padded[: len(is_member)] = is_member
    return np.packbits(padded).view(np.uint64)


def size(rows: RowSets) -> Ints:
    """(..., words) -> (...)."""
    return np.asarray(np.bitwise_count(rows).sum(axis=-1, dtype=np.intp))


class Coverage:
    """Which training rows meet conditions. `of_class` is (classes, words)."""

    def __init__(self, train: Dataset) -> None:
        self.train = train
        self.everything = packed(np.ones(len(train), dtype=bool))
        self.of_class = np.array([packed(train.labels == label) for label in range(len(train.classes))])
        self._known: dict[Condition, RowSets] = {}

    def of_all(self, conditions: Sequence[Condition]) -> RowSets:
        """The rows that meet every condition: (words,)."""
        return np.asarray(np.bitwise_and.reduce([self.everything, *map(self._of, conditions)]))

    def of_all_but_one(self, conditions: Sequence[Condition]) -> RowSets:
        """For each condition, the rows that meet all the others: (conditions, words)."""
        each = np.array([self.everything, *map(self._of, conditions), self.everything])
        earlier = np.bitwise_and.accumulate(each)[:-2]
        later = np.bitwise_and.accumulate(each[::-1])[::-1][2:]
        return np.asarray(earlier & later)

    def _of(self, condition: Condition) -> RowSets:
        if condition not in self._known:
            self._known[condition] = packed(condition.holds(self.train.X))
        return self._known[condition]

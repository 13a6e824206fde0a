"""The splits that a pruner may still cut."""

import numpy as np

from core.arrays import Ints
from core.trees.tree import Tree


class Uncut:
    """A tree's internal `nodes` in pre-order, where every subtree is one stretch, and whether each `stands`.

    Both are (internal nodes,), and the methods take and give indexes into them.
    """

    def __init__(self, tree: Tree) -> None:
        self.nodes = tree.internal
        self.stands = np.ones(len(self.nodes), dtype=bool)
        start = tree.position[self.nodes]
        self._past_subtree = np.searchsorted(start, start + tree.size[self.nodes])

    def ancestors(self, index: int) -> Ints:
        return np.flatnonzero(self._past_subtree[:index] > index)

    def cut(self, index: int) -> None:
        self.stands[index : self._past_subtree[index]] = False

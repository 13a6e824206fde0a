"""A finished tree beside the rows that grew it, whoever grew it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Protocol

import numpy as np

from core.arrays import Bools, Floats, Ints
from core.data.dataset import Dataset
from core.trees.inspection import Division
from core.trees.routing import all_visits, predict, weights_at
from core.trees.settings import TreeSettings
from core.trees.tree import Tree

NEWTON_LEAVES = "A leaf's value is a Newton step on its residuals."


class Limits(Protocol):
    """Gives the reasons that a tree from elsewhere has not kept, as the ends of sentences."""

    def why_not(self, rival: Division) -> str: ...
    def why_leaf(self, node: int, best: float | None) -> str: ...


@dataclass(frozen=True, eq=False)
class FittedTree:
    """
    data, weights: the rows that grew it, as far as is known. weights: (rows,).
    settings: the nearest to those that grew it, or None if our search cannot stand in for its own.
    gaps_left: (nodes,). If given, a missing value takes one branch, as in scikit-learn, and not all of them.
    handicap: why it may pass over the best split, as the end of a sentence.
    measure: what the tree's own impurities are called.
    """

    tree: Tree
    data: Dataset
    weights: Floats
    settings: TreeSettings | None
    gaps_left: Bools | None = None
    handicap: str = ""
    notes: tuple[str, ...] = ()
    limits: Limits | None = None
    measure: str = ""

    def renamed(self, names: Mapping[str, str]) -> "FittedTree":
        features = tuple(replace(each, name=names.get(each.name, each.name)) for each in self.tree.features)
        if features == self.tree.features:
            return self
        return replace(
            self, tree=replace(self.tree, features=features), data=replace(self.data, features=features)
        )

    def goes_left(self, nodes: Ints | int, values: Floats) -> Bools:
        assert self.gaps_left is not None
        return np.where(np.isnan(values), self.gaps_left[nodes], values <= self.tree.threshold[nodes])

    def leaves(self, X: Floats) -> Ints:
        """Where each row ends, when gaps take one branch: (rows,)."""
        tree, node = self.tree, np.zeros(len(X), dtype=np.intp)
        while len(moving := np.flatnonzero(~tree.is_leaf[node])):
            here = node[moving]
            node[moving] = tree.first_child[here] + ~self.goes_left(here, X[moving, tree.feature[here]])
        return node

    def outputs(self, X: Floats) -> Floats:
        """Class probabilities, (rows, classes), or numbers, (rows, 1)."""
        return predict(self.tree, X) if self.gaps_left is None else self.tree.output[self.leaves(X)]

    def trail(self, x: Floats) -> list[int]:
        """The nodes that one row passes."""
        if self.gaps_left is None:
            return list(map(int, all_visits(self.tree, x[None]).node))
        return self.tree.lineage(self.leaves(x[None])[0])

    def weights_at(self, node: int) -> Floats:
        if self.gaps_left is None:
            return self.weights * weights_at(self.tree, self.data.X, node)
        return self.weights * self.tree.contains(node, self._ends)

    @cached_property
    def _ends(self) -> Ints:
        return self.leaves(self.data.X)

    @cached_property
    def is_as_trained(self) -> Bools:
        """Which nodes these rows and weights fill as those of training did: (nodes,)."""
        tree = self.tree
        if self.gaps_left is None:  # our own trees keep their rows
            return np.ones(len(tree.weight), dtype=bool)
        filled = tree.subtree_sum(np.bincount(self._ends, self.weights, len(tree.weight)).astype(np.float64))
        return np.isclose(filled, tree.weight, rtol=1e-6, atol=0)

"""A limit on leaves: always split the leaf whose split removes most (Friedman, Hastie and Tibshirani, 2000).

A node's best split does not depend on the order of growth, so the order is replayed on the grown tree.
"""

import heapq
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Floats
from core.trees.reading import decreases
from core.trees.tree import Stop, Tree

_PLACES = 9  # of a share of the root's impurity: priorities that agree this far tie


@dataclass(frozen=True)
class Turn:
    """A leaf whose turn has come. It splits unless its branches would pass the limit; `leaves` is after."""

    node: int
    splits: bool
    leaves: int


@dataclass(frozen=True, eq=False)
class BestFirst:
    """priority: (nodes,). The impurity that each node's split removes, times its share of the rows."""

    full: Tree
    max_leaves: int | None
    priority: Floats
    turns: tuple[Turn, ...]

    @cached_property
    def tree(self) -> Tree:
        return self.tree_after(len(self.turns), Stop.LEAF_LIMIT)

    def tree_after(self, turns: int, why: Stop = Stop.WAITING) -> Tree:
        is_split = np.zeros(len(self.priority), dtype=bool)
        is_split[[turn.node for turn in self.turns[:turns] if turn.splits]] = True
        return self.full.cut(np.flatnonzero(~is_split), why)

    def waiting(self, turns: int) -> list[int]:
        """The leaves that could split after so many turns, best first."""
        taken = self.turns[:turns]
        born = [0, *(child for turn in taken if turn.splits for child in self.full.children(turn.node))]
        able = {node for node in born if not self.full.is_leaf[node]} - {turn.node for turn in taken}
        return sorted(able, key=lambda node: _rank(self.full, self.priority, node))


def best_first(tree: Tree, max_leaves: int | None) -> BestFirst:
    priority, leaves, turns = decreases(tree), 1, []
    waiting = [] if tree.is_leaf[0] else [_rank(tree, priority, 0)]
    most = np.inf if max_leaves is None else max_leaves
    while waiting and leaves < most:
        _, node = heapq.heappop(waiting)
        if splits := bool(leaves + tree.branches[node] - 1 <= most):
            leaves += int(tree.branches[node]) - 1
            for child in tree.children(node):
                if not tree.is_leaf[child]:
                    heapq.heappush(waiting, _rank(tree, priority, child))
        turns.append(Turn(node, splits, leaves))
    return BestFirst(tree, max_leaves, priority, tuple(turns))


def _rank(tree: Tree, priority: Floats, node: int) -> tuple[float, int]:
    """The lowest goes first. Nodes are numbered by level, so ties go to the shallowest, then leftmost."""
    return -round(float(priority[node] / (tree.impurity[0] or 1)), _PLACES), node

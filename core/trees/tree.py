"""A tree as arrays with an entry for each node. Node 0 is the root, and a node's children are consecutive."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property

import numpy as np

from core import limits
from core.arrays import Bools, Floats, Ints, runs, starts_of
from core.data.dataset import Column
from core.errors import InputError
from core.trees.costs import Costs, answers
from core.trees.weights import Weighing

LEAF = -1  # in place of a feature
NO_BRANCH = -1  # for a category that stops at the node
_NUMBERS_PER_NODE = 9  # besides its output

Path = tuple[int, ...]  # the branches taken from the root: a node's name in links


class Stop(IntEnum):
    """Why a node is a leaf."""

    NOT_A_LEAF = 0
    PURE = 1
    EMPTY = 2
    DEPTH = 3
    TOO_FEW_ROWS = 4
    NO_SPLIT = 5
    NO_GAIN = 6
    COLLAPSED = 7
    LITTLE_GAIN = 8
    NOT_SIGNIFICANT = 9
    NO_VALIDATION_GAIN = 10
    BY_HAND = 11
    PRUNED = 12
    WAITING = 13
    LEAF_LIMIT = 14


@dataclass(frozen=True)
class Split:
    """One test: a threshold on a numeric feature, or the categories of each branch.

    A test typed as x < t `is_strict`, and has the last float before t as its threshold.
    """

    feature: int
    threshold: float | None = None
    groups: tuple[tuple[int, ...], ...] = ()
    is_strict: bool = False

    @property
    def branches(self) -> int:
        return len(self.groups) or 2

    @classmethod
    def from_route(cls, feature: int, route: Ints) -> "Split":
        """`route` gives each category's branch: (categories,)."""
        groups: list[list[int]] = [[] for _ in range(route.max() + 1)]
        for category in np.flatnonzero(route != NO_BRANCH):
            groups[route[category]].append(int(category))
        return cls(feature, groups=tuple(map(tuple, groups)))

    def route(self, categories: int) -> Ints:
        route = np.full(categories, NO_BRANCH)
        for branch, group in enumerate(self.groups):
            route[list(group)] = branch
        return route


@dataclass(frozen=True, eq=False)
class Tests:
    """What is needed to send a row on from each node. All are (nodes,) except `routes`.

    A categorical node has a NaN threshold, and category c takes the branch `routes[route_start + c]`.
    """

    feature: Ints
    threshold: Floats
    route_start: Ints
    routes: Ints
    first_child: Ints
    branches: Ints


@dataclass(frozen=True, eq=False)
class Tree(Tests):
    """
    weight: (nodes,). The training rows at each node, counting weights and fractions.
    output: (nodes, classes) of proportions, or (nodes, 1) of means. An empty node has its parent's.
    gain: (nodes,). The criterion's score for the node's split.
    stop: (nodes,). A `Stop`.
    costs: if given, they decide the answers, and the losses on any rows.
    weighing: if its training rows were weighed, so are the losses on any rows.
    drawn: (nodes, features). In a random forest, the features that each node could choose from.
    rows: (nodes,). How many rows each node has, if weights do not count rows.
    average: what a regression tree's output is called.

    Pruning leaves the nodes that it removes in the arrays, out of reach, so that the rest keep their indexes.
    `preorder` lists the nodes that count.
    """

    weight: Floats
    output: Floats
    impurity: Floats
    gain: Floats
    stop: Ints
    features: tuple[Column, ...]
    target: Column
    costs: Costs | None = None
    drawn: Bools | None = None
    weighing: Weighing | None = None
    rows: Ints | None = None
    average: str = "mean"

    @cached_property
    def levels(self) -> list[Ints]:
        """The nodes at each depth, left to right."""
        levels = []
        level = np.zeros(1, dtype=np.intp)
        while len(level):
            levels.append(level)
            level = runs(self.first_child[level], self.branches[level])
        return levels

    @cached_property
    def parent(self) -> Ints:
        """Each node's parent; −1 for the root and for nodes out of reach."""
        nodes = np.concatenate(self.levels)
        parent = np.full(len(self.feature), -1)
        parent[nodes[1:]] = np.repeat(nodes, self.branches[nodes])
        return parent

    @cached_property
    def size(self) -> Ints:
        """How many nodes each subtree has."""
        return self.subtree_sum(np.ones(len(self.feature))).astype(np.intp)

    @cached_property
    def position(self) -> Ints:
        """Each node's place in pre-order, where a subtree is one stretch; −1 for nodes out of reach."""
        position = np.full(len(self.feature), -1)
        position[0] = 0
        for level in self.levels[1:]:
            parent = self.parent[level]
            to_the_left = starts_of(self.size[level])  # nodes in the level's earlier subtrees
            branch = level - self.first_child[parent]
            eldest_sibling = np.arange(len(level)) - branch
            under_elder_siblings = to_the_left - to_the_left[eldest_sibling]
            position[level] = position[parent] + 1 + under_elder_siblings
        return position

    @cached_property
    def preorder(self) -> Ints:
        nodes = np.concatenate(self.levels)
        return nodes[np.argsort(self.position[nodes])]

    @cached_property
    def is_leaf(self) -> Bools:
        return np.asarray(self.feature == LEAF)

    @cached_property
    def internal(self) -> Ints:
        """The nodes that split, in pre-order."""
        return self.preorder[~self.is_leaf[self.preorder]]

    @cached_property
    def leaves(self) -> Ints:
        return self.preorder[self.is_leaf[self.preorder]]

    @cached_property
    def counts(self) -> Floats:
        """The weight of each class at each node: (nodes, classes)."""
        return self.output * self.weight[:, None]

    @cached_property
    def label(self) -> Ints:
        """The class that each node predicts: the first on a tie."""
        return answers(self.output, self.costs)

    @cached_property
    def errors(self) -> Floats:
        """The training weight that each node would get wrong as a leaf."""
        return np.asarray(self.weight - self.counts.max(axis=1))

    @property
    def nodes(self) -> int:
        return sum(map(len, self.levels))

    @property
    def depth(self) -> int:
        return len(self.levels) - 1

    @property
    def is_regression(self) -> bool:
        return self.target.is_numeric

    def subtree_sum(self, values: Floats) -> Floats:
        """For each node, the sum of `values` over it and everything below it."""
        totals = values.astype(np.float64)
        for level in self.levels[:0:-1]:
            np.add.at(totals, self.parent[level], totals[level])
        return totals

    def leaf_sum(self, values: Floats) -> Floats:
        """For each node, the sum of `values` over its leaves."""
        return self.subtree_sum(np.where(self.is_leaf, values, 0))

    def children(self, node: int) -> range:
        return range(self.first_child[node], self.first_child[node] + self.branches[node])

    def contains(self, tops: Ints | int, node: Ints | int) -> Bools:
        """Whether the subtree under a top has the node in it. Either may be many."""
        offset = self.position[node] - self.position[tops]
        return np.asarray((offset >= 0) & (offset < self.size[tops]))

    def lineage(self, node: int) -> list[int]:
        """The nodes from the root down to this one."""
        line = [int(node)]
        while line[-1] != 0:
            line.append(int(self.parent[line[-1]]))
        return line[::-1]

    def branch(self, node: int) -> int:
        """Which of its parent's branches leads to the node."""
        return int(node - self.first_child[self.parent[node]])

    def path(self, node: int) -> Path:
        return tuple(self.branch(step) for step in self.lineage(node)[1:])

    def find(self, path: Path) -> int | None:
        node = 0
        for branch in path:
            if branch >= self.branches[node]:
                return None
            node = int(self.first_child[node]) + branch
        return node

    def split(self, node: int) -> Split | None:
        feature = int(self.feature[node])
        if feature == LEAF:
            return None
        categories = self.features[feature].categories
        if categories is None:
            return Split(feature, float(self.threshold[node]))
        start = self.route_start[node]
        return Split.from_route(feature, self.routes[start : start + len(categories)])

    def test(self, node: int) -> Split:
        """The split of a node that is known to have one."""
        split = self.split(node)
        assert split is not None
        return split

    def to_depth(self, depth: int | None) -> "Tree":
        return self if depth is None or depth >= self.depth else self.cut(self.levels[depth], Stop.DEPTH)

    def cut(self, nodes: Iterable[int] | Ints, why: Stop = Stop.PRUNED) -> "Tree":
        """The tree with these nodes as leaves."""
        chosen = np.fromiter(nodes, dtype=np.intp)
        chosen = chosen[~self.is_leaf[chosen]]
        feature, branches, stop = self.feature.copy(), self.branches.copy(), self.stop.copy()
        feature[chosen], branches[chosen], stop[chosen] = LEAF, 0, why
        return replace(self, feature=feature, branches=branches, stop=stop)


def check_size(nodes: int, classes: int, routes: int) -> None:
    """Refuse to grow nodes that would fill the memory. `routes` counts the entries of `Tests.routes`."""
    advice = "Limit the depth, ask for more rows per leaf, or grow fewer trees."
    if nodes > limits.NODES:
        raise InputError(f"This would grow more than {limits.NODES:,} nodes. {advice}")
    if 8 * nodes * (_NUMBERS_PER_NODE + classes) + 2 * routes > limits.TREE_BYTES:
        raise InputError(
            f"With this many classes or categories, the nodes would take over "
            f"{limits.TREE_BYTES // 1000**2} MB. {advice}"
        )

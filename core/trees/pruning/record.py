"""What a pruning method did, step by step."""

from copy import copy
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Literal

import numpy as np

from core.arrays import Floats, Ints
from core.trees.cross_validation import CrossValidation
from core.trees.tree import LEAF, Stop, Tree


@dataclass(frozen=True)
class ValidationLosses:
    """Reduced-error pruning: the validation loss with the subtree and with a leaf in its place."""

    subtree: float
    leaf: float


@dataclass(frozen=True)
class Link:
    """Cost-complexity pruning: the cost of the weakest link as a leaf and as a subtree."""

    alpha: float
    leaf: float
    subtree: float
    leaves: int
    leaves_left: int  # in the whole tree, after this step


@dataclass(frozen=True)
class Estimates:
    """Error-based pruning: a node's weight and training errors, and the estimates for its three fates."""

    weight: float
    errors: float
    leaf: float
    subtree: float
    raised: float


@dataclass(frozen=True, eq=False)
class Graft:
    """Subtree raising: `child` takes its parent's place, and the nodes below take in the other rows."""

    child: int
    nodes: Ints
    weight: Floats
    output: Floats
    impurity: Floats


@dataclass(frozen=True, eq=False)
class Step:
    """One decision. Only cost-complexity pruning has several nodes in a step: links that tie."""

    nodes: tuple[int, ...]
    action: Literal["cut", "keep", "raise"]
    figures: ValidationLosses | Link | Estimates
    graft: Graft | None = None


@dataclass(frozen=True, eq=False)
class Pruning:
    """The method settles on the tree after `chosen` steps: all of them, except in cost-complexity pruning.

    If folds chose, the candidates of `cross_validation` are the full tree and the tree after each step.
    """

    full: Tree
    steps: tuple[Step, ...]
    chosen: int
    cross_validation: CrossValidation | None = None

    @cached_property
    def tree(self) -> Tree:
        return self.tree_after(self.chosen)

    def tree_after(self, steps: int) -> Tree:
        if not any(step.graft for step in self.steps[:steps]):  # then it shares the full tree's large arrays
            return self.full.cut(self.cuts_after(steps)[1])
        tree = draft(self.full)
        for step in self.steps[:steps]:
            apply(step, tree)
        return tree

    def cuts_after(self, steps: int) -> tuple[Tree, list[int]]:
        """The tree after the last raising so far, or else the full tree, and the nodes cut in it since."""
        start = max((index + 1 for index, step in enumerate(self.steps[:steps]) if step.graft), default=0)
        cuts = [node for step in self.steps[start:steps] if step.action == "cut" for node in step.nodes]
        return (self.tree_after(start) if start else self.full), cuts


def draft(tree: Tree) -> Tree:
    """A copy for `apply` to change. Its cached properties must not be read until the changes are over."""
    names = {field.name for field in fields(tree)} - {"routes", "weighing"}
    return replace(tree, **{name: copy(getattr(tree, name)) for name in names})


def apply(step: Step, tree: Tree) -> None:
    """Make the step's change in a draft."""
    nodes = list(step.nodes)
    if step.action == "cut":
        tree.feature[nodes], tree.branches[nodes], tree.stop[nodes] = LEAF, 0, Stop.PRUNED
    elif graft := step.graft:
        for test in (tree.feature, tree.threshold, tree.route_start, tree.first_child, tree.branches):
            test[nodes] = test[graft.child]
        tree.weight[graft.nodes], tree.output[graft.nodes] = graft.weight, graft.output
        tree.impurity[graft.nodes], tree.gain[graft.nodes] = graft.impurity, np.nan
        # A leaf that takes in new rows is no longer one for the reason that growth gave.
        leaves = graft.nodes[tree.branches[graft.nodes] == 0]
        tree.stop[leaves] = np.where(tree.weight[leaves] > 0, Stop.PRUNED, Stop.EMPTY)

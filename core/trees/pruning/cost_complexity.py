"""Cost-complexity pruning (Breiman et al., 1984): cut the weakest link until only the root is left."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from core.arrays import TIE, Floats, Ints
from core.data.dataset import Dataset
from core.progress import Progress
from core.trees.cross_validation import cross_validate
from core.trees.pruning.record import Link, Pruning, Step
from core.trees.pruning.scoreboard import Scoreboard, history, loss_tolerance
from core.trees.pruning.uncut import Uncut
from core.trees.tree import Tree


def prune_by_cost(tree: Tree, validation: Dataset | None = None, alpha: float | None = None) -> Pruning:
    """The whole path of subtrees. It chooses by `alpha` if that is given, or else by validation rows."""
    path = _path(tree)
    if alpha is not None:
        return replace(path, chosen=int(steps_at(path, np.array(alpha))))
    if validation is None:
        raise ValueError("cost-complexity pruning needs validation rows or an alpha")
    (loss,) = history(path, validation).losses
    smallest_of_the_best = np.flatnonzero(loss <= loss.min() + loss_tolerance(tree))[-1]
    return replace(path, chosen=int(smallest_of_the_best))


def prune_by_folds(
    tree: Tree,
    train: Dataset,
    regrow: Callable[[Dataset], Tree],
    folds: int,
    seed: int,
    one_se: bool,
    progress: Progress,
) -> Pruning:
    """The path of subtrees, chosen by cross-validation. `regrow` grows a tree as this one was grown."""
    path = _path(tree)
    stand_ins = typical_alphas(path)

    def losses_along_the_path(rows: Dataset, held_out: Dataset) -> Iterator[Floats]:
        own = _path(regrow(rows))
        board, done = Scoreboard(own.full, held_out), 0
        for wanted in steps_at(own, stand_ins).tolist():
            for step in own.steps[done:wanted]:
                board.follow(step, own.full)
            done = wanted
            yield board.row_losses

    judged = cross_validate(train, folds, seed, losses_along_the_path, progress, tree.costs is not None)
    return replace(path, chosen=judged.one_se if one_se else judged.least, cross_validation=judged)


def alphas(path: Pruning) -> Floats:
    """The α from which each subtree is the best, starting with the full tree's 0: (steps + 1,)."""
    return np.array([0, *(link.alpha for link in _links(path))])


def leaf_counts(path: Pruning) -> Ints:
    """The leaves of each subtree: (steps + 1,)."""
    return np.array([len(path.full.leaves), *(link.leaves_left for link in _links(path))])


def _links(path: Pruning) -> list[Link]:
    return [step.figures for step in path.steps if isinstance(step.figures, Link)]


def typical_alphas(path: Pruning) -> Floats:
    """The α that stands for each subtree: √(α_k α_k+1), and infinity for the root alone. (steps + 1,)."""
    roots = np.sqrt(alphas(path))
    return np.append(roots[:-1] * roots[1:], np.inf)


def link_strengths(tree: Tree) -> Floats:
    """The α at which each node is as good a leaf as it is a subtree; 0 for a leaf. (nodes,)."""
    cost = tree.weight / tree.weight[0] * tree.impurity
    saving = np.maximum(cost - tree.leaf_sum(cost), 0)
    return np.asarray(saving / np.maximum(tree.leaf_sum(np.ones(len(cost))) - 1, 1))


def steps_at(path: Pruning, alpha: Floats) -> Ints:
    """How many of the path's links are no stronger than each α."""
    return np.searchsorted(alphas(path)[1:], alpha * (1 + TIE), side="right")


def _path(tree: Tree) -> Pruning:
    return Pruning(tree, tuple(_weakest_links(tree)), 0)


def _weakest_links(tree: Tree) -> Iterator[Step]:
    uncut = Uncut(tree)
    cost = tree.weight / tree.weight[0] * tree.impurity  # R(t)
    as_leaf, as_subtree = cost[uncut.nodes], tree.leaf_sum(cost)[uncut.nodes]
    leaves = tree.leaf_sum(np.ones(len(cost)))[uncut.nodes]
    rounding = 1e-13 * as_leaf
    while uncut.stands.any():
        saving = np.where(as_leaf - as_subtree > rounding, as_leaf - as_subtree, 0)
        strength = np.where(uncut.stands, saving / np.maximum(leaves - 1, 1), np.inf)
        alpha = float(strength.min())
        weakest = np.flatnonzero(strength <= alpha * (1 + TIE)).tolist()
        cut = []
        for index in weakest:
            if uncut.stands[index]:  # or else it went with a tied link above it
                above = uncut.ancestors(index)
                as_subtree[above] += as_leaf[index] - as_subtree[index]
                leaves[above] -= leaves[index] - 1
                uncut.cut(index)
                cut.append(int(uncut.nodes[index]))
        first, left = weakest[0], int(leaves[0]) if uncut.stands[0] else 1
        link = Link(alpha, float(as_leaf[first]), float(as_subtree[first]), int(leaves[first]), left)
        yield Step(tuple(cut), "cut", link)

"""Cost-complexity pruning (Breiman et al., 1984): cut the weakest link until only the root is left."""

from dataclasses import replace

import numpy as np

from core.arrays import TIE
from core.data.dataset import Dataset
from core.trees.pruning.record import Link, Pruning, Step
from core.trees.pruning.scoreboard import history, loss_tolerance
from core.trees.tree import Tree


def prune_by_cost(tree: Tree, validation: Dataset | None = None, alpha: float | None = None) -> Pruning:
    """The whole path of subtrees. It chooses by `alpha` if that is given, or else by validation rows."""
    links = _weakest_links(tree)
    path = Pruning(tree, tuple(Step(nodes, "cut", link) for nodes, link in links), 0)
    if alpha is not None:
        return replace(path, chosen=sum(link.alpha <= alpha * (1 + TIE) for _, link in links))
    if validation is None:
        raise ValueError("cost-complexity pruning needs validation rows or an alpha")
    (scores,) = history(path, validation).scores
    loss = (scores if tree.is_regression else 1 - scores) * len(validation)
    smallest_of_the_best = np.flatnonzero(loss <= loss.min() + loss_tolerance(tree))[-1]
    return replace(path, chosen=int(smallest_of_the_best))


def _cost(tree: Tree) -> np.ndarray:
    return np.asarray(tree.weight / tree.weight[0] * tree.impurity)


def _weakest_links(tree: Tree) -> list[tuple[tuple[int, ...], Link]]:
    nodes = tree.internal
    start, end = tree.position[nodes], tree.position[nodes] + tree.size[nodes]
    as_leaf, as_subtree = _cost(tree)[nodes], tree.leaf_sum(_cost(tree))[nodes]
    leaves = tree.leaf_sum(np.ones(len(tree.feature)))[nodes]
    gone, links = np.zeros(len(nodes), dtype=bool), []
    while not gone.all():
        saving = np.where(as_leaf - as_subtree > 1e-13 * as_leaf, as_leaf - as_subtree, 0)
        strength = np.where(gone, np.inf, saving / np.maximum(leaves - 1, 1))
        weakest = np.flatnonzero(strength <= strength.min() * (1 + TIE))
        first = weakest[0]
        link = Link(
            float(strength.min()), float(as_leaf[first]), float(as_subtree[first]), int(leaves[first])
        )
        cut = []
        for index in weakest:
            if gone[index]:
                continue
            above = np.flatnonzero(end[:index] > start[index])
            as_subtree[above] += as_leaf[index] - as_subtree[index]
            leaves[above] -= leaves[index] - 1
            gone[index : np.searchsorted(start, end[index])] = True
            cut.append(int(nodes[index]))
        links.append((tuple(cut), link))
    return links

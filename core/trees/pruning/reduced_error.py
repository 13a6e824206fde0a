"""Reduced-error pruning (Quinlan, 1987): make a node a leaf if the validation rows are no worse off.

The greedy order is Mitchell's (1997, section 3.7.1.1). `core.trees.textbook` has the bottom-up pass as a
plain recursion.
"""

from collections.abc import Iterable

import numpy as np

from core.arrays import Floats
from core.data.dataset import Dataset
from core.trees.pruning.record import Pruning, Step, ValidationLosses
from core.trees.pruning.savings import Savings
from core.trees.pruning.scoreboard import Scoreboard, loss_tolerance
from core.trees.pruning.uncut import Uncut
from core.trees.tree import Tree


def prune_greedily(tree: Tree, validation: Dataset, strict: bool = False) -> Pruning:
    """Cut the node that helps most, again and again. With `strict`, a cut must improve the score."""
    savings, uncut, tolerance = Savings(tree, validation), Uncut(tree), loss_tolerance(tree)
    removes = tree.size[uncut.nodes] - 1  # how many nodes each cut would take away
    steps = []
    while uncut.stands.any():
        saved = np.where(uncut.stands, savings.by_node[uncut.nodes], -np.inf)
        if not _is_worth_it(saved.max(), tolerance, strict):
            break
        is_tied = saved >= saved.max() - tolerance
        preference = np.where(is_tied, removes, -1)
        # The root yields every tie: a smaller cut that does as well may lead on to better ones.
        preference[0] = min(preference[0], 0)
        best = int(preference.argmax())  # the first in pre-order of those that remove most
        node, before = int(uncut.nodes[best]), savings.loss
        savings.cut(node)
        steps.append(Step((node,), "cut", ValidationLosses(before, savings.loss)))
        removes[uncut.ancestors(best)] -= removes[best]
        uncut.cut(best)
    return Pruning(tree, tuple(steps), len(steps))


def prune_bottom_up(tree: Tree, validation: Dataset, strict: bool = False) -> Pruning:
    """One pass, against the order of growth, so that each node is tried after its children."""
    board, tolerance = Scoreboard(tree, validation), loss_tolerance(tree)
    steps = []
    for node in tree.internal[::-1].tolist():
        losses = ValidationLosses(board.loss, board.loss_if_cut(node))
        cut = _is_worth_it(losses.subtree - losses.leaf, tolerance, strict)
        steps.append(Step((node,), "cut" if cut else "keep", losses))
        board.follow(steps[-1], tree)
    return Pruning(tree, tuple(steps), len(steps))


def prune_by_hand(tree: Tree, validation: Dataset, nodes: Iterable[int]) -> Pruning:
    """The learner's cuts in order, leaving out any under an earlier one."""
    board, steps = Scoreboard(tree, validation), list[Step]()
    for node in nodes:
        cut_already = {step.nodes[0] for step in steps}
        if not tree.is_leaf[node] and cut_already.isdisjoint(tree.lineage(node)):
            steps.append(Step((node,), "cut", ValidationLosses(board.loss, board.loss_if_cut(node))))
            board.follow(steps[-1], tree)
    return Pruning(tree, tuple(steps), len(steps))


def savings_by_node(tree: Tree, validation: Dataset) -> Floats:
    """A round's candidates: the validation loss that making each node a leaf would save. (nodes,)."""
    saved = Savings(tree, validation).by_node
    return np.where(np.abs(saved) > loss_tolerance(tree), saved, 0)


def _is_worth_it(saved: float, tolerance: float, strict: bool) -> bool:
    return saved > tolerance if strict else saved >= -tolerance

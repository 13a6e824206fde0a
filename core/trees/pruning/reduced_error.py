"""Reduced-error pruning: make a node a leaf if the validation rows are no worse off."""

from collections.abc import Iterable

import numpy as np

from core.arrays import Floats, runs, sum_by
from core.data.dataset import Dataset
from core.trees.pruning.record import Pruning, Step, ValidationLosses
from core.trees.pruning.scoreboard import Scoreboard, loss_tolerance
from core.trees.routing import at_root, descend, joined, losses
from core.trees.tree import Tree


def prune_greedily(tree: Tree, validation: Dataset, strict: bool = False) -> Pruning:
    """Cut the node that helps most, again and again. With `strict`, a cut must improve the score."""
    savings, tolerance = _Savings(tree, validation), loss_tolerance(tree)
    nodes = tree.internal
    start, end = tree.position[nodes], tree.position[nodes] + tree.size[nodes]
    size, gone = tree.size[nodes], np.zeros(len(nodes), dtype=bool)
    size[:1] = 1  # the root yields every tie: a smaller cut that does as well may lead on to better ones
    steps = []
    while not gone.all():
        saved = np.where(gone, -np.inf, savings.by_node[nodes])
        if not _is_worth_it(saved.max(), tolerance, strict):
            break
        # Among equals, the cut that removes most nodes; argmax then takes the first in pre-order.
        best = int(np.where(saved >= saved.max() - tolerance, size, 0).argmax())
        before = savings.loss
        savings.cut(nodes[best])
        steps.append(Step((int(nodes[best]),), "cut", ValidationLosses(before, savings.loss)))
        size[1:best][end[1:best] > start[best]] -= size[best] - 1
        gone[best : np.searchsorted(start, end[best])] = True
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
        if not tree.is_leaf[node] and not {step.nodes[0] for step in steps} & set(tree.lineage(node)):
            steps.append(Step((node,), "cut", ValidationLosses(board.loss, board.loss_if_cut(node))))
            board.follow(steps[-1], tree)
    return Pruning(tree, tuple(steps), len(steps))


def savings_by_node(tree: Tree, validation: Dataset) -> Floats:
    """A round's candidates: the validation loss that making each node a leaf would save. (nodes,)."""
    saved = _Savings(tree, validation).by_node
    return np.where(np.abs(saved) > loss_tolerance(tree), saved, 0)


def _is_worth_it(saved: float, tolerance: float, strict: bool) -> bool:
    return saved > tolerance if strict else saved >= -tolerance


class _Savings:
    """What every cut would save, kept up to date by reworking only the rows that a cut touches.

    A row with a missing value ends in several leaves, so a cut can change what another would save even when
    neither is above the other. Hence the books are kept for each visit of a row to a node.
    """

    def __init__(self, tree: Tree, data: Dataset) -> None:
        self._tree, self._data = tree, data
        levels, sources = [at_root(len(data))], []
        while len(levels[-1].row):
            source, below = descend(tree, data.X, levels[-1], tree.weight)
            levels.append(below)
            sources.append(source)
        own = [level.weight[:, None] * tree.output[level.node] for level in levels]
        given = [part.copy() for part in own]  # what each visit's subtree adds to the row's prediction
        for depth in range(len(sources) - 1, -1, -1):
            source = sources[depth]
            given[depth][source] = sum_by(source, given[depth + 1], len(given[depth]))[source]
        self._output = given[0].copy()
        visits = joined(levels)
        kept = np.flatnonzero(~tree.is_leaf[visits.node])
        kept = kept[np.argsort(visits.row[kept], kind="stable")]
        self._row, self._node = visits.row[kept], visits.node[kept]
        self._shift = np.concatenate(own)[kept] - np.concatenate(given)[kept]  # of the prediction, by a cut
        self._row_start = np.searchsorted(self._row, np.arange(len(data) + 1))
        self._by_node = np.argsort(self._node, kind="stable")
        self._node_start = np.searchsorted(self._node[self._by_node], np.arange(len(tree.feature) + 1))
        self._losses = losses(self._output, data.y, data.is_regression)
        self._saved = np.zeros(len(kept))
        self.by_node = np.zeros(len(tree.feature))
        self._rework(np.arange(len(kept)))

    @property
    def loss(self) -> float:
        return float(self._losses.sum())

    def cut(self, node: int) -> None:
        here = self._by_node[self._node_start[node] : self._node_start[node + 1]]
        if not len(here):
            return
        rows, shift = self._row[here], self._shift[here]
        self._output[rows] += shift
        self._losses[rows] = losses(self._output[rows], self._data.y[rows], self._data.is_regression)
        lengths = self._row_start[rows + 1] - self._row_start[rows]
        touched = runs(self._row_start[rows], lengths)
        offset = self._tree.position[node] - self._tree.position[self._node[touched]]
        above = (offset >= 0) & (offset < self._tree.size[self._node[touched]])
        self._shift[touched] -= shift.repeat(lengths, axis=0) * above[:, None]
        self._rework(touched)

    def _rework(self, visits: np.ndarray) -> None:
        row = self._row[visits]
        if_cut = losses(self._output[row] + self._shift[visits], self._data.y[row], self._data.is_regression)
        saved = self._losses[row] - if_cut
        self.by_node += np.bincount(self._node[visits], saved - self._saved[visits], len(self.by_node))
        self._saved[visits] = saved

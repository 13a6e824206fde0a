"""What every cut would save on the validation rows, kept up to date as cuts are made."""

import numpy as np

from core.arrays import Floats, Ints, runs, starts_of, sum_by
from core.data.dataset import Dataset
from core.trees.routing import Visits, at_root, descend, joined, loss_weights, losses
from core.trees.tree import Tree


class Savings:
    """`by_node`, (nodes,), is the loss that making each node a leaf would save.

    A row with a missing value ends in several leaves, so a cut can change what another would save even when
    neither is above the other. Hence the books are kept for each visit of a row to an internal node, and a
    cut reworks the visits of the rows that it touches.
    """

    def __init__(self, tree: Tree, data: Dataset) -> None:
        self._tree, self._data, self._weights = tree, data, loss_weights(tree, data)
        visits, as_leaf, as_subtree = _contributions(tree, data)
        self._output = as_subtree[: len(data)].copy()  # the first visits are those to the root
        self._losses = self._losses_of(self._output, np.arange(len(data)))

        to_splits = np.flatnonzero(~tree.is_leaf[visits.node])
        self._row, self._node = visits.row[to_splits], visits.node[to_splits]
        self._shift = (as_leaf - as_subtree)[to_splits]  # how a cut there would move the row's output
        self._visits_of_row = _Index(self._row, len(data))
        self._visits_to_node = _Index(self._node, len(tree.feature))
        self._saved = np.zeros(len(to_splits))
        self.by_node = np.zeros(len(tree.feature))
        self._rework(np.arange(len(to_splits)))

    @property
    def loss(self) -> float:
        return float(self._losses.sum())

    def cut(self, node: int) -> None:
        if not self._visits_to_node.counts[node]:
            return
        here = self._visits_to_node.find(np.array([node]))
        rows, shift = self._row[here], self._shift[here]
        self._output[rows] += shift
        self._losses[rows] = self._losses_of(self._output[rows], rows)

        touched = self._visits_of_row.find(rows)
        moved_by = shift.repeat(self._visits_of_row.counts[rows], axis=0)
        # A cut higher up now has that much less to change.
        is_above = self._tree.contains(self._node[touched], node)
        self._shift[touched] -= moved_by * is_above[:, None]
        self._rework(touched)

    def _rework(self, visits: Ints) -> None:
        row = self._row[visits]
        saved = self._losses[row] - self._losses_of(self._output[row] + self._shift[visits], row)
        self.by_node += np.bincount(self._node[visits], saved - self._saved[visits], len(self.by_node))
        self._saved[visits] = saved

    def _losses_of(self, output: Floats, rows: Ints) -> Floats:
        own = losses(output, self._data.y[rows], self._data.is_regression, self._tree.costs)
        return np.asarray(own * self._weights[rows])


def _contributions(tree: Tree, data: Dataset) -> tuple[Visits, Floats, Floats]:
    """Every visit, and what it adds to its row's output with its node as a leaf and as it is: (visits, J)."""
    levels, sources = [at_root(len(data))], []
    while len(levels[-1].row):
        source, below = descend(tree, data.X, levels[-1], tree.weight)
        levels.append(below)
        sources.append(source)
    as_leaf = [level.weight[:, None] * tree.output[level.node] for level in levels]
    as_subtree = [part.copy() for part in as_leaf]
    for depth, source in reversed(list(enumerate(sources))):
        from_children = sum_by(source, as_subtree[depth + 1], len(as_subtree[depth]))
        as_subtree[depth][source] = from_children[source]
    return joined(levels), np.concatenate(as_leaf), np.concatenate(as_subtree)


class _Index:
    """Finds the places at which an array of whole numbers under `size` has given values."""

    def __init__(self, values: Ints, size: int) -> None:
        self._order = np.argsort(values, kind="stable")
        self.counts = np.bincount(values, minlength=size)
        self._starts = starts_of(self.counts)

    def find(self, values: Ints) -> Ints:
        return self._order[runs(self._starts[values], self.counts[values])]

"""What every cut would save on the validation rows, kept up to date as cuts are made."""

import numpy as np

from core.arrays import Floats, Ints, runs, starts_of, sum_by
from core.data.dataset import Dataset
from core.trees.routing import Visits, all_visits, at_root, descend, joined, loss_function, predict
from core.trees.tree import Tree

_CELLS_AT_ONCE = 1_000_000  # visits × classes


class Savings:
    """`by_node`, (nodes,), is the loss that making each node a leaf would save.

    A row with a missing value ends in several leaves, so a cut can change what another would save even when
    neither is above the other. Hence the books are kept for each visit of a row to an internal node, and a
    cut reworks the visits of the rows that it touches.
    """

    def __init__(self, tree: Tree, data: Dataset) -> None:
        self._tree, self._losses_of = tree, loss_function(tree, data)
        self._output = predict(tree, data.X)
        self._losses = self._losses_of(self._output, np.arange(len(data)))

        visits = all_visits(tree, data.X)
        is_divided = np.bincount(visits.row, visits.weight < 1, len(data)) > 0
        whole, divided = visits.pick(~is_divided[visits.row]), np.flatnonzero(is_divided)
        whole = whole.pick(~tree.is_leaf[whole.node])
        parts, as_leaf, as_subtree = _contributions(tree, data.take(divided))
        to_splits = ~tree.is_leaf[parts.node]
        # The visits of divided rows come first. Only they need to keep how a cut would move the row's output.
        self._shift = (as_leaf - as_subtree)[to_splits]
        self._row = np.concatenate([divided[parts.row[to_splits]], whole.row])
        self._node = np.concatenate([parts.node[to_splits], whole.node])
        self._visits_of_row = _Index(self._row, len(data))
        self._visits_to_node = _Index(self._node, len(tree.feature))
        self._saved = np.zeros(len(self._row))
        self.by_node = np.zeros(len(tree.feature))
        self._rework(np.arange(len(self._row)))

    @property
    def loss(self) -> float:
        return float(self._losses.sum())

    def cut(self, node: int) -> None:
        if not self._visits_to_node.counts[node]:
            return
        here = self._visits_to_node.find(np.array([node]))
        rows, parts = self._row[here], here[here < len(self._shift)]
        self._output[rows] = self._output_if_cut(here)
        self._losses[rows] = self._losses_of(self._output[rows], rows)

        if len(parts):
            touched = self._visits_of_row.find(self._row[parts])
            moved_by = self._shift[parts].repeat(self._visits_of_row.counts[self._row[parts]], axis=0)
            # A cut higher up now has that much less to change.
            is_above = self._tree.contains(self._node[touched], node)
            self._shift[touched] -= moved_by * is_above[:, None]
        self._rework(self._visits_of_row.find(rows))

    def _output_if_cut(self, visits: Ints) -> Floats:
        """Each visit's row's, with the visit's node as a leaf: (visits, J)."""
        output = self._tree.output[self._node[visits]]
        if len(self._shift):
            is_part = visits < len(self._shift)
            output[is_part] = self._output[self._row[visits[is_part]]] + self._shift[visits[is_part]]
        return np.asarray(output)

    def _rework(self, every: Ints) -> None:
        step = _CELLS_AT_ONCE // self._output.shape[1]
        for first in range(0, len(every), step):
            visits = every[first : first + step]
            row = self._row[visits]
            saved = self._losses[row] - self._losses_of(self._output_if_cut(visits), row)
            self.by_node += np.bincount(self._node[visits], saved - self._saved[visits], len(self.by_node))
            self._saved[visits] = saved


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

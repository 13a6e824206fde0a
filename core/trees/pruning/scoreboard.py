"""Keeping score on some rows while a tree is cut back, without sending them down it again."""

from dataclasses import dataclass

import numpy as np

from core.arrays import TIE, Floats, Ints, sum_by
from core.data.dataset import Dataset
from core.trees.pruning.record import Pruning, Step, apply, draft
from core.trees.routing import Visits, endings, loss_function, score_from, score_of
from core.trees.tree import Tree


def loss_tolerance(tree: Tree) -> float:
    """How close two total losses must be to tie."""
    if tree.costs is not None:
        return TIE * float(tree.costs.matrix.max())
    if tree.is_regression:
        return TIE * float(tree.impurity[0])
    return TIE if tree.weighing else 0.5


class Scoreboard:
    """The rows' endings are kept in the full tree's pre-order, so those under a node are one slice.

    An ending has a `_place` in that order, a `_row`, a `_weight`, and the `_part` that it adds to the row's
    output. `row_losses` is (rows,), and `loss` their sum.
    """

    def __init__(self, tree: Tree, data: Dataset) -> None:
        self._full, self._data, self._losses_of = tree, data, loss_function(tree, data)
        ended = endings(tree, data.X)
        self._place, self._row, self._weight, self._part = self._sorted(ended, tree)
        self._output = sum_by(self._row, self._part, len(data))
        self.row_losses = self._losses_of(self._output, slice(None))
        self.loss = float(self.row_losses.sum())

    @property
    def score(self) -> float:
        """Accuracy, or mean squared error."""
        if self._full.costs is None and self._full.weighing is None:
            return score_from(self.loss, self._data)
        return score_of(self._output, self._data, self._full.costs)

    def loss_if_cut(self, node: int) -> float:
        span = self._under(node)
        rows, _, after = self._with(span, self._row[span], self._as_leaf(span, node, self._full))
        return self.loss + float((after - self.row_losses[rows]).sum())

    def follow(self, step: Step, tree: Tree) -> None:
        """Take in a step. `tree` is the tree after it, or for cuts alone any tree before it."""
        for node in step.nodes:
            span = self._under(node)
            if span.start == span.stop:
                continue  # no row comes this way
            if step.action == "cut":
                part = self._as_leaf(span, node, tree)
                self._update(span, self._row[span], part)
                self._part[span] = part
            elif step.action == "raise":
                self._reroute(span, node, tree)

    def _sorted(self, ended: Visits, tree: Tree) -> tuple[Ints, Ints, Floats, Floats]:
        row, node, weight = ended.pick(np.argsort(self._full.position[ended.node]))
        return self._full.position[node], row, weight, weight[:, None] * tree.output[node]

    def _under(self, node: int) -> slice:
        start = self._full.position[node]
        return slice(*np.searchsorted(self._place, [start, start + self._full.size[node]]))

    def _as_leaf(self, span: slice, node: int, tree: Tree) -> Floats:
        return np.asarray(self._weight[span, None] * tree.output[node])

    def _with(self, span: slice, row: Ints, part: Floats) -> tuple[Ints, Floats, Floats]:
        """The rows, their outputs and their losses, if these parts took the place of the span's."""
        if len(self._row) == len(self._data) and len(row) == span.stop - span.start:
            rows, output = row, part  # no row is divided, so its one part is its output
        else:
            rows, index = np.unique(np.concatenate([self._row[span], row]), return_inverse=True)
            output = self._output[rows] + sum_by(index, np.concatenate([-self._part[span], part]), len(rows))
        return rows, output, self._losses_of(output, rows)

    def _update(self, span: slice, row: Ints, part: Floats) -> None:
        rows, output, after = self._with(span, row, part)
        self._output[rows], self.row_losses[rows] = output, after
        self.loss = float(self.row_losses.sum())

    def _reroute(self, span: slice, node: int, tree: Tree) -> None:
        start = Visits(self._row[span], np.full(len(self._row[span]), node), self._weight[span])
        place, row, weight, part = self._sorted(endings(tree, self._data.X, start), tree)
        self._update(span, row, part)
        self._place, self._row = _spliced(self._place, span, place), _spliced(self._row, span, row)
        self._weight, self._part = _spliced(self._weight, span, weight), _spliced(self._part, span, part)


def _spliced(old: np.ndarray, span: slice, new: np.ndarray) -> np.ndarray:
    return np.concatenate([old[: span.start], new, old[span.stop :]])


@dataclass(frozen=True, eq=False)
class History:
    """The full tree and the tree after each step: (steps + 1,).

    For each set of rows, `scores` has the accuracy or mean squared error, and `losses` the total loss.
    """

    nodes: Ints
    scores: tuple[Floats, ...]
    losses: tuple[Floats, ...]


def history(pruning: Pruning, *row_sets: Dataset) -> History:
    full, tree = pruning.full, draft(pruning.full)
    boards = [Scoreboard(full, rows) for rows in row_sets]
    alive = np.ones(full.nodes, dtype=bool)  # by place in the full tree's pre-order
    nodes = [full.nodes]
    scores, totals = [[board.score for board in boards]], [[board.loss for board in boards]]
    for step in pruning.steps:
        apply(step, tree)
        for node in step.nodes if step.action != "keep" else ():
            below = slice(full.position[node] + 1, full.position[node] + full.size[node])
            alive[below] = False
            if step.graft:
                alive[full.position[step.graft.nodes]] = True
        for board in boards:
            board.follow(step, tree)
        nodes.append(int(np.count_nonzero(alive)))
        scores.append([board.score for board in boards])
        totals.append([board.loss for board in boards])
    return History(np.array(nodes), tuple(np.transpose(scores)), tuple(np.transpose(totals)))

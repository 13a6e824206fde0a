"""C4.5's error-based pruning: judge each subtree by a pessimistic estimate from the training rows alone.

From Quinlan (1993, chapter 4), with the constants of Weka's J48.
"""

from functools import partial
from statistics import NormalDist
from typing import Any

import numpy as np

from core.arrays import Floats
from core.data.dataset import Dataset
from core.errors import InputError
from core.trees.c45 import SMALL
from core.trees.criteria import ENTROPY, ImpurityMeasure
from core.trees.frontier import summarise
from core.trees.pruning.record import Estimates, Graft, Pruning, Step, apply, draft
from core.trees.routing import Visits, all_visits, at_root, endings, joined
from core.trees.tree import Tree

CONFIDENCE = 0.25
SLACK = 0.1  # a simpler tree wins unless it is worse by more than this many errors


def z_score(confidence: float) -> float:
    return NormalDist().inv_cdf(1 - confidence)


def upper_limit(f: Any, n: Any, z: float) -> Any:
    """Wilson's, on the errors of n rows with an error rate of f. They may be numbers or arrays."""
    spread = z * np.sqrt(f * (1 - f) / n + z**2 / (4 * n**2))
    return n * (f + z**2 / (2 * n) + spread) / (1 + z**2 / n)


def estimated_errors(weight: Floats, errors: Floats, confidence: float = CONFIDENCE) -> Floats:
    """The upper confidence limit on the errors of leaves with these weights and training errors."""
    n, z = np.maximum(weight, SMALL), z_score(confidence)
    none_seen = n * (1 - confidence ** (1 / n))
    e = np.maximum(errors, 1)
    f = np.minimum((e + 0.5) / n, 1)
    extra = np.where(e + 0.5 >= n, np.maximum(n - e, 0), upper_limit(f, n, z) - e)
    # The normal approximation fails under one error, so C4.5 draws a line from the exact value at none.
    extra = np.where(errors < 1, none_seen + errors * (extra - none_seen), extra)
    return np.where(weight < SMALL, 0, errors + extra)


def _of_counts(counts: Floats, confidence: float) -> Floats:
    """The same from the classes' weights: (..., classes) -> (...)."""
    weight = counts.sum(axis=-1)
    return estimated_errors(weight, weight - counts.max(axis=-1), confidence)


def estimated_savings(tree: Tree, confidence: float = CONFIDENCE) -> Floats:
    """How many fewer errors are expected of each node as a leaf than of its subtree: (nodes,)."""

    ending, below_root = tree.counts.copy(), tree.preorder[1:]  # rows end in leaves, or for want of a branch
    np.subtract.at(ending, tree.parent[below_root], tree.counts[below_root])
    as_subtree = tree.subtree_sum(_of_counts(np.maximum(ending, 0), confidence))
    return as_subtree - _of_counts(tree.counts, confidence)


def prune_by_estimate(
    tree: Tree,
    train: Dataset,
    confidence: float = CONFIDENCE,
    weights: Floats | None = None,
    measure: ImpurityMeasure = ENTROPY,
) -> Pruning:
    """`weights` are those that grew the tree. `measure` gives the impurity of nodes that take in new rows."""
    if train.is_regression:
        raise InputError("Error-based pruning counts wrong classes, and this target is a number.")
    start = at_root(len(train))
    if weights is not None:
        start = start._replace(weight=weights).pick(weights > 0)
    steps = _Pruner(tree, train, confidence, measure, start).run()
    return Pruning(tree, tuple(steps), len(steps))


class _Pruner:
    def __init__(
        self, tree: Tree, train: Dataset, confidence: float, measure: ImpurityMeasure, start: Visits
    ) -> None:
        self.tree, self.train, self.measure = draft(tree), train, measure
        self._estimate = partial(_of_counts, confidence=confidence)
        self.is_complete = not np.isnan(train.X).any()
        self.rows: dict[int, Visits] = {}
        self._remember(all_visits(tree, train.X, start))
        self.as_leaf = self._estimate(tree.counts)
        self.as_subtree = self.as_leaf.copy()

    def run(self) -> list[Step]:
        steps, stack = [], [(0, False)]
        while stack:
            node, children_done = stack.pop()
            if not self.tree.branches[node]:
                self.as_subtree[node] = self.as_leaf[node]
            elif not children_done:
                stack += [(node, True), *((child, False) for child in reversed(self.tree.children(node)))]
            else:
                step = self._decide(node)
                steps.append(step)
                apply(step, self.tree)
                if step.action != "keep":
                    stack.append((node, False))  # a raised subtree is pruned afresh
        return steps

    def _decide(self, node: int) -> Step:
        children = np.array(self.tree.children(node))
        weight = self.tree.weight[children]
        heaviest = int(children[weight >= weight.max() - SMALL][-1])
        leaf, subtree = self.as_leaf[node], self.as_subtree[children].sum() + self._stranded(node)[1]
        raised = self._if_raised(node, heaviest) if self.tree.branches[heaviest] else leaf
        counts = self._counts(node)
        figures = Estimates(*map(float, (counts.sum(), counts.sum() - counts.max(), leaf, subtree, raised)))
        self.as_subtree[node] = subtree
        if leaf <= min(subtree, raised) + SLACK + SMALL:
            return Step((node,), "cut", figures)
        if raised <= subtree + SLACK + SMALL:
            return Step((node,), "raise", figures, self._graft(node, heaviest))
        return Step((node,), "keep", figures)

    def _if_raised(self, node: int, child: int) -> float:
        """The estimate with all of the node's rows sent through this child."""
        if not self.is_complete:
            _, counts = self._endings(self.rows[node], child)
            return float(self._estimate(counts).sum())
        # Without fractions the child's own rows end where they did, so only the others need sending.
        others = [
            self.rows[other] for other in self.tree.children(node) if other != child and other in self.rows
        ]
        nodes, counts = self._endings(joined([at_root(0), *others]), child)
        had = np.array([self._stranded(end)[0] for end in nodes]).reshape(counts.shape)
        added = self._estimate(had + counts) - self._estimate(had)
        return float(self.as_subtree[child] + added.sum())

    def _endings(self, rows: Visits, node: int) -> tuple[np.ndarray, Floats]:
        ended = endings(
            self.tree, self.train.X, rows._replace(node=np.full(len(rows.row), node)), retrain=True
        )
        nodes, index = np.unique(ended.node, return_inverse=True)
        summary = summarise(self.train, ended._replace(node=index), len(nodes), self.measure)
        return nodes, summary.output * summary.weight[:, None]

    def _graft(self, node: int, child: int) -> Graft:
        parents, nodes = [node], [child]
        for above in nodes:
            nodes += self.tree.children(above)
            parents += [above] * self.tree.branches[above]
        rows = self.rows[node]
        visits = all_visits(self.tree, self.train.X, rows._replace(node=np.full(len(rows.row), child)), True)
        index = np.zeros(len(self.tree.feature), dtype=np.intp)
        index[nodes] = np.arange(len(nodes))
        summary = summarise(self.train, visits._replace(node=index[visits.node]), len(nodes), self.measure)
        for empty in np.flatnonzero(summary.weight == 0):
            summary.output[empty] = summary.output[index[parents[empty]]]
        for stale in nodes:
            self.rows.pop(stale, None)
        self._remember(visits)
        grafted = np.array([node, *nodes[1:]])
        self.as_leaf[grafted] = self._estimate(summary.output * summary.weight[:, None])
        return Graft(child, grafted, summary.weight, summary.output, summary.impurity)

    def _remember(self, visits: Visits) -> None:
        order = np.argsort(visits.node, kind="stable")
        nodes, starts = np.unique(visits.node[order], return_index=True)
        for node, own in zip(nodes.tolist(), np.split(order, starts[1:]), strict=True):
            self.rows[node] = visits.pick(own)

    def _counts(self, node: int | slice) -> Floats:
        return np.asarray(self.tree.output[node] * np.asarray(self.tree.weight[node])[..., None])

    def _stranded(self, node: int) -> tuple[Floats, float]:
        """The class weights that end at a node, as in a leaf or for want of a branch, and their estimate."""
        children = self.tree.children(node)
        passed_on = self._counts(slice(children.start, children.stop)).sum(axis=0)
        counts = np.maximum(self._counts(node) - passed_on, 0)
        return counts, float(self._estimate(counts)) if counts.sum() > SMALL else 0.0

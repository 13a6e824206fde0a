"""A finished tree beside some rows, and our search run again at each of its nodes."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.arrays import Bools, Floats, Ints
from core.data.dataset import Dataset
from core.explain.growth import Explanation, division_working, explain_node
from core.explain.rules import split_text
from core.notation import count, decimal
from core.trees.inspection import Division, Group, Inspection, divide
from core.trees.routing import all_visits, at_root, predict, weights_at
from core.trees.settings import TreeSettings
from core.trees.tree import Split, Tree

_SAME = 1e-7  # of the node's impurity: scores this close differ by rounding


@dataclass(frozen=True, eq=False)
class FittedTree:
    """
    data, weights: the rows that grew it, as far as is known. weights: (rows,).
    settings: the nearest to those that grew it, or None if our search cannot stand in for its own.
    gaps_left: (nodes,). If given, a missing value takes one branch, as in scikit-learn, and not all of them.
    handicap: why it may pass over the best split, as the end of a sentence.
    """

    tree: Tree
    data: Dataset
    weights: Floats
    settings: TreeSettings | None
    gaps_left: Bools | None = None
    handicap: str = ""
    notes: tuple[str, ...] = ()

    def goes_left(self, nodes: Ints | int, values: Floats) -> Bools:
        assert self.gaps_left is not None
        return np.where(np.isnan(values), self.gaps_left[nodes], values <= self.tree.threshold[nodes])

    def leaves(self, X: Floats) -> Ints:
        """Where each row ends, when gaps take one branch: (rows,)."""
        tree, node = self.tree, np.zeros(len(X), dtype=np.intp)
        while len(moving := np.flatnonzero(~tree.is_leaf[node])):
            here = node[moving]
            node[moving] = tree.first_child[here] + ~self.goes_left(here, X[moving, tree.feature[here]])
        return node

    def outputs(self, X: Floats) -> Floats:
        """Class probabilities, (rows, classes), or numbers, (rows, 1)."""
        return predict(self.tree, X) if self.gaps_left is None else self.tree.output[self.leaves(X)]

    def trail(self, x: Floats) -> list[int]:
        """The nodes that one row passes."""
        if self.gaps_left is None:
            return list(map(int, all_visits(self.tree, x[None], at_root(1)).node))
        return self.tree.lineage(self.leaves(x[None])[0])

    def weights_at(self, node: int) -> Floats:
        if self.gaps_left is None:
            return self.weights * weights_at(self.tree, self.data.X, node)
        ahead = self.tree.position[self._ends] - self.tree.position[node]
        return np.asarray(self.weights * ((ahead >= 0) & (ahead < self.tree.size[node])))

    @cached_property
    def _ends(self) -> Ints:
        return self.leaves(self.data.X)


@dataclass(frozen=True)
class ScoredSplit:
    text: str
    score: float
    feature: int
    is_taken: bool = False


@dataclass(frozen=True)
class NodeStudy:
    """`splits` has each feature's best and the one that the tree took, best first."""

    explanation: Explanation
    splits: tuple[ScoredSplit, ...] = ()


def study_node(fitted: FittedTree, node: int) -> NodeStudy:
    tree, settings, split = fitted.tree, fitted.settings, fitted.tree.split(node)
    weights = fitted.weights_at(node)
    if settings is None or (tree.weight[node] and not weights.any()):
        why = "" if settings is None else " None of the rows given comes this way."
        what = f"splits on {split_text(split, tree.features[split.feature])}" if split else "is a leaf"
        return NodeStudy(Explanation(f"This node of {count(tree.weight[node], 'row')} {what}.{why}"))
    inspection = Inspection(fitted.data, settings, weights)
    is_as_trained = _is_as_trained(tree, node, inspection)
    notes = () if is_as_trained else (_NOT_AS_TRAINED,)
    if split is None:
        leaf = explain_node(tree, node, inspection)
        return NodeStudy(replace(leaf, notes=(*leaf.notes, *notes)))
    division, rivals = _division(fitted, node, split, inspection.node), _rivals(fitted, inspection, weights)
    own = inspection.candidate(split.feature)
    score = division.score(settings.scoring, own.penalty if own else 0)
    gaps_left = None if fitted.gaps_left is None else bool(fitted.gaps_left[node])
    taken = ScoredSplit(_text(split, inspection.node, gaps_left), score, split.feature, is_taken=True)
    slack = _SAME * inspection.node.impurity(settings.scoring.measure)
    others = [each for each in rivals if each.feature != split.feature or abs(each.score - score) > slack]
    ranked = tuple(sorted([taken, *others], key=lambda each: -each.score - slack * each.is_taken))
    is_our_winner = fitted.gaps_left is None and [split] == [each.split for each in inspection.winners[:1]]
    if is_our_winner and not np.isnan(tree.gain[node]):
        return NodeStudy(explain_node(tree, node, inspection), ranked)
    sentence = _verdict(ranked, slack, inspection, fitted.handicap if is_as_trained else "")
    working = division_working(division, settings.scoring, own.penalty if own else 0)
    return NodeStudy(Explanation(sentence, tuple(working), notes), ranked)


_NOT_AS_TRAINED = (
    "It was trained on other rows or weights than these. The tree shows its own counts, "
    "and the arithmetic is of the rows given."
)


def _is_as_trained(tree: Tree, node: int, inspection: Inspection) -> bool:
    if not tree.weight[node]:
        return True
    impurity = inspection.node.impurity(inspection.settings.scoring.measure)
    is_as_mixed = np.isnan(tree.impurity[node]) or math.isclose(
        impurity, tree.impurity[node], rel_tol=1e-4, abs_tol=1e-6 * tree.impurity[0]
    )
    return bool(is_as_mixed) and math.isclose(inspection.node.weight, tree.weight[node], rel_tol=1e-6)


def _division(fitted: FittedTree, node: int, split: Split, rows: Group) -> Division:
    if fitted.gaps_left is None:
        return divide(rows, split)
    left = fitted.goes_left(node, rows.data.X[rows.rows, split.feature])
    return Division(split, rows, rows, (rows.where(left), rows.where(~left)))


def _rivals(fitted: FittedTree, inspection: Inspection, weights: Floats) -> list[ScoredSplit]:
    """Each feature's best split. Gaps that take one branch are tried on the left, and on the right."""
    rows, data = inspection.node, fitted.data
    if fitted.gaps_left is None or not np.isnan(data.X[rows.rows]).any():
        found = (each for each in inspection.candidates if each.is_eligible)
        return [ScoredSplit(_text(each.split, rows, None), each.score, each.split.feature) for each in found]
    here = data.take(rows.rows)
    far = 4 * np.abs(np.nan_to_num(here.X)).max(axis=0) + 4
    best: dict[int, ScoredSplit] = {}
    for gaps_left in (False, True):
        filled = replace(here, X=np.where(np.isnan(here.X), -far if gaps_left else far, here.X))
        for each in Inspection(filled, inspection.settings, weights[rows.rows]).candidates:
            split, feature = each.split, each.split.feature
            if abs(split.threshold or 0) > far[feature] / 4:
                split = Split(feature, math.inf)
            if feature not in best or each.score > best[feature].score:
                best[feature] = ScoredSplit(_text(split, rows, gaps_left), each.score, feature)
    return list(best.values())


def _text(split: Split, rows: Group, gaps_left: bool | None) -> str:
    column = rows.data.features[split.feature]
    if split.threshold == math.inf:
        return f"{column.name}: known or missing"
    has_gaps = gaps_left is not None and np.isnan(rows.data.X[rows.rows, split.feature]).any()
    return split_text(split, column) + (f" (gaps go {'left' if gaps_left else 'right'})" if has_gaps else "")


def _verdict(ranked: tuple[ScoredSplit, ...], slack: float, inspection: Inspection, handicap: str) -> str:
    taken, best = next(each for each in ranked if each.is_taken), ranked[0]
    rows, score_name = count(inspection.node.weight, "row"), inspection.settings.scoring.score_name
    theirs = f"Your tree splits {rows} on {taken.text}: the {score_name} is {decimal(taken.score)}"
    if best is not taken:
        why = f" {handicap[0].upper()}{handicap[1:]}." if handicap else ""
        return f"{theirs}. Our search would take {best.text}, at {decimal(best.score)}.{why}"
    if len(ranked) > 1 and ranked[1].score >= taken.score - slack:
        return f"{theirs}. No split does better, and {ranked[1].text} ties."
    return f"{theirs}. No split in our search does better."

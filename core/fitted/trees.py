"""A finished tree beside some rows, and our search run again at each of its nodes."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Protocol

import numpy as np

from core.arrays import Bools, Floats, Ints
from core.data.dataset import Dataset
from core.explain.growth import Explanation, division_working, explain_node, leaf_sentence
from core.explain.impurity import gain_working
from core.explain.rules import size_text, split_text
from core.notation import decimal, worked
from core.trees.inspection import Division, Group, Inspection, divide
from core.trees.routing import all_visits, at_root, predict, weights_at
from core.trees.settings import TreeSettings
from core.trees.tree import Split, Tree

NEWTON_LEAVES = "A leaf's value is a Newton step on its residuals."
_SAME = 1e-7  # of the node's impurity: scores this close differ by rounding


class Limits(Protocol):
    """Gives the reasons that a tree from elsewhere has not kept, as the ends of sentences."""

    def why_not(self, rival: Division) -> str: ...
    def why_leaf(self, node: int, best: float | None) -> str: ...


@dataclass(frozen=True, eq=False)
class FittedTree:
    """
    data, weights: the rows that grew it, as far as is known. weights: (rows,).
    settings: the nearest to those that grew it, or None if our search cannot stand in for its own.
    gaps_left: (nodes,). If given, a missing value takes one branch, as in scikit-learn, and not all of them.
    handicap: why it may pass over the best split, as the end of a sentence.
    measure: what the tree's own impurities are called.
    """

    tree: Tree
    data: Dataset
    weights: Floats
    settings: TreeSettings | None
    gaps_left: Bools | None = None
    handicap: str = ""
    notes: tuple[str, ...] = ()
    limits: Limits | None = None
    measure: str = ""

    def renamed(self, names: Mapping[str, str]) -> "FittedTree":
        features = tuple(replace(each, name=names.get(each.name, each.name)) for each in self.tree.features)
        if features == self.tree.features:
            return self
        return replace(
            self, tree=replace(self.tree, features=features), data=replace(self.data, features=features)
        )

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

    @cached_property
    def is_as_trained(self) -> Bools:
        """Which nodes these rows and weights fill as those of training did: (nodes,)."""
        tree = self.tree
        if self.gaps_left is None:  # our own trees keep their rows
            return np.ones(len(tree.weight), dtype=bool)
        filled = tree.subtree_sum(np.bincount(self._ends, self.weights, len(tree.weight)).astype(np.float64))
        return np.isclose(filled, tree.weight, rtol=1e-6, atol=0)


@dataclass(frozen=True)
class ScoredSplit:
    text: str
    score: float
    split: Split
    gaps_left: bool | None = None
    is_taken: bool = False


@dataclass(frozen=True)
class NodeStudy:
    """`splits` has each feature's best and the one that the tree took, best first."""

    explanation: Explanation
    splits: tuple[ScoredSplit, ...] = ()


_NOT_AS_TRAINED = (
    "The rows and weights given do not reproduce this node, so these are the tree's own figures."
)


def study_node(fitted: FittedTree, node: int) -> NodeStudy:
    tree, settings, split = fitted.tree, fitted.settings, fitted.tree.split(node)
    if settings is None:
        return _own_account(fitted, node)
    if not fitted.is_as_trained[[node, *tree.children(node)]].all():
        return _own_account(fitted, node, (_NOT_AS_TRAINED,))
    weights = fitted.weights_at(node)
    inspection = Inspection(fitted.data, settings, weights)
    if not _is_as_mixed(tree, node, inspection.node, settings):
        return _own_account(fitted, node, (_NOT_AS_TRAINED,))
    rivals = _rivals(fitted, inspection, weights)
    if split is None:
        return NodeStudy(_leaf(fitted, node, inspection, rivals))
    gaps_left = None if fitted.gaps_left is None else bool(fitted.gaps_left[node])
    division, own = _division(split, gaps_left, inspection.node), inspection.candidate(split.feature)
    sides = zip(tree.children(node), division.branches, strict=True) if fitted.limits else ()
    if not all(_is_as_mixed(tree, child, side, settings) for child, side in sides):
        return _own_account(fitted, node, (_NOT_AS_TRAINED,))
    score = division.score(settings.scoring, own.penalty if own else 0)
    taken = ScoredSplit(_text(split, inspection.node, gaps_left), score, split, is_taken=True)
    slack = _SAME * inspection.node.impurity(settings.scoring.measure)
    others = [
        each for each in rivals if each.split.feature != split.feature or abs(each.score - score) > slack
    ]
    ranked = tuple(sorted([taken, *others], key=lambda each: -each.score - slack * each.is_taken))
    is_our_winner = fitted.gaps_left is None and [split] == [each.split for each in inspection.winners[:1]]
    if is_our_winner and not np.isnan(tree.gain[node]):
        return NodeStudy(explain_node(tree, node, inspection), ranked)
    sentence = f"Your tree splits {size_text(tree, node)} on {taken.text}: "
    sentence += f"the {settings.scoring.score_name} is {decimal(score)}. "
    working = division_working(division, settings.scoring, own.penalty if own else 0)
    return NodeStudy(
        Explanation(sentence + _verdict(fitted, ranked, slack, inspection.node), tuple(working)), ranked
    )


def _own_account(fitted: FittedTree, node: int, notes: tuple[str, ...] = ()) -> NodeStudy:
    """From the figures that the tree has kept, where our search cannot stand in for its own."""
    tree, split = fitted.tree, fitted.tree.split(node)
    working = [worked(fitted.measure.capitalize(), value=tree.impurity[node])] if fitted.measure else []
    if split is None:
        reason = fitted.limits.why_leaf(node, None) if fitted.limits else ""
        if tree.is_regression and tree.weight[node]:
            working.insert(0, worked(tree.average, value=tree.output[node, 0]))
        return NodeStudy(Explanation(leaf_sentence(tree, node, reason), tuple(working), notes))
    test = _text(split, Group.of(fitted.data, np.zeros(len(fitted.data))), None)
    sentence = f"Your tree splits {size_text(tree, node)} on {test}"
    if working:
        children = list(tree.children(node))
        working.append(gain_working(tree.impurity[node], tree.weight[children], tree.impurity[children]))
        sentence += f": it takes {decimal(working[1].value)} off their {fitted.measure}"
    return NodeStudy(Explanation(f"{sentence}.", tuple(working), notes))


def _leaf(fitted: FittedTree, node: int, inspection: Inspection, rivals: list[ScoredSplit]) -> Explanation:
    tree, rows = fitted.tree, inspection.node
    leaf = explain_node(tree, node, inspection)
    if fitted.limits:
        reason = fitted.limits.why_leaf(node, max((each.score for each in rivals), default=-math.inf))
        leaf = replace(leaf, sentence=leaf_sentence(tree, node, reason))
        theirs = [rows.mean] if tree.is_regression else rows.counts / rows.weight
        if tree.average == "mean" and not np.allclose(theirs, tree.output[node], rtol=1e-6):
            held = f"{leaf.sentence} monotonic_cst holds its answer away from that of its own rows."
            return replace(leaf, sentence=held, notes=())
    if tree.average == "mean":
        return leaf
    return replace(leaf, working=(worked(tree.average, value=tree.output[node, 0]),))


def _is_as_mixed(tree: Tree, node: int, rows: Group, settings: TreeSettings) -> bool:
    """The right rows may come with other targets."""
    if not tree.weight[node] or np.isnan(tree.impurity[node]):
        return True
    impurity = rows.impurity(settings.scoring.measure)
    return math.isclose(impurity, tree.impurity[node], rel_tol=1e-4, abs_tol=1e-6 * tree.impurity[0])


def _division(split: Split, gaps_left: bool | None, rows: Group) -> Division:
    if gaps_left is None:
        return divide(rows, split)
    values = rows.data.X[rows.rows, split.feature]
    left = np.where(np.isnan(values), gaps_left, values <= split.threshold)
    return Division(split, rows, rows, (rows.where(left), rows.where(~left)))


def _rivals(fitted: FittedTree, inspection: Inspection, weights: Floats) -> list[ScoredSplit]:
    """Each feature's best split. Gaps that take one branch are tried on the left, and on the right."""
    rows, data = inspection.node, fitted.data
    if fitted.gaps_left is None or not np.isnan(data.X[rows.rows]).any():
        found = (each for each in inspection.candidates if each.is_eligible)
        return [ScoredSplit(_text(each.split, rows, None), each.score, each.split) for each in found]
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
                left = gaps_left and split.threshold != math.inf
                best[feature] = ScoredSplit(_text(split, rows, left), each.score, split, left)
    return list(best.values())


def _text(split: Split, rows: Group, gaps_left: bool | None) -> str:
    column = rows.data.features[split.feature]
    if split.threshold == math.inf:
        return f"{column.name}: known or missing"
    has_gaps = gaps_left is not None and np.isnan(rows.data.X[rows.rows, split.feature]).any()
    return split_text(split, column) + (f" (gaps go {'left' if gaps_left else 'right'})" if has_gaps else "")


def _verdict(fitted: FittedTree, ranked: tuple[ScoredSplit, ...], slack: float, rows: Group) -> str:
    best = ranked[0]
    if not best.is_taken:
        rival = _division(best.split, best.gaps_left, rows)
        if why := fitted.limits.why_not(rival) if fitted.limits else fitted.handicap:
            return f"{best.text} would score {decimal(best.score)}, but {why}."
        return f"Our search would take {best.text}, at {decimal(best.score)}."
    if len(ranked) > 1 and ranked[1].score >= best.score - slack:
        return f"No split does better, and {ranked[1].text} ties."
    return "No split in our search does better."

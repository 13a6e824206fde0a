"""Our search run again at a node of a fitted tree, and what to say of the split that it took."""

import math
from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Floats
from core.explain.growth import Explanation, division_working, explain_node, leaf_sentence
from core.explain.impurity import gain_working
from core.explain.rules import size_text, split_text
from core.notation import decimal, worked
from core.trees.fitted import FittedTree
from core.trees.inspection import Division, Group, Inspection, divide
from core.trees.settings import TreeSettings
from core.trees.tree import Split, Tree
from lessons.kit.cache import remembered

_SAME = 1e-7  # of the node's impurity: scores this close differ by rounding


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


@remembered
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
    gaps = f" (gaps go {'left' if gaps_left else 'right'})" if has_gaps else ""
    return split_text(split, rows.data.features) + gaps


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

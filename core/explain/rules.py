"""A tree's tests in words: branches, conditions and if-then rules."""

from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise

import numpy as np

from core.data.dataset import Column
from core.notation import count, decimal, listing
from core.trees.tree import Split, Tree

_MIRRORED = str.maketrans(">≥", "<≤")


def threshold_text(threshold: float, exact: bool = False) -> str:
    """A threshold in full. Unless `exact`, one of more than ten digits is shortened, and marked so."""
    short = f"{threshold:.10g}"
    if float(short) == threshold:
        return short
    return repr(threshold) if exact or abs(threshold) >= 1e5 else f"≈{threshold:.6g}"


def _comparison(split: Split, exact: bool) -> tuple[str, str, str]:
    """The signs of a threshold's two branches, and the number that they compare with."""
    assert split.threshold is not None
    if split.is_strict:
        typed = float(np.nextafter(split.threshold, np.inf)) + 0.0  # adding 0 turns −0 into 0
        return "<", ">=" if exact else "≥", threshold_text(typed, exact)
    return "<=" if exact else "≤", ">", threshold_text(split.threshold, exact)


def branch_texts(split: Split, column: Column, exact: bool = False) -> list[str]:
    """What each branch is labelled: "<= 2.45", "sunny", "sunny, rain"."""
    if split.threshold is not None:
        below, above, value = _comparison(split, exact)
        return [f"{below} {value}", f"{above} {value}"]
    return [", ".join(column.text(category) for category in group) for group in split.groups]


def branch_condition(column: Column, branch: str) -> str:
    """A branch's label with its feature: "income ≤ 97.5", "outlook = sunny"."""
    return f"{column.name} {branch}" if column.is_numeric else f"{column.name} = {branch}"


def split_text(split: Split, features: Sequence[Column]) -> str:
    """A split by name: "outlook", "income ≤ 97.5", "outlook: overcast or not"."""
    column = features[split.feature]
    if split.threshold is not None:
        return f"{column.name} {branch_texts(split, column)[0]}"
    if all(len(group) == 1 for group in split.groups):
        return column.name
    smaller = min(split.groups, key=len)
    return f"{column.name}: {', '.join(column.text(category) for category in smaller)} or not"


def conditions(tree: Tree, node: int, exact: bool = False) -> list[str]:
    """What is true of the rows at a node, with one condition for each feature."""
    tests: dict[int, list[tuple[Split, int]]] = {}
    for parent, child in pairwise(tree.lineage(node)):
        split = tree.test(parent)
        tests.setdefault(split.feature, []).append((split, tree.branch(child)))
    texts = []
    for feature, taken in tests.items():
        column = tree.features[feature]
        if column.is_numeric:
            texts.append(_interval(column.name, taken, exact))
        else:
            allowed = set.intersection(*(set(split.groups[branch]) for split, branch in taken))
            texts.append(among_text(column, allowed))
    return texts


def among_text(column: Column, categories: Collection[int]) -> str:
    """ "outlook = sunny or rain"."""
    return (
        f"{column.name} = {listing([column.text(code) for code in sorted(categories)] or ['nothing'], 'or')}"
    )


def _interval(name: str, taken: list[tuple[Split, int]], exact: bool) -> str:
    """The tightest bounds of some thresholds, each with the branch that was taken."""
    by_value = sorted(taken, key=lambda test: test[0].threshold or 0)
    lows, highs = (
        [_comparison(split, exact) for split, branch in by_value if branch == side] for side in (1, 0)
    )
    if not highs:
        _, above, low = lows[-1]
        return f"{name} {above} {low}"
    below, _, high = highs[0]
    if not lows:
        return f"{name} {below} {high}"
    _, above, low = lows[-1]
    return f"{low} {above.translate(_MIRRORED)} {name} {below} {high}"


def prediction_text(tree: Tree, node: int) -> str:
    if tree.is_regression:
        return decimal(tree.output[node, 0], 2)
    return tree.target.text(tree.label[node])


def size_text(tree: Tree, node: int) -> str:
    """ "14 rows", or "6 rows of weight 14"."""
    weight = tree.weight[node]
    if tree.rows is None or decimal(weight, 2) == str(tree.rows[node]):
        return count(weight, "row")
    return f"{count(tree.rows[node], 'row')} of weight {decimal(weight, 2)}"


def contents_text(tree: Tree, node: int) -> str:
    """ "14 rows: 5 no, 9 yes", or "14 rows: mean 39.79"."""
    rows = size_text(tree, node)
    if not tree.weight[node]:
        return "no rows"
    if tree.is_regression:
        return f"{rows}: {tree.average} {prediction_text(tree, node)}"
    present = np.flatnonzero(tree.counts[node])
    return f"{rows}: " + ", ".join(
        f"{decimal(tree.counts[node, j], 2)} {tree.target.text(j)}" for j in present.tolist()
    )


def node_name(tree: Tree, node: int) -> str:
    """A node by its test and its nearest branch: "the humidity node under outlook = sunny"."""
    if node == 0:
        return "the root"
    parent = int(tree.parent[node])
    split = tree.test(parent)
    column = tree.features[split.feature]
    branch = branch_texts(split, column)[tree.branch(node)]
    what = "leaf" if tree.is_leaf[node] else f"{tree.features[tree.feature[node]].name} node"
    return f"the {what} under {branch_condition(column, branch)}"


def if_then(tests: Iterable[str], target: Column, answer: str) -> str:
    joined = " AND ".join(f"({test})" if " or " in test else test for test in tests)
    return f"IF {joined or 'anything'} THEN {target.name} = {answer}"


def rule(tree: Tree, node: int) -> str:
    return if_then(conditions(tree, node, exact=True), tree.target, prediction_text(tree, node))

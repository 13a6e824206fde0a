"""A tree's tests in words: branches, conditions and if-then rules."""

from collections.abc import Iterable, Sequence

import numpy as np

from core.data.dataset import Column
from core.notation import count, decimal, listing
from core.trees.rules.rule_set import Condition, path_conditions
from core.trees.tree import Split, Tree

_MIRRORED = str.maketrans(">≥", "<≤")


def threshold_text(threshold: float, exact: bool = False) -> str:
    """A threshold in full. Unless `exact`, one of more than ten digits is shortened, and marked so."""
    short = f"{threshold:.10g}"
    if float(short) == threshold:
        return short
    return repr(threshold) if exact or abs(threshold) >= 1e5 else f"≈{threshold:.6g}"


def _comparison(split: Split | Condition, exact: bool) -> tuple[str, str, str]:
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
    by_feature: dict[int, list[Condition]] = {}
    for condition in path_conditions(tree, node):
        by_feature.setdefault(condition.feature, []).append(condition)
    texts = []
    for bounds in by_feature.values():
        last, *lower = sorted(bounds, key=lambda each: each.is_above)
        text = condition_text(last, tree.features, exact)
        if lower:  # it is bounded on both sides
            _, above, low = _comparison(lower[0], exact)
            text = f"{low} {above.translate(_MIRRORED)} {text}"
        texts.append(text)
    return texts


def condition_text(condition: Condition, features: Sequence[Column], exact: bool = False) -> str:
    """ "income ≤ 97.5", "outlook = sunny or rain"."""
    column = features[condition.feature]
    if condition.threshold is None:
        names = [column.text(code) for code in sorted(condition.categories)]
        return f"{column.name} = {listing(names or ['nothing'], 'or')}"
    below, above, value = _comparison(condition, exact)
    return f"{column.name} {above if condition.is_above else below} {value}"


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

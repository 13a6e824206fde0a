"""A tree's tests in words: branches, conditions and if-then rules."""

from itertools import pairwise

import numpy as np

from core.data.dataset import Column
from core.explain.worked import count, decimal, listing
from core.trees.tree import Split, Tree


def threshold_text(threshold: float, exact: bool = False) -> str:
    """A threshold in full. Unless `exact`, one of more than ten digits is shortened, and marked so."""
    short = f"{threshold:.10g}"
    if float(short) == threshold:
        return short
    return repr(threshold) if exact or abs(threshold) >= 1e5 else f"≈{threshold:.6g}"


def branch_texts(split: Split, column: Column, exact: bool = False) -> list[str]:
    """What each branch is labelled: "<= 2.45", "sunny", "sunny, rain"."""
    if split.threshold is not None:
        return [f"{sign} {threshold_text(split.threshold, exact)}" for sign in ("<=" if exact else "≤", ">")]
    return [", ".join(column.text(category) for category in group) for group in split.groups]


def branch_condition(column: Column, branch: str) -> str:
    """A branch's label with its feature: "income ≤ 97.5", "outlook = sunny"."""
    return f"{column.name} {branch}" if column.is_numeric else f"{column.name} = {branch}"


def split_text(split: Split, column: Column) -> str:
    """A split by name: "outlook", "income ≤ 97.5", "outlook: overcast or not"."""
    if split.threshold is not None:
        return f"{column.name} ≤ {threshold_text(split.threshold)}"
    if all(len(group) == 1 for group in split.groups):
        return column.name
    smaller = min(split.groups, key=len)
    return f"{column.name}: {', '.join(column.text(category) for category in smaller)} or not"


def conditions(tree: Tree, node: int, exact: bool = False) -> list[str]:
    """What is true of the rows at a node, with one condition for each feature."""
    bounds: dict[int, list[float]] = {}
    allowed: dict[int, set[int]] = {}
    line = tree.lineage(node)
    for parent, child in pairwise(line):
        split, branch = tree.split(parent), child - tree.first_child[parent]
        assert split is not None
        if split.threshold is None:
            allowed[split.feature] = set(split.groups[branch]) & allowed.get(
                split.feature, set(split.groups[branch])
            )
        else:
            low, high = bounds.setdefault(split.feature, [-np.inf, np.inf])
            bounds[split.feature] = (
                [max(low, split.threshold), high] if branch else [low, min(high, split.threshold)]
            )
    texts = []
    for feature in dict.fromkeys(tree.feature[line[:-1]].tolist()):
        column = tree.features[feature]
        if feature in bounds:
            texts.append(_interval(column.name, bounds[feature][0], bounds[feature][1], exact))
        else:
            names = [column.text(code) for code in sorted(allowed[feature])] or ["nothing"]
            texts.append(f"{column.name} = {listing(names, 'or')}")
    return texts


def _interval(name: str, low: float, high: float, exact: bool) -> str:
    at_most = "<=" if exact else "≤"
    if low == -np.inf:
        return f"{name} {at_most} {threshold_text(high, exact)}"
    if high == np.inf:
        return f"{name} > {threshold_text(low, exact)}"
    return f"{threshold_text(low, exact)} < {name} {at_most} {threshold_text(high, exact)}"


def prediction_text(tree: Tree, node: int) -> str:
    if tree.is_regression:
        return decimal(tree.output[node, 0], 2)
    return tree.target.text(tree.label[node])


def contents_text(tree: Tree, node: int) -> str:
    """ "14 rows: 5 no, 9 yes", or "14 rows: mean 39.79"."""
    rows = count(tree.weight[node], "row")
    if not tree.weight[node]:
        return "no rows"
    if tree.is_regression:
        return f"{rows}: mean {prediction_text(tree, node)}"
    present = np.flatnonzero(tree.counts[node])
    return f"{rows}: " + ", ".join(
        f"{decimal(tree.counts[node, j], 2)} {tree.target.text(j)}" for j in present.tolist()
    )


def node_name(tree: Tree, node: int) -> str:
    """A node by its test and its nearest branch: "the humidity node under outlook = sunny"."""
    if node == 0:
        return "the root"
    parent = int(tree.parent[node])
    split = tree.split(parent)
    assert split is not None
    column = tree.features[split.feature]
    branch = branch_texts(split, column)[tree.branch(node)]
    what = "leaf" if tree.is_leaf[node] else f"{tree.features[tree.feature[node]].name} node"
    return f"the {what} under {branch_condition(column, branch)}"


def rule(tree: Tree, node: int) -> str:
    tests = " AND ".join(
        f"({text})" if " or " in text else text for text in conditions(tree, node, exact=True)
    )
    return f"IF {tests or 'anything'} THEN {tree.target.name} = {prediction_text(tree, node)}"

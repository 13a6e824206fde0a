"""A decision tree as a textbook prints it. This file is for reading, and needs nothing else in Splitwood.

`grow` is ID3 (Quinlan, 1986; Mitchell, 1997, table 3.1) with thresholds for numbers, and `prune` is
reduced-error pruning (Quinlan, 1987). The engine gives the same trees much faster, and the tests hold it to
that. It also takes missing values, weights and numeric targets, which are left out here.

>>> days = [(("sunny", 85), "no"), (("sunny", 70), "yes"), (("rain", 96), "yes"), (("sunny", 90), "no")]
>>> tree = grow(days)
>>> tree.test, predict(tree, ("sunny", 88))
(Test(feature=0, threshold=None), 'no')
>>> prune(tree, [(("sunny", 72), "no")])
Node(label='no', test=None, children={})
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from math import log2
from typing import Any

Features = tuple[Any, ...]  # a string is a category, and anything else a number
Rows = list[tuple[Features, str]]  # each with its class
Impurity = Callable[[Rows], float]


@dataclass(frozen=True)
class Test:
    """A branch for each category of a feature, or two on either side of a threshold."""

    feature: int
    threshold: float | None = None

    def branch(self, x: Features) -> str:
        if self.threshold is None:
            return str(x[self.feature])
        return "≤" if x[self.feature] <= self.threshold else ">"

    def split(self, rows: Rows) -> dict[str, Rows]:
        parts: dict[str, Rows] = {}
        for x, y in rows:
            parts.setdefault(self.branch(x), []).append((x, y))
        return parts


@dataclass(frozen=True)
class Node:
    """`label` is the commonest class of the training rows here. A leaf has no test."""

    label: str
    test: Test | None = None
    children: dict[str, "Node"] = field(default_factory=dict)


def shares(rows: Rows) -> list[float]:
    return [count / len(rows) for count in Counter(y for _, y in rows).values()]


def entropy(rows: Rows) -> float:
    return -sum(p * log2(p) for p in shares(rows))


def gini(rows: Rows) -> float:
    return 1 - sum(p * p for p in shares(rows))


def misclassification(rows: Rows) -> float:
    return 1 - max(shares(rows))


def gain(test: Test, rows: Rows, impurity: Impurity) -> float:
    parts = test.split(rows).values()
    return impurity(rows) - sum(len(part) / len(rows) * impurity(part) for part in parts)


def possible_tests(rows: Rows) -> Iterator[Test]:
    """Every test that would divide the rows: by feature, and then from the lowest threshold."""
    for feature, column in enumerate(zip(*(x for x, _ in rows), strict=True)):
        values = sorted(set(column))
        if not isinstance(values[0], str):
            yield from (Test(feature, (low + high) / 2) for low, high in pairwise(values))
        elif len(values) > 1:
            yield Test(feature)


def grow(rows: Rows, impurity: Impurity = entropy) -> Node:
    """Stop, or split on the best test and recurse. Ties go to the first class and the first test."""
    counts = Counter(y for _, y in rows)
    label = max(sorted(counts), key=lambda y: counts[y])
    tests = list(possible_tests(rows))
    if len(counts) == 1 or not tests:
        return Node(label)
    best = max(tests, key=lambda test: round(gain(test, rows, impurity), 10))  # rounding must not break a tie
    return Node(label, best, {branch: grow(part, impurity) for branch, part in best.split(rows).items()})


def predict(node: Node, x: Features) -> str:
    """A row stops at a leaf, or where no training row took its branch."""
    child = node.children.get(node.test.branch(x)) if node.test else None
    return predict(child, x) if child else node.label


def errors(node: Node, rows: Rows) -> int:
    return sum(predict(node, x) != y for x, y in rows)


def prune(node: Node, validation: Rows) -> Node:
    """Prune the children, then become a leaf if that does no worse on the validation rows that come here."""
    if node.test is None:
        return node
    parts = node.test.split(validation)
    children = {branch: prune(child, parts.get(branch, [])) for branch, child in node.children.items()}
    subtree, leaf = Node(node.label, node.test, children), Node(node.label)
    return leaf if errors(leaf, validation) <= errors(subtree, validation) else subtree

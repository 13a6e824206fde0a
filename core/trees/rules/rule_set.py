"""Rules, and how they vote. Confidence, lift and the vote are as Kuhn and Johnson (2013) describe C5.0's."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from core.arrays import Bools, Floats
from core.data.dataset import Column, Dataset
from core.trees.routing import score_of
from core.trees.tree import Tree


@dataclass(frozen=True)
class Condition:
    """A feature is among some `categories`, or else at most the `threshold`, or if `is_above` over it.

    `is_strict` is as in `Split`.
    """

    feature: int
    threshold: float | None = None
    is_above: bool = False
    is_strict: bool = False
    categories: frozenset[int] = frozenset()

    def holds(self, X: Floats) -> Bools:
        """(rows, features) -> (rows,). A missing value fails."""
        values = X[:, self.feature]
        if self.threshold is None:
            return np.isin(values, list(self.categories))
        return values > self.threshold if self.is_above else values <= self.threshold

    def tightened(self, other: "Condition") -> "Condition":
        """Both at once, for two conditions on the same feature and side."""
        if self.threshold is None or other.threshold is None:
            return Condition(self.feature, categories=self.categories & other.categories)
        return self if (self.threshold > other.threshold) == self.is_above else other


def path_conditions(tree: Tree, node: int) -> tuple[Condition, ...]:
    """The tests on the way to a node, without those that a tighter one makes needless."""
    found: dict[tuple[int, bool], Condition] = {}
    for parent, child in pairwise(tree.lineage(node)):
        split, branch = tree.test(parent), tree.branch(child)
        if split.threshold is None:
            condition = Condition(split.feature, categories=frozenset(split.groups[branch]))
        else:
            condition = Condition(split.feature, split.threshold, branch == 1, split.is_strict)
        side = (condition.feature, condition.is_above)
        found[side] = condition.tightened(found[side]) if side in found else condition
    return tuple(found.values())


@dataclass(frozen=True)
class Rule:
    """If all conditions hold, then `label`. It comes from `leaf`, and the counts are of training rows.

    `prior` is its class's share of those rows.
    """

    leaf: int
    conditions: tuple[Condition, ...]
    label: int
    covered: int
    wrong: int
    prior: float

    @property
    def confidence(self) -> float:
        return (self.covered - self.wrong + 1) / (self.covered + 2)

    @property
    def lift(self) -> float:
        return self.confidence / self.prior

    def fires(self, X: Floats) -> Bools:
        """(rows, features) -> (rows,)."""
        fires = np.ones(len(X), dtype=bool)
        for condition in self.conditions:
            fires &= condition.holds(X)
        return fires


@dataclass(frozen=True, eq=False)
class RuleSet:
    """The rules by class and then by confidence. `default` answers where none fires.

    uncovered: (classes,). The training rows that no rule covers.
    """

    rules: tuple[Rule, ...]
    default: int
    uncovered: Floats
    features: tuple[Column, ...]
    target: Column

    def firing(self, x: Floats) -> list[Rule]:
        """The rules that fire on one row: (features,)."""
        return [rule for rule in self.rules if rule.fires(x[None])[0]]

    def votes(self, X: Floats) -> Floats:
        """The confidences of the rules that fire, added up by class: (rows, classes)."""
        votes = np.zeros((len(X), len(self.uncovered)))
        for rule in self.rules:
            votes[rule.fires(X), rule.label] += rule.confidence
        return votes

    def predict(self, X: Floats) -> Floats:
        """Each class's share of the vote: (rows, classes)."""
        votes = self.votes(X)
        votes[~votes.any(axis=1), self.default] = 1
        return np.asarray(votes / votes.sum(axis=1, keepdims=True))

    def accuracy(self, data: Dataset) -> float:
        return score_of(self.predict(data.X), data)

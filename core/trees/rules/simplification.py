"""Making a leaf's rule more general, by dropping conditions while its pessimistic error does not rise."""

from dataclasses import dataclass, replace

import numpy as np

from core.arrays import TIE, Floats, Ints
from core.trees.pruning.error_based import estimated_errors
from core.trees.rules.coverage import Coverage, RowSets, size
from core.trees.rules.rule_set import Rule, path_conditions
from core.trees.tree import Tree


@dataclass(frozen=True, eq=False)
class Attempt:
    """A rule with its pessimistic `error`, against itself without each of its conditions.

    covered, wrong, errors: (conditions,). The figures without that condition.
    weakest: the condition whose loss gives the lowest error; the first on a tie.
    """

    rule: Rule
    error: float
    covered: Ints
    wrong: Ints
    errors: Floats

    @property
    def weakest(self) -> int:
        return int((self.errors <= self.errors.min() + TIE).argmax())

    @property
    def drops(self) -> bool:
        return bool(self.errors[self.weakest] <= self.error + TIE)

    @property
    def shortened(self) -> Rule:
        """The rule without its weakest condition."""
        gone, conditions = self.weakest, self.rule.conditions
        return replace(
            self.rule,
            conditions=conditions[:gone] + conditions[gone + 1 :],
            covered=int(self.covered[gone]),
            wrong=int(self.wrong[gone]),
        )


@dataclass(frozen=True, eq=False)
class Simplification:
    """A leaf's rule at `first` and at `last`. All attempts but the final one drop a condition."""

    first: Rule
    attempts: tuple[Attempt, ...]
    last: Rule


def pessimistic_error(covered: Ints, wrong: Ints, confidence: float) -> Floats:
    """C4.5's upper limit on the error rate. Nothing speaks for a rule that covers no row, so it gets 1."""
    expected = estimated_errors(covered.astype(np.float64), wrong.astype(np.float64), confidence)
    return np.where(covered > 0, expected / np.maximum(covered, 1), 1)


def simplify(tree: Tree, leaf: int, coverage: Coverage, confidence: float) -> Simplification:
    conditions, label = path_conditions(tree, leaf), int(tree.label[leaf])
    covered, wrong = _counts(coverage.of_all(conditions), label, coverage)
    prior = float(size(coverage.of_class[label])) / len(coverage.train)
    first = rule = Rule(leaf, conditions, label, int(covered), int(wrong), prior)
    error, attempts = float(pessimistic_error(covered, wrong, confidence)), []
    while rule.conditions:
        covered, wrong = _counts(coverage.of_all_but_one(rule.conditions), label, coverage)
        attempt = Attempt(rule, error, covered, wrong, pessimistic_error(covered, wrong, confidence))
        attempts.append(attempt)
        if not attempt.drops:
            break
        rule, error = attempt.shortened, float(attempt.errors[attempt.weakest])
    return Simplification(first, tuple(attempts), rule)


def _counts(rows: RowSets, label: int, coverage: Coverage) -> tuple[Ints, Ints]:
    """How many rows there are, and how many of them are of another class."""
    return size(rows), size(rows & ~coverage.of_class[label])

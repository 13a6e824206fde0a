"""A rule for each leaf; then simplify each, merge duplicates, keep those that pay, and name a default."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core import limits
from core.data.dataset import Dataset
from core.errors import InputError
from core.trees.pruning.error_based import CONFIDENCE
from core.trees.rules.coverage import Coverage, size
from core.trees.rules.rule_set import Condition, Rule, RuleSet
from core.trees.rules.selection import Account, Code, select
from core.trees.rules.simplification import Attempt, Simplification, simplify
from core.trees.tree import Tree


@dataclass(frozen=True)
class Needless:
    """A simplified rule that is the same as its earlier `twin`, or without one has no condition left."""

    rule: Rule
    twin: Rule | None


Decision = Attempt | Needless | Account


@dataclass(frozen=True, eq=False)
class Induction:
    """Every step from a tree to its rules, in order. `confidence` is the pessimistic error's."""

    tree: Tree
    confidence: float
    simplifications: tuple[Simplification, ...]
    needless: tuple[Needless, ...]
    accounts: tuple[Account, ...]
    rule_set: RuleSet

    @cached_property
    def decisions(self) -> tuple[Decision, ...]:
        attempts = (attempt for each in self.simplifications for attempt in each.attempts)
        return (*attempts, *self.needless, *self.accounts)

    @cached_property
    def numbers(self) -> dict[int, int]:
        """By its leaf, the number that a rule has from first to last: its place among the leaves, from 1."""
        return {each.first.leaf: place for place, each in enumerate(self.simplifications, 1)}

    def rules_before(self, decision: int) -> list[Rule]:
        """The rules as they stand when this decision comes, in the order of their leaves."""
        rules = {each.first.leaf: each.first for each in self.simplifications}
        for made in self.decisions[:decision]:
            if isinstance(made, Attempt):
                rules[made.rule.leaf] = made.shortened if made.drops else made.rule
            elif isinstance(made, Needless) or not made.pays:
                del rules[made.rule.leaf]
        return list(rules.values())


def induce_rules(tree: Tree, train: Dataset, confidence: float = CONFIDENCE) -> Induction:
    """`train` has the rows that grew the tree. A leaf that none of them reached gives no rule."""
    leaves = tree.leaves[tree.weight[tree.leaves] > 0].tolist()
    _check(tree, len(leaves))
    coverage, code = Coverage(train), Code(train)
    simplifications = tuple(simplify(tree, leaf, coverage, confidence) for leaf in leaves)
    distinct, needless = _merge([each.last for each in simplifications])
    accounts: list[Account] = []
    for label in sorted({rule.label for rule in distinct}):
        accounts += select([rule for rule in distinct if rule.label == label], coverage, code)
    rule_set = _with_default([account.rule for account in accounts if account.pays], coverage)
    return Induction(tree, confidence, simplifications, tuple(needless), tuple(accounts), rule_set)


def _check(tree: Tree, leaves: int) -> None:
    if tree.is_regression:
        raise InputError(f"A rule set predicts classes, and '{tree.target.name}' is a number.")
    if tree.costs is not None:
        raise InputError("Rules vote by confidence, and take no account of costs. Use one or the other.")
    if leaves > limits.RULES:
        raise InputError(
            f"A rule set starts from at most {limits.RULES:,} leaves, and this tree has {leaves:,}. "
            "Prune it, or limit its leaves."
        )


def _merge(rules: Sequence[Rule]) -> tuple[list[Rule], list[Needless]]:
    distinct: dict[tuple[frozenset[Condition], int], Rule] = {}
    needless = []
    for rule in rules:
        meaning = (frozenset(rule.conditions), rule.label)
        if rule.conditions and meaning not in distinct:
            distinct[meaning] = rule
        else:
            needless.append(Needless(rule, distinct.get(meaning)))
    return list(distinct.values()), needless


def _with_default(rules: Sequence[Rule], coverage: Coverage) -> RuleSet:
    """The default is the commonest class of the uncovered rows, or if there are none, of all rows."""
    left = coverage.everything
    for rule in rules:
        left = left & ~coverage.of_all(rule.conditions)
    uncovered = size(left & coverage.of_class)
    default = int((uncovered if uncovered.any() else size(coverage.of_class)).argmax())
    ordered = tuple(sorted(rules, key=lambda rule: (rule.label, -rule.confidence)))
    return RuleSet(
        ordered, default, uncovered.astype(np.float64), coverage.train.features, coverage.train.target
    )

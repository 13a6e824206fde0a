"""Dropping the rules that do not pay for themselves, by minimum description length.

As in Quinlan (1993, section 5.2), each class's rules are a message: the rules themselves, and then the
exceptions, which are the rows that they cover wrongly and the class's rows that they miss.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from core.arrays import TIE, Floats, Ints
from core.data.dataset import Dataset
from core.trees.rules.coverage import Coverage, RowSets, size
from core.trees.rules.rule_set import Rule

# Many different rules would say the same thing, so a rule's code is longer than it need be.
RULE_WEIGHT = 0.5


@dataclass(frozen=True)
class Exceptions:
    """A class's rules are `wrong` on some `covered` rows, and have `missed` some of the `uncovered` ones."""

    covered: int
    wrong: int
    uncovered: int
    missed: int
    bits: float


@dataclass(frozen=True)
class Account:
    """A rule among its class's others: the `bits` that state it, and the exceptions with and without it."""

    rule: Rule
    condition_bits: tuple[float, ...]
    bits: float
    with_it: Exceptions
    without: Exceptions

    @property
    def right(self) -> int:
        """The rows of its class that it alone covers."""
        return self.without.missed - self.with_it.missed

    @property
    def wrong(self) -> int:
        """The rows of other classes that it alone covers."""
        return self.with_it.wrong - self.without.wrong

    @property
    def saves(self) -> float:
        return self.without.bits - self.with_it.bits

    @property
    def pays(self) -> bool:
        return self.saves > self.bits + TIE


class Code:
    """How many bits it takes to state rules and exceptions on some training rows."""

    def __init__(self, train: Dataset) -> None:
        self._rows = len(train)
        values = np.array([len(np.unique(column[~np.isnan(column)])) for column in train.X.T])
        # A condition names a feature, and then one of its values.
        self._condition_bits = np.log2(len(train.features) * np.maximum(values, 1))
        largest = max(len(train), 2 * len(train.features))
        self._log_factorial = np.r_[0, np.log2(np.arange(1, largest + 1)).cumsum()]

    def condition_bits(self, rule: Rule) -> tuple[float, ...]:
        return tuple(float(self._condition_bits[condition.feature]) for condition in rule.conditions)

    def rule_bits(self, rule: Rule) -> float:
        """The order of the conditions says nothing, which saves log₂ k! bits."""
        return RULE_WEIGHT * (
            sum(self.condition_bits(rule)) - float(self._log_factorial[len(rule.conditions)])
        )

    def exceptions(self, right: Ints, wrong: Ints, in_class: Ints) -> Exceptions:
        covered, bits = int(right + wrong), float(self.exception_bits(right, wrong, in_class))
        return Exceptions(covered, int(wrong), self._rows - covered, int(in_class - right), bits)

    def exception_bits(self, right: Ints, wrong: Ints, in_class: Ints) -> Floats:
        """Which of the covered rows are wrong, and which of the other rows are in the class."""
        covered, missed = right + wrong, in_class - right
        return self._choose(covered, wrong) + self._choose(self._rows - covered, missed)

    def _choose(self, n: Ints, k: Ints) -> Floats:
        """log₂ of the ways to pick k of n."""
        return np.asarray(self._log_factorial[n] - self._log_factorial[k] - self._log_factorial[n - k])


def select(rules: Sequence[Rule], coverage: Coverage, code: Code) -> Iterator[Account]:
    """For rules of one class: those that go, the greatest loss first, and then those that stay."""
    in_class = coverage.of_class[rules[0].label]
    covers = np.array([coverage.of_all(rule.conditions) for rule in rules])
    bits, left = np.array([code.rule_bits(rule) for rule in rules]), np.arange(len(rules))
    while len(left):
        by_any, alone = _covered(covers[left])
        right, wrong = size(by_any & in_class), size(by_any & ~in_class)
        own_right, own_wrong = size(alone & in_class), size(alone & ~in_class)
        with_all = code.exceptions(right, wrong, size(in_class))
        bits_without = code.exception_bits(right - own_right, wrong - own_wrong, size(in_class))
        profit = bits_without - with_all.bits - bits[left]
        worst = int((profit <= profit.min() + TIE).argmax())
        all_pay = profit[worst] > TIE
        for i in range(len(left)) if all_pay else [worst]:
            rule = rules[left[i]]
            without = code.exceptions(right - own_right[i], wrong - own_wrong[i], size(in_class))
            yield Account(rule, code.condition_bits(rule), code.rule_bits(rule), with_all, without)
        if all_pay:
            return
        left = np.delete(left, worst)


def _covered(covers: RowSets) -> tuple[RowSets, RowSets]:
    """The rows that any rule covers, (words,), and those that each covers alone, (rules, words)."""
    so_far = np.bitwise_or.accumulate(covers)
    twice = np.bitwise_or.reduce(covers[1:] & so_far[:-1])
    return so_far[-1], covers & ~twice

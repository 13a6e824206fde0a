"""The ways in which an ensemble's first members become one answer.

`said` is what they say: (members, rows, J), with J classes, scores, or one number.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, first_best
from core.ensembles.combiners import CombiningRule, Outputs, combine
from core.ensembles.profiles import Profile
from core.ensembles.stacking import Combiner
from core.explain.combining import score_working
from core.notation import Math, Worked, bracket, formula, fraction, join, name, number, worked

_MOST_TERMS = 5


class Combination:
    title: str

    def scores(self, said: Floats) -> Floats:
        """(rows, J)."""
        raise NotImplementedError

    def classes(self, said: Floats) -> Floats:
        """Each row's class: (rows,)."""
        return np.asarray(self.scores(said).argmax(axis=1), dtype=np.float64)

    def working(self, said: Floats, names: Sequence[str]) -> list[Worked]:
        """A line for each of the J scores of one row. said: (members, J)."""
        scores = self.scores(said[:, None])[0]
        return [
            worked(self._symbol(each), self._terms(said, j), value=scores[j]) for j, each in enumerate(names)
        ]

    def _symbol(self, column: str) -> Math:
        return formula("score({})", name(column))

    def _terms(self, said: Floats, j: int) -> Math:
        raise NotImplementedError


def _signed(value: float) -> Math:
    return bracket(number(value)) if value < 0 else number(value)


def _total(values: Floats, weights: Floats | None = None) -> Math:
    """A long sum is that of the earlier members, and then the newest."""
    terms = [_signed(value) for value in values[-_MOST_TERMS:]]
    if weights is not None:
        terms = [formula("{} × {}", *pair) for pair in zip(weights[-_MOST_TERMS:], terms, strict=True)]
    if len(values) > _MOST_TERMS:
        terms = [_signed((values if weights is None else values * weights)[:-1].sum()), terms[-1]]
    return join(" + ", terms)


@dataclass(frozen=True, eq=False)
class Mean(Combination):
    weights: Floats | None = None
    title: str = "Mean"

    def scores(self, said: Floats) -> Floats:
        if self.weights is None or not self.weights[: len(said)].any():
            return np.asarray(said.sum(axis=0) / len(said))
        return np.asarray(np.average(said, axis=0, weights=self.weights[: len(said)]))

    def _symbol(self, column: str) -> Math:
        return formula("mean({})", name(column))

    def _terms(self, said: Floats, j: int) -> Math:
        if self.weights is None or not (weights := self.weights[: len(said)]).any():
            return fraction(_total(said[:, j]), len(said))
        return fraction(_total(said[:, j], weights), number(weights.sum()))


@dataclass(frozen=True, eq=False)
class Vote(Combination):
    """Each member's weight goes to its likeliest class."""

    weights: Floats
    title: str = "Vote"

    def scores(self, said: Floats) -> Floats:
        votes = np.eye(said.shape[2])[said.argmax(axis=2)]
        return np.asarray((votes * self.weights[: len(said), None, None]).sum(axis=0))

    def _symbol(self, column: str) -> Math:
        return formula("votes({})", name(column))

    def _terms(self, said: Floats, j: int) -> Math:
        return _total(self.weights[: len(said)] * (said.argmax(axis=1) == j))


@dataclass(frozen=True, eq=False)
class WeightedMedian(Combination):
    """AdaBoost.R2's: the least number that has half of the weight at or below it (Drucker, 1997)."""

    weights: Floats
    title: str = "Weighted median"

    def scores(self, said: Floats) -> Floats:
        order = np.argsort(said, axis=0)
        below = np.cumsum(self.weights[order], axis=0)
        middle = (below >= below[-1] / 2).argmax(axis=0)
        return np.asarray(np.take_along_axis(np.sort(said, axis=0), middle[None], axis=0)[0])

    def _symbol(self, column: str) -> Math:
        return name(column)

    def _terms(self, said: Floats, j: int) -> Math:
        return formula("weighted median({})", join(", ", said[:, j], _MOST_TERMS))


@dataclass(frozen=True, eq=False)
class Boosted(Combination):
    """F = start + rate × the trees' sum. Two classes share one score, and `zero_is_second` settles F = 0."""

    start: Floats
    rate: float
    zero_is_second: bool = False
    title: str = "Sum"

    def scores(self, said: Floats) -> Floats:
        scores = np.tile(self.start, (said.shape[1], 1))
        for outputs in said:
            scores += self.rate * outputs
        return scores

    def classes(self, said: Floats) -> Floats:
        if said.shape[2] > 1:
            return super().classes(said)
        scores = self.scores(said)[:, 0]
        return (scores >= 0 if self.zero_is_second else scores > 0).astype(np.float64)

    def _symbol(self, column: str) -> Math:
        return formula("F({})", name(column))

    def _terms(self, said: Floats, j: int) -> Math:
        before = self.start[j] + self.rate * said[:-1, j].sum()
        return formula("{} + {} × {}", before, self.rate, _signed(said[-1, j]))


@dataclass(frozen=True, eq=False)
class ByRule(Combination):
    rule: CombiningRule
    weights: Floats
    title: str

    def scores(self, said: Floats) -> Floats:
        return combine(self.rule, Outputs(said, self.weights[: len(said)])).scores

    def classes(self, said: Floats) -> Floats:
        verdict = combine(self.rule, Outputs(said, self.weights[: len(said)]))
        return np.asarray(verdict.winners.argmax(axis=1), dtype=np.float64)

    def working(self, said: Floats, names: Sequence[str]) -> list[Worked]:
        outputs = Outputs(said, self.weights[: len(said)])
        return score_working(Profile(("",) * len(said), tuple(names), outputs), combine(self.rule, outputs))


@dataclass(frozen=True, eq=False)
class Stacked(Combination):
    combiner: Combiner
    title: str = "Stacking"

    def scores(self, said: Floats) -> Floats:
        return Combiner(self.combiner.weights[:, : len(said)], self.combiner.intercepts).scores(said)

    def classes(self, said: Floats) -> Floats:
        scores = self.scores(said)
        return first_best(np.exp(scores - scores.max(axis=1, keepdims=True))).astype(np.float64)

    def _terms(self, said: Floats, j: int) -> Math:
        shares = (self.combiner.weights[j, : len(said)] * said).sum(axis=1)
        return _total(np.append(self.combiner.intercepts[j], shares))

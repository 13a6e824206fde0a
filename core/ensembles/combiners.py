"""The combining rules: from what each member says to a score for each class.

Every function takes one profile, (members, classes), or many rows at once, (members, rows, classes).
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np

from core.arrays import TIE, Bools, Floats, Ints, first_best

Family = Literal["label", "probability", "ranking"]

# The label of a row on which every class is vetoed. It equals no class's index, so the row counts as wrong.
NO_WINNER = -2


@dataclass(frozen=True, eq=False)
class Outputs:
    """What the members say, and how much each counts.

    support: (members, ..., classes). Probabilities or, if `ranked`, ranks with 1 the best.
    weights: (members,).
    """

    support: Floats
    weights: Floats
    ranked: bool = False

    @cached_property
    def labels(self) -> Ints:
        """Each member's best class, the first among equals: (members, ...)."""
        return first_best(1 / self.support if self.ranked else self.support)

    @cached_property
    def votes(self) -> Floats:
        """The labels, one-hot: (members, ..., classes)."""
        return np.eye(self.support.shape[-1])[self.labels]

    @cached_property
    def ranks(self) -> Floats:
        return self.support if self.ranked else rank(self.support)

    def read_by(self, family: Family) -> Floats | None:
        """The form of the outputs that a family of rules reads."""
        if family == "probability":
            return None if self.ranked else self.support  # ranks tell only the order of the classes
        return self.votes if family == "label" else self.ranks


@dataclass(frozen=True)
class CombiningRule:
    """A score for each class: turn what each member says into `points`, and `fold` those over the members.

    `term` and `sign` spell the same two steps for the worked arithmetic, with {} for the member's output.
    A sign that is a word is written as a function: max(a, b, c).
    """

    title: str
    family: Family
    formula: str
    idea: str
    points: Callable[[Floats], Floats] = lambda said: said
    fold: Callable[..., Any] = np.sum
    term: str = "{}"
    sign: str = " + "
    weighted: bool = False
    vetoes: bool = False  # one zero rules a class out
    logarithmic: bool = False  # the fold gives the score's logarithm


def _log(probabilities: Floats) -> Floats:
    with np.errstate(divide="ignore"):
        return np.log(probabilities)


RULES = {
    "majority": CombiningRule("Majority vote", "label", "Σ_t l_tj", "One member, one vote."),
    "weighted-majority": CombiningRule(
        "Weighted majority", "label", "Σ_t α_t l_tj", "A vote counts as much as its member's weight.",
        weighted=True,
    ),
    "sum": CombiningRule(
        "Sum", "probability", "Σ_t p_tj", "A sure member counts for more than a doubtful one."
    ),
    "weighted-sum": CombiningRule(
        "Weighted sum", "probability", "Σ_t α_t p_tj", "A probability counts by its member's weight.",
        weighted=True,
    ),
    "product": CombiningRule(
        "Product", "probability", "Π_t p_tj", "One very low probability sinks a class.",
        points=_log, sign=" × ", vetoes=True, logarithmic=True,
    ),
    "max": CombiningRule(
        "Max", "probability", "max_t p_tj", "The surest member decides.",
        fold=np.max, sign="max",
    ),
    "min": CombiningRule(
        "Min", "probability", "min_t p_tj", "The class with the mildest objection wins.",
        fold=np.min, sign="min", vetoes=True,
    ),
    "median": CombiningRule(
        "Median", "probability", "median_t p_tj", "The middle member decides, whatever the extremes say.",
        fold=np.median, sign="median",
    ),
    "borda": CombiningRule(
        "Borda count", "ranking", "Σ_t (J − R_tj)", "A class gets a point for each class ranked below it.",
        points=lambda ranks: ranks.shape[-1] - ranks, term="(J − {})",
    ),
    "borda-reciprocal": CombiningRule(
        "Reciprocal Borda", "ranking", "Σ_t J/R_tj", "A first place is worth two second places.",
        points=lambda ranks: ranks.shape[-1] / ranks, term="J/{}",
    ),
}  # fmt: skip


# The plainest rule of each family, which stands for it where the families are compared.
PLAINEST: dict[Family, str] = {"label": "majority", "probability": "sum", "ranking": "borda"}


@dataclass(frozen=True, eq=False)
class Verdict:
    """One rule's result. Both arrays are (..., classes).

    folded: the scores or, for a logarithmic rule, their logarithms, which cannot underflow.
    winners: every class with the top score. None is set where all are vetoed.
    """

    rule: CombiningRule
    folded: Floats
    winners: Bools

    @property
    def scores(self) -> Floats:
        with np.errstate(over="ignore", under="ignore"):
            return np.exp(self.folded) if self.rule.logarithmic else self.folded

    @property
    def labels(self) -> Ints:
        """The first winner, or NO_WINNER: (...)."""
        return np.where(self.winners.any(axis=-1), self.winners.argmax(axis=-1), NO_WINNER)


def combine(rule: CombiningRule, outputs: Outputs) -> Verdict:
    return _verdict(rule, rule.fold(_points(rule, outputs), axis=0))


def combine_in_turn(rule: CombiningRule, members: Iterable[Outputs]) -> Iterator[Verdict]:
    """The verdict after each member joins. All but the median need only the last one's scores."""
    points: list[Floats] = []
    for own in members:
        points.append(_points(rule, own)[0])
        folded = rule.fold(points, axis=0)
        points = points if rule.fold is np.median else [folded]
        yield _verdict(rule, folded)


def _points(rule: CombiningRule, outputs: Outputs) -> Floats:
    said = outputs.read_by(rule.family)
    if said is None:
        raise ValueError(f"{rule.title} needs probabilities, and these outputs are ranks.")
    points = rule.points(said)
    return points * outputs.weights.reshape(-1, *[1] * (points.ndim - 1)) if rule.weighted else points


def _verdict(rule: CombiningRule, folded: Floats) -> Verdict:
    top = folded.max(axis=-1, keepdims=True)
    winners = folded >= (top - TIE if rule.logarithmic else top * (1 - TIE))
    if rule.vetoes:
        winners &= folded > (-np.inf if rule.logarithmic else 0)
    return Verdict(rule, folded, winners)


def combine_all(outputs: Outputs) -> dict[str, Verdict]:
    """The verdict of every rule that can read these outputs."""
    return {
        key: combine(rule, outputs) for key, rule in RULES.items() if outputs.read_by(rule.family) is not None
    }


def rule_labels(outputs: Outputs) -> Ints:
    """Each rule's class, or NO_WINNER: (rules, ...)."""
    return np.array([combine(rule, outputs).labels for rule in RULES.values()])


def contributions(rule: CombiningRule, outputs: Outputs) -> Floats:
    """What each member brings to each class's score: (members, classes).

    Under max, min and median, only the members whose probability becomes the score bring theirs.
    """
    said = outputs.read_by(rule.family)
    assert said is not None
    if rule.fold is np.sum:
        points = said if rule.logarithmic else rule.points(said)
        return points * outputs.weights[:, None] if rule.weighted else points
    distance = np.abs(said - rule.fold(said, axis=0))
    return np.where(distance <= distance.min(axis=0) + TIE, said, 0)


def vetoes(probabilities: Floats) -> Bools:
    """Which member rules which class out: (members, ..., classes)."""
    return np.asarray(probabilities == 0)


def rank(scores: Floats) -> Floats:
    """Rank non-negative scores along the last axis: 1 is the best, and tied classes share their mean rank."""
    order = np.argsort(-scores, axis=-1)
    falling = np.take_along_axis(scores, order, axis=-1)
    starts_tie = np.ones(scores.shape, dtype=bool)
    starts_tie[..., 1:] = falling[..., 1:] < falling[..., :-1] * (1 - TIE)
    starts = np.flatnonzero(starts_tie)
    lengths = np.diff(starts, append=scores.size)
    mean_places = starts % scores.shape[-1] + (lengths + 1) / 2
    ranks = np.empty(scores.shape)
    np.put_along_axis(ranks, order, np.repeat(mean_places, lengths).reshape(scores.shape), axis=-1)
    return ranks


def laplace(probabilities: Floats, rows: Floats | float) -> Floats:
    """Add one imagined row of each class to the `rows` that the probabilities were counted on."""
    return np.asarray((probabilities * rows + 1) / (rows + probabilities.shape[-1]))

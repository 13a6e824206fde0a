"""Models' scores on the same rows, and whether a gap between two of them is more than noise.

The test is a paired permutation test. If two models are equally good, it is chance which of them gave which
answer on a row. So their answers are swapped on some of the rows, in many ways, and p is the share of those
ways that leave a gap as wide as the real one. It needs no large number of rows. For accuracy it is McNemar's
exact test.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core.arrays import TIE, Bools, Floats, first_best
from core.measures import NumberMeasures, Outcomes, confusion, roc
from core.repeats import SIGNIFICANCE

_EXACT_ROWS = 13  # up to here, every way to swap them is tried
SWAPS = 2**_EXACT_ROWS
_MOST_COINS = 512  # past this, rows are swapped in groups, which is still a true test


@dataclass(frozen=True, eq=False)
class Answers:
    """A model on some rows. truth: (rows,). outputs: scores, (rows, classes), or numbers, (rows, 1)."""

    truth: Floats
    outputs: Floats
    positive: int = 0

    @property
    def is_right(self) -> Bools:
        return np.asarray(first_best(self.outputs) == self.truth)

    @property
    def is_positive(self) -> Bools:
        return np.asarray(self.truth == self.positive)

    @property
    def says_positive(self) -> Bools:
        return np.asarray(first_best(self.outputs) == self.positive)

    @property
    def scores(self) -> Floats:
        return self.outputs[:, self.positive]

    @property
    def outcomes(self) -> Outcomes:
        """Of the model's own answers. Every other class is negative, one that it never saw too."""
        return Outcomes.of(confusion(self.is_positive * 1, self.says_positive * 1, 2), 1)

    @property
    def numbers(self) -> NumberMeasures:
        return NumberMeasures(self.truth, self.outputs[:, 0])


@dataclass(frozen=True)
class Measure:
    """
    terms: of a model and its rival, what each row adds above and below a fraction's line. The models' gap in
        that fraction rises with their gap in the measure.
    """

    title: str
    of: Callable[[Answers], float | None]
    terms: Callable[[Answers, Answers], tuple[Floats | Bools, Floats | Bools | float]]
    for_numbers: bool = False
    has_positive: bool = False
    lower_is_better: bool = False


def _share_below(values: Floats, among: Floats) -> Floats:
    """For each value, the share of `among` that is lower, with a tie as a half."""
    ordered = np.sort(among)
    return np.asarray((ordered.searchsorted(values) + ordered.searchsorted(values, "right")) / 2 / len(among))


def _pairs_won(own: Answers, rival: Answers) -> tuple[Floats, float]:
    """Two models' scores have different scales, so it is their ranks that are swapped.

    The gap in area is then a sum over the rows: of the share of its pairs that a row wins, against the rows
    of the other class as both models rank them.
    """
    ranks, is_positive = np.array([_share_below(a.scores, a.scores) for a in (own, rival)]), own.is_positive
    as_positive = _share_below(ranks[0], ranks[:, ~is_positive].ravel()) / is_positive.sum()
    as_negative = _share_below(-ranks[0], -ranks[:, is_positive].ravel()) / (~is_positive).sum()
    return np.where(is_positive, as_positive, as_negative), 1


def _hits(own: Answers) -> Bools:
    return own.is_positive & own.says_positive


def _squares(own: Answers, rival: Answers) -> tuple[Floats, float]:
    return own.numbers.residuals**2, 1


# fmt: off
MEASURES = {
    "accuracy": Measure("Accuracy", lambda a: float(a.is_right.mean()), lambda a, _: (a.is_right, 1)),
    "precision": Measure(
        "Precision", lambda a: a.outcomes.precision, lambda a, _: (_hits(a), a.says_positive),
        has_positive=True,
    ),
    "recall": Measure(
        "Recall", lambda a: a.outcomes.recall, lambda a, _: (_hits(a), a.is_positive), has_positive=True
    ),
    "f1": Measure(
        "F1", lambda a: a.outcomes.f1, lambda a, _: (_hits(a), 1.0 * a.says_positive + a.is_positive),
        has_positive=True,
    ),
    "auc": Measure("ROC area", lambda a: roc(a.is_positive, a.scores).area, _pairs_won, has_positive=True),
    "rmse": Measure("RMSE", lambda a: a.numbers.rmse, _squares, for_numbers=True, lower_is_better=True),
    "mae": Measure(
        "MAE", lambda a: a.numbers.mae, lambda a, _: (np.abs(a.numbers.residuals), 1),
        for_numbers=True, lower_is_better=True,
    ),
    "r2": Measure("R²", lambda a: a.numbers.r2, _squares, for_numbers=True),
}
# fmt: on


def chance_of_gap(measure: Measure, one: Answers, other: Answers) -> float:
    """p: the share of the swaps whose gap, either way, is at least the real one. Both scores must exist."""
    first, second = (
        np.column_stack(np.broadcast_arrays(*measure.terms(*pair))).astype(np.float64)
        for pair in ((one, other), (other, one))
    )
    differences = (second - first)[(first != second).any(axis=1)]
    groups = np.zeros((min(len(differences), _MOST_COINS), 2))
    np.add.at(groups, np.arange(len(differences)) % _MOST_COINS, differences)
    moved = _swaps(len(groups)) @ groups
    gaps = np.abs(_fractions(first.sum(axis=0) + moved) - _fractions(second.sum(axis=0) - moved))
    return float(np.mean(gaps >= gaps[0] - TIE * gaps.max()))


def _swaps(rows: int) -> np.ndarray:
    """1 where a row is swapped: (ways, rows). The first way swaps none."""
    if rows <= _EXACT_ROWS:
        return np.arange(2**rows)[:, None] >> np.arange(rows) & 1
    coins = np.random.default_rng(0).integers(256, size=(SWAPS, rows // 8 + 1), dtype=np.uint8)
    coins[0] = 0
    return np.unpackbits(coins, axis=1, count=rows)


def _fractions(sums: Floats) -> Floats:
    """(ways, 2) -> (ways,). A fraction with nothing below its line counts as 0."""
    return np.asarray(sums[:, 0] / np.maximum(sums[:, 1], 1))


def level_among(models: int) -> float:
    """The p under which a gap is real. Any model might have come out best, so all pairs share the 5%."""
    return SIGNIFICANCE / max(models * (models - 1) // 2, 1)


def leaders(measure: Measure, scores: dict[str, float]) -> list[str]:
    """Those with the best score."""
    best = (min if measure.lower_is_better else max)(scores.values(), default=0)
    return [name for name, score in scores.items() if abs(score - best) <= TIE * abs(best)]

"""The working for impurity, gain and the chi-square test."""

from collections.abc import Sequence

import numpy as np

from core.arrays import Floats
from core.explain.worked import Math, Worked, bracket, formula, fraction, join, number, worked
from core.trees.criteria import ENTROPY, VARIANCE, ImpurityMeasure
from core.trees.stopping import ChiSquare

_MOST_TERMS = 5


def _symbol(measure: ImpurityMeasure, label: Math | None) -> Math:
    return formula(measure.symbol + "({})", label or formula("S"))


def impurity_working(counts: Floats, measure: ImpurityMeasure, label: Math | None = None) -> Worked:
    """The impurity of class counts. Without a label, the general formula comes first."""
    if (label and np.count_nonzero(counts) <= 1) or not counts.any() or measure.numbers is None:
        return worked(_symbol(measure, label), value=0)
    general = [] if label else [measure.formula]
    value = float(measure.of(counts / counts.sum()))
    return worked(_symbol(measure, label), *general, measure.numbers(counts), value=value)


def mean_working(y: Floats, weights: Floats | None = None) -> Worked:
    weights = np.ones(len(y)) if weights is None else weights
    terms = [_weighted(_signed(v), w) for v, w in zip(_ends(y), _ends(weights), strict=True)]
    total = join(" + ", terms, _MOST_TERMS + 1)
    return worked("mean", fraction(total, weights.sum()), value=float(np.average(y, weights=weights)))


def variance_working(y: Floats, weights: Floats | None = None, label: Math | None = None) -> Worked:
    weights = np.ones(len(y)) if weights is None else weights
    if len(y) == 0 or y.min() == y.max():
        return worked(_symbol(VARIANCE, label), value=0)
    mean = float(np.average(y, weights=weights))
    squares = [
        _weighted(formula("({} − {})²", value, _signed(mean, 2)), weight)
        for value, weight in zip(_ends(y), _ends(weights), strict=True)
    ]
    numbers = fraction(join(" + ", squares, 3), weights.sum())
    general = [] if label else [fraction(formula("Σ (y − mean)²"), formula("n"))]
    value = float(np.average((y - mean) ** 2, weights=weights))
    return worked(_symbol(VARIANCE, label), *general, numbers, value=value)


def _ends(values: Floats) -> Floats:
    """All that a shortened sum can show."""
    return values if len(values) <= 2 * _MOST_TERMS else np.r_[values[:_MOST_TERMS], values[-_MOST_TERMS:]]


def _signed(value: float, places: int = 3) -> Math:
    return bracket(number(value, places)) if value < 0 else number(value, places)


def _weighted(term: Math, weight: float) -> Math:
    return term if weight == 1 else formula("{} × {}", number(weight, 2), term)


def gain_working(
    before: float,
    sides: Sequence[float] | Floats,
    impurities: Sequence[float] | Floats,
    total: float | None = None,
    symbol: str = "Gain",
) -> Worked:
    """A node's impurity less the weighted mean of its children's.

    `sides` are the children's weights. If `total`, the node's weight, is more than their sum, values are
    missing and the gain is multiplied by the known share.
    """
    known = float(sum(sides))
    filled = [(side, impurity) for side, impurity in zip(sides, impurities, strict=True) if side > 0]
    terms = [formula("{} × {}", fraction(side, known), impurity) for side, impurity in filled]
    numbers = formula("{} − {}", before, bracket(join(" + ", terms, _MOST_TERMS)))
    gain = before - sum(side * impurity for side, impurity in filled) / known
    gain = gain if gain > 1e-13 * before else 0
    if total is not None and total - known > 1e-9 * total:
        numbers, gain = formula("{} × [{}]", fraction(known, total), numbers), gain * known / total
    return worked(symbol, numbers, value=gain)


def split_information_working(sides: Sequence[float] | Floats, total: float | None = None) -> Worked:
    """The entropy of the children's sizes. Missing values, the rest of `total`, count as one more child."""
    missing = 0 if total is None else total - sum(sides)
    counts = np.array([*sides, missing if missing > 1e-9 else 0], dtype=np.float64)
    entropy = impurity_working(counts, ENTROPY, formula("S"))
    return worked("Split information", *entropy.steps, value=entropy.value)


def chi_square_working(test: ChiSquare) -> list[Worked]:
    """The statistic, its degrees of freedom and p."""
    cells = zip(_ends(test.observed.ravel()), _ends(test.expected.ravel()), strict=True)
    terms = [fraction(formula("({} − {})²", number(o, 2), number(e, 2)), e) for o, e in cells]
    general = formula("Σ {}", fraction(formula("(O − E)²"), formula("E")))
    freedom = formula("({} − 1) × ({} − 1)", len(test.rows), len(test.columns))
    return [
        worked("χ²", general, join(" + ", terms, 4), value=test.statistic),
        worked("df", freedom, value=test.freedom),
        worked("p", formula("P(χ² ≥ {})", test.statistic), value=test.p, places=4),
    ]

"""The working for impurity, gain and the chi-square test."""

import math
from collections.abc import Sequence

import numpy as np

from core.arrays import Floats, Ints
from core.notation import (
    Math,
    Worked,
    as_printed,
    bracket,
    count,
    decimal,
    formula,
    fraction,
    join,
    number,
    rounded,
    term_places,
    traced,
    worked,
)
from core.trees.criteria import ENTROPY, VARIANCE, ImpurityMeasure
from core.trees.stopping import ChiSquare

_MOST_TERMS, _MOST_PLACES = 5, 15


def amount_text(value: float, measure: ImpurityMeasure) -> str:
    """An impurity or a gain with its unit, if it has one: "0.940 bits", "1 bit", "0.459"."""
    return count(1, "bit") if measure.unit and decimal(value) == "1" else decimal(value) + measure.unit


def _places_for(result: float) -> int:
    """The decimal places that `decimal` gives a result: three, or more to show two figures of a small one."""
    return 3 if result == 0 or result >= 0.005 else min(1 - math.floor(math.log10(result)), _MOST_PLACES)


def _symbol(measure: ImpurityMeasure, label: Math | None) -> Math:
    return formula(measure.symbol + "({})", label or formula("S"))


def class_link(link: str, j: int) -> str:
    """The rows of one class, among those of a link."""
    return f"{link}c{j}"


def impurity_working(
    counts: Floats, measure: ImpurityMeasure, label: Math | None = None, link: str = ""
) -> Worked:
    """The impurity of class counts, whose rows have the `link`. Without a label, the formula comes first."""
    return _counts_working(counts, measure, label, [class_link(link, j) for j in range(len(counts)) if link])


def _counts_working(
    counts: Floats, measure: ImpurityMeasure, label: Math | None, links: Sequence[str]
) -> Worked:
    if (label and np.count_nonzero(counts) <= 1) or not counts.any() or measure.numbers is None:
        return worked(_symbol(measure, label), value=0)
    general = [] if label else [measure.formula]
    value = float(measure.of(counts / counts.sum()))
    places = 2  # rows with gaps are shared between branches, so a count need not be whole
    if (counts % 1).any():
        places = term_places(
            lambda n, *own: float(measure.of(np.divide(own, n))), [counts.sum(), *counts], least=2
        )
    return worked(_symbol(measure, label), *general, measure.numbers(counts, places, links), value=value)


def mean_working(y: Floats, weights: Floats | None = None, rows: Ints | None = None) -> Worked:
    """With `rows`, their numbers in the table, each term is traced to its row."""
    weights = np.ones(len(y)) if weights is None else weights
    mean = float(np.average(y, weights=weights))
    places = _places_for(abs(mean))
    terms = [_weighted(_signed(v, places), w) for v, w in zip(_ends(y), _ends(weights), strict=True)]
    total = join(" + ", _by_row(terms, rows), _MOST_TERMS + 1)
    return worked("mean", fraction(total, weights.sum()), value=mean)


def variance_working(
    y: Floats, weights: Floats | None = None, label: Math | None = None, rows: Ints | None = None
) -> Worked:
    weights = np.ones(len(y)) if weights is None else weights
    if len(y) == 0 or y.min() == y.max():
        return worked(_symbol(VARIANCE, label), value=0)
    mean = float(np.average(y, weights=weights))
    value = float(np.average((y - mean) ** 2, weights=weights))
    places = _variance_places(y, weights, mean, value)
    squares = [
        _weighted(formula("({} − {})²", number(each, max(places, 3)), _signed(mean, places)), weight)
        for each, weight in zip(_ends(y), _ends(weights), strict=True)
    ]
    numbers = fraction(join(" + ", _by_row(squares, rows), 3), weights.sum())
    general = [] if label else [fraction(formula("Σ (y − mean)²"), formula("n"))]
    return worked(_symbol(VARIANCE, label), *general, numbers, value=value)


def _variance_places(y: Floats, weights: Floats, mean: float, variance: float) -> int:
    """The fewest decimal places at which the printed rows and mean still give the printed variance."""
    for places in range(2, _MOST_PLACES):
        from_printed = np.average(
            (np.vectorize(rounded)(y, max(places, 3)) - rounded(mean, places)) ** 2, weights=weights
        )
        if abs(from_printed - variance) <= 10.0 ** -_places_for(variance) / 2:
            return places
    return _MOST_PLACES


def _ends(values: np.ndarray) -> np.ndarray:
    """All that a shortened sum can show."""
    return values if len(values) <= 2 * _MOST_TERMS else np.r_[values[:_MOST_TERMS], values[-_MOST_TERMS:]]


def _by_row(terms: list[Math], rows: Ints | None) -> list[Math]:
    if rows is None:
        return terms
    return [traced(term, f"r{row}") for term, row in zip(terms, _ends(rows), strict=True)]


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
    links: Sequence[str] = (),
) -> Worked:
    """A node's impurity less the weighted mean of its children's.

    `sides` are the children's weights. If `total`, the node's weight, is more than their sum, values are
    missing and the gain is multiplied by the known share. `links` are the node's and then its children's.
    """
    known = float(sum(sides))
    gain = before - float(np.dot(sides, impurities)) / known
    gain = gain if gain > 1e-13 * before else 0
    whole = total if total is not None and total - known > 1e-9 * total else known
    rows, places = _mean_places(sides, impurities, _places_for(gain), before if gain else None, whole)
    parent = traced(number(before, places), links[0]) if links else number(before, places)
    numbers = formula("{} − {}", parent, bracket(_weighted_sum(sides, impurities, links[1:], rows, places)))
    if whole > known:
        numbers, gain = formula("{} × [{}]", fraction(known, whole, rows), numbers), gain * known / whole
    return worked(symbol, numbers, value=gain)


def remaining_working(
    sides: Floats, impurities: Sequence[float], measure: ImpurityMeasure, links: Sequence[str] = ()
) -> Worked:
    """The weighted mean of the children's impurities. `links` are the children's."""
    value = float(np.average(impurities, weights=sides))
    rows, places = _mean_places(sides, impurities, _places_for(value))
    terms = _weighted_sum(sides, impurities, links, rows, places)
    return worked(_symbol(measure, formula("children")), terms, value=value)


def _mean_places(
    sides: Sequence[float] | Floats,
    impurities: Sequence[float] | Floats,
    least: int,
    before: float | None = None,
    total: float | None = None,
) -> tuple[int, int]:
    """The decimals that the rows and the impurities need, in their weighted mean or its gap to `before`."""
    if len(sides) > _MOST_TERMS:
        return 2, least

    def result(weights: Sequence[float], values: Sequence[float]) -> float:
        (whole, known, *own), (node, *children) = weights, values
        mean = float(np.dot(own, children)) / known
        return mean if before is None else known / whole * (node - mean)

    weights, values = [total or sum(sides), sum(sides), *sides], [before or 0, *impurities]
    rows = term_places(lambda *printed: result(printed, values), weights, least=2)
    shown = [as_printed(weight, rows) for weight in weights]
    return rows, max(least, term_places(lambda *printed: result(shown, printed), values, least=least))


def _weighted_sum(
    sides: Sequence[float] | Floats,
    impurities: Sequence[float] | Floats,
    links: Sequence[str],
    rows: int,
    places: int,
) -> Math:
    known, terms = float(sum(sides)), []
    for child in _ends(np.flatnonzero(sides)).tolist():
        term = formula("{} × {}", fraction(sides[child], known, rows), number(impurities[child], places))
        terms.append(traced(term, links[child]) if links else term)
    return join(" + ", terms, _MOST_TERMS)


def split_information_working(
    sides: Sequence[float] | Floats, total: float | None = None, links: Sequence[str] = ()
) -> Worked:
    """The entropy of the children's sizes. Missing values, the rest of `total`, count as one more child.

    `links` are the node's and then its children's.
    """
    missing = 0 if total is None else total - sum(sides)
    counts = np.array([*sides, missing if missing > 1e-9 else 0], dtype=np.float64)
    entropy = _counts_working(counts, ENTROPY, formula("S"), links and [*links[1:], links[0]])
    return worked("Split information", *entropy.steps, value=entropy.value)


def chi_square_working(test: ChiSquare) -> list[Worked]:
    """The statistic, its degrees of freedom and p."""
    observed, expected = test.observed.ravel(), test.expected.ravel()

    def statistic(*counts: float) -> float:
        o, e = np.reshape(counts, (2, -1))
        return float(((o - e) ** 2 / np.maximum(e, 1e-300)).sum())

    is_whole = len(observed) <= 4
    places = term_places(statistic, [*observed, *expected], least=2) if is_whole else 2
    terms = []
    for cell in _ends(np.arange(len(observed))).tolist():
        o, e = (traced(number(each[cell], places), f"cell{cell}") for each in (observed, expected))
        terms.append(fraction(formula("({} − {})²", o, e), e))
    general = formula("Σ {}", fraction(formula("(O − E)²"), formula("E")))
    freedom = formula(
        "({} − 1) × ({} − 1)", traced(len(test.rows), "branches"), traced(len(test.columns), "classes")
    )
    return [
        worked("χ²", general, join(" + ", terms, 4), value=test.statistic),
        worked("df", freedom, value=test.freedom),
        worked("p", formula("P(χ² ≥ {})", test.statistic), value=test.p, places=4),
    ]

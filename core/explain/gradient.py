"""The working of gradient boosting: the start, a residual, a leaf, a split's gain, and a row's sum."""

from collections.abc import Sequence

import numpy as np

from core.arrays import TIE, Floats
from core.ensembles.gradient import BoostedModel
from core.ensembles.gradient_inspection import Fit, Sums
from core.ensembles.losses import targets
from core.notation import (
    DUST,
    Math,
    Worked,
    bracket,
    formula,
    fraction,
    join,
    name,
    printed_terms,
    quotient,
    traced,
    without_dust,
    worked,
)
from core.trees.weights import Weighing

_MOST_TERMS = 5
EARLIER_ROUNDS = "earlier"  # the link of the terms that a sum gathers
SUMMED_ROWS, OTHER_ROWS, ALL_ROWS = "summed", "others", "all"  # as links


def round_link(number: int) -> str:
    """A round's term in a sum. The start is round 0."""
    return f"term{number}"


def scored_class(model: BoostedModel, score: int) -> str:
    """The class that a score speaks for. Of two classes, it is the second."""
    classes = model.data.classes
    return classes[1 if len(classes) == 2 else score]


def dust(model: BoostedModel) -> float:
    """In the target's unit, what rounding may leave in place of 0. A tiny probability is no such thing."""
    return DUST * float(np.abs(model.data.y).max()) if model.data.is_regression else 0


def settled(model: BoostedModel, value: float) -> float:
    return 0.0 if abs(value) < dust(model) else float(value)


def signed_sum(terms: Floats, most: int = _MOST_TERMS, links: Sequence[str] = ()) -> Math:
    """ "2 − 0.5 + 1". Past `most` terms, the middle ones are given as their sum, so that it still adds up.

    links: one for each term that is printed.
    """
    values, notes = terms.tolist(), {}
    if len(values) > most:
        notes[most - 2] = f" (from {len(values) - most + 1} more)"
        values[most - 2 : -1] = [sum(values[most - 2 : -1])]
    return _signed_terms(values, notes, links)


def gathered_terms(terms: int) -> int:
    """How many of a sum's first terms are shown as one, in its pictures and in its working."""
    return terms - _MOST_TERMS + 1 if terms > _MOST_TERMS else 0


def rounds_sum(symbol: Math | str, letters: Math | str, terms: Floats, first: int) -> Worked:
    """A row's terms, from round `first` on. The newest stand alone, and the earlier ones as their sum."""
    gathered, values, notes = gathered_terms(len(terms)), terms.tolist(), {}
    links = [round_link(first + place) for place in range(len(terms))]
    if gathered:
        values[:gathered], links[:gathered] = [sum(values[:gathered])], [EARLIER_ROUNDS]
        notes[0] = f" (up to round {first + gathered - 1})"
    total = without_dust(terms.sum(), np.abs(terms).sum())
    return worked(symbol, letters, _signed_terms(values, notes, links), value=total)


def _signed_terms(values: list[float], notes: dict[int, str], links: Sequence[str] = ()) -> Math:
    scale = sum(map(abs, values))
    values = [without_dust(value, scale) for value in values]
    signs = np.array([1, *(-1 if value < 0 else 1 for value in values[1:])])
    sizes = printed_terms(lambda *each: without_dust(signs @ each, scale), (signs * values).tolist())
    for place, note in notes.items():
        sizes[place] = formula("{}{}", sizes[place], name(note))
    total, *others = map(traced, sizes, links) if links else sizes
    for sign, term in zip(signs[1:], others, strict=True):
        total = join(" − " if sign < 0 else " + ", [total, term])
    return total


def signed(shown: Math) -> Math:
    """In brackets if it has a sign or an exponent of its own."""
    return bracket(shown) if shown.text.startswith("−") or "e" in shown.text else shown


def _f(rounds: int) -> Math:
    return Math("F" + str(rounds).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")), f"F_{{{rounds}}}")


def start_working(model: BoostedModel, score: int = 0) -> Worked:
    data, value = model.data, settled(model, model.start[score])
    weights = Weighing.of(data, model.settings.class_weight).times(np.ones(len(data)))
    total, whole = settled(model, float(targets(data)[:, score] @ weights)), float(weights.sum())
    if model.settings.start is not None or (not data.is_regression and not 0 < total < whole * (1 - TIE)):
        return worked(_f(0), value=value)
    if data.is_regression:
        return worked(_f(0), "mean(y)", traced(quotient(total, whole), ALL_ROWS), value=value)
    meaning, below, link = (
        ("log-odds", whole - total, OTHER_ROWS) if len(data.classes) == 2 else ("ln(share)", whole, ALL_ROWS)
    )
    ratio = fraction(traced(total, SUMMED_ROWS), traced(below, link))
    return worked(_f(0), meaning, formula("ln {}", bracket(ratio)), value=value)


def residual_working(fit: Fit, row: int, link: str = "") -> Worked:
    data = fit.model.data
    y, residual = targets(data)[row, fit.score], settled(fit.model, fit.residuals[row])
    residual = without_dust(residual, abs(y))
    guess = _f(fit.index) if data.is_regression else formula("p")
    truth, said = printed_terms(lambda a, b: a - b, [y, settled(fit.model, y - residual)])
    numbers = formula("{} − {}", traced(truth, link), traced(signed(said), link))
    return worked("r", formula("y − {}", guess), numbers, value=residual)


def output_working(fit: Fit, node: int, link: str = "") -> Worked:
    """What the node says as a leaf."""
    settings, data, sums = fit.model.settings, fit.model.data, fit.sums_at(node)
    value = settled(fit.model, fit.fitted.grown.output[node, 0])
    classes, is_newton = len(data.classes), settings.booster.second_order
    if not is_newton and not value and sums.cover < TIE:  # every p is 0 or 1, so the leaf takes no step
        return worked("leaf", value=0)
    scale, penalty = (1, settings.penalty) if is_newton else (1 - 1 / classes if classes > 2 else 1, 0)
    terms = printed_terms(lambda r, h: scale * r / (h + penalty), (sums.residual if value else 0, sums.cover))
    total, cover = (traced(term, link) for term in terms)
    if is_newton:
        numbers = fraction(total, formula("{} + {}", cover, settings.penalty))
        return worked("output", fraction(formula("−G"), formula("H + λ")), numbers, value=value)
    w = "" if fit.fitted.grown.rows is None else "w "
    below = formula(f"Σ {w}p(1 − p)" if data.classes else "Σ w" if w else "n")
    steps = [fraction(formula(f"Σ {w}r"), below), fraction(total, cover)]
    if classes > 2:
        factors = fraction(formula("K − 1"), formula("K")), fraction(classes - 1, classes)
        steps = [formula("{} × {}", factor, step) for factor, step in zip(factors, steps, strict=True)]
    return worked("leaf", *steps, value=value)


def similarity_working(side: str, sums: Sums, penalty: float, link: str = "") -> Worked:
    """`side` is our own word for the rows: "node", "left" or "right"."""
    letters = fraction(formula("G²"), formula("H + λ"))
    total, cover = printed_terms(lambda g, h: Sums(-g, h).similarity(penalty), (-sums.residual, sums.cover))
    below = formula("{} + {}", traced(cover, link), penalty)
    numbers = fraction(formula("{}²", traced(signed(total), link)), below)
    return worked(f"S_{side}", letters, numbers, value=sums.similarity(penalty))


def gain_working(fit: Fit, node: int, links: Sequence[str] = ("", "", "")) -> list[Worked]:
    """The three similarities at a split of `newton`, and its gain. `links` are the node's and its sides'."""
    penalty, (left, right, both) = fit.model.settings.penalty, fit.split_sums(node)
    sides = zip(("node", "left", "right"), (both, left, right), links, strict=True)
    lines = [similarity_working(side, sums, penalty, link) for side, sums, link in sides]
    terms = printed_terms(lambda own, a, b: a + b - own, [line.value for line in lines])
    own, *children = map(traced, terms, links)
    numbers = formula("{} + {} − {}", *children, own)
    return [*lines, worked("gain", "S_left + S_right − S_node", numbers, value=fit.fitted.grown.gain[node])]


def update_working(fit: Fit, row: int, output: float, row_link: str = "", leaf_link: str = "") -> Worked:
    """A row's next score, from what the round's tree says of it."""

    def moved(score: float, rate: float, by: float) -> float:
        return without_dust(score + rate * by, abs(score))

    terms = (
        settled(fit.model, fit.scores[row, fit.score]),
        fit.model.settings.rate,
        settled(fit.model, output),
    )
    before, rate, by = printed_terms(moved, terms)
    numbers = formula("{} + {} × {}", traced(before, row_link), rate, traced(signed(by), leaf_link))
    return worked(_f(fit.index + 1), formula("{} + rate × tree", _f(fit.index)), numbers, value=moved(*terms))


def sum_working(model: BoostedModel, totals: Floats) -> Worked:
    """A row's score as a sum. totals: (rounds so far + 1,), its score at the start and after each round."""
    terms = np.array([settled(model, term) for term in np.diff(totals, prepend=0).tolist()])
    return rounds_sum(_f(len(totals) - 1), formula("{} + Σ rate × tree", _f(0)), terms, first=0)

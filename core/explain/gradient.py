"""The working of gradient boosting: the start, a residual, a leaf, a split's gain, and a row's sum."""

import numpy as np

from core.arrays import TIE, Floats
from core.ensembles.gradient import BoostedModel
from core.ensembles.gradient_inspection import Fit, Sums
from core.ensembles.losses import targets
from core.explain.worked import (
    Math,
    Worked,
    bracket,
    formula,
    fraction,
    join,
    name,
    number,
    power,
    quotient,
    sum_places,
    term_places,
    worked,
)
from core.trees.routing import Visits
from core.trees.tree import Tree

_MOST_TERMS = 5


def scored_class(model: BoostedModel, score: int) -> str:
    """The class that a score speaks for. Of two classes, it is the second."""
    classes = model.data.classes
    return classes[1 if len(classes) == 2 else score]


def signed_sum(terms: Floats, most: int = _MOST_TERMS) -> Math:
    """ "2 − 0.5 + 1". Past `most` terms, the middle ones are given as their sum, so that it still adds up."""
    values = terms.tolist()
    gathered = len(values) - most + 1 if len(values) > most else 0
    if gathered:
        values[most - 2 : -1] = [sum(values[most - 2 : -1])]
    places = sum_places(values)
    total = number(values[0], places)
    for place, value in enumerate(values[1:], start=1):
        term = number(abs(value), places)
        if gathered and place == most - 2:
            term = formula("{}{}", term, name(f" (from {gathered} more)"))
        total = join(" − " if value < 0 else " + ", [total, term])
    return total


def _signed(value: float, places: int = 3) -> Math:
    """In brackets if it has a sign or an exponent of its own."""
    shown = number(value, places)
    return bracket(shown) if value < 0 or "e" in shown.text else shown


def _f(rounds: int) -> Math:
    return Math("F" + str(rounds).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")), f"F_{{{rounds}}}")


def start_working(model: BoostedModel, score: int = 0) -> Worked:
    data, value = model.data, model.start[score]
    total = float(targets(data)[:, score].sum())
    if model.settings.start is not None or (not data.is_regression and total in (0, len(data))):
        return worked(_f(0), value=value)
    if data.is_regression:
        return worked(_f(0), "mean(y)", quotient(total, len(data)), value=value)
    if len(data.classes) == 2:
        return worked(
            _f(0), "log-odds", formula("ln {}", bracket(fraction(total, len(data) - total))), value=value
        )
    return worked(_f(0), "ln(share)", formula("ln {}", bracket(fraction(total, len(data)))), value=value)


def probability_working(model: BoostedModel, scores: Floats, score: int = 0) -> Worked:
    """From one row's scores, (scores,)."""
    symbol = formula("p({})", name(scored_class(model, score)))
    value = model.loss.expected(scores[None])[0, score]
    places = term_places(lambda *each: model.loss.expected(np.array([each]))[0, score], scores)
    if len(scores) == 1:
        exponents = formula("−F"), number(-scores[0], places)
        letters, numbers = (formula("1 + {}", _exp(each)) for each in exponents)
        return worked(symbol, fraction(1, letters), fraction(1, numbers), value=value)
    everything = join(" + ", [_exp(number(each, places)) for each in scores], _MOST_TERMS)
    return worked(symbol, fraction(_exp(number(scores[score], places)), everything), value=value)


def _exp(exponent: Math) -> Math:
    return power(formula("e"), exponent)


def residual_working(fit: Fit, row: int) -> Worked:
    y, residual = targets(fit.model.data)[row, fit.score], fit.residuals[row]
    guess = _f(fit.index) if fit.model.data.is_regression else formula("p")
    places = sum_places([y, residual - y])
    numbers = formula("{} − {}", number(y, places), _signed(y - residual, places))
    return worked("r", formula("y − {}", guess), numbers, value=residual)


def output_working(fit: Fit, node: int) -> Worked:
    """What the node says as a leaf."""
    settings, data, sums = fit.model.settings, fit.model.data, fit.sums_at(node)
    value, classes, is_newton = (
        fit.fitted.grown.output[node, 0],
        len(data.classes),
        settings.booster.second_order,
    )
    if not is_newton and not value and sums.cover < TIE:  # every p is 0 or 1, so the leaf takes no step
        return worked("leaf", value=0)
    scale, penalty = (1, settings.penalty) if is_newton else (1 - 1 / classes if classes > 2 else 1, 0)
    places = term_places(lambda r, h: scale * r / (h + penalty), (sums.residual, sums.cover))
    total = number(sums.residual, places)
    if is_newton:
        cover = formula("{} + {}", number(sums.cover, places), settings.penalty)
        return worked(
            "output", fraction(formula("−G"), formula("H + λ")), fraction(total, cover), value=value
        )
    below = formula("n" if data.is_regression else "Σ p(1 − p)")
    steps = [fraction(formula("Σ r"), below), fraction(total, number(sums.cover, places))]
    if classes > 2:
        factors = fraction(formula("K − 1"), formula("K")), fraction(classes - 1, classes)
        steps = [formula("{} × {}", factor, step) for factor, step in zip(factors, steps, strict=True)]
    return worked("leaf", *steps, value=value)


def shared_working(tree: Tree, ends: Visits) -> Worked:
    """The tree's word on a row that lacks a value, and so ends in several leaves."""
    outputs = tree.output[ends.node, 0]
    places = term_places(lambda *each: float(np.dot(*np.reshape(each, (2, -1)))), [*ends.weight, *outputs])
    terms = (
        formula("{} × {}", number(share, places), _signed(own, places))
        for share, own in zip(ends.weight, outputs, strict=True)
    )
    return worked(
        "tree", "Σ share × leaf", join(" + ", terms, _MOST_TERMS), value=float(ends.weight @ outputs)
    )


def similarity_working(side: str, sums: Sums, penalty: float) -> Worked:
    """`side` is our own word for the rows: "node", "left" or "right"."""
    letters = fraction(formula("G²"), formula("H + λ"))
    places = term_places(lambda r, h: Sums(r, h).similarity(penalty), (sums.residual, sums.cover))
    below = formula("{} + {}", number(sums.cover, places), penalty)
    numbers = fraction(formula("{}²", _signed(-sums.residual, places)), below)
    return worked(f"S_{side}", letters, numbers, value=sums.similarity(penalty))


def gain_working(fit: Fit, node: int) -> list[Worked]:
    """The three similarities at a split of `newton`, and its gain."""
    penalty, (left, right, both) = fit.model.settings.penalty, fit.split_sums(node)
    sides = (("node", both), ("left", left), ("right", right))
    lines = [similarity_working(side, sums, penalty) for side, sums in sides]
    places = sum_places([lines[1].value, lines[2].value, -lines[0].value])
    numbers = formula("{} + {} − {}", *(number(lines[side].value, places) for side in (1, 2, 0)))
    return [*lines, worked("gain", "S_left + S_right − S_node", numbers, value=fit.fitted.grown.gain[node])]


def update_working(fit: Fit, row: int, output: float) -> Worked:
    """A row's next score, from what the round's tree says of it."""
    before, rate = fit.scores[row, fit.score], fit.model.settings.rate
    letters = formula("{} + rate × tree", _f(fit.index))
    return worked(_f(fit.index + 1), letters, _moved(before, rate, output), value=before + rate * output)


def _moved(score: float, rate: float, by: float) -> Math:
    places = term_places(lambda own, share, step: own + share * step, (score, rate, by))
    return formula("{} + {} × {}", number(score, places), number(rate, places), _signed(by, places))


def sum_working(model: BoostedModel, outputs: Floats, score: int = 0) -> list[Worked]:
    """A row's score as the sum of the trees. outputs: (rounds so far,), what each says of it."""
    start, rate, trees = model.start[score], model.settings.rate, float(np.sum(outputs))
    letters = formula("{} + rate × Σ trees", _f(0))
    return [
        worked("Σ trees", signed_sum(outputs), value=trees),
        worked(_f(len(outputs)), letters, _moved(start, rate, trees), value=start + rate * trees),
    ]

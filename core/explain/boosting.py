"""The working of a round of AdaBoost."""

import math

import numpy as np

from core.arrays import Bools, Floats
from core.ensembles.pool import Member, Pool, Round, TreeMember
from core.explain.worked import (
    Math,
    Worked,
    bracket,
    count,
    decimal,
    formula,
    fraction,
    join,
    name,
    number,
    percent,
    power,
    worked,
)

_MOST_TERMS = 5
_MOST_WEIGHTS = 3
WEIGHT_PLACES = 4


def round_working(round_: Round) -> list[Worked]:
    """ε, α and the normaliser Z."""
    error, alpha = round_.error, round_.alpha
    if error == 0:
        return [
            worked("ε", "Σ_wrong w_i", value=0),
            worked("α", "1 + the earlier α", formula("1 + {}", alpha - 1), value=alpha),
        ]
    normaliser = formula("{} {} + {} {}", error, _exp(alpha), 1 - error, _exp(-alpha))
    general = formula("ε {} + (1 − ε) {}", _exp(formula("α")), _exp(formula("−α")))
    return [
        worked("ε", "Σ_wrong w_i", _sum_of_equals(round_.before[round_.wrong]), value=error),
        worked("α", *_alpha_steps(round_), value=alpha),
        worked("Z", general, normaliser, value=round_.normaliser),
    ]


def _exp(exponent: Math | float) -> Math:
    return power(formula("e"), exponent)


def _alpha_steps(round_: Round) -> tuple[Math, Math]:
    letters = formula("ln {}", bracket(fraction(formula("1 − ε"), formula("ε"))))
    numbers = formula("ln {}", bracket(fraction(number(1 - round_.error), number(round_.error))))
    if round_.classes == 2:
        return formula("½ {}", letters), formula("½ {}", numbers)
    return formula("½ [{} + ln(K − 1)]", letters), formula("½ [{} + ln {}]", numbers, round_.classes - 1)


def _sum_of_equals(weights: Floats) -> Math:
    """Rows of one weight are gathered, as on a whiteboard: 3 × 0.1."""
    _, first, times = np.unique(np.log(weights[weights > 0]).round(9), return_index=True, return_counts=True)
    distinct = weights[weights > 0][first]
    terms = [
        _weight(weight) if n == 1 else formula("{} × {}", n, _weight(weight))
        for weight, n in zip(distinct[::-1], times[::-1], strict=True)
    ]
    return join(" + ", terms, _MOST_WEIGHTS)


def _weight(weight: float) -> Math:
    return number(weight, WEIGHT_PLACES)


def update_working(round_: Round, row: int) -> Worked:
    """One row's next weight."""
    sign = 1 if round_.wrong[row] else -1
    letters = fraction(formula("w {}", _exp(formula("α" if sign > 0 else "−α"))), formula("Z"))
    scaled = formula("{} {}", _weight(round_.before[row]), _exp(sign * round_.alpha))
    numbers = fraction(scaled, number(round_.normaliser))
    return worked("w_next", letters, numbers, value=round_.after[row], places=WEIGHT_PLACES)


def vote_working(pool: Pool, said: Floats) -> list[Worked]:
    """The votes for each class that gets any. said: (members so far,), their classes on one row."""
    alphas = pool.weights[: len(said)]
    return [
        worked(
            formula("vote({})", name(pool.data.classes[int(j)])),
            join(" + ", alphas[said == j], _MOST_TERMS),
            value=alphas[said == j].sum(),
        )
        for j in np.unique(said)
    ]


def stump_text(member: Member) -> str | None:
    """The whole of a tree that has one split, such as "x ≤ 2.5 → A; x > 2.5 → B"."""
    if not isinstance(member, TreeMember) or member.tree.depth != 1:
        return None
    tree = member.tree
    split, classes = tree.split(0), tree.target.categories or ()
    assert split is not None
    column = tree.features[split.feature]
    if split.threshold is None:
        tests = ["= " + " or ".join(map(column.text, group)) for group in split.groups]
    else:
        tests = [f"{sign} {column.text(split.threshold)}" for sign in "≤>"]
    leaves = zip(tests, tree.children(0), strict=True)
    return "; ".join(f"{column.name} {test} → {classes[tree.label[leaf]]}" for test, leaf in leaves)


def round_sentence(pool: Pool, index: int) -> str:
    round_ = pool.rounds[index]
    if round_.error == 0:
        return pool.stopped or ""
    wrong = int(round_.wrong.sum())
    rows = "that row becomes" if wrong == 1 else "those rows become"
    growth = math.exp(round_.alpha) / round_.normaliser
    return (
        f"Member {index + 1} gets {count(wrong, 'row')} wrong, with {percent(round_.error)} of the weight. "
        f"It votes with α = {decimal(round_.alpha)}, and {rows} {decimal(growth, 2)} times as heavy."
    )


def noise_sentence(weights: Floats, flipped: Bools) -> str:
    """weights, flipped: (training rows,)."""
    return (
        f"The {count(flipped.sum(), 'wrongly labelled row')} ({percent(flipped.mean(), 0)} of all) "
        f"now {'holds' if flipped.sum() == 1 else 'hold'} {percent(weights[flipped].sum(), 0)} of the weight."
    )

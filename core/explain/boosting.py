"""The working of a round of AdaBoost."""

import math

import numpy as np

from core.arrays import Ints
from core.ensembles.pool import Member, Round, TreeMember
from core.explain.rules import branch_texts
from core.notation import (
    Math,
    Worked,
    as_printed,
    bracket,
    e_to,
    formula,
    fraction,
    join,
    number,
    term_places,
    traced,
    worked,
)

_MOST_TERMS = 3
WEIGHT_PLACES = 4
WRONG_ROWS, RIGHT_ROWS = "wrong", "right"  # as links


def row_groups(round_: Round) -> list[str]:
    """For each row, the links of the numbers in `round_working` that count it."""
    links = np.where(round_.wrong, WRONG_ROWS, RIGHT_ROWS).tolist()
    rows, groups = _equal_weights(round_)
    for row, group in zip(rows.tolist(), groups.tolist(), strict=True):
        links[row] = f"{WRONG_ROWS} weight{group}"
    return list(links)


def _equal_weights(round_: Round) -> tuple[Ints, Ints]:
    """The wrong rows that have weight, and the place of each one's weight among theirs, from the lightest."""
    rows = np.flatnonzero(round_.wrong & (round_.before > 0))
    return rows, np.unique(np.log(round_.before[rows]).round(9), return_inverse=True)[1]


def round_working(round_: Round) -> list[Worked]:
    """ε, α and the normaliser Z."""
    error, alpha = round_.error, round_.alpha
    if error == 0:
        return [
            worked("ε", "Σ_wrong w_i", value=0),
            worked("α", "1 + Σ_earlier α", formula("1 + {}", alpha - 1), value=alpha),
        ]
    terms = error, 1 - error, alpha, -alpha
    places = term_places(lambda e, rest, up, down: e * math.exp(up) + rest * math.exp(down), terms)
    wrong, right, up, down = (number(term, places) for term in terms)
    normaliser = formula(
        "{} {} + {} {}", traced(wrong, WRONG_ROWS), e_to(up), traced(right, RIGHT_ROWS), e_to(down)
    )
    general = formula("ε {} + (1 − ε) {}", e_to(formula("α")), e_to(formula("−α")))
    return [
        worked("ε", "Σ_wrong w_i", _sum_of_equals(round_), value=error),
        worked("α", *_alpha_steps(round_), value=alpha),
        worked("Z", general, normaliser, value=round_.normaliser),
    ]


def _alpha_steps(round_: Round) -> tuple[Math, Math]:
    letters = formula("ln {}", bracket(fraction(formula("1 − ε"), formula("ε"))))
    odds, others = (1 - round_.error, round_.error), round_.classes - 1
    places = term_places(lambda right, wrong: math.log(others * right / wrong) / 2, odds)
    right, wrong = map(traced, (number(share, places) for share in odds), (RIGHT_ROWS, WRONG_ROWS))
    numbers = formula("ln {}", bracket(fraction(right, wrong)))
    if round_.classes == 2:
        return formula("½ {}", letters), formula("½ {}", numbers)
    return formula("½ [{} + ln(K − 1)]", letters), formula("½ [{} + ln {}]", numbers, others)


def _sum_of_equals(round_: Round) -> Math:
    """Rows of one weight are gathered, as on a whiteboard: 3 × 0.1."""
    rows, groups = _equal_weights(round_)
    _, first, times = np.unique(groups, return_index=True, return_counts=True)
    distinct = round_.before[rows[first]]
    places = WEIGHT_PLACES
    if len(distinct) <= _MOST_TERMS:
        places = term_places(lambda *each: float(times @ each), distinct, least=WEIGHT_PLACES)
    terms = [
        number(weight, places) if n == 1 else formula("{} × {}", n, number(weight, places))
        for weight, n in zip(distinct, times, strict=True)
    ]
    return join(
        " + ", [traced(term, f"weight{group}") for group, term in enumerate(terms)][::-1], _MOST_TERMS
    )


def update_working(round_: Round, row: int, link: str = "") -> Worked:
    """One row's next weight. `link` is the row's, if it is on screen."""
    if round_.error == 0:
        return worked("w_next", "w", value=round_.after[row], places=WEIGHT_PLACES)
    sign = 1 if round_.wrong[row] else -1
    letters = fraction(formula("w {}", e_to(formula("α" if sign > 0 else "−α"))), formula("Z"))
    weight, terms = round_.before[row], (sign * round_.alpha, round_.normaliser)
    # The weight is far smaller than α and Z, so it has decimals of its own.
    factor = math.exp(terms[0]) / terms[1]
    own = max(WEIGHT_PLACES, term_places(lambda w: w * factor, [weight], WEIGHT_PLACES, WEIGHT_PLACES))

    def needed(own: int) -> int:
        return term_places(lambda a, z: as_printed(weight, own) * math.exp(a) / z, terms, WEIGHT_PLACES)

    own += needed(own) > 6  # a weight rounded to the very edge would ask for all the decimals of α and Z
    places = needed(own)
    scaled = formula("{} {}", traced(number(weight, own), link), e_to(number(terms[0], places)))
    numbers = fraction(scaled, number(terms[1], places))
    return worked("w_next", letters, numbers, value=round_.after[row], places=WEIGHT_PLACES)


def stump_text(member: Member) -> str | None:
    """The whole of a tree that has one split, such as "x ≤ 2.5 → A; x > 2.5 → B"."""
    if not isinstance(member, TreeMember) or member.tree.depth != 1:
        return None
    tree = member.tree
    split, classes = tree.test(0), tree.target.categories or ()
    column = tree.features[split.feature]
    leaves = zip(branch_texts(split, column), tree.children(0), strict=True)
    subject = column.name if column.is_numeric else f"{column.name} is"
    return "; ".join(f"{subject} {test} → {classes[tree.label[leaf]]}" for test, leaf in leaves)

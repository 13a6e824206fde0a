"""The working of a round of AdaBoost."""

import math

import numpy as np

from core.arrays import TIE, Floats
from core.ensembles.evaluation import Evaluation
from core.ensembles.pool import Member, Pool, Round, TreeMember
from core.explain.gradient import signed_sum
from core.explain.rules import branch_texts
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

_MOST_TERMS = 3
WEIGHT_PLACES = 4


def round_working(round_: Round) -> list[Worked]:
    """ε, α and the normaliser Z."""
    error, alpha = round_.error, round_.alpha
    if error == 0:
        return [
            worked("ε", "Σ_wrong w_i", value=0),
            worked("α", "1 + Σ_earlier α", formula("1 + {}", alpha - 1), value=alpha),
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
    return join(" + ", terms, _MOST_TERMS)


def _weight(weight: float) -> Math:
    return number(weight, WEIGHT_PLACES)


def update_working(round_: Round, row: int) -> Worked:
    """One row's next weight."""
    if round_.error == 0:
        return worked("w_next", "w", value=round_.after[row], places=WEIGHT_PLACES)
    sign = 1 if round_.wrong[row] else -1
    letters = fraction(formula("w {}", _exp(formula("α" if sign > 0 else "−α"))), formula("Z"))
    scaled = formula("{} {}", _weight(round_.before[row]), _exp(sign * round_.alpha))
    numbers = fraction(scaled, number(round_.normaliser))
    return worked("w_next", letters, numbers, value=round_.after[row], places=WEIGHT_PLACES)


def vote_working(pool: Pool, said: Floats) -> list[Worked]:
    """The votes for the three leading classes. said: (members so far,), their classes on one row."""
    alphas = pool.weights[: len(said)]
    totals = np.bincount(said.astype(np.intp), alphas)
    leading = np.argsort(-totals, kind="stable")[:3]
    return [
        worked(
            formula("vote({})", name(pool.data.classes[j])),
            join(" + ", alphas[said == j], _MOST_TERMS),
            value=totals[j],
        )
        for j in leading.tolist()
        if totals[j]
    ]


def stump_text(member: Member) -> str | None:
    """The whole of a tree that has one split, such as "x ≤ 2.5 → A; x > 2.5 → B"."""
    if not isinstance(member, TreeMember) or member.tree.depth != 1:
        return None
    tree = member.tree
    split, classes = tree.split(0), tree.target.categories or ()
    assert split is not None
    column = tree.features[split.feature]
    leaves = zip(branch_texts(split, column), tree.children(0), strict=True)
    subject = column.name if column.is_numeric else f"{column.name} is"
    return "; ".join(f"{subject} {test} → {classes[tree.label[leaf]]}" for test, leaf in leaves)


def member_title(pool: Pool, index: int) -> str:
    member = pool.members[index]
    return "; ".join([stump_text(member) or member.name, *member.notes])


def step_sentence(evaluation: Evaluation, index: int) -> str:
    """What a round did or, at or past the end of one that was cut short, why boosting stopped."""
    pool = evaluation.pool
    if pool.stopped and (index == len(pool) or pool.rounds[index].error == 0):
        return pool.stopped
    round_ = pool.rounds[index]
    wrong, growth = int(round_.wrong.sum()), math.exp(round_.alpha) / round_.normaliser
    rows = "that row gets" if wrong == 1 else "those rows get"
    return (
        f"Member {index + 1} is wrong on {count(wrong, 'row')}, with {percent(round_.error)} of the weight, "
        f"so it votes with α = {decimal(round_.alpha)} and {rows} {decimal(growth, 2)} times as heavy. "
        + (
            _noise_sentence(evaluation, index)
            if evaluation.flipped.any()
            else _vote_sentence(evaluation, index)
        )
    )


def _vote_sentence(evaluation: Evaluation, index: int) -> str:
    wrong = int((evaluation.on_training.together[index] != evaluation.pool.data.y).sum())
    return f"The vote so far is wrong on {count(wrong, 'training row') if wrong else 'no training row'}."


def _noise_sentence(evaluation: Evaluation, index: int) -> str:
    rows, weight = percent(evaluation.flipped.mean(), 0), percent(evaluation.flipped_weight[index], 0)
    return f"The {rows} of rows with wrong labels now hold {weight} of the weight."


def picked_sentence(evaluation: Evaluation, index: int, least: float) -> str:
    """`least` is the least error that any stump has in the round."""
    round_ = evaluation.pool.rounds[index]
    rival = "and none has less" if round_.error <= least + TIE else f"where the best has {decimal(least)}"
    return (
        f"Your stump has ε = {decimal(round_.error)}, {rival}. It votes with α = {decimal(round_.alpha)}. "
        + _vote_sentence(evaluation, index)
    )


def sum_working(terms: Floats) -> Worked:
    """terms: (members so far,), each one's α × h on one row."""
    return worked("f", "Σ α h", signed_sum(terms), value=terms.sum())


def sum_sentence(evaluation: Evaluation, index: int, row: int, total: float, score: int) -> str:
    """`total` is Σ α h on the row or, with more than two classes, its vote for the class `score`."""
    data, answer = evaluation.pool.data, evaluation.on_training.together[index, row]
    verdict = "which is right" if answer == data.y[row] else f"but it is {data.target.text(data.y[row])}"
    so_far = f"On row {data.row_numbers[row]}, after {count(index + 1, 'member')},"
    if len(data.classes) == 2:
        return f"{so_far} the sum is {decimal(total)}. Its sign says {data.target.text(answer)}, {verdict}."
    return (
        f"{so_far} the votes for {data.classes[score]} add up to {decimal(total)}. The largest sum says "
        f"{data.target.text(answer)}, {verdict}."
    )

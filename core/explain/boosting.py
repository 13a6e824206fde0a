"""The working of a round of AdaBoost."""

import math

import numpy as np

from core.arrays import TIE, Floats, Ints
from core.ensembles.evaluation import Evaluation
from core.ensembles.pool import Member, Pool, Round, TreeMember
from core.explain.gradient import round_link, rounds_sum
from core.explain.rules import branch_texts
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
    name,
    number,
    percent,
    power,
    sum_places,
    term_places,
    traced,
    without_dust,
    worked,
)

_MOST_TERMS = 3
WEIGHT_PLACES = 4
MOST_VOTES = 3  # classes whose votes are worked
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
        "{} {} + {} {}", traced(wrong, WRONG_ROWS), _exp(up), traced(right, RIGHT_ROWS), _exp(down)
    )
    general = formula("ε {} + (1 − ε) {}", _exp(formula("α")), _exp(formula("−α")))
    return [
        worked("ε", "Σ_wrong w_i", _sum_of_equals(round_), value=error),
        worked("α", *_alpha_steps(round_), value=alpha),
        worked("Z", general, normaliser, value=round_.normaliser),
    ]


def _exp(exponent: Math | float) -> Math:
    return power(formula("e"), exponent)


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
    letters = fraction(formula("w {}", _exp(formula("α" if sign > 0 else "−α"))), formula("Z"))
    weight, terms = round_.before[row], (sign * round_.alpha, round_.normaliser)
    # The weight is far smaller than α and Z, so it has decimals of its own.
    factor = math.exp(terms[0]) / terms[1]
    own = max(WEIGHT_PLACES, term_places(lambda w: w * factor, [weight], WEIGHT_PLACES, WEIGHT_PLACES))

    def needed(own: int) -> int:
        return term_places(lambda a, z: as_printed(weight, own) * math.exp(a) / z, terms, WEIGHT_PLACES)

    own += needed(own) > 6  # a weight rounded to the very edge would ask for all the decimals of α and Z
    places = needed(own)
    before = traced(number(weight, own), link) if link else number(weight, own)
    scaled = formula("{} {}", before, _exp(number(terms[0], places)))
    numbers = fraction(scaled, number(terms[1], places))
    return worked("w_next", letters, numbers, value=round_.after[row], places=WEIGHT_PLACES)


def vote_working(pool: Pool, said: Floats, is_drawn: bool = False) -> list[Worked]:
    """Each class's vote, or the leading ones of many. said: (members so far,), their classes on one row.

    If the sum `is_drawn`, each α lights its round.
    """
    alphas = pool.weights[: len(said)]
    totals = np.bincount(said.astype(np.intp), alphas, len(pool.data.classes))

    def voters(label: int) -> Math:
        members = np.flatnonzero(said == label).tolist()
        places = sum_places(alphas[members]) if len(members) <= _MOST_TERMS else 3
        terms = [number(alphas[t], places) for t in members]
        if is_drawn:
            terms = [traced(term, round_link(t + 1)) for term, t in zip(terms, members, strict=True)]
        return join(" + ", terms or [number(0)], _MOST_TERMS)

    return [
        worked(formula("vote({})", name(pool.data.classes[j])), voters(j), value=totals[j])
        for j in np.argsort(-totals, kind="stable")[:MOST_VOTES].tolist()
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


def growth(round_: Round) -> float:
    """How many times as heavy a wrong row gets."""
    return math.exp(round_.alpha) / round_.normaliser


def step_sentence(evaluation: Evaluation, index: int) -> str:
    """What a round did or, at or past the end of one that was cut short, why boosting stopped."""
    pool = evaluation.pool
    if pool.stopped and (index == len(pool) or pool.rounds[index].error == 0):
        return pool.stopped
    round_ = pool.rounds[index]
    wrong, heavier = int(round_.wrong.sum()), decimal(growth(round_), 2)
    rows = "that row gets" if wrong == 1 else "those rows get"
    member = f"Member {index + 1}"
    if round_.rivals:
        member = f"{pool.members[index].name.partition(':')[0]} has the least ε. It"
    return (
        f"{member} is wrong on {count(wrong, 'row')}, with {percent(round_.error)} of the weight, "
        f"so it votes with α = {decimal(round_.alpha)} and {rows} {heavier} times as heavy. "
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
    return rounds_sum("f", "Σ α h", terms, first=1)


def sum_sentence(evaluation: Evaluation, index: int, row: int, total: float, score: int) -> str:
    """`total` is Σ α h on the row or, with more than two classes, its vote for the class `score`."""
    data, answer = evaluation.pool.data, evaluation.on_training.together[index, row]
    verdict = "which is right" if answer == data.y[row] else f"but it is {data.target.text(data.y[row])}"
    so_far = f"On row {data.row_numbers[row]}, after {count(index + 1, 'member')},"
    said, alphas = evaluation.on_training.alone[: index + 1, row], evaluation.pool.weights[: index + 1]
    second, first = np.sort(np.bincount(said.astype(np.intp), alphas, len(data.classes)))[-2:]
    decides = "Its sign says" if len(data.classes) == 2 else "The largest sum says"
    outcome = (
        f"{'A tie goes to' if first - second <= TIE else decides} {data.target.text(answer)}, {verdict}."
    )
    if len(data.classes) == 2:
        return f"{so_far} the sum is {decimal(without_dust(total, alphas.sum()))}. {outcome}"
    if not total:
        return f"{so_far} {data.classes[score]} has no vote. {outcome}"
    return f"{so_far} the votes for {data.classes[score]} add up to {decimal(total)}. {outcome}"

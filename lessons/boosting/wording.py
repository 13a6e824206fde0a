"""AdaBoost's rounds and its sum, in words."""

import math

import numpy as np

from core.arrays import TIE, Floats
from core.ensembles.evaluation import Evaluation
from core.ensembles.pool import Pool, Round
from core.explain.boosting import stump_text
from core.explain.gradient import round_link
from core.notation import (
    Math,
    Worked,
    count,
    decimal,
    formula,
    join,
    name,
    number,
    percent,
    sum_places,
    traced,
    without_dust,
    worked,
)

_MOST_TERMS = 3
MOST_VOTES = 3  # classes whose votes are worked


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

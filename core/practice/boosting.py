"""A problem on two rounds of AdaBoost."""

import math
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from core.data.dataset import Dataset
from core.ensembles.generation import generate_pool
from core.ensembles.pool import Round
from core.ensembles.settings import PoolSettings
from core.explain.boosting import RIGHT_ROWS, WRONG_ROWS, round_working, row_groups, update_working
from core.notation import TRACE, Math, Worked, formula
from core.practice.problem import Derivation, PrintedTable, Problem, Quantity, Question, Rows, rows_in_line
from core.practice.slips import Slip

_STATEMENT = (
    "AdaBoost starts with equal weights that sum to 1. The table shows each row's class, and what the stumps "
    "of rounds 1 and 2 predict. A stump's weight is α = ½ ln((1 − ε)/ε). Wrong rows are multiplied by exp(α) "
    "and right rows by exp(−α); then all are divided by their sum, Z."
)


def adaboost_problem(rng: Generator) -> Problem | None:
    """Three or four runs of one class, so that no stump is right on all, but some stump is good."""
    rows = int(rng.integers(6, 12))
    changes = rng.choice(np.arange(1, rows), rng.integers(2, 4), replace=False)
    return adaboost_of(rows_in_line((np.isin(np.arange(rows), changes).cumsum() + rng.integers(2)) % 2))


def adaboost_of(data: Dataset) -> Problem | None:
    """On a few rows of two classes, in order of their one numeric feature."""
    pool = generate_pool(data, PoolSettings("adaboost", members=2))
    said = pool.answers(data.X)
    if pool.stopped or (said.min(axis=1) == said.max(axis=1)).any():  # a stump that always says the same
        return None
    first, second = pool.rounds
    error = _first_error(first)
    alpha = _alpha(first, error, 1)
    normaliser = _normaliser(first, error, alpha)
    heavier, lighter = (_next_weight(first, wrong, alpha, normaliser) for wrong in (True, False))
    next_error = _second_error(first, second, heavier, lighter)
    questions = (
        Question("Round 1: find the stump's error, its weight, and Z.", (error, alpha, normaliser)),
        Question(
            "Find the new weight of a row that it got wrong, and of one it got right.", (heavier, lighter)
        ),
        Question(
            "Round 2: find the stump's error and its weight.", (next_error, _alpha(second, next_error, 2))
        ),
    )
    lines = zip(("class", "stump 1", "stump 2"), (data.y, *said), strict=True)
    rows = tuple((title, *map(data.target.text, labels)) for title, labels in lines)
    (feature,) = data.features

    def links(line: int, column: int) -> str:
        """A stump's predictions, which its round's working counts."""
        groups = row_groups(pool.rounds[line - 1])[column - 1] if line and column else ""
        return " ".join(f"{line}{link}" for link in groups.split())

    table = PrintedTable((feature.name, *map(feature.text, data.X[:, 0])), rows, links)
    return Problem(_STATEMENT, table, questions, Rows(data))


def _in_round(number: int, working: Worked) -> Worked:
    symbol = working.symbol
    numbered = Math(symbol.text + "₁₂"[number - 1], f"{symbol.latex}_{number}")
    return replace(_linked_to(number, working), symbol=numbered)


def _linked_to(number: int, working: Worked) -> Worked:
    """Both rounds are on one page, so each one's links start with its number."""
    steps = (
        replace(step, latex=step.latex.replace(TRACE[0], f"{TRACE[0]}{number}")) for step in working.steps
    )
    return replace(working, steps=tuple(steps))


def _first_error(round_: Round) -> Quantity:
    return Quantity(
        _in_round(1, round_working(round_)[0]),
        "Add up the weights of the rows that stump 1 gets wrong. Each weighs 1/N.",
        ((Slip.COUNT_FOR_WEIGHT, int(round_.wrong.sum())), (Slip.RIGHT_FOR_WRONG, 1 - round_.error)),
        Derivation((), lambda: round_.error),
    )


def _alpha(round_: Round, error: Quantity, number: int) -> Quantity:
    alpha = round_.alpha
    return Quantity(
        _in_round(number, round_working(round_)[1]),
        "Put this round's error into α = ½ ln((1 − ε)/ε).",
        (
            (Slip.NO_HALF, 2 * alpha),
            (Slip.UPSIDE_DOWN, -alpha),
            (Slip.COMMON_LOG, alpha / math.log(10)),
            (Slip.BINARY_LOG, alpha / math.log(2)),
        ),
        Derivation((error,), lambda error: math.log((1 - error) / error) / 2),
    )


def _scaled_sum(error: float, alpha: float) -> float:
    return error * math.exp(alpha) + (1 - error) * math.exp(-alpha)


def _normaliser(round_: Round, error: Quantity, alpha: Quantity) -> Quantity:
    return Quantity(
        _linked_to(1, round_working(round_)[2]),
        "The wrong rows weigh ε together and are multiplied by exp(α); the others by exp(−α). Add the two.",
        ((Slip.UPDATE_REVERSED, _scaled_sum(round_.error, -round_.alpha)),),
        Derivation((error, alpha), _scaled_sum),
    )


def _next_weight(round_: Round, wrong: bool, alpha: Quantity, normaliser: Quantity) -> Quantity:
    row, sign = int(np.argmax(round_.wrong == wrong)), 1 if wrong else -1
    before = float(round_.before[row])
    reversed_ = before * math.exp(-sign * round_.alpha) / _scaled_sum(round_.error, -round_.alpha)
    working = _linked_to(1, update_working(round_, row, WRONG_ROWS if wrong else RIGHT_ROWS))
    return Quantity(
        replace(working, symbol=formula("w(wrong)" if wrong else "w(right)")),
        f"Multiply the old weight by exp({'α' if wrong else '−α'}), then divide by Z.",
        ((Slip.NOT_NORMALISED, round_.after[row] * round_.normaliser), (Slip.UPDATE_REVERSED, reversed_)),
        Derivation(
            (alpha, normaliser), lambda alpha, normaliser: before * math.exp(sign * alpha) / normaliser
        ),
    )


def _second_error(first: Round, second: Round, heavier: Quantity, lighter: Quantity) -> Quantity:
    again, anew = int((second.wrong & first.wrong).sum()), int((second.wrong & ~first.wrong).sum())
    return Quantity(
        _in_round(2, round_working(second)[0]),
        "Add up the new weights of the rows that stump 2 gets wrong.",
        (
            (Slip.OLD_WEIGHTS, float(second.wrong.mean())),
            (Slip.NOT_NORMALISED, second.error * first.normaliser),
            (Slip.COUNT_FOR_WEIGHT, again + anew),
        ),
        Derivation((heavier, lighter), lambda heavier, lighter: again * heavier + anew * lighter),
    )

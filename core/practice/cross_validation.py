"""A problem on choosing a subtree by cross-validation, with the one-standard-error rule."""

import math

import numpy as np
from numpy.random import Generator

from core.notation import decimal, formula, fraction, join, number, root, traced, worked
from core.practice.problem import Decision, Derivation, PrintedTable, Problem, Quantity, Question
from core.practice.slips import Slip
from core.trees.cross_validation import CrossValidation

FOLDS = 5
_FOLD_ROWS = 20
_ROWS = FOLDS * _FOLD_ROWS
_TREES = ("T1", "T2", "T3", "T4")
_CLEAR = 0.006  # how far every error keeps from the bar, so that rounding cannot decide


def cross_validation_problem(rng: Generator) -> Problem | None:
    rates = rng.uniform(0.12, 0.25) + rng.uniform(0, 0.06, len(_TREES))
    mistakes = rng.binomial(_FOLD_ROWS, rates, (FOLDS, len(_TREES))).astype(np.float64)
    judged = CrossValidation.of_mistakes(mistakes, _FOLD_ROWS)
    has_tie = len(set(mistakes.sum(axis=0))) < len(_TREES)
    if has_tie or judged.least == len(_TREES) - 1 or np.abs(judged.error - judged.bar).min() < _CLEAR:
        return None
    errors = tuple(_error(judged, tree) for tree in range(len(_TREES)))
    standard_error = _standard_error(judged, errors[judged.least])
    questions = (
        Question("Find each subtree's cross-validated error. Which is the least?", (*errors, _least(judged))),
        Question(
            "Find the standard error of the least error, e, as √(e (1 − e) / n), and e plus that. "
            "Which subtree does the one-standard-error rule keep?",
            (standard_error, _bar(judged, errors[judged.least], standard_error), _one_se(judged)),
        ),
    )
    leaves = np.sort(rng.choice(np.arange(2, 13), len(_TREES), replace=False))[::-1]
    header = ("subtree", "leaves", *(f"fold {fold + 1}" for fold in range(FOLDS)))
    rows = zip(_TREES, leaves, mistakes.T, strict=True)
    table = PrintedTable(
        header,
        tuple((tree, str(size), *map(decimal, row)) for tree, size, row in rows),
        lambda tree, column: f"{_TREES[tree]}:{column - 2} {_TREES[tree]}" if column > 1 else "",
    )
    statement = (
        f"Pruning gives four subtrees. {_ROWS} rows are dealt into {FOLDS} folds of {_FOLD_ROWS}. For each "
        "fold, a tree grown on the others is pruned to match each subtree. The table counts its mistakes on "
        "that fold."
    )
    return Problem(statement, table, questions, {"mistakes": [[_FOLD_ROWS], *np.c_[leaves, mistakes.T]]})


def _error(judged: CrossValidation, tree: int) -> Quantity:
    mistakes = judged.totals[:, tree]
    terms = (traced(own, f"{_TREES[tree]}:{fold}") for fold, own in enumerate(mistakes.tolist()))
    numbers = fraction(join(" + ", terms), _ROWS)
    return Quantity(
        worked(f"e({_TREES[tree]})", numbers, value=mistakes.sum() / _ROWS),
        "Every row is held out once. Add up the mistakes of all folds, and divide by all the rows.",
        ((Slip.NOT_DIVIDED, mistakes.sum()), (Slip.FOLDS_FOR_ROWS, mistakes.sum() / FOLDS)),
    )


def _least(judged: CrossValidation) -> Decision:
    tree = _TREES[judged.least]
    reason = f"{tree} has the least error, {decimal(judged.error[judged.least])}."
    return Decision(formula("Least"), _TREES, tree, reason, "Compare the four errors.")


def _standard_error(judged: CrossValidation, least: Quantity) -> Quantity:
    e, value = least.answer, float(judged.standard_error[judged.least])
    shown = traced(e, _TREES[judged.least])
    return Quantity(
        worked("SE", root(fraction(formula("{} × (1 − {})", shown, shown), _ROWS)), value=value),
        f"Here n is all {_ROWS} rows, since the error is a mean over them.",
        ((Slip.NO_ROOT, value**2), (Slip.FOLDS_FOR_ROWS, math.sqrt(e * (1 - e) / FOLDS))),
        Derivation((least,), lambda e: math.sqrt(e * (1 - e) / _ROWS)),
    )


def _bar(judged: CrossValidation, least: Quantity, standard_error: Quantity) -> Quantity:
    return Quantity(
        worked("Bar", join(" + ", [number(least.answer), number(standard_error.answer)]), value=judged.bar),
        "Add the standard error to the least error.",
        derivation=Derivation((least, standard_error), lambda e, spread: e + spread),
    )


def _one_se(judged: CrossValidation) -> Decision:
    tree = _TREES[judged.one_se]
    return Decision(
        formula("Kept"),
        _TREES,
        tree,
        f"{tree} is the smallest subtree whose error is at most {decimal(judged.bar)}.",
        "Of the subtrees whose error is at most the bar, take the one with the fewest leaves.",
        ((Slip.LEAST_FOR_ONE_SE, _TREES[judged.least]),) * (judged.one_se != judged.least),
    )

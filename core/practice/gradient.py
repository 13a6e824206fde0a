"""A problem on one round of gradient boosting."""

from dataclasses import replace

from numpy.random import Generator

from core.data.dataset import Column
from core.ensembles.gradient import boost
from core.ensembles.gradient_inspection import Fit, inspect_round
from core.ensembles.settings import BoostSettings
from core.explain import gradient
from core.notation import decimal, formula
from core.practice.problem import Derivation, PrintedTable, Problem, Quantity, Question, Rows, rows_in_line
from core.practice.slips import Slip

RATE = 0.4
_FIRST = "first"  # as a link, like each of the sides
_SIDES = {1: "left", 2: "right"}  # a stump's nodes


def gradient_problem(rng: Generator) -> Problem | None:
    data = rows_in_line(rng.integers(1, 16, rng.integers(4, 7)), Column("y"))
    model = boost(data, BoostSettings(rounds=2, depth=1, learning_rate=RATE))
    first = inspect_round(model, 0)
    stump = first.fitted.tree
    if stump.depth == 0 or stump.weight.min() < 2:
        return None
    start = Quantity(
        gradient.start_working(model),
        "Under squared error, the best constant is the mean of y.",
        ((Slip.NOT_DIVIDED, data.y.sum()),),
        Derivation((), lambda: float(data.y.mean())),
    )
    leaves = [_leaf(first, node, start) for node in _SIDES]
    updates = [_update(first, node, start, leaf) for node, leaf in zip(_SIDES, leaves, strict=True)]
    questions = (
        Question("Find the starting prediction.", (start,)),
        Question("Find the residuals, and from them what each leaf of the stump says.", tuple(leaves)),
        Question("Find the new prediction on each side of the split.", tuple(updates)),
        Question(
            "Find the residual that round 2 is given for x = 1.",
            (_next_residual(inspect_round(model, 1), first, updates[0]),),
        ),
    )
    statement = (
        f"Gradient boosting predicts y under squared error, at a learning rate of {RATE}. It starts from the "
        f"best constant, F₀. Round 1 fits a stump to the residuals, which splits at x ≤ {stump.threshold[0]}."
    )

    def links(_: int, column: int) -> str:
        side = _SIDES[1 if data.X[column - 1, 0] <= stump.threshold[0] else 2]
        return f"{_FIRST} " * (column == 1) + f"{side} {gradient.ALL_ROWS}" if column else ""

    table = PrintedTable(("x", *map(decimal, data.X[:, 0])), (("y", *map(decimal, data.y)),), links)
    return Problem(statement, table, questions, Rows(data))


def _leaf(fit: Fit, node: int, start: Quantity) -> Quantity:
    working = gradient.output_working(fit, node, _SIDES[node])
    mean = float(fit.model.data.y[fit.shares_at(node) > 0].mean())
    return Quantity(
        replace(working, symbol=formula(f"leaf({_SIDES[node]})")),
        "A residual is y − F₀. A leaf says the mean of its rows' residuals.",
        (
            (Slip.TARGET_FOR_RESIDUAL, mean),
            (Slip.SIGN, -working.value),
            (Slip.NOT_DIVIDED, fit.sums_at(node).residual),
        ),
        Derivation((start,), lambda start: mean - start),
    )


def _update(fit: Fit, node: int, start: Quantity, leaf: Quantity) -> Quantity:
    working = gradient.update_working(
        fit, int(fit.shares_at(node).argmax()), leaf.answer, gradient.ALL_ROWS, _SIDES[node]
    )
    return Quantity(
        replace(working, symbol=formula(f"{{}}({_SIDES[node]})", working.symbol)),
        "Multiply the leaf by the learning rate, and add that to F₀.",
        ((Slip.RATE_LEFT_OUT, start.answer + leaf.answer), (Slip.START_LEFT_OUT, RATE * leaf.answer)),
        Derivation((start, leaf), lambda start, leaf: start + RATE * leaf),
    )


def _next_residual(second: Fit, first: Fit, update: Quantity) -> Quantity:
    y = float(second.model.data.y[0])
    return Quantity(
        gradient.residual_working(second, 0, _FIRST),
        "Take the row's new prediction from its y.",
        ((Slip.SIGN, -second.residuals[0]), (Slip.OLD_PREDICTION, first.residuals[0])),
        Derivation((update,), lambda predicted: y - predicted),
    )

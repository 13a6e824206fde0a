"""A problem on the chi-square test as a rule for stopping."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from core.arrays import Floats
from core.data.dataset import Column
from core.distributions import chi_square_critical
from core.explain.impurity import chi_square_working, class_link
from core.notation import decimal, formula, fraction, traced, worked
from core.practice.impurity import NODE, SIDES, class_symbol, count_links, counts_table
from core.practice.problem import (
    CLASSES,
    Decision,
    Derivation,
    Problem,
    Quantity,
    Question,
    Rows,
    counted_rows,
)
from core.practice.slips import Slip
from core.trees.stopping import ChiSquare, chi_square

SIGNIFICANCE = 0.05
_LEAST_EXPECTED = 5  # below this, the test is not to be trusted
_CLEAR = 0.3  # how far the statistic keeps from its critical value, so that rounding cannot decide


def chi_square_problem(rng: Generator) -> Problem | None:
    classes = 2 if rng.random() < 0.6 else 3
    rows = rng.choice([40, 50, 60])
    table = rng.multinomial(rows, rng.dirichlet([6] * 2 * classes)).reshape(2, classes).astype(np.float64)
    return chi_square_of(table, CLASSES[:classes])


def chi_square_of(table: Floats, classes: Sequence[str]) -> Problem | None:
    """table: (2 children, 2 or 3 classes)."""
    if not table.all():
        return None
    test = chi_square(table)
    critical = [chi_square_critical(SIGNIFICANCE, freedom) for freedom in (1, 2, 3)]
    bar = critical[test.freedom - 1]
    if test.expected.min() < _LEAST_EXPECTED or test.statistic < 1 or abs(test.statistic - bar) < _CLEAR:
        return None
    left, right = (tuple(_expected(test, i, j, class_) for j, class_ in enumerate(classes)) for i in range(2))
    bars = ", ".join(f"{decimal(value)} for df = {df}" for df, value in enumerate(critical, start=1))
    statement = (
        "The table counts the classes in the two children of a proposed split. Test it with Pearson's "
        f"chi-square, without Yates's correction. The critical values at the {SIGNIFICANCE} level are {bars}."
    )
    questions = (
        Question("If the split told nothing, what counts would you expect in the left child?", left),
        Question("And in the right child?", right),
        Question(
            "Find the statistic and its degrees of freedom. Does the tree split here, or stop?",
            (*_statistic_and_freedom(test, (*left, *right)), _verdict(test, bar)),
        ),
    )

    def links(i: int, column: int) -> str:
        cell = f"cell{i * len(classes) + column - 1}"
        return f"{cell} {count_links(SIDES[i], column - 1)} classes" if column else "branches"

    printed = replace(counts_table(table, SIDES, classes), links=links)
    return Problem(
        statement, printed, questions, Rows(counted_rows(table, Column("this split", SIDES), classes))
    )


def _expected(test: ChiSquare, i: int, j: int, class_name: str) -> Quantity:
    child, class_, rows = test.observed[i].sum(), test.observed[:, j].sum(), test.observed.sum()
    product = formula("{} × {}", traced(child, SIDES[i]), traced(class_, class_link(NODE, j)))
    numbers, value = fraction(product, traced(rows, NODE)), float(test.expected[i, j])
    return Quantity(
        worked(formula(f"E({SIDES[i]}, {{}})", class_symbol(class_name)), numbers, value=value),
        "Multiply the child's rows by the class's share of all the rows.",
        ((Slip.EVEN_CLASSES, float(child / len(test.columns))),),
        Derivation((), lambda: value),
    )


def _statistic_and_freedom(test: ChiSquare, expected: tuple[Quantity, ...]) -> tuple[Quantity, Quantity]:
    statistic, freedom, _ = chi_square_working(test)
    observed, squares = test.observed.ravel().tolist(), (test.observed - test.expected) ** 2
    return (
        Quantity(
            statistic,
            "Add up (O − E)² / E over every cell, where O is the count in the table.",
            ((Slip.OVER_OBSERVED, (squares / test.observed).sum()), (Slip.NOT_DIVIDED, squares.sum())),
            Derivation(
                expected, lambda *cells: sum((o - e) ** 2 / e for o, e in zip(observed, cells, strict=True))
            ),
        ),
        Quantity(
            freedom,
            "Multiply the children less one by the classes less one.",
            ((Slip.CELLS_FOR_FREEDOM, len(observed) - 1),),
        ),
    )


def _verdict(test: ChiSquare, bar: float) -> Decision:
    splits = test.p <= SIGNIFICANCE
    side, outcome = ("above", "the split stands") if splits else ("below", "it could be chance: stop")
    return Decision(
        formula("Verdict"),
        ("split", "stop"),
        "split" if splits else "stop",
        f"{decimal(test.statistic)} is {side} {decimal(bar)} (p = {decimal(test.p)}), so {outcome}.",
        "Split only if the statistic is above the critical value for its degrees of freedom.",
    )

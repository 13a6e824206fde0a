"""Mistakes that cost unequal amounts: answer the class of least expected cost (Elkan, 2001)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core import limits
from core.arrays import TIE, Floats, Ints, first_best
from core.data.dataset import UNSEEN, Column
from core.errors import InputError
from core.notation import listing

_MOST_NAMES = 8


@dataclass(frozen=True)
class Costs:
    """`rows[i][j]` is the cost of answering class j when the truth is class i."""

    rows: tuple[tuple[float, ...], ...]

    def __post_init__(self) -> None:
        if not all(0 <= cost <= limits.COST for row in self.rows for cost in row):
            raise InputError(f"Every cost must be a number from 0 to {limits.COST:,}.")
        if not any(map(any, self.rows)):
            raise InputError(
                "Every cost is 0, so no answer is better than another. Give the mistakes a cost."
            )

    @cached_property
    def matrix(self) -> Floats:
        """(true classes, answers)."""
        return np.array(self.rows, dtype=np.float64)

    def expected(self, probabilities: Floats) -> Floats:
        """Σ_i p_i C[i, j] for each answer j: (..., classes) -> (..., classes)."""
        return probabilities @ self.matrix

    def paid(self, truth: Ints, answer: Ints) -> Floats:
        """Each row's cost: (rows,). A class that the matrix lacks costs the most that its answer can."""
        return np.where(truth == UNSEEN, self.matrix.max(axis=0)[answer], self.matrix[truth, answer])


def answers(probabilities: Floats, costs: Costs | None = None) -> Ints:
    """The likeliest class or, with costs, the cheapest; the first on a tie: (..., classes) -> (...)."""
    if costs is None:
        return first_best(probabilities)
    expected = costs.expected(probabilities)
    # A pruned tree's running sums leave a trace of a class where there is none, so 0 needs slack too.
    slack = TIE * expected.max(axis=-1, keepdims=True)
    return np.asarray((expected <= expected.min(axis=-1, keepdims=True) + slack).argmax(axis=-1))


def named_costs(truths: Sequence[str], given: Sequence[str], matrix: Floats, target: Column) -> Costs:
    """Costs whose rows and columns are named by class, in any order. matrix: (truths, given)."""
    if target.categories is None:
        raise InputError(f"Costs are for classes, and '{target.name}' is a number.")
    for side, names in (("rows", truths), ("columns", given)):
        if sorted(names) != sorted(target.categories):
            found = listing(names, most=_MOST_NAMES) if names else "nothing"
            raise InputError(
                f"The costs have {side} for {found}, but the classes of '{target.name}' are "
                f"{listing(target.categories, most=_MOST_NAMES)}. Give each class one row and one column."
            )
    rows, columns = ([names.index(name) for name in target.categories] for names in (truths, given))
    return Costs(tuple(map(tuple, matrix[np.ix_(rows, columns)].tolist())))

"""Problems whose numbers are a few rows of a teacher's own table."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.random import Generator

from core.arrays import Bools, Floats, Ints
from core.data.dataset import Column, Dataset
from core.data.splits import sampled
from core.errors import InputError
from core.practice.boosting import adaboost_of
from core.practice.impurity import (
    NODE,
    SIDES,
    count_links,
    entropy_of,
    gain_of,
    gain_ratio_of,
    gini_of,
    target_links,
    variance_of,
)
from core.practice.problem import PrintedTable, Problem, rows_table
from core.practice.stopping import chi_square_of

Draw = Callable[[Dataset, Generator], Problem | None]

_DRAWN_FROM = 5_000  # rows of a larger table, so that a draw stays quick
_MOST_CLASSES = 3  # in one problem
# The fewest and the most rows in one.
_ROWS, _VARIANCE_ROWS, _BOOSTED_ROWS, _COUNTED_ROWS = (8, 12), (5, 7), (6, 10), (40, 60)


@dataclass(frozen=True)
class TableTopic:
    """`needs` ends the sentence that says why a table gives no problem."""

    draw: Draw
    needs: str
    is_regression: bool = False

    def on(self, data: Dataset, title: str) -> Callable[[Generator], Problem | None]:
        if data.is_regression != self.is_regression:
            kinds = ("classes", "a number")
            raise InputError(
                f"“{title}” needs {kinds[self.is_regression]} to predict, but '{data.target.name}' in "
                f"{data.name} has {kinds[data.is_regression]}. Pick another topic, target or table."
            )
        return partial(self.draw, sampled(data, _DRAWN_FROM))


def _entropy(data: Dataset, rng: Generator) -> Problem | None:
    rows = _sample(data, rng, _ROWS)
    counts = np.bincount(rows.labels).astype(np.float64)
    if len(counts) < 2:
        return None
    statement = f"These rows of {data.name} reach a node, S. The class is in the last column."
    table = rows_table(rows, lambda row, _: count_links(NODE, rows.labels[row]))
    return replace(entropy_of(counts, rows.classes), statement=statement, table=table)


def _split(problem_of: Callable[[Floats], Problem | None], data: Dataset, rng: Generator) -> Problem | None:
    rows = _sample(data, rng, _ROWS)
    goes_left, test = _test(rows, rng)
    if len(rows.classes) < 2 or _is_lopsided(goes_left):
        return None
    problem = problem_of(_counts(rows, goes_left))
    statement = f"These rows of {data.name} reach a node, S. {test} The class is in the last column."
    table = rows_table(rows, lambda row, _: count_links(SIDES[not goes_left[row]], rows.labels[row]))
    return problem and replace(problem, statement=statement, table=table)


def _variance(data: Dataset, rng: Generator) -> Problem | None:
    rows = _sample(data, rng, _VARIANCE_ROWS)
    goes_left, test = _test(rows, rng)
    if _is_lopsided(goes_left):
        return None
    statement = f"These rows of {data.name} reach a node, S. {test} The target is in the last column."
    problem = variance_of(rows.y[goes_left], rows.y[~goes_left])
    places = np.argsort(np.argsort(~goes_left, kind="stable"))
    table = rows_table(rows, lambda row, _: target_links(not goes_left[row], [places[row]]))
    return replace(problem, statement=statement, table=table)


def _chi_square(data: Dataset, rng: Generator) -> Problem | None:
    """The test needs too many rows to list, so they are counted."""
    rows = _sample(data, rng, _COUNTED_ROWS, most_classes=int(rng.integers(2, _MOST_CLASSES + 1)))
    goes_left, test = _test(rows, rng)
    problem = chi_square_of(_counts(rows, goes_left), rows.classes) if len(rows.classes) > 1 else None
    whence = f"{len(rows)} rows of {data.name} reach a node. {test}"
    return problem and replace(problem, statement=f"{whence} {problem.statement}")


def _adaboost(data: Dataset, rng: Generator) -> Problem | None:
    rows = _sample(data, rng, _BOOSTED_ROWS, most_classes=2)
    if len(rows.classes) < 2 or not len(rows.numeric):
        return None
    problem = adaboost_of(rows.take(np.argsort(rows.X[:, 0], kind="stable")))
    if problem is None:
        return None
    header, *lines = zip(problem.table.header, *problem.table.rows, strict=True)  # names need a column each
    statement = f"These rows are from {data.name}. {problem.statement}"
    across = problem.table.links
    table = PrintedTable(
        header, tuple(lines), lambda row, column: across(column - 1, row + 1) if column else ""
    )
    return replace(problem, statement=statement, table=table)


def _sample(
    data: Dataset, rng: Generator, sizes: tuple[int, int], most_classes: int = _MOST_CLASSES
) -> Dataset:
    """Some rows that have no gap in one feature, with that feature alone and only the classes among them."""
    feature = int(rng.integers(len(data.features)))
    usable = ~np.isnan(data.X[:, feature])
    if len(data.classes) > most_classes:
        usable &= (rng.permutation(len(data.classes)) < most_classes)[data.labels]
    size = min(int(rng.integers(sizes[0], sizes[1] + 1)), int(usable.sum()))
    rows = data.take(np.sort(rng.choice(np.flatnonzero(usable), size, replace=False)))
    column, values = _narrowed(data.features[feature], rows.X[:, feature])
    target, y = _narrowed(data.target, rows.y)
    return Dataset(data.name, (column,), target, values[:, None], y, rows.row_numbers)


def _narrowed(column: Column, values: Floats) -> tuple[Column, Floats]:
    """Numbers exactly as they are printed. Categories without those that do not occur."""
    if column.categories is None:
        return column, np.array([float(column.text(value)) for value in values])
    present, codes = np.unique(values, return_inverse=True)
    return Column(column.name, tuple(map(column.text, present))), codes.astype(np.float64)


def _test(rows: Dataset, rng: Generator) -> tuple[Bools, str]:
    """A test on one row's value: which rows go left, (rows,), and the sentence that says so."""
    (column,), values = rows.features, rows.X[:, 0]
    value = rng.choice(values) if len(values) else np.nan
    sign, goes_left = ("≤", values <= value) if column.is_numeric else ("=", values == value)
    test = f"{column.name} {sign} {column.text(value)}"
    return goes_left, f"Those with {test} go to the {SIDES[0]} child, and the others to the {SIDES[1]}."


def _is_lopsided(goes_left: Bools) -> bool:
    return bool(min(goes_left.sum(), (~goes_left).sum()) < 2)


def _counts(rows: Dataset, goes_left: Bools) -> Floats:
    """(2 children, classes)."""
    sides: list[Ints] = [rows.labels[goes_left], rows.labels[~goes_left]]
    return np.array([np.bincount(side, minlength=len(rows.classes)) for side in sides], dtype=np.float64)


_MIXED = "splits of a few rows that tell the classes apart, but not perfectly"
FROM_TABLE = {
    "entropy": TableTopic(_entropy, "different samples of rows with several classes"),
    "information-gain": TableTopic(partial(_split, gain_of), _MIXED),
    "gain-ratio": TableTopic(partial(_split, gain_ratio_of), _MIXED),
    "gini": TableTopic(partial(_split, gini_of), _MIXED),
    "variance": TableTopic(_variance, "targets that differ by more than their second decimal", True),
    "chi-square": TableTopic(_chi_square, "about 40 rows, with every class in both children of a split"),
    "adaboost": TableTopic(_adaboost, "a numeric feature on which no stump is right on all rows"),
}

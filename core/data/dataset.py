"""A table ready for learning."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Bools, Floats, Ints
from core.errors import InputError

# The code of a category or class that the training table does not have.
UNSEEN = -1


@dataclass(frozen=True)
class Column:
    """A numeric column, or a categorical one with its categories in declared order."""

    name: str
    categories: tuple[str, ...] | None = None

    @property
    def is_numeric(self) -> bool:
        return self.categories is None

    def text(self, value: float) -> str:
        """A cell as a learner reads it."""
        if np.isnan(value):
            return "?"
        if self.categories is None:
            return f"{value:.10g}"
        return "(unseen)" if value == UNSEEN else self.categories[int(value)]


@dataclass(frozen=True, eq=False)
class Dataset:
    """Features and a target. Nothing changes its arrays, so it may be shared and cached by identity.

    X: (rows, features). A category is stored as its index, and a missing value as NaN.
    y: (rows,). The class's index, or the number to predict.
    row_numbers: (rows,). Each row's place in the original table, from 1, with its counts written out.
    header: every column of the file, in order, to match a second file that has no header.
    count: the one among them that held counts, if any did.
    weights: (rows,). How much each row matters, if not all alike. See `core.trees.weights`.
    """

    name: str
    features: tuple[Column, ...]
    target: Column
    X: Floats
    y: Floats
    row_numbers: Ints
    notices: tuple[str, ...] = ()
    header: tuple[str, ...] = ()
    count: str | None = None
    weights: Floats | None = None

    @staticmethod
    def numbered(
        name: str, features: tuple[Column, ...], target: Column, X: ArrayLike, y: ArrayLike
    ) -> "Dataset":
        """A table that comes from no file. Its rows are numbered from 1."""
        X, y = np.asarray(X, np.float64), np.asarray(y, np.float64)
        return Dataset(name, features, target, X, y, np.arange(1, len(y) + 1))

    def __len__(self) -> int:
        return len(self.y)

    @property
    def is_regression(self) -> bool:
        return self.target.is_numeric

    @property
    def classes(self) -> tuple[str, ...]:
        return self.target.categories or ()

    @property
    def feature_names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.features)

    @cached_property
    def labels(self) -> Ints:
        """The class indexes as integers: (rows,)."""
        return self.y.astype(np.intp)

    @cached_property
    def numeric(self) -> Ints:
        """The indexes of the numeric features."""
        return np.flatnonzero([column.is_numeric for column in self.features])

    @cached_property
    def categorical(self) -> Ints:
        """The indexes of the categorical features."""
        return np.flatnonzero([not column.is_numeric for column in self.features])

    @cached_property
    def numeric_columns(self) -> Floats:
        """(numeric features, rows)."""
        return np.ascontiguousarray(self.X.T[self.numeric])

    @cached_property
    def sorted_rows(self) -> Ints:
        """The rows in order of each numeric feature, missing values last: (numeric features, rows)."""
        return np.argsort(self.numeric_columns, axis=1)

    @cached_property
    def spans(self) -> Floats:
        """From the least to the greatest value of each numeric feature: (numeric features,)."""
        X = self.X[:, self.numeric]
        with np.errstate(over="ignore"):
            return np.asarray(np.fmax.reduce(X, initial=-np.inf) - np.fmin.reduce(X, initial=np.inf))

    def losses(self, answers: Floats) -> Floats:
        """Each answer's squared error, or 1 if its class is wrong: (..., rows) -> the same."""
        return (answers - self.y) ** 2 if self.is_regression else (answers != self.y).astype(np.float64)

    def take(self, rows: Ints | Bools) -> "Dataset":
        """The same columns on some of the rows."""
        weights = None if self.weights is None else self.weights[rows]
        return replace(
            self, X=self.X[rows], y=self.y[rows], row_numbers=self.row_numbers[rows], weights=weights
        )

    def select(self, names: Sequence[str]) -> "Dataset":
        """The same rows with exactly these features, in this order."""
        for name in names:
            if name not in self.feature_names:
                raise InputError(f"{self.name} has no feature called '{name}'.")
        kept = [self.feature_names.index(name) for name in dict.fromkeys(names)]
        return replace(self, features=tuple(self.features[f] for f in kept), X=self.X[:, kept])

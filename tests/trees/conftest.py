import numpy as np
import pytest

from core.data.dataset import Column, Dataset


@pytest.fixture(scope="session")
def mixed_table():
    """mixed_table(seed): two whole numbers, two categories, and three classes that follow them loosely."""

    def make(seed, rows=40, missing=0.0):
        rng = np.random.default_rng(seed)
        X = np.c_[rng.integers(0, 6, (rows, 2)), rng.integers(0, 3, (rows, 2))].astype(float)
        y = (X[:, 2] + (X[:, 0] > 2) + (rng.random(rows) < 0.25)) % 3
        X[rng.random(X.shape) < missing] = np.nan
        features = (Column("a"), Column("b"), Column("c", tuple("pqr")), Column("d", tuple("pqr")))
        return Dataset("mixed", features, Column("y", tuple("ABC")), X, y, np.arange(1, rows + 1))

    return make


@pytest.fixture(scope="session")
def smooth_table():
    """smooth_table(seed): numbers that 32-bit floats hold exactly, as scikit-learn needs."""

    def make(seed, rows=120, features=1, is_regression=False):
        rng = np.random.default_rng(seed)
        X = rng.normal(size=(rows, features)).astype(np.float32).astype(float)
        signal = np.sin(3 * X).sum(axis=1) + rng.normal(0, 0.5, rows)
        y, classes = (signal, None) if is_regression else ((signal > 0).astype(float), ("A", "B"))
        columns = tuple(Column(f"x{f}") for f in range(features))
        return Dataset("smooth", columns, Column("y", classes), X, y, np.arange(1, rows + 1))

    return make

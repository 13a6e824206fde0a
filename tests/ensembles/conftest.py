import json
from pathlib import Path

import numpy as np
import pytest

from core.data.dataset import Column, Dataset


@pytest.fixture(scope="session")
def book():
    return json.loads((Path(__file__).parents[1] / "expected" / "textbook.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="session")
def table():
    """Makes a numeric data set from rows and a string of one-letter classes."""

    def make(X, labels, classes=None):
        X = np.array(X, dtype=float).reshape(len(labels), -1)
        classes = tuple(classes or sorted(set(labels)))
        features = tuple(Column(f"x{f}") for f in range(X.shape[1]))
        y = np.array([classes.index(label) for label in labels], dtype=float)
        return Dataset("table", features, Column("y", classes), X, y, np.arange(1, len(y) + 1))

    return make

from dataclasses import replace

import numpy as np
import pytest


@pytest.fixture(scope="session")
def table(make_data):
    """table([[0, 1], [1, 0]], "AB"): `make_data` for rows of numbers. `classes` may declare absent ones."""

    def make(X, labels, classes=None):
        columns = np.reshape(X, (len(labels), -1)).T
        data = make_data(**{f"x{f}": column for f, column in enumerate(columns)}, y=labels)
        if classes is None:
            return data
        y = np.array([classes.index(label) for label in labels], dtype=float)
        return replace(data, target=replace(data.target, categories=tuple(classes)), y=y)

    return make

import gc
import json
import os
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, settings
from threadpoolctl import threadpool_limits

from core.data.dataset import Column, Dataset

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# The tests' processes share the cores, so a library's own threads would only spin.
threadpool_limits(1)
os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")


def pytest_collection_finish():
    """All that is imported by now stays, and remembered results pile up: collecting them is wasted."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session")
def textbook():
    """Full-precision results for the textbook tables."""
    return json.loads((Path(__file__).parent / "expected" / "textbook.json").read_text())


def _column(name, cells):
    words = sorted({cell for cell in cells if isinstance(cell, str)})
    values = [np.nan if cell is None else words.index(cell) if words else cell for cell in cells]
    return Column(name, tuple(words) or None), np.array(values, dtype=float)


@pytest.fixture(scope="session")
def make_data():
    """make_data(x=[1, 2], colour=["red", None], y="AB"): the target is last, and None is missing."""

    def make(**columns):
        *features, (target, y) = [_column(name, list(cells)) for name, cells in columns.items()]
        X = np.column_stack([values for _, values in features])
        return Dataset(
            "table", tuple(column for column, _ in features), target, X, y, np.arange(1, len(y) + 1)
        )

    return make

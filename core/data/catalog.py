"""The bundled data sets."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from core.data.dataset import Column, Dataset

FOLDER = Path(__file__).resolve().parents[2] / "datasets"


@dataclass(frozen=True)
class Entry:
    """One table of `datasets/catalog.toml`, which explains the fields."""

    good_for: str
    credit: str
    licence: str | None = None
    changes: str | None = None
    classes: list[str] | None = None
    regression: bool = False
    validation: str | None = None


CATALOG = {
    name: Entry(**entry)
    for name, entry in tomllib.loads((FOLDER / "catalog.toml").read_text(encoding="utf-8")).items()
}


@cache
def load(name: str) -> Dataset:
    """A bundled data set, with its usual target and features."""
    frame = pd.read_csv(FOLDER / f"{name}.csv", keep_default_na=False, na_values=[""])
    frame = frame.drop(columns="id", errors="ignore")
    *names, last = frame.columns
    entry = CATALOG[name]
    features = [
        Column(n, None if pd.api.types.is_numeric_dtype(frame[n]) else tuple(frame[n].dropna().unique()))
        for n in names
    ]
    classes = tuple(entry.classes or sorted(frame[last].astype(str).unique()))
    target = Column(last, None if entry.regression else classes)
    X = np.column_stack([_encode(frame[column.name], column) for column in features])
    return Dataset(name, tuple(features), target, X, _encode(frame[last], target), np.arange(1, len(X) + 1))


@cache
def load_validation(name: str) -> Dataset | None:
    """The validation rows that a book gives with this table, coded as the table is."""
    other = CATALOG[name].validation
    if other is None:
        return None
    like, frame = load(name), pd.read_csv(FOLDER / f"{other}.csv")
    X = np.column_stack([_encode(frame[column.name], column) for column in like.features])
    y = _encode(frame[like.target.name], like.target)
    return Dataset(other, like.features, like.target, X, y, np.arange(1, len(X) + 1))


def _encode(cells: pd.Series, column: Column) -> np.ndarray:
    if column.categories is not None:
        cells = cells.astype(str).map({category: code for code, category in enumerate(column.categories)})
    return np.asarray(cells, dtype=np.float64)

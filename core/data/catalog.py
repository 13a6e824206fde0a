"""The bundled data sets."""

import tomllib
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from core.data.dataset import Dataset
from core.data.options import AUTOMATIC, PLAIN_CSV, ReadOptions
from core.data.reader import build_dataset, read_like
from core.data.reader.cells import Cells, read_cells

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
    count: str | None = None


CATALOG = {
    name: Entry(**entry)
    for name, entry in tomllib.loads((FOLDER / "catalog.toml").read_text(encoding="utf-8")).items()
}


@cache
def load(name: str) -> Dataset:
    """A bundled data set, with its usual target and features."""
    return replace(load_with(name, AUTOMATIC), notices=())


def load_with(name: str, options: ReadOptions) -> Dataset:
    """A bundled data set with a user's choice of target, features and types."""
    entry, table = CATALOG[name], cells(name)
    usual = table.header[-1]
    if entry.regression or entry.classes:
        table = replace(table, declared={usual: tuple(entry.classes) if entry.classes else None})
    return build_dataset(table, name, options)


def cells(name: str) -> Cells:
    """A bundled file as text."""
    return replace(read_cells(_content(name), name, PLAIN_CSV), count=CATALOG[name].count)


@cache
def load_validation(name: str) -> Dataset | None:
    """The validation rows that a book gives with this table, coded as the table is."""
    other = CATALOG[name].validation
    return None if other is None else replace(load_like(other, load(name)), notices=())


def load_like(name: str, like: Dataset, labelled: bool = True) -> Dataset:
    """A bundled data set's rows, coded as another table is."""
    return read_like(_content(name), name, like, replace(PLAIN_CSV, count=CATALOG[name].count), labelled)


def _content(name: str) -> bytes:
    return (FOLDER / f"{name}.csv").read_bytes()

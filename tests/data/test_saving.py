"""A table leaves as CSV or JSON and comes back the same, and the catalog reads as pandas does."""

import csv
import json

import numpy as np
import pandas as pd
import pytest

from core.data import catalog
from core.data.dataset import UNSEEN, Column, Dataset
from core.data.export import to_csv
from core.data.options import ReadOptions
from core.data.portable import from_plain, to_plain
from core.data.reader import read_dataset
from core.errors import InputError

RISKY = ("=1+1", "+x", "-", "@SUM(A1)", "-5", "<5", "R&D", "a\\", "$$$", "[x]", "<b>x</b>", 'a,"b"')
AWKWARD = Dataset(
    "awkward",
    (Column('size "in"', RISKY), Column("=x")),
    Column("é", ("-1", "1")),
    np.column_stack([np.arange(13) % 12, [np.nan, -1.5, 0.1 + 0.2, 1.7e308, 1e-8, *range(8)]]),
    np.arange(13.0) % 2,
    np.arange(1, 14),
)


def assert_same(a, b):
    assert (a.features, a.target) == (b.features, b.target)
    np.testing.assert_array_equal(a.X, b.X)
    np.testing.assert_array_equal(a.y, b.y)
    np.testing.assert_array_equal(a.row_numbers, b.row_numbers)


def test_a_formula_stays_text_in_a_spreadsheet():
    header, *rows = csv.reader(to_csv(AWKWARD).decode("utf-8-sig").splitlines())
    assert header == ['size "in"', "'=x", "é"]
    assert [row[0] for row in rows[:6]] == ["'=1+1", "'+x", "'-", "'@SUM(A1)", "-5", "<5"]
    assert rows[1][1] == "-1.5"


def test_csv_reads_back():
    assert_same(
        read_dataset(to_csv(AWKWARD), "awkward", ReadOptions(features=AWKWARD.feature_names)), AWKWARD
    )


@pytest.mark.parametrize("data", [AWKWARD, AWKWARD.take(np.array([5, 2])), catalog.load("auto_mpg")])
def test_json_reads_back(data):
    assert_same(from_plain(json.loads(json.dumps(to_plain(data), allow_nan=False))), data)


PLAIN = {
    "name": "t",
    "features": [{"name": "x"}],
    "target": {"name": "y", "categories": ["a", "b"]},
    "rows": [[1, "a"], [None, "b"]],
}


def test_only_validation_rows_have_unseen_values():
    plain = PLAIN | {"rows": [[1, False]]}
    assert from_plain(plain, validation=True).y.tolist() == [UNSEEN]
    assert to_plain(from_plain(plain, validation=True)) == plain
    with pytest.raises(InputError):
        from_plain(plain)


@pytest.mark.parametrize(
    "change",
    [
        {"name": 3},
        {"name": "\ud800"},
        {"more": 1},
        {"rows": []},
        {"rows": [[1, "a"], [2]]},
        {"rows": [[1, "a"], [2, "c"]]},
        {"rows": [[1, "a"], [2, None]]},
        {"rows": [[1, "a"], [2, "a"]]},
        {"rows": [[1, "a"], [True, "b"]]},
        {"rows": [[1, "a"], [10**400, "b"]]},
        {"rows": [[1, "a"], [float("inf"), "b"]]},
        {"rows": [[1, "a"], [2, "b"]] * 50_001},
        {"features": [{"name": "y"}]},
        {"target": {"name": "y", "categories": ["a", "b", "a"]}},
        {"target": {"name": "y", "categories": ["a", "b", *map(str, range(49))]}},
        {"row_numbers": [1, 0]},
        {"notices": [[]]},
    ],
)
def test_a_damaged_table_is_refused(change):
    assert len(from_plain(PLAIN)) == 2
    with pytest.raises(InputError, match="The saved table"):
        from_plain(PLAIN | change)


@pytest.mark.parametrize("name", catalog.CATALOG)
def test_the_catalog_reads_as_pandas_does(name):
    data, entry = catalog.load(name), catalog.CATALOG[name]
    frame = pd.read_csv(catalog.FOLDER / f"{name}.csv", keep_default_na=False, na_values=[""])
    if entry.count:
        frame = frame.loc[frame.index.repeat(frame.pop(entry.count))]
    *names, target = frame.columns.drop("id", errors="ignore")
    assert (data.feature_names, data.notices) == (tuple(names), ())
    for column, values in zip(data.features, data.X.T, strict=True):
        cells = frame[column.name]
        if pd.api.types.is_numeric_dtype(cells):
            np.testing.assert_allclose(values, cells, rtol=1e-15)
        else:
            assert column.categories == tuple(cells.dropna().unique())
            assert list(map(column.text, values)) == cells.fillna("?").tolist()
    if entry.regression:
        np.testing.assert_allclose(data.y, frame[target], rtol=1e-15)
    else:
        assert list(data.classes) == (entry.classes or sorted(frame[target].unique()))
        assert [data.classes[label] for label in data.labels] == frame[target].astype(str).tolist()

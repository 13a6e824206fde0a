"""Whatever the reader is given, the result is a sound table or our own error."""

import io
from contextlib import suppress

import numpy as np
import openpyxl
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from core.data.options import SEPARATORS, ReadOptions
from core.data.portable import from_plain, to_plain
from core.data.reader import read_dataset, read_like
from core.errors import InputError

seeded = settings(
    derandomize=True, database=None, deadline=None, max_examples=200, suppress_health_check=list(HealthCheck)
)


def mostly(usual, *others):
    return st.sampled_from([usual] * 3 * len(others) + list(others))


WORDS = ["a", "b", "A ", "id", "Total", "", "?", "NA", "é", '"', "'=1", "---", "\0", "\n"]
NUMBERS = ["0", "1", "2", "-1.5", "1,5", "1,234", "1.234", "1e308", "1e999", "5%", "$1", "٣", "²"]
DATES = ["01/02/2024", "2024-01-02", "9999-12-31", "0001-01-01T00:00+05:00"]
cells = st.sampled_from(WORDS + NUMBERS + DATES) | st.text(max_size=3)
columns = st.lists(cells, min_size=1, max_size=3).flatmap(
    lambda values: st.lists(st.sampled_from(values), min_size=9, max_size=9)
)
tables = st.builds(
    lambda columns, rows, separator, encoding: "\n".join(
        map(separator.join, list(zip(*columns, strict=True))[:rows])
    ).encode(encoding, errors="replace"),
    st.lists(columns, min_size=1, max_size=4),
    mostly(9, 1, 2, 3),
    st.sampled_from(list(SEPARATORS.values())),
    mostly("utf-8", "utf-16", "cp1252"),
)
options = st.builds(
    ReadOptions,
    encoding=mostly(None, "utf-8", "hex", "idna", "unicode_escape", "\0"),
    separator=mostly(None, ",", " ", "\\", "]"),
    header_row=mostly(None, 0, 1, 3, 99),
    decimal=mostly(None, ",", "."),
    target=mostly(None, "1", "a"),
    regression=mostly(None, True, False),
    features=mostly(None, ("1",), ("2", "1")),
    numeric=mostly((), ("1",), ("2",)),
    categorical=mostly((), ("1",), ("2",)),
)
LIKE = read_dataset(b"a,b,id\n1,p,x\n2,q,y\n", "like")


def check(content, options):
    with suppress(InputError):
        more = read_like(content, "t", LIKE, options, labelled=False)
        assert more.X.shape == (len(more), 2)
    try:
        data = read_dataset(content, "t", options)
    except InputError as error:
        assert str(error).encode()
        return
    assert data.X.shape == (len(data), len(data.features))
    # The strict check of a saved table: finite numbers, known categories, distinct names, two classes.
    np.testing.assert_array_equal(from_plain(to_plain(data)).X, data.X)


@seeded
@given(tables | st.binary(max_size=60), options)
def test_any_text_or_bytes(content, options):
    check(content, options)


def workbook():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in (["x", "y"], [1, "a"], [2, "b"]):
        book.active.append(row)
    book.save(saved)
    return saved.getvalue()


ARFF = (
    b"@relation r\n@attribute 'a' {p,'q r'}\n@attribute x real\n@attribute y {a,b}\n@data\np,1,a\n{0 p,2 b}\n"
)
patches = st.sampled_from([b"", b"{", b"}", b"'", b",", b"\\", b"%", b"?", b"\n", b" "]) | st.binary(
    max_size=3
)


@seeded
@given(st.sampled_from([ARFF, workbook()]), st.lists(st.tuples(st.integers(0, 10**4), patches), max_size=3))
def test_any_damage_to_a_file(content, damage):
    for place, patch in damage:
        place %= len(content)
        content = content[:place] + patch + content[place + 1 :]
    check(content, ReadOptions())


plains = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["x", "y", "p"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["name", "categories"]), inner)
    ),
    max_leaves=6,
)


@seeded
@given(st.sampled_from(["name", "features", "target", "rows", "row_numbers", "notices"]), plains)
def test_any_change_to_a_saved_table(key, value):
    with suppress(InputError):
        data = from_plain(to_plain(LIKE) | {key: value})
        assert data.X.shape == (len(data), len(data.features))

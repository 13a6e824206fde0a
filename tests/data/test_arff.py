"""Each of these was given to Weka 3.6.14, and is expected as Weka read it."""

import pytest

from core.data.reader import read_cells
from core.errors import InputError


def read(declaration, rows):
    return read_cells(f"@relation 'r r'\n{declaration}\n@attribute c {{p,q}}\n@data\n{rows}\n".encode(), "t")


@pytest.mark.parametrize("rows", ["1 p\n2  q", "1\tp\n2\tq", "1,p % it's first\n2,q", "1,p,\n,'2',\"q\""])
def test_ways_to_write_a_row(rows):
    assert read("@attribute a numeric", rows).columns == (("1", "2"), ("p", "q"))


@pytest.mark.parametrize(
    ("declaration", "word", "cell"),
    [
        ('@attribute a {"a , b",z}', '"a , b"', "a , b"),
        ("@attribute a{u v w}", "v", "v"),
        ("@attribute a {'?',u} % note }", "'?'", "?"),
        ("@attribute a {'?',u}", "?", ""),
        ("@attribute a {'{',u}", "'{'", "{"),
        ("@attribute a integer [0,10]", "3", "3"),
        ("@attribute a string", r"'it\'s \% \\'", "it's % \\"),
        ('@attribute a date "dd/MM/yyyy"', "01/02/2024", "2024-02-01 00:00:00"),
        ("@attribute a date yyyyMMdd", "20240102", "2024-01-02 00:00:00"),
        ("@attribute a date", "2024-01-02T03:04:05", "2024-01-02 03:04:05"),
        ('@attribute a DATE "dd MMM yy, h:mm a"', '"02 Jan 24, 3:04 PM"', "2024-01-02 15:04:00"),
    ],
)
def test_a_value_is_read_as_declared(declaration, word, cell):
    assert read(declaration, f"{word},p").column("a") == (cell,)


def test_sparse_rows_with_weights():
    assert read("@attribute a real", "{0 7,1 q},{2}\n{}").columns == (("7", "0"), ("q", "p"), ("2", "1"))


@pytest.mark.parametrize(
    ("declaration", "row", "message"),
    [
        ("@attribute a real", ",p", "Line 5 .* Write \\? for a missing value"),
        ("@attribute a real", "{1 q,0 1}", "Line 5 .* sparse row"),
        ("@attribute a real", "{2 1}", "Line 5 .* sparse row"),
        ("@attribute a b real", "3,p", "Line 2 .* quotes around a name"),
        ("@attribute a date yyyy-MM-dd", "2024-13-01,p", "Line 5 .* a date like 'yyyy-MM-dd'"),
    ],
)
def test_what_weka_refuses(declaration, row, message):
    with pytest.raises(InputError, match=message):
        read(declaration, row)

"""What a spreadsheet shows is what is read."""

import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

from core.data.options import ReadOptions
from core.data.reader import read_cells, read_dataset, sheet_names
from core.ensembles.profiles import read_profile
from core.errors import InputError

FILES = Path(__file__).parent / "files"


def xlsx(rows, merged=(), hidden=(), **cells):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for area in merged:
        book.active.merge_cells(area)
    for column in hidden:
        book.active.column_dimensions[column].hidden = True
    for address, value in cells.items():
        book.active[address] = value
    book.save(saved)
    return saved.getvalue()


def changed(content, part, old, new):
    source, saved = zipfile.ZipFile(io.BytesIO(content)), io.BytesIO()
    assert old in source.read(part)
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in source.namelist():
            archive.writestr(name, source.read(name).replace(old, new, name == part))
    return saved.getvalue()


def read(content, **options):
    return read_dataset(content, "t", ReadOptions(**options))


# book.xls and book.ods are this sheet, and a second one, as LibreOffice saved them.
BOOKS = {
    "xlsx": xlsx(
        [
            ["Garden"],
            [],
            ["soil", "light", "water", "grew", "check"],
            ["clay", "sun", 1.234, "yes", 1],
            [None, "shade", "2,5", None, 0],
            ["sand", "sun", 7, "no", 1],
            ["loam", None, "1,250", "no", 0],
        ],
        merged=("A1:D1", "A4:A5", "D4:D5", "A7:B7"),
        hidden="E",
    ),
    "xls": (FILES / "book.xls").read_bytes(),
    "ods": (FILES / "book.ods").read_bytes(),
}


@pytest.mark.parametrize("kind", BOOKS)
@pytest.mark.parametrize("decimal", [None, ","])
def test_merged_cells_and_true_numbers(kind, decimal):
    data = read(BOOKS[kind], target="grew", features=("soil", "light", "water"), decimal=decimal)
    assert [column.categories for column in data.features[:2]] == [
        ("clay", "sand", "loam"),
        ("sun", "shade", "loam"),
    ]
    assert data.X.tolist() == [[0, 0, 1.234], [0, 1, 2.5], [1, 0, 7], [2, 2, 1.25]]
    assert data.y.tolist() == [1, 1, 0, 0]


def test_a_decimal_comma_leaves_true_numbers_alone():
    comma = ReadOptions(decimal=",")
    assert read(xlsx([["x", "y"], [1.234, "a"], [5.678, "b"]]), decimal=",").X.tolist() == [[1.234], [5.678]]
    profile = read_profile(xlsx([["A", "B", "weight"], [1, 0, 1.125], [0, 1, 3.375]]), "t", comma)
    assert profile.outputs.weights[1] / profile.outputs.weights[0] == pytest.approx(3)
    arff = b"@relation r\n@attribute x real\n@attribute y {a,b}\n@data\n1.234,a\n2,b\n"
    assert read(arff, decimal=",").X[0, 0] == 1.234


@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_a_hidden_column_is_left_out(kind):
    data = read(BOOKS[kind])
    assert (data.feature_names, data.target.name) == (("soil", "light", "water"), "grew")
    assert "'check' is left out: it is hidden" in " ".join(data.notices)
    assert read(BOOKS[kind], target="check").target.name == "check"


def test_xls_names_its_target_as_it_may_be_hidden():
    assert "The target is 'check'" in " ".join(read(BOOKS["xls"]).notices)
    assert sheet_names(BOOKS["xls"], "t") == ("Sheet", "more")


def test_formulas_that_were_never_computed():
    data = read(xlsx([["a", "b", "y"], [1, "p", "=A2>1"], [2, "q", "=A3>1"]]))
    assert "The target is 'b', not 'y', which has no values. If it has formulas" in data.notices[0]


def test_an_escaped_line_break_is_none_of_the_label():
    assert read_cells(xlsx([["x", "y"], [1, "yes_x000D_"], [2, "no"]]), "t").column("y") == ("yes", "no")


SMALL = [["x", "y"], [1, "a"], [2, "b"]]
SHEET, ROW = "xl/worksheets/sheet1.xml", b"<table:table-row "


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: xlsx(SMALL, T1048576="stray"), "row 1,048,576 and column 20"),
        (lambda: xlsx(SMALL, XFD9="stray"), "200 columns"),
        (lambda: changed(xlsx(SMALL), SHEET, b"</row>", b"<c/>" * 3 * 10**6 + b"</row>"), "200 columns"),
        (
            lambda: changed(BOOKS["ods"], "content.xml", ROW, ROW + b'table:number-rows-repeated="200000" '),
            "100,000 rows",
        ),
    ],
)
def test_a_small_file_of_a_huge_sheet_is_refused(make, limit):
    with pytest.raises(InputError, match=limit):
        read(make())


@pytest.mark.parametrize("kind", BOOKS)
def test_a_cut_off_workbook(kind):
    with pytest.raises(InputError, match="damaged"):
        read(BOOKS[kind][:1500])

"""Files as people save them give the clean file's table, or a message that names the cause."""

import io
import zipfile
from datetime import datetime

import numpy as np
import openpyxl
import pytest

from core import limits
from core.data.dataset import Column
from core.data.options import NO_HEADER, WHITESPACE, ReadOptions
from core.data.reader import read_dataset
from core.data.reader.cells import read_cells
from core.data.reader.columns import only_numbers
from core.errors import InputError
from splitwood.commands.data import FLAGS

HEADER = ["sky", "mass", "depth", "play"]
ROWS = [
    ["sunny", 1250.5, 3, "no"],
    ["rainy", 980.25, 7, "yes"],
    ["sunny", 2100.0, 4, "yes"],
    ["cloudy", -15.5, 9, "no"],
    ["rainy", 12.0, 2, "yes"],
    ["cloudy", 640.75, 5, "no"],
]


def text(separator=",", rows=(HEADER, *ROWS), number=str):
    cells = [[number(cell) if isinstance(cell, float) else str(cell) for cell in row] for row in rows]
    return "".join(separator.join(row) + "\n" for row in cells)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def read(content, **options):
    return read_dataset(
        content.encode() if isinstance(content, str) else content,
        "t",
        ReadOptions(**{"names": FLAGS} | options),
    )


def grouped(thousands, decimal):
    return lambda value: f"{value:,}".translate(str.maketrans({",": thousands, ".": decimal}))


CLEAN = text()
SAME = {
    "clean": CLEAN,
    "semicolons": text(";"),
    "tabs": text("\t"),
    "bars": text("|"),
    "runs of spaces": text("   "),
    "padded": text(" ,  "),
    "quoted and padded": '"' + text('" , "').replace("\n", '"\n"')[:-1],
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": text("\t").encode("utf-16"),
    "decimal commas": text(";", number=grouped("", ",")),
    "thousands points": text(";", number=grouped(".", ",")),
    "thousands spaces": text(";", number=grouped("\u00a0", ",")),
    "thousands commas": text(number=lambda value: f'"{value:,}"'),
    "exponents": text(number=lambda value: f"{value:.6E}"),
    "minus sign": CLEAN.replace("-", "−"),
    "units": text(number=lambda value: f"{value} kg"),
    "title": "Games of 2024\n\n" + CLEAN,
    "padded title": "Games,,,\n,,,\n" + CLEAN,
    "export details": "Exported by,Ana\nDate,2024-01-02\n\n" + CLEAN,
    "comment": "# one, two\n" + CLEAN,
    "group names": "weather,measures,,\n" + CLEAN,
    "sep line": "sep=;\n" + text(";"),
    "empty rows": CLEAN.replace("no\n", "no\n\n,,,\n  \n"),
    "empty columns": text(rows=[["", *row[:2], "", *row[2:], ""] for row in (HEADER, *ROWS)]),
    "totals": CLEAN + "Total,4968,30,6\n",
    "repeated header": text(rows=[HEADER, *ROWS[:3], HEADER, *ROWS[3:]]),
    "pandas index": text(rows=[["", *HEADER], *([n, *row] for n, row in enumerate(ROWS))]),
    "Markdown": text(" | ", rows=[HEADER, ["---"] * 4, *ROWS]),
    "case and spaces": CLEAN.replace("2,yes", "2, YES ").replace("sunny,2100", "Sun ny,2100"),
    "workbook": workbook(data=[HEADER, *ROWS]),
    "workbook with a title": workbook(data=[["Games"], [], *([None, *row] for row in (HEADER, *ROWS))]),
    "workbook after notes": workbook(notes=[["Read me"]], data=[HEADER, *ROWS]),
}


@pytest.mark.parametrize("quirk", SAME)
def test_a_quirk_gives_the_clean_table(quirk):
    data = read(SAME[quirk])
    assert data.features == (Column("sky", ("sunny", "rainy", "cloudy")), Column("mass"), Column("depth"))
    assert data.target == Column("play", ("no", "yes"))
    assert data.X.T.tolist() == [[0, 1, 0, 2, 1, 2], [row[1] for row in ROWS], [row[2] for row in ROWS]]
    assert data.y.tolist() == [0, 1, 1, 0, 1, 0]
    assert data.row_numbers.tolist() == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize(
    ("quirk", "told"),
    [
        ("title", "'Games of 2024'"),
        ("totals", "Line 8 is a row of totals"),
        ("units", "'kg'"),
        ("case and spaces", "yes = YES"),
        ("workbook after notes", "'data' is read"),
        ("pandas index", "'column 1' is left out"),
    ],
)
def test_a_guess_is_told(quirk, told):
    assert told in " ".join(read(SAME[quirk]).notices)


def test_a_clean_file_has_no_notices():
    assert read(CLEAN).notices == ()


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp1252", ["previsão", "decisão", "céu limpo", "nuvens à tarde", "não", "é possível"]),
        ("gbk", ["天气情况", "是否出门", "晴朗", "多云转阴", "不出去", "可以出去"]),
        ("utf-16", ["погода", "игра", "ясно", "дождь", "да", "нет"]),
    ],
)
def test_encodings(encoding, words):
    feature, target, a, b, first, second = words
    data = read((f"{feature},{target}\n" + f"{a},{first}\n{b},{second}\n" * 4).encode(encoding))
    assert data.features == (Column(feature, (a, b)),)
    assert data.target == Column(target, (first, second))


def test_an_accent_far_down_a_large_file():
    assert read("x,y\n" + "1.25,plain\n" * 40_000 + "2,café\n").classes == ("café", "plain")


def test_a_wrong_encoding_names_the_line():
    with pytest.raises(InputError, match=r"Line 3 .* not utf-8.*--encoding"):
        read("x,y\n1,a\n2,é\n".encode("cp1252"), encoding="utf-8")


@pytest.mark.parametrize("options", [{}, {"header_row": NO_HEADER}])
@pytest.mark.parametrize("columns", [slice(None), slice(None, None, 3)])
def test_no_header(options, columns):
    data = read(text(rows=[row[columns] for row in ROWS]), **options)
    assert len(data) == 6
    assert data.features[0] == Column("column 1", ("sunny", "rainy", "cloudy"))
    assert bool(data.notices) == (not options)


@pytest.mark.parametrize("header", ["0,1,2", "2019,2020,grew"])
def test_a_header_of_numbers(header):
    data = read(header + "\n5.5,7,1\n6.5,3,0\n2.5,1,1\n7.5,8,0\n")
    assert (len(data), data.target.name) == (4, header.split(",")[-1])


@pytest.mark.parametrize("first", ["a,,c,y\n", "p,,,yes\n", "p,,r,\n"])
def test_a_first_row_with_gaps_is_not_a_title(first):
    table = read_cells((first + "p,1,r,yes\nq,2,s,no\np,3,s,no\nq,4,r,yes\n").encode(), "t")
    assert (table.header_row, table.lines[0]) == ((1, 2) if first.startswith("a") else (NO_HEADER, 1))


def test_a_first_row_with_a_class_of_its_own_is_data():
    assert len(read("sun,hot,maybe\n" + "sun,cold,no\nrain,hot,yes\n" * 2)) == 5


def test_a_table_of_costs_asks_about_a_point_too():
    with pytest.raises(InputError, match="decimals or thousands"):
        only_numbers(read_cells(b"truth;no;yes\nno;0;1\nyes;1.500;0\n", "t"), "no", ReadOptions())


def test_a_chosen_header_row():
    assert read("a,b,c,d\n" + CLEAN, header_row=2).feature_names == ("sky", "mass", "depth")


def test_a_preamble_without_a_header():
    rows = "small,red,no\nbig,green,yes\nbig,blue,yes\nsmall,blue,no\n"
    assert len(read("feature size {s,b}\nfeature colour {r,g,b}\n\ndata\n" + rows)) == 4
    content = "size:s,b\ncolour:r,g,b,w\n" + rows
    with pytest.raises(InputError, match="start on line 3, say so with --first-row"):
        read(content)
    assert len(read(content, first_row=3)) == len(read(content, first_row=3, header_row=NO_HEADER)) == 4


def test_the_first_row_may_be_far_below_the_header():
    content = text(rows=[HEADER, ["", "kg", "m", ""], *ROWS])
    assert read(content, header_row=1, first_row=3).X.tolist() == read(CLEAN).X.tolist()
    assert read("a,b,c,d\n" + CLEAN, first_row=3).target.name == "play"


@pytest.mark.parametrize(
    ("content", "separator"),
    [
        ("1,5;a\n2,5;b\n", ";"),
        ("Smith, John\tyes\nDoe, Jane\tno\n", "\t"),
        ("full sun,big pot\nhalf shade,small pot\n", ","),
        ("x y\n1,5 a\n2,5 b\n", " "),
        ('x,y\n"a;b;c",p\n"d;e;f",q\n', ","),
    ],
)
def test_the_separator_among_other_marks(content, separator):
    assert read_cells(content.encode(), "t").separator == separator


def test_repeated_names():
    assert read("a,a,a (2),y\n1,2,3,p\n4,5,6,q\n").feature_names == ("a", "a (3)", "a (2)")


def test_spaces_and_a_tab_never_give_two_columns_without_a_word():
    content = '18.0   8   307.\t"big car"\n15.0   ?   350.\t"small car"\n'
    with pytest.raises(InputError, match="--separator to whitespace"):
        read(content)
    data = read(content, separator=WHITESPACE)
    np.testing.assert_array_equal(data.X, [[18, 8, 307], [15, np.nan, 350]])
    assert data.classes == ("big car", "small car")


def test_workbook_cells():
    rows = [["day", "ok", "size"], [datetime(2024, 1, 2), True, 1.234], [None, False, 1e-8]]
    assert read_cells(workbook(a=rows), "t").columns == (
        ("2024-01-02", ""),
        ("TRUE", "FALSE"),
        ("1.234", "1e-08"),
    )


def test_a_chosen_sheet():
    content = workbook(first=[HEADER, *ROWS], second=[HEADER, *ROWS[:2]])
    assert len(read(content, sheet="second")) == 2
    with pytest.raises(InputError, match=r"no sheet called 'third'. It has 'first', 'second'"):
        read(content, sheet="third")


ARFF = """% a comment
@RELATION r
@attribute 'the kind' { 'a b', c }
@attribute\tid\tINTEGER
@attribute unused {z, A, a}
@attribute class {yes, maybe, no}
@data
'a b',1.5,a,no
c,2,A,yes
?,?,a,no
"""


def test_arff_is_taken_as_declared():
    data = read(ARFF)
    assert data.features == (
        Column("the kind", ("a b", "c")),
        Column("id"),
        Column("unused", ("z", "A", "a")),
    )
    assert data.classes == ("yes", "maybe", "no")
    np.testing.assert_array_equal(data.X, [[0, 1.5, 2], [1, 2, 1], [np.nan, np.nan, 2]])
    assert data.y.tolist() == [2, 0, 2]


def test_sparse_arff_with_a_numeric_target():
    data = read("@relation r\n@attribute a {p,q}\n@attribute y real\n@data\n{0 q}\n{1 1}\n")
    assert (data.X.tolist(), data.y.tolist(), data.is_regression) == ([[1], [0]], [0, 1], True)


def archive(**parts):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as folder:
        for name, content in parts.items():
            folder.writestr(name, content)
    return saved.getvalue()


REFUSED = {
    "t is empty": b"",
    "is empty": " \n,,\n",
    "no rows of data": "a,b\n",
    "a picture": b"\x89PNG\r\n\x1a\n" + bytes(range(256)),
    "JSON": '[{"a": 1, "b": 2}]',
    "only one column, 'x'": "x\n1\n2\n",
    "Line 3 of t has 4 fields, but line 1 has 3": "a,b,y\n1,2,p\n1,2,3,q\n4,5,q\n",
    "Line 4 of t has 2 fields, but line 1 has 3": "a,b,y\n1,2,p\n3,4,q\n1,q\n",
    "Line 2 of t has 3 fields, but line 1 has 2": "a,y\n1,2,p\n3,4,q\n",
    "Line 3 of t has a quotation mark": 'a,y\n1,p\n2,"q\n3,p\n',
    "Line 3 of t opens a quotation mark": 'a,y\nsun,p\n",q\n",p\nrain,q\n',
    "damaged": workbook(a=[HEADER, *ROWS])[:900],
    "not an XLSX": archive(letter="Dear class"),
    "Line 11 of t has a value that": ARFF + "d,1,a,no\n",
    "Line 11 of t does not have one value": ARFF + "c,1\n",
    "'x' on line 11 is not a number": ARFF + "c,x,a,no\n",
    "Line 2 of t is not valid ARFF": "@relation r\n@attribute a {" + "v," * 60 + "\n@data\n",
}


@pytest.mark.parametrize("message", REFUSED)
def test_refusals(message):
    with pytest.raises(InputError, match=message):
        read(REFUSED[message])


def wide(columns):
    return text(rows=[[f"c{n}" for n in range(columns)], ["a"] * columns, ["b"] * columns])


def long(rows):
    return "x,y\n" + "1,a\n" * (rows - 1) + "2,b\n"


def test_a_table_at_the_limits_is_read():
    assert len(read(long(limits.ROWS))) == limits.ROWS
    assert len(read(wide(limits.COLUMNS)).features) == limits.COLUMNS - 1


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: bytes(limits.FILE_BYTES + 1), "20 MB"),
        (lambda: long(limits.ROWS + 1), "100,000 rows"),
        (lambda: long(3 * limits.ROWS), "100,000 rows"),
        (lambda: ARFF + "c,2,A,yes\n" * limits.ROWS, "100,000 rows"),
        (lambda: archive(**{"xl/worksheets/a.xml": "<row><c></c></row>" * 2 * limits.ROWS}), "100,000 rows"),
        (lambda: wide(limits.COLUMNS + 1), "200 columns"),
        (lambda: workbook(a=[list(range(limits.COLUMNS + 1))]), "200 columns"),
        (lambda: archive(**{f"part{n}": bytes(10**7 + 1) for n in range(20)}), "200 MB"),
        (lambda: "x,y\n" + "".join(f"1,c{n}\n" for n in range(51)), "51 classes, past the limit of 50"),
    ],
)
def test_a_limit_is_named(make, limit):
    with pytest.raises(InputError, match=limit):
        read(make())

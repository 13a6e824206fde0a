"""Types and roles: what each column is taken for, and how a user changes that."""

import gzip

import numpy as np
import pytest

from core.data.dataset import UNSEEN, Column
from core.data.options import ReadOptions
from core.data.reader import read_dataset, read_like
from core.data.reader.cells import Cells
from core.data.reader.columns import only_numbers
from core.errors import InputError
from splitwood.commands.data import FLAGS

NAN = np.nan


def read(columns, separator=",", **options):
    """A file of these columns, with a target of two classes unless they include `y`."""
    rows = len(next(iter(columns.values())))
    columns = {**columns, "y": columns.get("y", ["ab"[row % 2] for row in range(rows)])}
    lines = [columns, *zip(*columns.values(), strict=True)]
    content = "".join(separator.join(map(str, line)) + "\n" for line in lines)
    return read_dataset(content.encode(), "t", ReadOptions(**{"names": FLAGS} | options))


def told(data):
    return " ".join(data.notices)


def test_missing_value_words():
    data = read({"word": ["None", "NA", "Some", ""], "number": [1.5, "NA", "?", 4]})
    assert data.features == (Column("word", ("None", "NA", "Some")), Column("number"))
    np.testing.assert_array_equal(data.X.T, [[0, 1, 2, NAN], [1.5, NAN, NAN, 4]])
    assert "3 missing cells" in told(data)


@pytest.mark.parametrize("labels", [("(1)", "(2)", "(3)"), ("1", "2-", "2")])
def test_list_marks_and_grades_are_no_negative_numbers(labels):
    assert read({"x": labels}).features == (Column("x", labels),)


def test_numbers_keep_their_precision():
    assert read({"x": ["0", "1e-8", "1e308", "1.7e308"]}).X[:, 0].tolist() == [0, 1e-8, 1e308, 1.7e308]


@pytest.mark.parametrize("cell", ["inf", "-Infinity", "1e999"])
def test_infinity_is_refused(cell):
    with pytest.raises(InputError, match=f"'x': '{cell}' on line 3 is infinite"):
        read({"x": [1, cell, 2]})


def test_a_comma_that_could_be_either_needs_settling():
    column = {"x": ["1,234", "950"]}
    with pytest.raises(InputError, match=r"'1,234' on line 2 .*--decimal"):
        read(column, ";")
    with pytest.raises(InputError, match="“Decimal mark” setting"):
        read(column, ";", names={"decimal": "the “Decimal mark” setting"})
    assert read(column, ";", decimal=",").X[0, 0] == 1.234
    assert read(column, ";", decimal=".").X[0, 0] == 1234


@pytest.mark.parametrize("separator", ";,")
def test_another_column_settles_the_decimal_mark(separator):
    data = read({"x": ["1.234", "950"], "z": ['"0,5"', "2"]}, separator)
    assert data.X.tolist() == [[1234, 0.5], [950, 2]]
    assert "'1.234' on line 2 is read as 1234" in told(data)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["$1,200.50", "-$3"], [1200.5, -3]),
        (["40%", "2.5 %"], [40, 2.5]),
        (["1,5", "2.5"], [1.5, 2.5]),
        (["(3.5)", "(2)", "7", "1.25-"], [-3.5, -2, 7, -1.25]),
        (["($1,200.50)", "$3"], [-1200.5, 3]),
        (["３", "3504.", ".5", "n/a"], [3, 3504, 0.5, NAN]),
    ],
)
def test_only_numbers(cells, values):
    table = Cells(("x",), (cells,), range(len(cells)), header_row=1)
    np.testing.assert_array_equal(only_numbers(table, "x", ReadOptions()), values)


@pytest.mark.parametrize("cell", ["1_000", "0x10", "1,23,4", "3G", "1,234", "inf"])
def test_only_numbers_names_the_line(cell):
    words = "'x': the comma of '1,234' on line 9" if cell == "1,234" else f"Line 9: '{cell}' in column 'x'"
    with pytest.raises(InputError, match=words):
        only_numbers(Cells(("x",), (("1", cell),), (8, 9), header_row=1), "x", ReadOptions())


def test_a_word_among_measurements_is_a_slip():
    column = {"x": [1.5, 2.5, "about 3", 4.5, 5.5, 6.5, 7.5, 1.5]}
    with pytest.raises(InputError, match=r"'about 3' on line 4 .*--numeric.*--categorical"):
        read(column)
    assert np.isnan(read(column, numeric=("x",)).X[:, 0]).nonzero()[0].tolist() == [2]
    assert len(read(column, categorical=("x",)).features[0].categories) == 7


def test_a_word_among_codes_is_a_category():
    data = read({"doors": [2, 3, 4, "5more"] * 3})
    assert data.features[0].categories == ("2", "3", "4", "5more")
    assert "'5more' on line 5 is not a number" in told(data)


def test_spellings_are_not_merged_into_one_label():
    column = {"gene": ["Aa", "AA", "aa", "AA"]}
    assert read(column).features[0].categories == ("Aa", "AA", "aa")
    assert read(column, exact_labels=False).features[0].categories == ("AA",)
    assert read({"x": [1, 2, 3] * 2, "y": ["AA", "Aa", "aa"] * 2}).classes == ("AA", "Aa", "aa")


@pytest.mark.parametrize(
    "columns",
    [
        {"gene": ["AA", "Aa", "aa", "BB"] * 2, "y": list("pqrp") * 2},
        {"word": ["Polish", "polish", "wax"] * 8, "y": list("pqq") * 8},
        {"unit": ["MW", "mW", "kW"] * 8, "y": [n + size for n in range(8) for size in (900, 0, 90)]},
        {"x": [1.5, 7.5, 9.5, 4.5] * 6, "y": ["Polish", "polish", "wax", "wax"] * 6},
    ],
)
def test_spellings_that_the_table_tells_apart_need_settling(columns):
    with pytest.raises(InputError, match=r"--exact-labels.*--no-exact-labels"):
        read(columns)

    def labels(data):
        return len(data.features[0].categories or data.classes)

    assert labels(read(columns, exact_labels=False)) == 2 < labels(read(columns, exact_labels=True))


def test_slips_of_spelling_merge():
    answers = ["Yes", "yes", "YES", "no"] * 10
    assert read({"ok": answers, "y": list("pqrs") * 10}).features[0].categories == ("Yes", "no")
    assert read({"x": [1, 2, 3, 4] * 10, "y": answers}).classes == ("Yes", "no")
    assert read({"sky": ["Sun", "sun", "rain"] * 10}).features[0].categories == ("Sun", "rain")


def test_a_second_file_keeps_apart_what_the_first_does():
    first = read({"gene": ["AA", "Aa", "aa", "AA"]})
    assert like("gene\naa\naA\n", False, first).X.tolist() == [[2], [UNSEEN]]


@pytest.mark.parametrize(
    ("separator", "cells"),
    [
        (";", ["950", "1.200", "12.000"]),
        (";", ["1.234", "5.678"]),
        ("\t", ["950", "1.234"]),
        ("|", ["1.200 €", "3.400 €"]),
    ],
)
def test_a_point_that_could_be_either_needs_settling(separator, cells):
    with pytest.raises(InputError, match=r"the point of '1\.2.*--decimal"):
        read({"x": cells}, separator)
    assert read({"x": cells}, separator, decimal=",").X.min() >= 950
    assert read({"x": cells}, ",").X.min() < 2


@pytest.mark.parametrize(("separator", "other"), [(";", "0.125"), (";", "1500"), ("\t", "5.678")])
def test_a_point_that_the_column_settles(separator, other):
    assert read({"x": ["1.234", other]}, separator).X[0, 0] == 1.234


def test_a_common_word_among_measurements_needs_settling():
    with pytest.raises(InputError, match=r"'unknown' on line 3 .*--numeric"):
        read({"x": [1.5, "unknown", 2.5, "unknown", 3.25, "unknown"]})


def test_na_among_words_is_missing_unless_it_is_like_the_others():
    assert read({"sky": ["sun", "NA", "rain", "sun"]}).features[0].categories == ("sun", "rain")
    assert len(read({"x": [1, 5, 2, 4], "y": ["a", "null", "b", "a"]})) == 3
    assert len(read({"continent": ["EU", "NA", "AS", "SA"]}).features[0].categories) == 4


@pytest.mark.parametrize("name", ["name", "id"])
def test_an_id_is_the_target_only_when_asked_for(name):
    content = f"x,{name}\n" + "".join(f"{n % 3},{'n' if name == 'name' else ''}{7 * n}\n" for n in range(9))
    with pytest.raises(InputError, match="like an ID"):
        read_dataset(content.encode(), "t")
    assert read_dataset(content.encode(), "t", ReadOptions(target=name)).target.name == name


@pytest.mark.parametrize("rows", ["0,1,a\n1,2,b\n" * 2, "sun,1,0\nrain,2,1\n" * 2])
def test_a_second_file_that_is_coded_in_another_way(rows):
    with pytest.raises(InputError, match="has '0', '1' in second"):
        like("sky,x,y\n" + rows, labelled=True)


SKY = ["sun", "rain"] * 4


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("Day", [f"D{n}" for n in range(1, 9)]),
        ("dia", range(1, 9)),
        ("case", [5, 0, 7, 2, 1, 6, 3, 4]),
        ("PassengerId", [7, 3, 99, 12, 5, 64, 8, 21]),
        ("animal", ["ant", "bee", "cat", "dog", "eel", "fox", "gnu", "hen"]),
        ("when", [f"2024-03-0{n}" for n in (1, 1, 2, 2, 3, 3, 4, 4)]),
    ],
)
def test_an_id_is_left_out_and_can_be_put_back(name, cells):
    data = read({name: cells, "sky": SKY})
    assert data.feature_names == ("sky",)
    assert f"'{name}' is left out" in told(data)
    assert read({name: cells, "sky": SKY}, features=("sky", name)).feature_names == ("sky", name)
    assert read({name: cells}).feature_names == (name,)


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("income", [60, 70, 75, 85, 90, 95, 100, 120]),
        ("age", range(21, 29)),
        ("x1", range(1, 9)),
        ("humid", [7, 3, 99, 12, 5, 64, 8, 21]),
        ("index", [1.51, 1.52, 1.53, 1.54, 1.55, 1.56, 1.57, 1.58]),
    ],
)
def test_a_measurement_is_no_id(name, cells):
    assert read({name: cells, "sky": SKY}).feature_names == (name, "sky")


@pytest.mark.parametrize(
    "cells",
    [
        ["2024-07-02", "2023-01-01"],
        ["2 Jul 2024", "1 Jan 2023"],
        ["02JUL24", "01JAN23"],
        ["02JUL2024:00:00:00", "01JAN2023:00:00:00"],
        ["2024-07-02T02:00+02:00", "2023-01-01T00:00Z"],
    ],
)
def test_dates_are_years(cells):
    assert read({"when": cells}).X[:, 0].tolist() == [2024 + 183 / 366, 2023]


def test_dates_that_could_be_either_need_settling():
    column = {"when": ["02/07/2024", "01/01/2023"]}
    with pytest.raises(InputError, match=r"'02/07/2024' on line 2 .*--dates"):
        read(column)
    assert read(column, day_first=True).X[0, 0] == 2024 + 183 / 366
    assert read(column, day_first=False).X[0, 0] == 2024 + 37 / 366
    assert read({"when": ["02.07.2024", "13.01.2023"]}).X[0, 0] == 2024 + 183 / 366


def test_too_many_categories():
    columns = {"town": [f"t{n % 1001}" for n in range(2002)], "sky": ["sun", "rain"] * 1001}
    assert "'town' is left out: it has 1,001 categories" in told(read(columns))
    with pytest.raises(InputError, match=r"'town' .* 1,001 categories, past the limit of 1,000"):
        read(columns, features=("town", "sky"))


def test_rows_without_a_target_are_dropped_with_a_count():
    data = read({"x": ["p", "q", "r", "s"], "y": ["a", "", "?", "b"]})
    assert (data.row_numbers.tolist(), data.features[0].categories) == ([1, 4], ("p", "s"))
    assert "Dropped 2 rows" in told(data)


def test_a_numeric_target_with_few_values_holds_classes():
    columns = {"x": [3, 1, 4, 1, 5, 9], "y": ["10.0", "2", "-1", "10", "2", "-1"]}
    data = read(columns)
    assert (data.classes, data.y.tolist()) == (("-1", "2", "10"), [2, 1, 0, 2, 1, 0])
    assert "taken as classes. Change that with --task" in told(data)
    assert read(columns, regression=True).y.tolist() == [10, 2, -1, 10, 2, -1]


def test_a_numeric_target_with_many_values_is_a_number():
    columns = {"x": [3, 1, 4, 1], "y": [1.5, 2.5, 3.5, 4.5]}
    assert read(columns).is_regression
    assert read(columns, regression=False).classes == ("1.5", "2.5", "3.5", "4.5")
    assert read({"x": [1, 2], "y": [0.1, 0.1]}, regression=True).y.tolist() == [0.1, 0.1]


@pytest.mark.parametrize(
    ("y", "options", "message"),
    [
        (["a", "A"], {}, "only one class, 'a'"),
        (["a", "b"], {"regression": True}, "numeric target, but 'y' has 'a' on line 2"),
        ([1, 1e200], {"regression": True}, "past the limit"),
        (["", "?"], {"target": "y"}, "no values"),
        (["a", "b"], {"target": "z"}, "no column called 'z'. It has 'x', 'y'"),
        (["a", "b"], {"features": ("x", "y")}, "'y' is the target"),
        (["a", "b"], {"features": ()}, "at least one feature"),
    ],
)
def test_refusals(y, options, message):
    with pytest.raises(InputError, match=message):
        read({"x": [1, 2], "y": y}, **options)


@pytest.mark.parametrize("target", ["Wind speed", "wind_SPEED", "1"])
def test_a_column_by_name_or_position(target):
    assert read({"Wind speed": ["low", "high"]}, target=target).target.name == "Wind speed"


LIKE = read({"sky": ["sun", "rain"], "x": [1.5, 2.5]})


def like(content, labelled, table=LIKE):
    return read_like(content.encode(), "second", table, labelled=labelled)


def test_a_second_file_is_coded_like_the_first():
    data = like("y;extra;X;sky\nb;0;1,5;RAIN\nc;0;;snow\n;0;3;sun\n", labelled=True)
    assert (data.features, data.target) == (LIKE.features, LIKE.target)
    np.testing.assert_array_equal(data.X, [[1, 1.5], [UNSEEN, NAN]])
    assert data.y.tolist() == [1, UNSEEN]
    assert all(part in told(data) for part in ("'snow'", "'c'", "Dropped 1 row"))


def test_every_row_to_predict_is_kept():
    data = like("sky,x\nrain,4\n,\nTotal,7\n,\n", labelled=False)
    np.testing.assert_array_equal(data.X, [[1, 4], [NAN, NAN], [UNSEEN, 7], [NAN, NAN]])
    assert np.isnan(data.y).all()


def test_one_column_to_predict():
    wines = read({"the drink": ["red wine", "white wine"]})
    np.testing.assert_array_equal(
        like("the drink\nwhite wine\n\nred wine\n", False, wines).X, [[1], [NAN], [0]]
    )
    assert like("x\n2\n", False, read({"x": [1, 3]})).X.tolist() == [[2]]
    assert like("x\n2,5\n3,5\n", False, read({"x": [1, 3]})).X.tolist() == [[2.5], [3.5]]


@pytest.mark.parametrize("row", ["rain,4", "rain,4,b"])
def test_a_second_file_without_a_header(row):
    assert like(row, labelled=False).X.tolist() == [[1, 4]]


@pytest.mark.parametrize("row", ["rain", "rain,b"])
def test_a_second_file_like_a_first_without_a_header(row):
    first = read_dataset(b"sun,a\nrain,b\n", "t", ReadOptions(header_row=0))
    assert like(row, False, first).X.tolist() == [[1]]


def test_a_placeholder_for_the_number_to_predict():
    first = read({"x": [1, 2], "y": [1.5, 2.5]}, regression=True)
    assert like("x,y\n3,unknown\n", False, first).X.tolist() == [[3]]


def test_numbered_classes_match_by_value():
    assert like("x,y\n1,1.0\n2,NA\n", True, read({"x": [1, 2], "y": [0, 1]})).y.tolist() == [1]


@pytest.mark.parametrize(
    ("content", "message"),
    [("sky,x\nsun,1\n", "lacks 'y'"), ("sky,x,y\nsun,1,a\nsun,big,a\n", "second: .*'big' on line 3")],
)
def test_a_second_file_that_does_not_fit(content, message):
    with pytest.raises(InputError, match=message):
        like(content, labelled=True)


def test_a_second_file_has_the_columns_of_the_first_file():
    first = read_dataset(b"y,a,b,id\n1,5,1,p3\n0,6,2,p9\n1,6,1,p4\n", "t", ReadOptions(target="y"))
    data = like("0,5,2,p1\n1,6,1,p2\n", True, first)
    assert (data.X.tolist(), data.y.tolist()) == ([[5, 2], [6, 1]], [0, 1])


@pytest.mark.parametrize("row", ["9,rain,4", "rain,4,b", "9,rain,4,b", "rain,4"])
def test_rows_to_predict_may_lack_the_id_or_the_target(row):
    assert like(row, False, read({"id": [7, 8], "sky": ["sun", "rain"], "x": [1, 2]})).X.tolist() == [[1, 4]]


@pytest.mark.parametrize("units", ["", ",cm,class\n"])
def test_a_second_file_loses_no_rows_to_the_first_ones_first_row(units):
    content = f"sky,x,y\n{units}sun,1,a\nrain,2,b\n".encode()
    assert read_like(content, "second", LIKE, ReadOptions(first_row=3)).X.tolist() == [[0, 1], [1, 2]]


def test_a_second_file_of_words_without_a_header():
    assert like("rain,b\nsun,a\n", True, read({"sky": ["sun", "rain"]})).X.tolist() == [[1], [0]]


def test_a_comma_in_dollars_groups_thousands():
    assert read({"price": ['"$12,500"', "$900"]}).X[:, 0].tolist() == [12500, 900]
    with pytest.raises(InputError, match="--decimal"):
        read({"price": ['"€1,659"', "€2"]})


def test_every_dash_is_a_minus():
    assert read({"x": [1, 2, 3, 4, 5], "y": ["+", "-", "−", "-", "–"]}).classes == ("+", "-")


def test_nearly_an_id_is_left_out_unless_it_is_asked_for():
    columns = {"docket": list("AABCDEFGHI"), "sky": ["sun", "rain"] * 5}
    assert read(columns).feature_names == ("sky",)
    assert "'docket' is left out: it has 9 categories in 10 rows" in told(read(columns))
    assert read(columns, features=("docket", "sky")).feature_names == ("docket", "sky")
    assert read({"docket": columns["docket"]}).feature_names == ("docket",)


@pytest.mark.parametrize("cells", [["s"] * 4, [0, 1], [1]])
def test_a_second_file_that_codes_a_column_otherwise_is_refused(cells):
    with pytest.raises(InputError, match="Write them alike"):
        like("sky,x\n" + "".join(f"{cell},1\n" for cell in cells), False)


def test_so_is_one_with_many_labels():
    first = read({"month": list("abcdefghijkl") * 2})
    with pytest.raises(InputError, match="Write them alike"):
        like("month\n" + "Jan\nFeb\n" * 2, False, first)


def test_true_matches_1_in_a_second_file():
    first = read({"ok": ["True", "False", "True", "False"], "y": [1, 0, 0, 1]})
    second = like("ok,y\n0,TRUE\n1.0,FALSE\n", True, first)
    assert [first.features[0].text(code) for code in second.X[:, 0]] == ["False", "True"]
    assert [first.target.text(code) for code in second.y] == ["1", "0"]


@pytest.mark.parametrize("cells", [["$ 1.50", "$ -", "$ (2.00)"], ["1.50 €", "- €", "-2.00 €"]])
def test_a_spreadsheets_accounting_format(cells):
    assert read({"sum": cells}).X[:, 0].tolist() == [1.5, 0, -2]


def test_a_word_among_measurements_with_a_unit_is_refused():
    cells = [*(f"{n} cm" for n in range(150, 190, 3)), "unknown"] * 2
    with pytest.raises(InputError, match="'unknown' on line 16"):
        read({"height": cells})
    assert read({"height": cells}, numeric=("height",)).X[:2, 0].tolist() == [150, 153]


def test_a_last_column_of_notes_is_no_target_unless_it_is_named():
    table = {"x": [3, 1, 4, 1, 5, 9], "y": ["", "check", "", "", "late", ""]}
    with pytest.raises(InputError, match=r"only 2 of 6 rows.*--target"):
        read(table)
    assert len(read(table, target="y")) == 2


def test_a_compressed_file_is_called_that():
    with pytest.raises(InputError, match="gzip"):
        read_dataset(gzip.compress(b"x,y\n1,a\n2,b\n"), "t.csv.gz")
